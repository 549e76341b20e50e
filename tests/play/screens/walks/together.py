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
    device.play("p2")
    yield "counts-too-many"
    device.play("hold p2 p2")
    yield "counts-some"
    device.play("click")
    yield "votes-left"
    device.play("p2")
    yield "votes-left-not-away"
    device.play(presses(range(5, count + 1)))
    yield "votes-left-away"
    device.play("click").menu("Corrections", "Past rounds").play("click cw")
    yield "counted-entries"
    device.play("cw click").pick("found it")
    yield "counted-lower-first"
    device.play("hold " + "cw " * count + "click cw")
    yield "counted-dial"
    device.play("ccw ccw")
    yield None
