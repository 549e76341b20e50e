"""The scorekeeper on the real clock, with threads for the panel, the card and the gauge."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from typing import Any

from dixit_scorekeeper.app import system
from dixit_scorekeeper.app.assemble import assemble
from dixit_scorekeeper.app.loop import Chore, Inbox, Loop
from dixit_scorekeeper.app.worker import Background
from dixit_scorekeeper.config.settings import Settings
from dixit_scorekeeper.device.battery import open_gauge
from dixit_scorekeeper.device.panel import open_panel
from dixit_scorekeeper.device.panel_thread import PanelThread
from dixit_scorekeeper.device.pins import open_pins
from dixit_scorekeeper.errors import UserError
from dixit_scorekeeper.store.store import Store
from dixit_scorekeeper.ui import screens

FIRST_PICTURE_SECONDS = 2.0
STARTS_PER_RETREAT = 3


@contextmanager
def live(
    settings: Settings,
    store: Store,
    *,
    halt: Callable[[], bool] | None = None,
    factory: Any = None,
    bus: Any = None,
) -> Iterator[tuple[Loop, PanelThread]]:
    """`factory` and `bus` stand in for the pins and the panel's wires."""
    inbox, clock = Inbox(), time.monotonic
    with ExitStack() as stack:
        pins = open_pins(settings, inbox.put, clock=clock, factory=factory)
        stack.callback(pins.close)
        system.notify(f"STATUS=Reading the pins through {pins.backend}")  # `doctor` reads this
        panel = PanelThread(open_panel(settings.display, pins.factory, bus=bus))
        card, salt = Background("card", inbox.put), int.from_bytes(os.urandom(8))
        scorekeeper = assemble(settings, store, card, pins, panel.show, clock(), salt)
        loop = Loop(scorekeeper, inbox, clock, halt=halt, off_when_idle=halt is not None)
        # Only a machine that halts leaves "flip the switch" lit.
        stack.callback(lambda: panel.close(keep_picture=loop.off and halt is not None))
        if bus is None and (gauge := open_gauge(settings.battery, settings.display.i2c_bus)):
            loop.watch_battery(gauge, Background("gauge", inbox.put))
        try:
            yield loop, panel
        finally:
            saved = loop.finish()
    if not saved:
        raise UserError(f"the latest play is not saved: cannot write to {store.folder}")


def serve(loop: Loop, panel: PanelThread) -> None:
    """Draw the first picture, tell systemd, and play until stopped."""
    starts = system.FailedStarts()
    if retreat := starts.count // STARTS_PER_RETREAT:
        loop.scorekeeper.stage.retreat(retreat, time.monotonic())
    loop.step()
    panel.flush(FIRST_PICTURE_SECONDS)
    starts.forget()
    system.notify("READY=1")
    if interval := system.watchdog_seconds():

        def feed() -> float:
            if panel.alive:
                system.notify("WATCHDOG=1")
            return interval

        loop.chores.append(Chore(feed))
    # Loaded now, so that no first press has to wait for the card to be read.
    for name in screens.__all__:
        import_module(f"{screens.__name__}.{name}")
        loop.step()
    loop.run()
