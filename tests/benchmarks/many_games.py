"""A folder of very many games, beside one of ten."""

import filecmp
import os
import time
from contextlib import ExitStack
from statistics import median

from dixit_scorekeeper.store.store import Store
from dixit_scorekeeper.ui.engine.plain_view import selected
from tests.benchmarks import start
from tests.benchmarks.report import Row, bounded, compared
from tests.support import recorded_game
from tests.support.evenings import shelf

CONFIG = "game: {entry: quick, target: 999}\nplayers: [Ana, Bo, Chloé, Dmitri, Esi, Farid]"
ONE_FRAME_MS = 1000 / 30


def measure(scratch, short):
    count = 1_000 if short else 10_000
    many, tenth, few = (_filled(scratch / str(n), n) for n in (count, count // 10, 10))
    label, goal = f"{count:,} games", {"ratio_at_most": 1.2, "against": "with 10"}
    scoring, hall = _scoring_and_hall([many, few])
    starts = start.in_turn([start.sim_start(many), start.sim_start(few)], 7 if short else 25)
    yield compared(f"{label}: start", *starts, "ms", **goal)
    yield compared(f"{label}: scoring, with both syncs", *scoring, "ms", **goal)
    yield bounded(f"{label}: opening the hall of fame", hall[0], "ms", ONE_FRAME_MS, hall[1])
    first, second, empty = scratch / "first.json", scratch / "second.json", scratch / "empty"
    fixed = _cpu_of("export", "--data", empty)
    large = _cpu_of("export", first, "--data", many) - fixed
    small = median(_cpu_of("export", second, "--data", tenth) for _ in range(3)) - fixed
    goal["against"] = f"with {count // 10:,}"
    each = (1000 * large / count, 10_000 * small / count)
    yield compared(f"{label}: `export`, CPU a game", *each, "ms", **goal)
    _cpu_of("import", first, "--data", empty)
    _cpu_of("export", second, "--data", empty)
    same = filecmp.cmp(first, second, shallow=False)
    outcome = f"{'the same' if same else 'not the same'} {first.stat().st_size / 1e6:.0f} MB"
    yield Row(f"{label}: export, import, export", outcome, goal="the same", met=same)


def _filled(folder, count):
    with Store.open(folder) as store:
        store.add(shelf(count))
    return folder


def _cpu_of(*arguments):
    before = os.times()
    start.seconds_of(["-m", "dixit_scorekeeper", *arguments])
    after = os.times()
    return sum(after[2:4]) - sum(before[2:4])


def _scoring_and_hall(folders):
    """Median milliseconds for each folder. They take turns, to meet the same load."""
    scoring, hall = ([[] for _ in folders] for _ in range(2))
    with ExitStack() as stack:
        devices = [stack.enter_context(recorded_game.metered(f, CONFIG)) for f in folders]
        for device in devices:
            device.play(*recorded_game.SEATING)
        for words in recorded_game.rounds("quick")[:6] * 7:
            for device, times in zip(devices, scoring, strict=True):
                device.play(*words, "wait:1")
                times.append(_timed_click(device))
                device.play("wait:2")
        for device in devices:
            _turn_to(device, "hold", "Statistics")
            _turn_to(device, "click", "Hall of fame")
        for _ in range(25):
            for device, times in zip(devices, hall, strict=True):
                times.append(_timed_click(device))
                assert "Ana" in " ".join(device.sim.scorekeeper.canvas.strings)
                device.play("hold")
    return [median(times) for times in scoring], [median(times) for times in hall]


def _timed_click(device):
    began = time.perf_counter()
    device.sim.hands.click()
    return 1000 * (time.perf_counter() - began)


def _turn_to(device, opening, label):
    device.play(opening)
    for _ in range(30):
        if label in selected(device.sim.scorekeeper.canvas.view):
            return
        device.play("cw")
    raise AssertionError(f"no row {label}")
