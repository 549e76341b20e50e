"""What the screen says of a slip, and the questions as the far side of the table sees them."""

import json

from dixit_scorekeeper.ui.state.changes import Change, Choose
from tests.play.screens.walks.reveal import begin_show, reveal_round, watch
from tests.play.screens.walks.steps import presses


class NoDraft(Change):
    def on(self, table):
        return table.with_sitting(draft=None)


def too_early(device, count):
    device.sit(count).play("p2 p3 click")
    yield "finders-too-early"
    device.play("click")
    yield "finders-press-again"
    device.play("p2 p3 p3")
    yield "finders-taken-back"
    device.play("click" + " click" * (device.status["edition"] == "odyssey") + " cw p3")
    yield "fooled-away"


def paid(device, count):
    begin_show(device, reveal_round(device.sit(count), 1))
    watch(device, 1.5)
    yield "show-pay"
    device.play("wait:30 p4 click click" if count > 3 else "wait:30")
    yield None


def last_answer_twice(device, count):
    device.sit(count).play("click p2 click p2 wait:1 down:p3 down:p2 up:p2 up:p3")
    yield None
    device.play("wait:30").menu("Settings", "Way of entry", "Automatic")


def all_away(device, count):
    device.sit(count).play(f"click {'cw ' * 14} click " + presses(range(2, count + 1)))
    yield None


def away(device, count):
    device.sit(count).play(f"click {'cw ' * 14}")
    yield "votes-away-offered"
    device.play("click")
    yield "votes-who-is-away"
    device.play("p2 hold hold").change(NoDraft(), Choose("game.entry", "secret")).play("click cw")
    while "–" not in device.status["text"]:
        device.play("cw")
    yield "secret-no-vote"
    device.play("click")
    yield "secret-away"


def far_side(device, count):
    device.restart(json.dumps({**json.loads(device.config), "display": {"far_side": [1, 2]}}))
    device.play(presses([2, 1, *range(3, count + 1)]) + " click")
    yield "far-first-storyteller"
    device.play("click p1")
    two_votes = device.status["edition"] == "odyssey"
    everyone = presses(range(2, count + 1))
    for way, steps in {
        "reveal": ("click", f"{everyone} p2", "p2 p2 p3 click", *["click"] * two_votes, "p3", "cw"),
        "quick": ("click", "p1", "cw", "click " + "p2 " * (count - 3), "p2"),
        "cards": ("click", everyone, "p2 cw p2", "cw " * 14, "click", "p1"),
    }.items():
        device.change(Choose("game.entry", way))
        for number, words in enumerate(steps):
            device.play(words)
            yield f"far-{way}" if (way, number) in (("reveal", 1), ("cards", 1)) else None
            if way == "reveal" and words == "p3":
                yield "far-fooled"
        device.stage.show_signs(battery_low=True)
        device.play("cw ccw")
        yield None
        device.stage.show_signs(battery_low=False)
        device.play("wait:5")
        while device.screen != "Home":
            device.play("hold")
        device.change(NoDraft())


def another_box(device, count):
    device.play(presses(range(1, 10)) + " click")
    yield "pegs-or-dials"
    device.play("cw cw click").play("p1")
    yield None


def out_of_order(device, count):
    device.play(presses([2, 1, *range(3, count + 1)]) + " click")
    yield "first-storyteller-order"
    device.play("click")
    yield None


def late_regular(device, count):
    device.sit(4).play("click p2 p3 p4 click").menu("Game", "End game now", "Yes")
    device.play("wait:3 click cw click").sit(3).menu("Players", "Someone joins")
    yield "joining-regulars"
    device.play("cw")
    yield None
