"""What goes on while nobody touches it."""

import time
from typing import NamedTuple

from tests.benchmarks import rig
from tests.benchmarks.baseline import Baseline
from tests.benchmarks.child import side_by_side
from tests.benchmarks.report import bounded
from tests.benchmarks.slow_bus import FAST, SlowWire
from tests.support import recorded_game

SETTLE_SECONDS = 4
SCREENS = {
    "Seating": [],
    "Home": recorded_game.SEATING,
    "Votes": [*recorded_game.SEATING, "click", "p2"],
    "Review": [*recorded_game.SEATING, *recorded_game.rounds()[0]],
}
SOON_DARK = "power: {dim_after_minutes: 0.01, dark_after_minutes: 0.02}"


class Rest(NamedTuple):
    wake_ups: float  # a second
    bus_bytes: float  # a second
    written: int


def measure(scratch, short):
    seconds, home = 22 if short else 44, SCREENS["Home"]
    *lit, waiting, dark, usual = side_by_side(
        *((resting, scratch / name, "", words, None, seconds) for name, words in SCREENS.items()),
        (resting, scratch / "slow", "", home, FAST, seconds),
        (resting, scratch / "dark", SOON_DARK, home, FAST, seconds),
        (baseline_resting, seconds),
    )
    worst = Rest(*map(max, zip(*lit, strict=True)))
    yield bounded("at rest: wake-ups a second, mock pins", worst.wake_ups, "", 1, usual.wake_ups)
    label = "the same, counting each wait for the bus as one more"
    yield bounded(label, waiting.wake_ups, "", 1, usual.wake_ups)
    yield bounded("at rest: bus bytes a second", worst.bus_bytes, "", 100)
    yield bounded("dark: wake-ups a second", dark.wake_ups, "", 1, usual.wake_ups)
    yield bounded("dark: bus bytes a second", dark.bus_bytes, "", 0)
    yield bounded("at rest or dark: bytes written", worst.written + dark.written, "", 0)


def _watch(wire, seconds):
    time.sleep(SETTLE_SECONDS)
    woke, sent, written = rig.wake_ups(), wire.bytes, rig.from_proc("io", "wchar")
    time.sleep(seconds)
    return Rest(
        (rig.wake_ups() - woke) / seconds,
        (wire.bytes - sent) / seconds,
        rig.from_proc("io", "wchar") - written,
    )


def resting(folder, config, words, hertz, seconds):
    with recorded_game.metered(folder) as device:
        device.play(*words)
    wire = SlowWire(hertz)
    return rig.while_running(folder, config, wire, lambda *_: _watch(wire, seconds))


def baseline_resting(seconds):
    wire = SlowWire()
    _kept_open = Baseline(wire, [])
    return _watch(wire, seconds)
