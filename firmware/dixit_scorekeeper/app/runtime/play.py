"""The program on real pins and a real panel, from reading its config to its last picture."""

import logging
import signal
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from dixit_scorekeeper.app.core.messages import Message, Tell
from dixit_scorekeeper.app.runtime import system
from dixit_scorekeeper.app.runtime.live import live, serve, show_only
from dixit_scorekeeper.app.runtime.loop import Loop
from dixit_scorekeeper.config.last_good import remember, settings_despite_mistakes
from dixit_scorekeeper.config.remarks import namesakes
from dixit_scorekeeper.config.settings import Settings
from dixit_scorekeeper.device.absent import NoHardware
from dixit_scorekeeper.device.deferred import defer_unused_imports
from dixit_scorekeeper.device.logbook import note_fault
from dixit_scorekeeper.errors import UserError
from dixit_scorekeeper.store.disk import files
from dixit_scorekeeper.store.disk.room import is_nearly_full
from dixit_scorekeeper.store.disk.volatile import saves_would_vanish
from dixit_scorekeeper.store.faults import NewerFormat
from dixit_scorekeeper.store.format.rows import FORMAT
from dixit_scorekeeper.store.store import Store
from dixit_scorekeeper.ui.screens import news

log = logging.getLogger(__name__)

# Several times what a Zero 2 W is estimated to need, even if it must replay every game.
SECONDS_PER_MEGABYTE = 60


def play(
    config: Path | None,
    folder: Path,
    halt: Callable[[], bool] | None = None,
    first: Message | None = None,
    *,
    wire: Callable[[Settings], None] = lambda settings: None,
    listen: Callable[[Loop], None] = lambda loop: None,
    on_a_copy: bool = False,
    can_set_up: bool = False,
) -> None:
    """Plays until a signal or power off. `first` is sent before the first picture.

    `wire` is called before any pin is opened. `listen` may connect more to the loop.
    `on_a_copy` is for a trial, whose folder is meant to vanish.
    With `can_set_up`, Settings offers the set-up, and `listen` must subscribe to `SetUpWanted`.
    """
    logging.getLogger("dixit_scorekeeper").setLevel(logging.INFO)
    stopping: list[int] = []
    _on_signal(lambda: stopping.append(1))
    settings, mistake = settings_despite_mistakes(config, folder)
    wire(settings)
    defer_unused_imports()
    try:
        _allow_for_an_upgrade(settings, folder)
        with (
            closing(Store.open(folder)) as store,
            live(settings, store, halt=halt, can_set_up=can_set_up) as (loop, panel),
        ):
            _on_signal(loop.stop)
            listen(loop)
            if first:
                loop.send(first)
            if mistake:
                log.error("%s. Playing on without it", mistake)
                loop.send(Tell(partial(news.broken_config, mistake.line, mistake.cause)))
            elif config:
                remember(config, folder)
            for buttons in namesakes(settings)[:1]:
                loop.send(Tell(partial(news.namesakes, *buttons)))
            if not on_a_copy and saves_would_vanish(folder):
                log.warning("%s is in memory: games saved there vanish at power off", folder)
                loop.send(Tell(news.saves_vanish))
            elif is_nearly_full(folder):
                log.warning("The card that holds %s is nearly full", folder)
                loop.send(Tell(news.nearly_full))
            if not stopping:
                serve(loop, panel)
    except NewerFormat:
        with suppress(NoHardware):
            show_only(settings, news.newer_saves)
        raise
    except NoHardware as absent:
        raise (UserError(f"{mistake}. Also: {absent}") if mistake else absent) from None
    except UserError:
        raise  # such as a folder in use: the other program is not at fault
    except Exception as crash:
        note_fault(folder, crash)
        raise


def _allow_for_an_upgrade(settings: Settings, folder: Path) -> None:
    """Asks for a longer start, since an upgrade or repair that is cut off must begin again."""
    saves = folder / files.SAVE_FILE, folder / files.SPARE_FILE
    with suppress(OSError):
        sizes = [path.stat().st_size for path in saves if path.exists()]
        if megabytes := max(sizes, default=0) // 2**20:
            system.ask_for_time((megabytes + 1) * SECONDS_PER_MEGABYTE)
            header = files.read_header(saves[0])
            if header and header.version < FORMAT:
                show_only(settings, news.upgrading)


def _on_signal(act: Callable[[], None]) -> None:
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN or number != signal.SIGHUP:  # nohup
            signal.signal(number, lambda *_: act())
