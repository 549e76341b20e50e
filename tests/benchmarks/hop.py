"""The rabbits' hop in real time: its frame rate, and a press in the middle of it."""

import threading
import time
from itertools import pairwise
from statistics import median

from dixit_scorekeeper.app.core.effects import Sound
from dixit_scorekeeper.device.display.panel import Panel
from tests.benchmarks import rig
from tests.benchmarks.child import side_by_side
from tests.benchmarks.report import Row, bounded, figure
from tests.benchmarks.slow_bus import SlowWire
from tests.support import recorded_game

PRESS_AFTER_SECONDS = 0.9


def measure(scratch, short):
    ((gaps, waits),) = side_by_side((hops, scratch, 3 if short else 8))
    rate = round(1 / median(gaps))
    yield Row("hop: frames a second on the panel, median", figure(rate), goal="30", met=rate >= 30)
    yield bounded("hop: a press to its last byte, median", 1000 * median(waits), "ms", 1000 / 30)


def hops(folder, count):
    sent, plain_show = [], Panel.show

    def noting_show(panel, picture, now):
        plain_show(panel, picture, now)
        sent.append((time.monotonic(), picture.pixels))

    def act(loop, hands_with):
        hands, gaps, waits = hands_with(time.sleep), [], []
        hopping = threading.Event()  # the hop comes after the show's verdict
        loop.subscribe(Sound, lambda sound: sound.name == "hop" and hopping.set())
        for word in recorded_game.SEATING:
            hands.gesture(word)
        for words in recorded_game.rounds("quick")[:count]:
            for word in (*words, "click"):
                hands.gesture(word)
            hopping.clear()
            hopping.wait()
            sent.clear()
            time.sleep(PRESS_AFTER_SECONDS)
            assert loop.scorekeeper.stage.busy_until > time.monotonic(), "the hop is over"
            gaps += [later - earlier for (earlier, _), (later, _) in pairwise(sent[:])]
            edge = hands.gesture("p1")
            time.sleep(0.3)
            assert loop.scorekeeper.stage.busy_until < time.monotonic(), "the hop goes on"
            waits.append(sent[-1][0] - edge)
        return gaps, waits

    Panel.show = noting_show
    return rig.while_running(folder, "game: {edition: dixit, entry: quick}", SlowWire(), act)
