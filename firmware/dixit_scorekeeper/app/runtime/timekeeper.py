"""Finds the true time for the core, and keeps one that was set by hand in the clock chip."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

from dixit_scorekeeper.app.core.effects import ReadClock, SetClock
from dixit_scorekeeper.app.core.messages import Tell, TimeRead
from dixit_scorekeeper.app.runtime.loop import Loop
from dixit_scorekeeper.app.runtime.worker import Worker
from dixit_scorekeeper.device.parts import clock
from dixit_scorekeeper.ui.screens import news

# The chip is put right from a network only when it is this far out.
MOST_DRIFT_SECONDS = 30

SystemTime = Callable[[], datetime | None]


def system_time() -> datetime | None:
    return datetime.now().astimezone() if clock.system_time_is_true() else None


def connect_clock(loop: Loop, worker: Worker, chip: clock.Clock | None, system: SystemTime) -> None:
    def read() -> None:
        loop.send(TimeRead(_from_the_chip(chip) if chip else system()))

    def keep(time: datetime) -> None:
        kept = chip.write(time) if chip else None
        loop.send(Tell(partial(news.date_set, kept)))

    loop.subscribe(ReadClock, lambda effect: worker.submit(read))
    loop.subscribe(SetClock, lambda effect: worker.submit(partial(keep, effect.time)))
    worker.submit(read)


def _from_the_chip(chip: clock.Clock) -> datetime | None:
    """Trusts the chip over the system's time, unless a network has set the system's."""
    kept = chip.read()
    if clock.SYNCHRONISED.exists():
        true = datetime.now().astimezone()
        if kept is None or abs((kept - true).total_seconds()) > MOST_DRIFT_SECONDS:
            chip.write(true)
        return true
    # The chip was set to local time by hand, and the system may not know the zone.
    return kept and kept.astimezone().replace(tzinfo=None)
