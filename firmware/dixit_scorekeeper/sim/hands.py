"""Fingers for mock pins: each gesture is the edges that a real one would make."""

from collections.abc import Callable
from typing import Any

from dixit_scorekeeper.app.core.taps import LATE_SECONDS
from dixit_scorekeeper.config.settings import EncoderSettings, Settings
from dixit_scorekeeper.device.input.edges import Line, wiring
from dixit_scorekeeper.device.input.gestures import DOUBLE_TAP_SECONDS, HOLD_SECONDS
from dixit_scorekeeper.device.input.keys import AFTER_A_PUSH_SECONDS
from dixit_scorekeeper.device.input.quadrature import PHASES

# A press and its release take long enough that no run of presses is taken for chatter.
_PRESS_SECONDS = 0.06
_SETTLE_SECONDS = 0.06
_DETENT_SECONDS = 0.02
_BUTTON_BOUNCE_SECONDS = 0.005
_KNOB_BOUNCE_SECONDS = 0.001
_LAG_SECONDS = 0.1  # for the device to take an input
_DELIBERATE_SECONDS = DOUBLE_TAP_SECONDS + _LAG_SECONDS


class Hands:
    """`pause` lets that many seconds pass, really or on a virtual clock.

    `press` and `click` are never half of a double tap, nor late for the question before. They call
    `deliberate` to tell the device so, or without it they wait. `down` and `up` do neither.
    """

    def __init__(
        self,
        settings: Settings,
        factory: Any,
        pause: Callable[[float], None],
        *,
        bounce: bool = False,
        deliberate: Callable[[], None] | None = None,
    ) -> None:
        self.encoder, self._turned = settings.encoder, settings.stick_is_turned
        self._pins = {line: factory.pin(number) for line, number in wiring(settings).items()}
        self._sleep, self._bounce, self._deliberate = pause, bounce, deliberate
        self._elapsed = 0.0  # seconds spent in `pause`
        self._pushed_at: dict[Line, float] = {}
        self._latest: Line | None = None  # what was pushed last
        self._knob_at = -LATE_SECONDS  # when the knob or the stick last moved
        for pin in self._pins.values():
            if pin.pull != "up":
                pin.input_with_pull("up")

    @property
    def on_a_button(self) -> bool:
        return any(isinstance(line, int) and not pin.state for line, pin in self._pins.items())

    def use(self, encoder: EncoderSettings) -> None:
        self.encoder = encoder

    def press(self, button: int) -> None:
        self._push(button, _PRESS_SECONDS)

    def click(self) -> None:
        self._push("switch" if "switch" in self._pins else "ok", _PRESS_SECONDS)

    def hold(self) -> None:
        self._push("switch" if "switch" in self._pins else "back", HOLD_SECONDS + _PRESS_SECONDS)

    def done(self) -> None:
        self._push("done", _PRESS_SECONDS)

    def back(self) -> None:
        """The back key, or a hold on a build that has none."""
        if "back" in self._pins:
            self._push("back", _PRESS_SECONDS)
        else:
            self.hold()

    def tilt(self, way: int) -> None:
        """Right is 1, as the picture is seen. A build with no such keys turns instead."""
        line: Line = "right" if (way > 0) != self._turned else "left"
        if line in self._pins:
            self._push(line, _PRESS_SECONDS)
        else:
            self.turn(way)

    def turn(self, steps: int) -> None:
        """Clockwise is positive, on a knob wired as `encoder` describes. So is a stick's down."""
        if "a" not in self._pins:
            for _ in range(abs(steps)):
                self._push("down" if (steps > 0) != self._turned else "up", _PRESS_SECONDS)
            return
        way = 1 if (steps > 0) != self.encoder.reverse else -1
        edges = self.encoder.edges_per_detent
        for _ in range(abs(steps) * edges):
            a, b = not self._pins["a"].state, not self._pins["b"].state
            next_a, next_b = PHASES[(PHASES.index((a, b)) + way) % 4]
            if next_a != a:
                self._move("a", next_a)
            else:
                self._move("b", next_b)
            self._pause(_DETENT_SECONDS / edges)

    def down(self, line: Line) -> None:
        self._pushed_at[line] = self._elapsed
        self._move(line, True)

    def up(self, line: Line) -> None:
        if line in self._pins:
            self._move(line, False)
            self._pause(_SETTLE_SECONDS)

    def _push(self, line: Line, seconds: float) -> None:
        if line not in self._pins:
            return
        if self._deliberate:
            self._deliberate()
        elif line in self._pushed_at and line not in ("up", "down", "left", "right"):
            self._pause_until(self._pushed_at[line] + _DELIBERATE_SECONDS)
        clicks_again = {line, self._latest} <= {"switch", "ok"} and "a" not in self._pins
        self._latest = line
        if (isinstance(line, int) or clicks_again) and not self._deliberate:
            self._pause_until(self._knob_at + LATE_SECONDS + _LAG_SECONDS)
        self.down(line)
        self._pause(seconds)
        self.up(line)
        if line == "switch" and "a" not in self._pins:
            self._pause(AFTER_A_PUSH_SECONDS)  # or a tilt that follows would be part of the push

    def _pause_until(self, elapsed: float) -> None:
        if elapsed > self._elapsed:
            self._pause(elapsed - self._elapsed)

    def _pause(self, seconds: float) -> None:
        self._elapsed += seconds
        self._sleep(seconds)

    def _move(self, line: Line, closed: bool) -> None:
        pin = self._pins.get(line)
        if pin is None or pin.state != closed:
            return
        if not isinstance(line, int):
            self._knob_at = self._elapsed
        there, back = (pin.drive_low, pin.drive_high) if closed else (pin.drive_high, pin.drive_low)
        there()
        if self._bounce:
            seconds = _KNOB_BOUNCE_SECONDS if line in ("a", "b") else _BUTTON_BOUNCE_SECONDS
            for drive in (back, there, back, there):
                self._pause(seconds / 4)
                drive()
