"""Takes the edges of every free pin through the steps. It is told the time, and touches no pin."""

import math
from collections.abc import Callable, Collection

from dixit_scorekeeper.config.settings import PowerSettings
from dixit_scorekeeper.device.input.edges import Edge, Line, wiring
from dixit_scorekeeper.device.input.gestures import DOUBLE_TAP_SECONDS, Click, Gesture, Hold, Turn
from dixit_scorekeeper.device.input.keys import KeyReader
from dixit_scorekeeper.frozen import frozen, replace
from dixit_scorekeeper.setup.knob import KnobFinder
from dixit_scorekeeper.setup.plan import Plan
from dixit_scorekeeper.setup.probe import Found
from dixit_scorekeeper.setup.steps import ClickKnob, FindControl, Language, Step
from dixit_scorekeeper.setup.taps import Tap, Taps
from dixit_scorekeeper.ui.engine.screen import Notice, Refused
from dixit_scorekeeper.ui.language import speak

# Until a click has chosen the language, the control may be learned wrong, and unable to go back.
# So it is forgotten after this long, or after this many presses of pins that it does not have.
UNPROVEN_SECONDS, STRAY_TAPS = 45.0, 3
# The touch that wakes a dark panel must not answer a question that nobody can see.
_WAKING_SECONDS = 1.5
_DARK_MINUTES = PowerSettings().dark_after_minutes


@frozen
class Scene:
    """All that the picture depends on."""

    step: Step
    notice: Notice | None
    pressed: bool = False  # these three matter only while the control is learned
    progress: float = 0.0
    spun: bool = False


