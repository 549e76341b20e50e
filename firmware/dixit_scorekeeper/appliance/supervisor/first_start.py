"""The set-up, in the program's process. A start that has a config never imports this."""

import logging
import signal
import threading
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path

import smbus2

from dixit_scorekeeper.app.core.messages import Act, Message, Tell
from dixit_scorekeeper.app.runtime import system
from dixit_scorekeeper.appliance import places
from dixit_scorekeeper.appliance.caretaker import card
from dixit_scorekeeper.appliance.messages import PowerOff, Restart, Say, Wire
from dixit_scorekeeper.appliance.processes import Line
from dixit_scorekeeper.config.last_good import settings_despite_mistakes
from dixit_scorekeeper.config.settings import DisplaySettings, Settings
from dixit_scorekeeper.device.deferred import defer_unused_imports
from dixit_scorekeeper.device.gpio.pins import open_no_pins
from dixit_scorekeeper.device.gpio.status import status_of
from dixit_scorekeeper.setup.builds import builds
from dixit_scorekeeper.setup.config_text import config_text
from dixit_scorekeeper.setup.session import Ending, Header, Session
from dixit_scorekeeper.ui.engine.screen import Go, Screen
from dixit_scorekeeper.ui.screens import drive_news
from dixit_scorekeeper.ui.state.changes import Choose, several
from dixit_scorekeeper.ui.state.choices import value_of
from dixit_scorekeeper.ui.state.table import Table


def set_up(line: Line) -> None:
    """Asks the supervisor for what comes next, and waits to be stopped by it."""
    logging.getLogger("dixit_scorekeeper").setLevel(logging.INFO)
    before = None
    if places.CONFIG.exists() or places.WITHOUT_CONFIG.exists():
        before, _mistake = settings_despite_mistakes(places.CONFIG, places.GAMES)
    # Taken away first, so that a set-up that crashes leads back to the old config.
    places.SET_UP_WANTED.unlink(missing_ok=True)
    ending = _run(line, before)
    if ending == "look again" and before:
        places.SET_UP_WANTED.touch()
    if isinstance(ending, Settings):
        text = config_text(ending)
        places.NEW_CONFIG.write_text(text, encoding="utf-8")
        line.send(Restart(text))
    else:
        line.send(PowerOff() if ending == "abandoned" else Restart(""))
    signal.pause()


def take_new_config() -> tuple[Path, list[Message]]:
    """For the start after the set-up: the config to play with, and what to send the core first."""
    messages: list[Message] = [Act(_forget_choices)]
    in_memory = places.NEW_CONFIG.replace(places.NEW_CONFIG.with_name(places.CONFIG.name))
    if card.read(places.CONFIG) == in_memory.read_bytes():
        return places.CONFIG, messages
    return in_memory, [*messages, Tell(drive_news.NOTICES["cannot write"])]


def _forget_choices(table: Table, screen: Screen) -> Go:
    """What was chosen on the knob before would overrule what the set-up has just been told."""
    stale = [
        key for key in table.sitting.choices if key == "language" or key.startswith("encoder.")
    ]
    return Go(screen, several(*(Choose(key, value_of(table.in_file, key)) for key in stale)))


def _run(line: Line, before: Settings | None) -> Ending:
    def wire(chip_select: int | None = None, off_pin: int | None = None) -> None:
        line.send(Wire(chip_select, None, off_pin))

    def connect(display: DisplaySettings) -> None:
        if display.interface == "spi":
            wire(display.spi_device)
            line.receive()

    wire()
    line.receive()
    defer_unused_imports()
    with ExitStack() as stack:
        pins, i2c = stack.enter_context(closing(open_no_pins("gpiod"))), None
        with suppress(OSError):
            i2c = stack.enter_context(closing(smbus2.SMBus(DisplaySettings().i2c_bus)))
        session = stack.enter_context(closing(Session(Header(pins, i2c, connect), before)))
        system.notify(f"STATUS={status_of(pins.backend)}")
        session.step()
        system.FailedStarts().forget()
        system.notify("READY=1")
        threading.Thread(target=_pass_on, args=(line, session), daemon=True).start()
        ending = session.run(lambda: system.notify("WATCHDOG=1"))
    if ending == "abandoned":
        wire(off_pin=builds("table")[0].settings.power.off_pin)
    return ending


def _pass_on(line: Line, session: Session) -> None:
    """The drive works during the set-up, and may have something to say about a config."""
    while news := line.receive():
        if isinstance(news, Say):
            session.inbox.put(partial(drive_news.NOTICES[news.topic], *news.details))
