"""A plug-in of the USB drive after one more game, beside one that makes every sheet afresh."""

import os
import shutil

from tests.benchmarks.child import side_by_side
from tests.benchmarks.report import Row, compared
from tests.support.paths import PROJECT

READY = PROJECT / "config"


def measure(scratch, short):
    from dixit_scorekeeper.store.store import Store
    from tests.support.evenings import evening, shelf

    count = 200 if short else 2_000
    label = f"{count:,} games: the drive after one more game, CPU"
    if not shutil.which("mcopy"):
        yield Row(label, "not measured: it needs mtools")
        return
    with Store.open(scratch / "games") as store:
        store.add(shelf(count - 1))
        (afresh,) = side_by_side((plug_in, scratch))
        store.add([evening(99)])
    (ours,) = side_by_side((plug_in, scratch))
    goal = None if short else 0.1
    yield compared(label, ours, afresh, "s", ratio_at_most=goal, against="for every sheet afresh")


def plug_in(scratch):
    """Seconds of CPU, with Python's start and mtools."""
    from dixit_scorekeeper.appliance import places
    from dixit_scorekeeper.appliance.usb import drive
    from dixit_scorekeeper.doctor import data

    places.GAMES, places.READY_CONFIGS = scratch / "games", READY
    places.CONFIG = READY / "table-8.yaml"
    report = "".join(map(str, data.check(places.GAMES)))
    offer = drive.make(scratch / "drive", report, "a release")
    assert "backup.json" in dict(offer.marks)
    return sum(os.times()[:4])