class Wizard:
    """Call `advance` after any edges, and again at `deadline`."""

    def __init__(self, found: Found, now: float) -> None:
        self.step: Step = FindControl(Plan.first(found))
        self.taps, self.finder = Taps(), KnobFinder((), (), now)
        self.watched: set[int] = set()
        self.touched_at = now
        self.notice: Notice | None = None
        self._notice_ends = math.inf
        self._first = self.step
        self._earlier: list[Step] = []  # where each hold leads, the latest last
        self._reader: KeyReader | None = None
        self._lines: dict[int, Line] = {}
        self._control: object = None
        self._clicked_at, self._strays = -math.inf, 0
        self._woken_at = -math.inf
        speak(self.step.in_use.language)

    @property
    def scene(self) -> Scene:
        if not isinstance(self.step, FindControl | ClickKnob):
            return Scene(self.step, self.notice)
        finder = self.finder
        return Scene(self.step, self.notice, self.taps.any_down, finder.progress, finder.spun)

    @property
    def at_the_start(self) -> bool:
        return isinstance(self.step, FindControl) and not self.step.keys

    @property
    def unwatched(self) -> set[int]:
        """The pins that should now be pulled up and given to `watch`."""
        plan = self.step.plan
        return plan.found.inputs(table_ruled_out=plan.table_ruled_out) - self.watched

    @property
    def deadline(self) -> float:
        times = [self.taps.deadline, self._notice_ends, self._forgets_at]
        times.append(self.finder.deadline if self._seeks_a_knob else None)
        times.append(self._reader.next_gesture_at if self._reader else None)
        return min(time for time in times if time is not None)

    def is_idle_for(self, minutes: float | None, now: float) -> bool:
        return minutes is not None and now - self.touched_at >= 60 * minutes

    def is_dark(self, now: float) -> bool:
        return self.is_idle_for(_DARK_MINUTES, now)

    def watch(self, pins: Collection[int], closed: Collection[int], now: float) -> None:
        self.watched.update(pins)
        self.taps.watch(pins, closed, now)
        self._forget_the_turns(now)

    def tell(self, notice: Notice, now: float) -> None:
        self.notice, self._notice_ends = notice, now + notice.seconds

    def feed(self, pin: int, closed: bool, at: float) -> None:
        self.advance(at)
        if closed == (pin in self.taps.closed):
            return
        if self._seeks_a_knob:
            self.finder.feed(pin, closed, at)
        self.taps.feed(pin, closed, at)
        if not self.taps.is_stuck(pin) or pin in self._lines:
            if self.is_dark(at):
                self._woken_at = at
            self.touched_at = at
        if self._reader and pin in self._lines:
            self._gestures(self._reader.feed(Edge(self._lines[pin], closed, at)), at)

    def advance(self, now: float) -> None:
        if now >= self._notice_ends:
            self.notice, self._notice_ends = None, math.inf
        taps = self.taps.advance(now)
        self._note_the_pins()
        for tap in taps:
            if tap.pin not in self._lines and not self._is_waking(now):
                self._tapped(tap, now)
        if self._reader:
            self._gestures(self._reader.advance(now), now)
        if self._seeks_a_knob:
            self.finder.advance(now)
            if isinstance(self.step, ClickKnob):
                if self.finder.has_turned_back(self.step.plan.settings.encoder):
                    self._start_again(now)
            elif knob := self.finder.knob:
                self._start_again(now)
                self._go(ClickKnob(self._first.plan.setting("encoder", knob)), now)
        if now >= self._forgets_at:
            self._start_again(now)

    @property
    def _seeks_a_knob(self) -> bool:
        """Also after a first guess: a rocked knob looks like keys, and some turn left at first."""
        step = self.step
        keys = isinstance(step, Language) and step.in_use.keys.replace_the_knob
        return keys or isinstance(step, FindControl | ClickKnob)

    @property
    def _forgets_at(self) -> float:
        unproven = isinstance(self.step, FindControl | ClickKnob | Language)
        return (
            self.touched_at + UNPROVEN_SECONDS if unproven and not self.at_the_start else math.inf
        )

    def _is_waking(self, now: float) -> bool:
        return now - self._woken_at < _WAKING_SECONDS

    def _note_the_pins(self) -> None:
        plan, tapped, low = self.step.plan, self.taps.tapped, self.taps.low - self._lines.keys()
        if plan.switches != tapped or plan.low != low:
            seen = replace(plan, switches=frozenset(tapped), low=frozenset(low))
            self.step = self.step.knowing(seen)

    def _forget_the_turns(self, now: float) -> None:
        self.finder = KnobFinder(self.watched, self.taps.closed, now)

    def _tapped(self, tap: Tap, now: float) -> None:
        if isinstance(self.step, Language):
            self._strays += not tap.others
            if self._strays >= STRAY_TAPS:
                self._start_again(now)
        elif self._answer(lambda step: step.tap(tap), now):
            self._clicked_at = now
            if isinstance(self.step, FindControl) and not tap.others:
                self._forget_the_turns(now)  # a stick that is rolled looks like a notch

    def _gestures(self, gestures: list[Gesture], now: float) -> None:
        for gesture in () if self._is_waking(now) else gestures:
            if isinstance(gesture, Turn):
                self._go(self.step.turn(gesture.steps), now)
            elif isinstance(gesture, Click):
                # A double tap would answer a question that nobody has read.
                if now - self._clicked_at >= DOUBLE_TAP_SECONDS:
                    self._answer(lambda step: step.click(), now)
                self._clicked_at = now
            elif isinstance(gesture, Hold) and isinstance(self.step, Language):
                self._start_again(now)
            elif isinstance(gesture, Hold) and self._earlier:
                self._go(self._earlier.pop(), now)

    def _answer(self, answer: Callable[[Step], Step], now: float) -> bool:
        """Whether it moved on."""
        step = self.step
        try:
            following = answer(step)
        except Refused as refused:
            self.tell(refused.notice, now)
            return False
        if following != step:
            self._earlier.append(step)
            self._go(following, now)
        return following != step

    def _start_again(self, now: float) -> None:
        self._earlier.clear()
        self._strays = 0
        self._forget_the_turns(now)
        self._go(self._first, now)

    def _go(self, step: Step, now: float) -> None:
        self.step, self.notice = step, None
        self._note_the_pins()
        settings = step.in_use
        speak(settings.language)
        learning = isinstance(step, FindControl | ClickKnob)
        control = None if learning else (settings.encoder, settings.keys)
        if control == self._control:
            return
        self._control, self._reader, self._lines = control, None, {}
        if control:
            controls = wiring(replace(settings, players=()))
            self._lines = {pin: line for line, pin in controls.items()}
            closed = (line for pin, line in self._lines.items() if pin in self.taps.closed)
            self._reader = KeyReader(settings.encoder, closed, now)
