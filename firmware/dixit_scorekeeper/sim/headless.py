"""The whole device on mock pins, an emulated panel and a virtual clock."""

import logging
from collections.abc import Callable, Iterable
from typing import Any

from gpiozero.pins.mock import MockFactory

from dixit_scorekeeper.app.core.effects import Light, Show, Sound
from dixit_scorekeeper.app.core.idle import earliest
from dixit_scorekeeper.app.core.messages import Deliberate
from dixit_scorekeeper.app.core.scorekeeper import Scorekeeper
from dixit_scorekeeper.app.core.status import status_of
from dixit_scorekeeper.app.core.taps import LATE_SECONDS
from dixit_scorekeeper.app.runtime.assemble import connect, finish
from dixit_scorekeeper.app.runtime.loop import Inbox, Loop
from dixit_scorekeeper.app.runtime.restore import as_stored
from dixit_scorekeeper.app.runtime.timekeeper import SystemTime, system_time
from dixit_scorekeeper.app.runtime.worker import Inline
from dixit_scorekeeper.config.settings import Settings
from dixit_scorekeeper.device.display.panel import open_panel
from dixit_scorekeeper.device.gpio.pins import open_pins
from dixit_scorekeeper.device.parts.clock import Clock
from dixit_scorekeeper.frozen import replace
from dixit_scorekeeper.sim.hands import Hands
from dixit_scorekeeper.sim.lamps import Lamps
from dixit_scorekeeper.sim.moves import TILTS, moves_to
from dixit_scorekeeper.sim.oled import EmulatedOled, stand_in_bus
from dixit_scorekeeper.sim.script import Word, row_for
from dixit_scorekeeper.store.store import Store
from dixit_scorekeeper.ui.engine.plain_view import all_text, plain, selected
from dixit_scorekeeper.ui.view import View

log = logging.getLogger(__name__)

# Shorter than any step of the scoring animation, so that no sound is missed.
SKIM_SECONDS = 0.3


def _begins_with_a_late_press(words: list[Word]) -> bool:
    """Such a press is meant to come just after a click, and not after the show that it starts."""
    match words:
        case [Word("wait", float(seconds)), Word("down", int()), *_]:
            return seconds < LATE_SECONDS
        case [Word("down", int()), *_]:
            return True
    return False


