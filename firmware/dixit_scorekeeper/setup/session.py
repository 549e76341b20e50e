"""The set-up on pins and buses, real or mock."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, Literal

from dixit_scorekeeper.config.settings import (
    STILL_MINUTES,
    DisplaySettings,
    PowerSettings,
    Settings,
)
from dixit_scorekeeper.device.display.link import Link
from dixit_scorekeeper.device.display.panel import REFRESH_SECONDS
from dixit_scorekeeper.device.gpio.pins import Pins
from dixit_scorekeeper.device.input.edges import Edge
from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.setup import pictures
from dixit_scorekeeper.setup.any_panel import AnyPanel
from dixit_scorekeeper.setup.probe import panel_address, probe
from dixit_scorekeeper.setup.steps import Done, Picture
from dixit_scorekeeper.setup.wizard import Scene, Wizard
from dixit_scorekeeper.ui.drawing.canvas import Canvas
from dixit_scorekeeper.ui.engine.screen import Notice

log = logging.getLogger(__name__)

# A set-up that was begun from Settings, and then left at its first picture, gives up.
GIVE_UP_SECONDS = 60.0
_FRAME_SECONDS = 0.04
_BRIGHT, _DIM = 0xCC, 0x10

# "look again": a panel has turned up on I2C. "abandoned": the table board should switch off.
Ending = Settings | Literal["look again", "given up", "abandoned", "stopped"]
# A notice is worded when it is shown, so that it is in the chosen language. None stops the set-up.
Inbox = SimpleQueue[Edge | Callable[[], Notice] | None]


@frozen
class Header:
    """The Pi's header, or what stands in for it."""

    pins: Pins
    i2c: Any  # None if the bus would not open
    # Makes the panel's bus ready. It may return one to use in place of the real one.
    connect: Callable[[DisplaySettings], Any]
    clock: Callable[[], float] = time.monotonic
    pause: Callable[[float], None] = time.sleep


class Session:
    """Call `step` when the inbox has something, and at the time that it returns."""

    def __init__(self, header: Header, before: Settings | None = None) -> None:
        self.inbox, self._header = Inbox(), header
        self.ending: Ending | None = None
        self.found = probe(header.i2c, header.pins.factory, header.pause, before)
        log.info("The set-up found %s", self.found)
        display = self.found.display
        self._panel = AnyPanel(
            Link(display, header.pins.factory, header.connect(display), header.pause)
        )
        self.wizard = Wizard(self.found, header.clock())
        self.canvas = Canvas()
        self._shown: tuple[Scene, int] | None = None
        self._sent_at = self._asked_at = -REFRESH_SECONDS
        self._watch_pins(header.clock())
        if low := sorted(self.wizard.taps.closed):
            log.info("These pins are low with nothing pressed: %s", low)

    def run(self, each_step: Callable[[], None] = lambda: None) -> Ending:
        while True:
            due = self.step()
            each_step()
            if self.ending:
                return self.ending
            with suppress(Empty):
                self._take(self.inbox.get(timeout=max(0.0, due - self._header.clock())))

    def step(self) -> float:
        # Read first: an edge that arrives after this is later than anything decided below.
        now, wizard = self._header.clock(), self.wizard
        while not self.inbox.empty():
            self._take(self.inbox.get())
        wizard.advance(now)
        self._watch_pins(now)
        self.ending = self.ending or self._ending(now)
        if now < self._sent_at + _FRAME_SECONDS and not self.ending:
            return min(wizard.deadline, self._sent_at + _FRAME_SECONDS)
        self._draw(now)
        return min(wizard.deadline, self._sent_at + REFRESH_SECONDS)

    def close(self) -> None:
        self._panel.close()

    def _take(self, item: Edge | Callable[[], Notice] | None) -> None:
        if item is None:
            self.ending = self.ending or "stopped"
        elif isinstance(item, Edge):
            self.wizard.feed(int(item.line), item.closed, item.at)
        else:
            self.wizard.tell(item(), self._header.clock())

    def _watch_pins(self, now: float) -> None:
        if pins := self.wizard.unwatched:
            header = self._header
            header.pins.listen({pin: pin for pin in sorted(pins)}, self.inbox.put, header.clock)
            self.wizard.watch(
                pins, [pin for pin in pins if pin in header.pins.closed_at_start], now
            )

    def _ending(self, now: float) -> Ending | None:
        wizard, found = self.wizard, self.found
        if isinstance(wizard.step, Done):
            return wizard.step.plan.finished()
        if found.before and wizard.at_the_start and wizard.is_idle_for(GIVE_UP_SECONDS / 60, now):
            return "given up"
        if found.is_the_table and wizard.is_idle_for(PowerSettings().off_after_minutes, now):
            return "abandoned"
        unseen = wizard.at_the_start and found.display.interface == "spi" and self._header.i2c
        if unseen and now >= self._asked_at + REFRESH_SECONDS:
            self._asked_at = now
            if panel_address(self._header.i2c):
                return "look again"
        return None

    def _draw(self, now: float) -> None:
        wizard, scene = self.wizard, self.wizard.scene
        contrast = _DIM if wizard.is_idle_for(STILL_MINUTES, now) else _BRIGHT
        if wizard.is_dark(now) or self.ending == "abandoned":
            contrast = 0
        is_new = (scene, contrast) != self._shown
        if not is_new and now < self._sent_at + REFRESH_SECONDS:
            return
        self.canvas, step = pictures.draw(scene), scene.step
        exact = isinstance(step, Picture) and not scene.notice
        if isinstance(step, Picture) and exact and is_new:
            under = pictures.try_the_next(step).pixels()  # a wrong driver leaves this in view
            self._panel.show(under, step.plan.settings.display, contrast, exact=False)
        self._panel.show(self.canvas.pixels(), step.in_use.display, contrast, exact=exact)
        self._shown, self._sent_at = (scene, contrast), now
