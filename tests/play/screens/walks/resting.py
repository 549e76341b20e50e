"""Home when it is left alone, and what faces the far side of the table."""

import json

from dixit_scorekeeper.ui.screens.home.resting import REST_AFTER, RESTING_PAGE_SECONDS
from tests.play.screens.walks.steps import quick_round

FIRST_PAGE, NEXT_PAGE = f"wait:{REST_AFTER + 1}", f"wait:{RESTING_PAGE_SECONDS}"


def left_alone(device, count):
    device.restart(json.dumps({**json.loads(device.config), "display": {"far_side": [2]}}))
    quick_round(device.sit(count), 1).play(f"click {FIRST_PAGE}")
    yield "resting-teller"
    device.play(NEXT_PAGE)
    yield "resting-standings"
    for _page in range(-(-count // (3 if count <= 6 else 8))):
        device.play(NEXT_PAGE)
    yield "resting-far-side"
    device.play("p2")
    yield "spotlight-far-side"


def partners(device, count):
    device.sit(count)
    yield "home-team"
    for _pair in range(count):
        device.menu("Players", "Storyteller", "Skip {name}")
    device.play(FIRST_PAGE)
    yield "resting-team"
