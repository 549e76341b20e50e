"""A plug-in of the USB drive after one more game, beside release 2.0.0's own code."""

import os
import shutil
import subprocess
import sys

from tests.benchmarks.child import side_by_side
from tests.benchmarks.report import Row, compared
from tests.support.paths import PROJECT

READY = PROJECT / "config"
RELEASE = "d2501d4"
# These two run in that release's source folder. It needs the games in its own format.
_RELEASE_SAVES = """
from dixit_scorekeeper.store.store import Store
from tests.support.evenings import evening, shelf
with Store.open(Path("games")) as store:
    store.add([*shelf({count} - 1), evening(99)])
"""
_RELEASE_PLUGS_IN = """
from dixit_scorekeeper.appliance.usb import drive
from dixit_scorekeeper.doctor import data
assert Path(drive.__file__).is_relative_to(Path.cwd())
report = "".join(map(str, data.check(Path("games"))))
drive.make(Path("drive"), Path("config/table-8.yaml"), Path("games"), Path("config"), report)
assert Path("drive/drive.img").stat().st_blocks * 512 > Path("games/games.db").stat().st_size
"""


def measure(scratch, short):
    from dixit_scorekeeper.store.store import Store
    from tests.support.evenings import evening, shelf

    count, release = 200 if short else 2_000, scratch / "release"
    label = f"{count:,} games: the drive after one more game, CPU"
    if not (shutil.which("mcopy") and shutil.which("git") and _unpack_the_release(release)):
        yield Row(label, "not measured: it needs mtools, git and the project's history")
        return
    as_released(release, _RELEASE_SAVES.format(count=count))
    with Store.open(scratch / "games") as store:
        store.add(shelf(count - 1))
        (first,) = side_by_side((plug_in, scratch))
        store.add([evening(99)])
    ours, theirs = side_by_side((plug_in, scratch), (as_released, release, _RELEASE_PLUGS_IN))
    goal = None if short else 0.1
    yield compared(label, ours, theirs, "s", ratio_at_most=goal, against="in release 2.0.0")
    yield compared("the same, when every sheet must be made", first, theirs, "s")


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


def as_released(release, script):
    """Seconds of CPU, counted as in `plug_in`."""
    command = (sys.executable, "-c", f"from pathlib import Path{script}")
    environment = {**os.environ, "PYTHONPATH": str(release / "firmware")}
    subprocess.run(command, cwd=release, env=environment, check=True)
    return sum(os.times()[2:4])


def _unpack_the_release(folder):
    command = ("git", "archive", RELEASE, "firmware", "config", "tests")
    archive = subprocess.run(command, cwd=PROJECT, capture_output=True, check=False)
    if archive.returncode:
        return False
    folder.mkdir(parents=True)
    subprocess.run(("tar", "--extract"), cwd=folder, input=archive.stdout, check=True)
    return True
