"""The scorekeeper on the real clock, with threads for the panel, the card and the gauge."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from importlib import import_module
from typing import Any

from dixit_scorekeeper import collector
from dixit_scorekeeper.app.core.effects import GameWon, InputsStuck
from dixit_scorekeeper.app.core.messages import Retreat
from dixit_scorekeeper.app.core.scorekeeper import Scorekeeper
from dixit_scorekeeper.app.runtime import system
from dixit_scorekeeper.app.runtime.assemble import (
    connect,
    connect_gauge,
    connect_lights_and_sound,
    connect_logbook,
    finish,
)
from dixit_scorekeeper.app.runtime.loop import Inbox, Loop
from dixit_scorekeeper.app.runtime.restore import as_stored
from dixit_scorekeeper.app.runtime.worker import Background
from dixit_scorekeeper.config.settings import Settings
from dixit_scorekeeper.device.display.panel import Picture, open_panel
from dixit_scorekeeper.device.display.panel_thread import PanelThread
from dixit_scorekeeper.device.gpio.pins import open_pins
from dixit_scorekeeper.device.gpio.status import status_of
from dixit_scorekeeper.device.input.edges import wiring
from dixit_scorekeeper.device.parts.battery import open_gauge
from dixit_scorekeeper.device.parts.clock import open_clock
from dixit_scorekeeper.device.parts.lights import Lights, open_lights
from dixit_scorekeeper.device.parts.piezo import NoPiezo, open_piezo
from dixit_scorekeeper.errors import UserError
from dixit_scorekeeper.frozen import replace
from dixit_scorekeeper.store.store import Store
from dixit_scorekeeper.ui.drawing.canvas import Canvas
from dixit_scorekeeper.ui.drawing.panel import lay_out
from dixit_scorekeeper.ui.language import speak
from dixit_scorekeeper.ui.screens import routes
from dixit_scorekeeper.ui.view import View

FIRST_PICTURE_SECONDS = 2.0
STARTS_PER_RETREAT = 3
LEFT_ON_BRIGHTNESS = 10  # percent; a bright picture that stays for hours would burn in


@contextmanager
def live(
    settings: Settings,
    store: Store,
    *,
    halt: Callable[[], bool] | None = None,
    factory: Any = None,
    bus: Any = None,
    lights: Lights | None = None,
    can_set_up: bool = False,
) -> Iterator[tuple[Loop, PanelThread]]:
    """The simulator passes `factory`, `bus` and `lights`, and gets no gauge, clock or piezo."""
    inbox, clock = Inbox(), time.monotonic
    with ExitStack() as stack:
        pins = open_pins(settings, inbox.put, clock=clock, factory=factory)
        stack.callback(pins.close)

        def tell_doctor(stuck: InputsStuck) -> None:
            numbers = (wiring(settings)[line] for line in stuck.lines)
            system.notify(f"STATUS={status_of(pins.backend, numbers)}")

        tell_doctor(InputsStuck(frozenset()))
        panel = PanelThread(
            open_panel(settings.display, pins.factory, bus=bus),
            quick_bus=settings.display.interface == "spi",
        )
        stored = as_stored(store, settings, int.from_bytes(os.urandom(8)))
        stored = replace(stored, can_set_up=can_set_up)
        core = Scorekeeper(stored, clock(), pins.closed_at_start, off_when_idle=halt is not None)
        loop = Loop(core, inbox, clock)
        loop.subscribe(InputsStuck, tell_doctor)
        card_thread = Background("card", inbox.put)
        if bus is None:
            connect_logbook(loop, store.folder, card_thread)
        chip = open_clock(settings) if bus is None else None
        power_off = (lambda effect: halt()) if halt else None
        card = connect(loop, store, card_thread, lambda e: panel.show(e.picture), power_off, chip)
        lights = stack.enter_context(closing(lights or open_lights(settings, pins.factory)))
        piezo = open_piezo(settings.sound) if bus is None else NoPiezo()
        connect_lights_and_sound(loop, lights, stack.enter_context(closing(piezo)))
        # Only a machine that halts leaves "flip the switch" lit.
        stack.callback(lambda: panel.close(keep_picture=loop.off and halt is not None))
        if bus is None and (gauge := open_gauge(settings.battery, settings.display.i2c_bus)):
            connect_gauge(loop, gauge, Background("gauge", inbox.put))
        try:
            yield loop, panel
        finally:
            saved = finish(loop, card)
    if not saved:
        raise UserError(f"the latest play is not saved: cannot write to {store.folder}")


def show_only(settings: Settings, view: Callable[[], View]) -> None:
    """Leave one dim picture on the panel, when the program cannot go on."""
    speak(settings.language)
    with ExitStack() as stack:
        pins = open_pins(settings, lambda edge: None, clock=time.monotonic)
        stack.callback(pins.close)
        panel = PanelThread(open_panel(settings.display, pins.factory))
        stack.callback(panel.close, keep_picture=True)
        panel.show(Picture(lay_out(Canvas(view())).pixels(), LEFT_ON_BRIGHTNESS))


def serve(loop: Loop, panel: PanelThread) -> None:
    """Draw the first picture, tell systemd, and play until stopped."""
    starts = system.FailedStarts()
    if retreat := starts.count // STARTS_PER_RETREAT:
        loop.send(Retreat(retreat))
    loop.step()
    panel.flush(FIRST_PICTURE_SECONDS)
    starts.forget()
    system.notify("READY=1")
    if interval := system.watchdog_seconds():

        def feed() -> float:
            if panel.alive:
                system.notify("WATCHDOG=1")
            return interval

        loop.repeat(feed)
    # Loaded now, so that no first press has to wait for the card to be read.
    for module in routes.SCREEN_MODULES:
        import_module(module)
        loop.step()
    collector.resume()
    loop.subscribe(GameWon, lambda _won: collector.tidy())
    loop.run()
