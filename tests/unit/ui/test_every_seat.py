"""Home as it is seen from both sides of the table, through pins and panel bytes."""

import pytest

from dixit_scorekeeper.app.core.messages import Act
from dixit_scorekeeper.device.display.spans import upside_down
from dixit_scorekeeper.game.events import Rename
from dixit_scorekeeper.ui.engine.screen import Go
from dixit_scorekeeper.ui.state.changes import Happen
from tests.play.screens.walks.resting import FIRST_PAGE, NEXT_PAGE

QUICK = "game: {entry: quick}\nplayers: [Ana, Bo, Cy, Di, Ed, Flo]\n"


def after_a_round(device):
    return device.sit(6).score([1, 1, 2, 2, 3])


def test_home_stays_for_ten_seconds(switch_on):
    device = after_a_round(switch_on(QUICK))
    before = device.oled.pixels()
    assert device.play("wait:10").oled.pixels() == before


def test_each_resting_page_is_seen_from_both_sides(switch_on):
    device = after_a_round(switch_on(QUICK)).play(FIRST_PAGE)
    lap = [(device.play(NEXT_PAGE).text, device.oled.pixels()) for _page in range(5)]
    first, second, first_far, second_far, teller = lap
    assert [first[0], second[0]] == ["5 Bo 4 Cy 3 Ana", "0 Di 0 Ed 0 Flo"]
    assert [upside_down(first[1]), upside_down(second[1])] == [first_far[1], second_far[1]]
    assert teller[0].count("Bo tells") == 2
    top, bottom = slice(0, 3 * 128), slice(5 * 128, None)
    near, far = (int.from_bytes(teller[1][half]).bit_count() for half in (top, bottom))
    assert near == far > 0


@pytest.mark.parametrize("page", ["", "cw cw"])
@pytest.mark.parametrize("gesture", ["cw", "ccw", "click", "hold", "p3", "p3 wait:4"])
def test_an_input_acts_as_it_would_have_before_the_rest(switch_on, page, gesture):
    prompt, rested = (after_a_round(switch_on(QUICK)).play(page) for _ in range(2))
    assert rested.play("wait:40").oled.pixels() != prompt.oled.pixels()
    assert rested.play(gesture).oled.pixels() == prompt.play(gesture).oled.pixels()


def test_the_race_names_every_line_before_home_rests(switch_on):
    device = after_a_round(switch_on(QUICK)).play("ccw ccw wait:16")
    assert "Race: Flo" in device.text
    assert "Bo tells" in device.play("wait:3").text


def test_a_badge_stays_on_every_resting_page(switch_on):
    device = after_a_round(switch_on(QUICK))
    device.stage.show_signs(battery_low=True)
    device.play(FIRST_PAGE)
    for _page in range(5):
        text = device.play(NEXT_PAGE).text
        assert "battery low" in text
        assert "Bo tells" in text or "5 Bo 4 Cy 3 Ana" in text or "0 Di 0 Ed 0 Flo" in text


def test_the_call_to_shuffle_stays_while_home_rests(switch_on):
    device = switch_on("game: {entry: quick, deck: 27}").sit(4).score([1, 1, 2])
    assert "Shuffle the discards in" in device.play(FIRST_PAGE).text


def test_a_players_page_faces_them(switch_on):
    near = after_a_round(switch_on(QUICK))
    far = after_a_round(switch_on(QUICK + "display: {far_side: [2]}"))
    assert far.play("p2").oled.pixels() == upside_down(near.play("p2").oled.pixels())
    assert far.play("p3").oled.pixels() == near.play("p3").oled.pixels()


def test_home_says_which_partner_tells(switch_on):
    device = switch_on("game: {entry: quick, edition: team}").sit(3)
    assert "Red tells: 1st partner" in device.text
    device.score([3, 2], [1, 3], [2, 1])
    assert "Red tells: 2nd partner" in device.text
    assert "2nd partner" in device.play(FIRST_PAGE).text


def test_partners_with_names_go_by_them(switch_on):
    def name_her(table, screen):
        return Go(screen, Happen(Rename(0, "Zoe", partner=True)))

    device = switch_on("game: {entry: quick, edition: team}\nplayers: [Ana, Bo, Cy]").sit(3)
    assert "R1  Ana tells" in device.send(Act(name_her)).sim.report()["text"]
    assert "R4  Zoe tells" in device.score([3, 2], [1, 3], [2, 1]).sim.report()["text"]
