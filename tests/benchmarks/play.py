"""The recorded game in real time, on the scorekeeper and the baseline at once."""

import time
from bisect import bisect
from statistics import mean, median
from typing import NamedTuple

from tests.benchmarks import rig
from tests.benchmarks.baseline import Baseline, sketch_of
from tests.benchmarks.child import side_by_side
from tests.benchmarks.report import Row, compared, figure, limit, percentile
from tests.benchmarks.slow_bus import SlowWire
from tests.support import recorded_game

# After each gesture and its animation. Presses are so far apart that each gets its own save.
SECONDS_AFTER = {"turn": 0.2, "press": 0.5, "click": 0.5, "seating": 0.2, "score": 0.5}


class Step(NamedTuple):
    word: str
    kind: str
    pixels: bytes  # what the scorekeeper must show
    frames: list  # what the baseline draws


class Timing(NamedTuple):
    kind: str
    wait: float  # from the edge to the last byte of the picture
    cpu: float  # of all threads, until the next input
    saving: float  # the part of it spent on the card's thread


def measure(scratch, short):
    for entry in ("cards", "reveal", "together"):
        yield from _rows(scratch / entry, entry, short)


def _rows(scratch, entry, short):
    steps, totals = rehearse(scratch / "rehearsal", 3 if short else None, entry)
    (ours, written), theirs = side_by_side(
        (on_the_scorekeeper, scratch / "data", steps, totals, None, game_config(entry)),
        (on_the_baseline, steps, totals, None, None, entry),
    )

    def row(label, kinds, summary, value, **goal):
        sides = ([1000 * value(t) for t in side if t.kind in kinds] for side in (ours, theirs))
        return compared(label, *map(summary, sides), "ms", **goal)

    entering, direct = ("turn", "press", "click"), ("turn", "press")
    half, third = ({"ratio_at_most": limit(entry, usual)} for usual in (1 / 2, 1 / 3))
    yield row(f"CPU an input, mean: `{entry}`", entering, mean, lambda t: t.cpu - t.saving, **half)
    press = f"press or detent to last byte, median: `{entry}`"
    if entry != "cards":
        yield row(press, direct, median, lambda t: t.wait, **third)
        return
    yield row("the same, with saving the half-entered round", entering, mean, lambda t: t.cpu)
    everything = (*entering, "score")
    yield row("the same, with scoring, all saves and the show", everything, mean, lambda t: t.cpu)
    yield row(press, direct, median, lambda t: t.wait, **third)
    yield row("the same, 99th percentile", direct, lambda v: percentile(v, 0.99), lambda t: t.wait)
    yield row("click to last byte, median", ("click",), median, lambda t: t.wait)
    yield row("scoring a round with its sync, median", ("score",), median, lambda t: t.wait)
    rounds = sum(step.kind == "score" for step in steps)
    yield Row(f"written to the card in a game of {rounds} rounds", figure(written / 1e6, "MB"))


def game_config(entry):
    """It names the edition, so that the real program asks no more than the rehearsal did."""
    return f"game: {{edition: dixit, entry: {entry}}}"


def rehearse(folder, rounds, entry="cards"):
    """Plays the game on a virtual clock, to learn what each input should show."""
    script = [(word, "seating") for word in recorded_game.SEATING]
    for words in recorded_game.whole_rounds(entry)[:rounds]:
        kinds = [{"cw": "turn", "click": "click"}.get(word, "press") for word in words[:-1]]
        script += zip(words, [*kinds, "score"], strict=True)
    with recorded_game.metered(folder, f"game: {{entry: {entry}}}") as device:
        sim, shown, steps = device.sim, [], []
        plain_show = sim.panel.show

        def noting_show(picture, now):
            shown.append((now, picture.pixels, sketch_of(sim.scorekeeper.canvas)))
            plain_show(picture, now)

        sim.panel.show = noting_show
        for word, kind in script:
            shown.clear()
            device.play(word)
            frames = [(at - shown[0][0], sketch) for at, _, sketch in shown]
            steps.append(Step(word, kind, shown[0][1], frames))
        return steps, sim.stage.table.standing.totals


def _play(steps, hands_with, saving=lambda: 0.0, counts_on_a=False):
    pace = rig.Pace()
    hands, marks = hands_with(pace), []
    for step in steps:
        cpu, saved = time.process_time(), saving()
        edge = hands.gesture(step.word)
        if counts_on_a and step.kind == "turn":
            edge = hands.a_moved  # the scorekeeper need not wait for B's last edge
        pace(SECONDS_AFTER[step.kind] + step.frames[-1][0])
        marks.append((edge, time.process_time() - cpu, saving() - saved))
    return marks


def on_the_scorekeeper(folder, steps, totals, wire=None, config=""):
    def act(loop, hands_with):
        before = rig.from_proc("io", "write_bytes")
        marks = _play(steps, hands_with, lambda: rig.cpu_of("card"), counts_on_a=True)
        assert loop.scorekeeper.stage.table.standing.totals == totals
        return marks, rig.from_proc("io", "write_bytes") - before

    wire = wire or SlowWire()
    marks, written = rig.while_running(folder, config, wire, act)
    pictures, timings = wire.pictures(), []
    for step, (edge, cpu, saving) in zip(steps, marks, strict=True):
        # A picture that was dropped as stale has waited until the next one.
        wanted = [later.pixels for later in steps[len(timings) :][:3]]
        after = pictures[bisect(pictures, (edge,)) :]
        done = next(at for at, pixels in after if pixels in wanted)
        timings.append(Timing(step.kind, done - edge, cpu, saving))
    return timings, written


def on_the_baseline(steps, totals, wire=None, oled=None, entry="cards"):
    wire = wire or SlowWire()
    usual = Baseline(wire, [step.frames for step in steps], oled, entry)
    time.sleep(rig.STARTED_SECONDS)
    marks = _play(steps, lambda pause: rig.TimedHands(usual.settings, usual.factory, pause))
    assert usual.stage.table.standing.totals == totals
    frames = [at for at, message in wire.log if message[0] == 0x40]
    return [
        Timing(step.kind, frames[bisect(frames, edge)] - edge, cpu, 0.0)
        for step, (edge, cpu, _) in zip(steps, marks, strict=True)
    ]
