"""The boxes that we know second-hand, and house points."""

from dixit_scorekeeper.ui.state.changes import BoxChecked
from tests.play.screens.walks.steps import presses, quick_round

LOSSES = {"clue_per_finder": 1, "decoy": -1, "none_found": -4, "none_found_clue": -9}


def read_all(device):
    while device.screen == "Pages":
        device.play("click")
        yield None


def which_box(device, count):
    device.play("cw cw cw")
    yield "seating-pegs"
    device.play("ccw ccw ccw").ask_for_the_box().play("p1 p2 p3 p4 click")
    yield "which-box"
    device.pick("Two dials each")
    for page in range(1, len(device.stage.screen.pages) + 1):
        yield f"check-points-{page}"
        device.play("click")
    device.play("hold")
    yield "seating-dials"
    device.menu("How to play")
    yield from read_all(device)


def one_too_many(device, count):
    """Needs a full box for six."""
    device.sit(6).menu("Players", "Someone joins")
    yield "which-rules"
    device.play("cw cw click p7 p6")
    yield "joined-second-votes"
    device.menu("Corrections", "Past rounds").play("hold hold hold")
    device.play("hold click").pick("Yes")
    for leaver in (6, 5, 4, 3):
        device.menu("Players").play(f"p{leaver}").pick("Sit out")
        yield "down-to-three" if leaver == 4 else None
    for leaver in (3, 4):
        device.menu("Players").play(f"p{leaver}").pick("Come back")
    yield None


def two_dials(device, count):
    device.change(BoxChecked("odyssey-2024")).sit(count).play("click")
    yield "dials-asked"
    device.play(presses([2, *range(2, count + 1)]))
    yield "dials-finders"
    device.play("click " + "p2 " * (count - 2))
    yield "dials-counts"
    device.play("click").menu("Corrections", "Past rounds").play("click")
    yield "dials-review"
    device.play("cw click")
    yield "dials-mend"


def house_points(device, count):
    device.menu("House rules", "Points")
    yield "house-points"
    device.pick("Some found it")
    yield "house-points-case"
    device.pick("Each finder").play("ccw ccw ccw ccw")
    yield "house-points-dial"
    device.play("click hold")
    for _row in range(5):
        device.play("cw click click hold hold")
    device.play("hold hold hold")
    yield "seating-house-points"
    device.sit(count).menu("Game", "How to play")
    yield from read_all(device)
    device.play("hold hold")
    quick_round(device, 0)
    yield "review-losses"
    device.play("click")
    yield "home-below-zero"
    device.play("cw")
    yield "track-below-zero"
    for _page in range(8):
        device.play("cw")
    device.play("p1")
    yield "spotlight-below-zero"
    quick_round(device, 1).play("click")
    for _page in range(16):
        device.play("cw")
    device.play("click wait:0")
    yield "same-players-house-points"
    device.play("hold").menu("Statistics", "Past games").play("click click")
    yield "scores-house-points"


def party_points(device, count):
    device.play(presses(range(1, count + 1))).menu("How to play")
    while "Pages" in device.screen:
        device.play("click")
        yield None
    device.pick("House rules", "Points").play("click click hold hold cw click click")