class Headless:
    def __init__(
        self,
        settings: Settings,
        store: Store,
        *,
        bounce: bool = False,
        bus: Any = None,
        halt: Callable[[], bool] | None = None,
        skims: bool = False,
        can_set_up: bool = False,
        chip: Clock | None = None,
        system: SystemTime = system_time,
        asks_for_the_box: bool = False,
    ) -> None:
        """With `skims`, `play` draws only a few frames of each animation that it waits for.

        With `asks_for_the_box`, the first game begins with that question, as on a real device.
        """
        if not asks_for_the_box:
            settings = replace(settings, asks_for_the_box=False)
        self.now, self._skims = 0.0, skims
        self.oled = EmulatedOled(settings.display.driver, settings.display.rotate)
        factory, inbox = MockFactory(), Inbox()
        self.pins = open_pins(settings, inbox.put, clock=self._clock, factory=factory)
        bus = bus or stand_in_bus(settings.display, self.oled, factory)
        self.panel = open_panel(settings.display, factory, bus=bus, pause=lambda seconds: None)
        stored = replace(as_stored(store, settings), can_set_up=can_set_up)
        self.scorekeeper = Scorekeeper(stored, 0.0, self.pins.closed_at_start)
        self.stage = self.scorekeeper.stage
        self.loop = Loop(self.scorekeeper, inbox, self._clock)
        power_off = (lambda effect: halt()) if halt else None
        self.card = connect(self.loop, store, Inline(), self._show, power_off, chip, system)
        self.lamps, self.sounds = Lamps(), list[str]()
        self.loop.subscribe(Light, lambda effect: self.lamps.show(effect.buttons))
        self.loop.subscribe(Sound, lambda effect: self.sounds.append(effect.name))
        self.hands = Hands(
            settings, factory, self.wait, bounce=bounce, deliberate=lambda: inbox.put(Deliberate())
        )
        self.wait(0)

    def _clock(self) -> float:
        return self.now

    def _show(self, show: Show) -> None:
        self.panel.show(show.picture, self.now)

    def wait(self, seconds: float) -> None:
        end = self.now + seconds
        while self.loop.running:
            self.panel.tend(self.now)
            due = earliest(self.loop.step(), self.panel.deadline)
            if due is None or due > end:
                break
            self.now = max(self.now, due)
        self.now = end

    def play(self, words: Iterable[Word]) -> None:
        script = list(words)
        for place, word in enumerate(script, 1):
            if self.loop.off:
                log.warning("script, line %d: the device has powered off", word.line)
                return
            self._gesture(word)
            self.wait(0)
            # Do not wait out an animation with a button down, or it would count as stuck.
            half_a_press = word.action in ("down", "up") and word.value != "switch"
            if half_a_press and self.hands.on_a_button:
                continue
            if self.stage.closed and _begins_with_a_late_press(script[place : place + 2]):
                continue
            for _ in range(2):  # the scoring animation, and then the winner's
                self._wait_until(self.stage.busy_until)

    def _wait_until(self, end: float) -> None:
        while self._skims and self.now + SKIM_SECONDS < end:
            self.now += SKIM_SECONDS
            self.wait(0)
        self.wait(max(0.0, end - self.now))

    def close(self) -> bool:
        """Whether everything is saved."""
        saved = finish(self.loop, self.card)
        self.panel.close(keep_picture=True)
        self.pins.close()
        return saved

    def report(self) -> dict[str, Any]:
        view = self.scorekeeper.canvas.view if self.oled.on else View()
        return {
            **status_of(self.stage.table),
            "text": all_text(view),
            "selected": selected(view),
            "off": self.loop.off,
            "lit": sorted(self.lamps.lit),
            "sounds": list(self.sounds),
        }

    def _gesture(self, word: Word) -> None:
        hands, players = self.hands, self.stage.table.in_file.players
        hands.use(self.stage.table.settings.encoder)
        match word.action, word.value:
            case "press", int(button):
                if button <= len(players) and players[button - 1].pin is None:
                    log.warning("script, line %d: seat %d has no button", word.line, button)
                hands.press(button)
            case "turn", int(steps):
                hands.turn(steps)
            case "tilt", int(way):
                hands.tilt(way)
            case "done", _:
                self._done()
            case "click", _:
                hands.click()
            case "hold", _:
                hands.hold()
            case "back", _:
                hands.back()
            case "pick", _:
                self._pick(word.label, word.line)
            case "wait", int(seconds) | float(seconds):
                self.wait(seconds)
            case "down", (int() | str()) as line:
                hands.down(line)
            case "up", (int() | str()) as line:
                hands.up(line)

    def _done(self) -> None:
        """A build with no such key takes the same row the long way."""
        if self.stage.table.settings.keys.done is not None:
            self.hands.done()
        elif not (view := self.scorekeeper.canvas.view).rows or not self.oled.on:
            self.hands.click()
        elif view.done >= 0:
            self._take(view.done)

    def _pick(self, label: str, line: int) -> None:
        if not self.oled.on:
            self.hands.turn(1)  # in the dark, an input only lights the panel
            self.wait(0)
        rows = plain(self.scorekeeper.canvas.view).rows
        self._take(row_for(label, [row.label for row in rows], line))

    def _take(self, row: int) -> None:
        """Moves the cursor as a hand would, so the row is picked through the pins."""
        four_ways = self.stage.table.settings.keys.four_ways
        for move in moves_to(self.scorekeeper.canvas.view, row, four_ways=four_ways):
            way, sideways = TILTS[move]
            (self.hands.tilt if sideways else self.hands.turn)(way)
            self.wait(0)
        self.hands.click()
