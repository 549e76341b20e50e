"""A table that has read nothing, and does only what each screen says, is never refused."""

import random
import re

import pytest

from dixit_scorekeeper.app.core.effects import InputRefused
from tests.support.lone import hat_config

FIVE = 5
BUILDS = {
    "buttons": "",
    "stick": hat_config(),
    "mixed": "players: [{pin: 5}, {pin: 6}, {pin: 13}, {pin: none}, {pin: none}]",
}


def as_it_says(device, dice):
    """One input that the screen asks for in words. The players know only who they are."""
    screen, table = device.reading, device.stage.table
    hints = {action.gesture for action in screen.actions}
    says_press = re.search("[Pp]ress", " ".join((screen.question, *screen.sentences)))
    buttons, seated = table.settings.buttons, {p.button for p in table.next_players}
    if screen.question in ("Press, clockwise", "Who plays? Clockwise", "Who sits next?"):
        if len(seated) < FIVE and buttons - seated:
            return f"p{min(buttons - seated)}"
        if len(seated) < FIVE:
            row = next(row for row in screen.rows if not row.steps)
            return "cw" if row.value or row.label in ("start", "New name") else "click"
        if screen.rows and device.selected != "start":
            return "ccw"
    lit = sorted(device.sim.lamps.lit & buttons)
    if says_press and lit and not screen.rows and "click" not in hints:
        return f"p{dice.choice(lit)}"
    if screen.rows and device.selected is None:
        assert "turn" in hints, screen
        return "cw"
    assert "click" in hints, screen
    return "click"


@pytest.mark.parametrize("build", BUILDS)
def test_from_a_new_device_to_the_winner_by_the_hints_alone(switch_on, build):
    device = switch_on(BUILDS[build], entry=None, asks_for_the_box=True)
    refusals, dice, asked = device.listen(InputRefused), random.Random(1), []
    for _input in range(600):
        asked.append(device.reading.title)
        device.play(f"{as_it_says(device, dice)} wait:1")
        assert refusals == [], device.reading
        if device.status["winners"]:
            break
    assert max(device.scores) >= 30 and len(device.scores) == FIVE
    assert asked.count("What is in your box?") == 1


@pytest.mark.parametrize("build", BUILDS)
def test_nothing_but_clicks_begins_a_game(switch_on, build):
    device = switch_on(BUILDS[build], asks_for_the_box=True)
    refusals = device.listen(InputRefused)
    for _click in range(20):
        if device.play("click").screen == "Home":
            break
    assert (device.screen, refusals) == ("Home", [])


def test_home_with_too_few_leads_to_the_players(switch_on):
    device = switch_on().sit(3).menu("Players", "Red", "Sit out")
    assert device.reading.notice == ("Red sits out", "Too few players")
    assert device.play("click").selected == "Someone joins"
