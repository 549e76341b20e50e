"""Entry by everyone at once, and mending such a round."""

from tests.play.screens.walks.steps import presses


def counting(device, count):
    """Needs five players or more."""
    device.sit(count).play("click p2 click")
    if device.screen == "Twice":
        device.play("click")
    yield "counts-empty"
    device.play("p1")
    yield "counts-storyteller"
    device.play(presses(range(3, count + 1)))
    yield "counts"
    device.play("p2 click")
    yield "counts-too-many"
    device.play("cw")
    yield "lines"
    device.play("p2 ccw p3")
    yield "mend-wait"
    device.play("click cw p3 ccw click cw p4 ccw click wait:4")
    yield "counts-some"
    device.play("click")
    yield "votes-left"
    device.play("cw cw click")
    yield "away-card"
    device.play("click click cw click").menu("Corrections", "Past rounds").play("click cw")
    yield "counted-lines"
    device.play("click")
    yield "mend-by-knob"
    device.play("hold cw p3 cw cw click hold")
    yield None
