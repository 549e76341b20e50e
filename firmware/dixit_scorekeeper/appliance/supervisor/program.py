"""The scorekeeper itself, in the process that the supervisor forks for it."""

import faulthandler
import logging
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from dixit_scorekeeper.app.core.effects import GamesChanged, SetUpWanted
from dixit_scorekeeper.app.core.messages import Act, Message, Tell
from dixit_scorekeeper.app.runtime.loop import Loop
from dixit_scorekeeper.app.runtime.play import play
from dixit_scorekeeper.appliance import places
from dixit_scorekeeper.appliance.messages import (
    Apply,
    AskToApply,
    HandedOver,
    PowerOff,
    Restart,
    Say,
    Verdict,
    Wire,
)
from dixit_scorekeeper.appliance.processes import Line, become_the_user
from dixit_scorekeeper.appliance.rescue import unsaved
from dixit_scorekeeper.config.settings import Settings
from dixit_scorekeeper.errors import UserError
from dixit_scorekeeper.store.disk.files import SAVE_FILE, read_header

# The exit status for a fault that the builder must mend, such as a pin that will not open.
REFUSED = 2
_LONGEST_LOG = 64 * 1024
_FORMATS_BEFORE_THE_SET_UP = (1, 2, 3)


def run(line: Line, config_on_trial: Path | None, *, update_on_trial: bool) -> None:
    _log_to_memory()
    become_the_user()
    os.chdir(places.RUNTIME)

    def wire(settings: Settings) -> None:
        display = settings.display
        chip_select = display.spi_device if display.interface == "spi" else None
        line.send(Wire(chip_select, settings.sound.pin, settings.power.off_pin))
        line.receive()

    def halt() -> bool:
        line.send(PowerOff())
        return True

    def set_up_again(_wanted: SetUpWanted) -> None:
        places.SET_UP_WANTED.touch()
        line.send(Restart(""))

    def listen(loop: Loop) -> None:
        loop.subscribe(SetUpWanted, set_up_again)
        for message in after_set_up:
            loop.send(message)
        if not first:  # a trial plays on a copy of the games
            loop.subscribe(GamesChanged, partial(hand_over, str(os.getpid()), line.send))
            take_over(loop.send)
        threading.Thread(target=_pass_on, args=(line, loop.send), name="news", daemon=True).start()

    config, games = places.CONFIG, places.GAMES
    first: Message | None = None
    if config_on_trial:
        config, games = config_on_trial, copy_of_the_games()
        first = question(lambda keep: line.send(Verdict(keep)))
    elif update_on_trial:  # the init script has put a copy in the games' place
        first = told(Say("updating"))
    after_set_up: list[Message] = []
    try:
        if not config_on_trial and _is_first_start():
            from dixit_scorekeeper.appliance.supervisor import first_start

            if not places.NEW_CONFIG.exists():
                first_start.set_up(line)
                return
            config, after_set_up = first_start.take_new_config()
        trial = bool(first)
        play(
            config,
            games,
            halt,
            first,
            wire=wire,
            listen=listen,
            on_a_copy=trial,
            can_set_up=not trial,
        )
    except UserError as error:
        print(error, file=sys.stderr)
        sys.exit(REFUSED)


def _is_first_start() -> bool:
    """A boot partition that would not mount has lost no config, and the last good one serves."""
    if places.SET_UP_WANTED.exists() or places.NEW_CONFIG.exists():
        return True
    if places.CONFIG.exists():
        with suppress(OSError):
            places.WITHOUT_CONFIG.unlink()
        return False
    return places.BOOT.is_mount() and not _came_without_a_config()


def _came_without_a_config() -> bool:
    """Releases before the set-up played on with no config, and an update must not change that."""
    header = None
    with suppress(OSError):
        header = read_header(places.GAMES / SAVE_FILE)
    if header and header.version in _FORMATS_BEFORE_THE_SET_UP:
        with suppress(OSError):  # this start upgrades the saves, so later ones need the mark
            places.WITHOUT_CONFIG.touch()
        return True
    return places.WITHOUT_CONFIG.exists()


def copy_of_the_games() -> Path:
    """A config on trial runs on a copy, since it can drop seats and saved choices."""
    import shutil

    shutil.rmtree(places.CONFIG_TRIAL, ignore_errors=True)
    places.CONFIG_TRIAL.mkdir()
    with suppress(OSError):
        shutil.copy(places.GAMES / SAVE_FILE, places.CONFIG_TRIAL)
    return places.CONFIG_TRIAL


def question(answer: Callable[[bool], None]) -> Act:
    from dixit_scorekeeper.ui.screens.menus.keep_config import ask_to_keep

    return Act(lambda _table, screen: ask_to_keep(screen, answer))


def told(news: Say) -> Tell:
    from dixit_scorekeeper.ui.screens import drive_news

    return Tell(partial(drive_news.NOTICES[news.topic], *news.details))


def asked(ask: AskToApply, answer: Callable[[Apply], None]) -> Act:
    from dixit_scorekeeper.ui.screens.menus.apply_edits import ask_to_apply

    return Act(
        lambda _table, back: ask_to_apply(back, ask.name, ask.others, lambda: answer(Apply()))
    )


def for_the_core(news: Say | AskToApply, answer: Callable[[Apply], None]) -> Message:
    return told(news) if isinstance(news, Say) else asked(news, answer)


def hand_over(run: str, tell: Callable[[HandedOver], None], changed: GamesChanged) -> None:
    if unsaved.hand_over(run, changed.unsaved, changed.current):
        tell(HandedOver())


def take_over(send: Callable[[Message], None]) -> None:
    """After a restart, goes on with the games that the program before could not save."""
    if not (games := unsaved.read()):
        return
    from dixit_scorekeeper.ui.engine.screen import Go
    from dixit_scorekeeper.ui.screens import routes
    from dixit_scorekeeper.ui.state import changes

    steps: list[changes.Change] = [
        changes.TakeIn(game) if game else changes.Delete(key) for key, game in games.items()
    ]
    if current := games.get(unsaved.handed_over().current or ""):
        steps.append(changes.Open(current))
    send(Act(lambda _table, _screen: Go(routes.at_rest, changes.several(*steps))))


def _pass_on(line: Line, send: Callable[[Message], None]) -> None:
    while news := line.receive():
        send(for_the_core(news, line.send))
        if isinstance(news, Say) and news.topic == "games taken":
            from dixit_scorekeeper.appliance.usb.taken_news import follow_ups

            for message in follow_ups(news):
                send(message)


def _log_to_memory() -> None:
    too_long = places.LOG.exists() and places.LOG.stat().st_size > _LONGEST_LOG
    with places.LOG.open("w" if too_long else "a") as log:
        os.dup2(log.fileno(), sys.stderr.fileno())
    logging.basicConfig(format="%(message)s")
    faulthandler.enable()
