"""Resident memory of `run` over game after game, with the panel unplugged in every round."""

import time

from tests.benchmarks.child import side_by_side
from tests.benchmarks.report import Row, bounded, figure
from tests.support.bus import Wire

# Two things grow at first, and both have a limit. Tonight's tally holds the evening's last 30
# games, which take 330 rounds to play. Python keeps up to 2,000 freed tuples of each length.
FILLING_ROUNDS = 500
FLAT_MEGABYTES = 0.5


def measure(scratch, short):
    from tests.support import recorded_game

    count, game = FILLING_ROUNDS + (100 if short else 500), recorded_game.rounds("quick")
    # A first start compiles the bytecode, which takes memory that an installed copy never needs.
    side_by_side((marathon, scratch / "first", recorded_game.SEATING, game, 1))
    (sizes,) = side_by_side((marathon, scratch, recorded_game.SEATING, game, count))
    yield bounded("resident memory of `run`, peak", max(sizes), "MB", 45)
    filled = sizes[FILLING_ROUNDS - 1]
    first = f"its growth over the first {FILLING_ROUNDS} rounds and panel reconnects"
    yield Row(first, figure(filled - sizes[0], "MB"))
    later = f"its growth over the next {count - FILLING_ROUNDS}"
    yield bounded(later, sizes[-1] - filled, "MB", FLAT_MEGABYTES)


def after_a_whole_step(loop):
    """Returns once the loop has dealt with all that it had begun."""
    from dixit_scorekeeper.app.core.messages import Tick

    for _ in range(2):
        while not loop._inbox.empty():
            time.sleep(0.0002)
        loop.send(Tick())
    while not loop._inbox.empty():
        time.sleep(0.0002)


def marathon(folder, seating, game, count):
    # The clock skips the waiting, or this would take half an hour.
    real, skipped = time.monotonic, 0.0
    time.monotonic = lambda: real() + skipped
    from tests.benchmarks import rig

    def pause(seconds):
        nonlocal skipped
        skipped += seconds
        time.sleep(0.001)

    def until(done):
        for _ in range(100_000):
            if done():
                return
            time.sleep(0.001)
        raise TimeoutError

    def act(loop, hands_with):
        hands, scorekeeper, sizes = hands_with(pause), loop.scorekeeper, []

        def play(*words):
            for word in words:
                edge = hands.gesture(word)
                until(lambda edge=edge: scorekeeper.idle.touched_at >= edge)
                after_a_whole_step(loop)
                if scorekeeper.saver.behind:
                    until(lambda: not scorekeeper.saver.behind)
                    after_a_whole_step(loop)

        play(*seating)
        while len(sizes) < count:
            first, second, *others = game[len(sizes) % len(game)]
            wire.unplug()
            tried = wire.transfers
            play(first, second)
            until(lambda tried=tried: wire.transfers > tried)
            wire.plug()
            pause(1)
            play(*others, "click")
            until(lambda: wire.oled.on)
            sizes.append(rig.from_proc("status", "VmRSS") * 1024 / 1e6)
            if len(sizes) % len(game) == 0:
                assert scorekeeper.stage.table.standing.over
                pause(10)  # the show
                after_a_whole_step(loop)
                pause(3)  # the finale's first seconds
                play("click", "click", seating[-1])
        return sizes

    wire = Wire()
    return rig.while_running(folder, "game: {edition: dixit, entry: quick}", wire, act)
