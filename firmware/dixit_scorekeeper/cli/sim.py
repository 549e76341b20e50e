"""`sim`: the device in a terminal, or played from a script."""

import json
import signal
import threading
import time
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from dixit_scorekeeper.cli.places import data_folder, settings_for
from dixit_scorekeeper.config.settings import Settings
from dixit_scorekeeper.device.deferred import defer_unused_imports
from dixit_scorekeeper.errors import UserError
from dixit_scorekeeper.sim.oled import EmulatedOled, stand_in_bus
from dixit_scorekeeper.store.store import Store


def main(arguments: Namespace) -> int:
    settings, folder, picture = (
        settings_for(arguments),
        data_folder(arguments),
        arguments.screenshot,
    )
    if picture and (picture.is_dir() or not picture.parent.is_dir()):
        raise UserError(
            f"cannot write the screenshot {picture}: it is not a file in a folder that exists"
        )
    if arguments.set_up:
        if arguments.script is not None or picture:
            raise UserError("--set-up is tried in the terminal, with no --script or --screenshot")
        _set_up(settings)
    elif arguments.script is not None:
        _scripted(settings, folder, arguments.script, picture)
    elif picture:
        raise UserError("--screenshot needs --script; an empty script shows the saved game")
    else:
        _interactive(settings, folder)
    return 0


def _scripted(settings: Settings, folder: Path, script: str, picture: Path | None) -> None:
    defer_unused_imports()
    from dixit_scorekeeper.sim.headless import Headless
    from dixit_scorekeeper.sim.script import read_script

    words = read_script(script, len(settings.players))
    with closing(Store.open(folder)) as store:
        device = Headless(settings, store, skims=True)
        try:
            device.play(words)
        finally:
            saved = device.close()
    print(json.dumps(device.report()))
    if picture:
        try:
            device.oled.image().save(picture, "PNG")
        except OSError as error:
            raise UserError(f"cannot write the screenshot {picture}: {error.strerror}") from None
    if not saved:
        raise UserError(f"the latest play is not saved: cannot write to {folder}")


def _set_up(wired: Settings) -> None:
    """The config only says how the pretend build is wired. No file is changed."""
    from concurrent.futures import ThreadPoolExecutor

    from dixit_scorekeeper.setup.config_text import config_text
    from dixit_scorekeeper.setup.session import Session
    from dixit_scorekeeper.sim.hands import Hands
    from dixit_scorekeeper.sim.lamps import Lamps
    from dixit_scorekeeper.sim.terminal import run_terminal
    from dixit_scorekeeper.sim.workbench import Workbench

    bench, finished = Workbench(wired), threading.Event()
    with closing(Session(bench.header)) as session, ThreadPoolExecutor(1, "set-up") as thread:
        running = thread.submit(session.run)
        running.add_done_callback(lambda done: finished.set())
        try:
            hands = Hands(wired, bench.factory, time.sleep)
            run_terminal(wired, hands, bench.oled, finished, Lamps())
        finally:
            session.inbox.put(None)
        if isinstance(learned := running.result(), Settings):
            print(config_text(learned), end="")


def _interactive(settings: Settings, folder: Path) -> None:
    from concurrent.futures import ThreadPoolExecutor

    from gpiozero.pins.mock import MockFactory

    from dixit_scorekeeper.app.core.messages import Deliberate
    from dixit_scorekeeper.app.runtime.live import live
    from dixit_scorekeeper.sim.hands import Hands
    from dixit_scorekeeper.sim.lamps import Lamps
    from dixit_scorekeeper.sim.terminal import run_terminal

    factory, oled = MockFactory(), EmulatedOled(settings.display.driver, settings.display.rotate)
    bus, finished = stand_in_bus(settings.display, oled, factory), threading.Event()
    lamps = Lamps()
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: finished.set())
    with (
        closing(Store.open(folder)) as store,
        live(settings, store, factory=factory, bus=bus, lights=lamps) as (loop, _),
        ThreadPoolExecutor(1, "loop") as thread,
    ):
        hands = Hands(
            loop.scorekeeper.stage.table.settings,
            factory,
            time.sleep,
            deliberate=lambda: loop.send(Deliberate()),
        )
        running = thread.submit(loop.run)
        running.add_done_callback(lambda done: finished.set())
        try:
            run_terminal(settings, hands, oled, finished, lamps)
        finally:
            loop.stop()
        running.result()
