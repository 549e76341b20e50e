"""A bouncing knob spun through Home's pages, where every detent changes the whole picture."""

import random
import time
from bisect import bisect
from itertools import zip_longest

from tests.benchmarks import rig
from tests.benchmarks.child import side_by_side
from tests.benchmarks.report import bounded
from tests.benchmarks.slow_bus import FAST, STANDARD, SlowWire
from tests.support import recorded_game

SPIN = 100  # detents between two looks at the panel
LOOK_SECONDS = 0.4
_HANDS_DETENT_SECONDS = 0.024  # with its bounce


def measure(scratch, short):
    detents, speeds = 1_000 if short else 10_000, (FAST, STANDARD)
    calls = [(spins, scratch / str(hertz), hertz, detents) for hertz in speeds]
    for hertz, (wrong, waits) in zip(speeds, side_by_side(*calls), strict=True):
        label = f"{detents:,} detents at {hertz // 1000} kHz"
        yield bounded(f"{label}: lost or reversed", wrong, "", 0)
        yield bounded(f"{label}: last edge to final picture, worst", 1000 * max(waits), "ms", 200)


def _pages_of_home(folder):
    with recorded_game.metered(folder) as device:
        device.play(*recorded_game.SEATING, *recorded_game.rounds()[0], "click")
        pages = []
        while (pixels := device.wire.oled.pixels()) not in pages:
            pages.append(pixels)
            device.play("cw")
    return pages


def spins(folder, hertz, detents):
    pages, dice = _pages_of_home(folder), random.Random(2)
    turned, counted, stops = [], [], []

    def act(loop, hands_with):
        stage, pace = loop.scorekeeper.stage, rig.Pace()
        hands, plain_turn, way = hands_with(pace, bounce=True), stage.turn, "cw"

        def noting_turn(steps, now):
            counted.append(steps)
            return plain_turn(steps, now)

        stage.turn = noting_turn
        for _ in range(detents // SPIN):
            pace.speed = _HANDS_DETENT_SECONDS * dice.choice((60, 100, 100, 100))
            pace.restart()
            for _ in range(SPIN):
                way = dice.choice(("cw", "ccw")) if dice.random() < 0.1 else way
                edge = hands.gesture(way)
                turned.append(1 if way == "cw" else -1)
            time.sleep(LOOK_SECONDS)
            stops.append((edge, time.monotonic(), pages[sum(turned) % len(pages)]))

    wire = SlowWire(hertz)
    rig.while_running(folder, "", wire, act)
    pictures, waits = wire.pictures(), []
    for edge, looked, page in stops:
        since, pixels = pictures[bisect(pictures, (looked,)) - 1]
        waits.append(max(0.0, since - edge) if pixels == page else looked - edge)
    return sum(one != other for one, other in zip_longest(turned, counted)), waits
