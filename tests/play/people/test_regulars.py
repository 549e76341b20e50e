"""Seating people by name, with every input counted as it goes in at the pins."""

import json
import random

import pytest

from dixit_scorekeeper.app.core.messages import Typed
from dixit_scorekeeper.game.events import Player, Rename
from dixit_scorekeeper.game.people import people_at
from dixit_scorekeeper.ui.drawing.faces import SMALL, width_of
from dixit_scorekeeper.ui.view import wordings
from dixit_scorekeeper.ui.wording.names import WIDTHS, names_of
from tests.support.evenings import evening

FIVE = ["Sarah", "Tom", "Priya", "Miguel", "Chris"]
COLOURS = ["Red", "Blue", "Green", "Yellow", "Pink"]


def seated(device):
    return [(player["button"], player["name"]) for player in device.status["players"]]


def names(device):
    return [name for _button, name in seated(device)]


@pytest.fixture
def next_week(switch_on):
    """Switched on again, at the end of last week's game."""
    device = switch_on()
    device.store.save(evening(1, FIVE), {})
    return device.restart()


def test_the_same_five_play_again_in_two_clicks_and_see_their_names_first(next_week):
    assert "Sarah, Tom, Priya, Miguel, Chris" in next_week.play("click").text
    assert "Who tells first?" in next_week.play("click").text
    assert seated(next_week) == list(enumerate(FIVE, 1))


def test_five_take_their_names_to_other_buttons_in_eight_inputs(next_week):
    assert "regulars" in next_week.play("click cw click").text
    inputs = "click click p7 p2 p9 p4 p1 click"
    assert len(inputs.split()) == 8
    assert "Who tells first?" in next_week.play(inputs).text
    assert seated(next_week) == list(zip((7, 2, 9, 4, 1), FIVE, strict=True))


def test_an_earlier_group_is_back_on_its_buttons_in_eight_inputs_from_game_over(next_week):
    next_week.store.save(evening(2, ["Ana", "Bo", "Cy"]), {})
    inputs = "click cw click click cw click click click"
    assert len(inputs.split()) == 8
    assert seated(next_week.restart().play(inputs)) == list(enumerate(FIVE, 1))


def test_a_guest_sits_where_they_say_and_nobody_loses_a_name(next_week):
    assert "A guest? Press" in next_week.play("click wait:2").text
    next_week.play("p8 p2 click")
    assert names(next_week) == ["Sarah", "Tom", "Orange", "Priya", "Miguel", "Chris"]


def test_the_roll_call_takes_another_order_a_guest_and_an_absence(next_week):
    next_week.play("click cw click click click p1 cw p2 ccw ccw p3 p4 click click")
    assert names(next_week) == ["Sarah", "Priya", "Green", "Tom"]


def test_a_hold_takes_back_one_name_and_a_second_press_takes_none(next_week):
    assert "taken" in next_week.play("click cw click click click p1 p2 p2").text
    assert next_week.play("hold").selected == "Tom"
    assert seated(next_week.play("p6 p2 click click")) == [(1, "Sarah"), (6, "Tom"), (2, "Priya")]


def test_those_who_sat_down_as_colours_can_still_take_their_names(next_week):
    assert "hold: names" in next_week.play("click cw click p3 p2 p1 p8").text
    next_week.menu("Names", "Regulars").play("click click click")
    assert names(next_week) == ["Priya", "Tom", "Sarah", "Orange"]


@pytest.mark.parametrize("stray", ["", "click"])
def test_another_group_on_the_same_buttons_inherits_nothing(next_week, stray):
    next_week.play(f"click cw click {stray} p1 p2 p3 p4 p5 click")
    assert names(next_week) == COLOURS


def test_seating_numbers_no_seat_and_dates_the_odyssey_box(switch_on):
    device = switch_on().play("p5 p1 p3")
    assert "Pink → Red → Green" in device.text
    assert "Odyssey 2011" in device.play("cw cw cw").text


@pytest.mark.parametrize("typed", ["zoë", "ZOE\u0308", " Zoë  "])
def test_a_name_finds_its_person_however_it_is_typed(switch_on, typed):
    device = switch_on()
    device.store.add([evening(1, ["Zoë", "Bo", "Cy"])])
    device.sit(3).menu("Players", "Red", "Name", "Spell a name").send(Typed(typed))
    assert names(device)[0] == "Zoë"
    device.menu("Players", "Blue", "Name", "Spell a name").send(Typed(typed))
    assert "Someone here has that name" in device.text
    assert names(device.send(Typed("Zoe")))[:2] == ["Zoë", "Zoe"]


def test_two_of_one_name_are_told_and_both_count(switch_on):
    device = switch_on("{players: [Sam, sam, Cy], game: {entry: quick, rounds: 1}}")
    assert "Same name twice" in device.play("p1 p2").text
    device.play("p3 click p1").score([1, 2]).menu("Statistics", "Hall of fame")
    assert "Sam" in device.text and "sam (2)" in device.text


def test_names_that_the_fonts_lack_can_be_told_apart_in_the_hall(switch_on):
    config = {"players": ["דוד", "שרה", "محمد", "فاطمة"], "game": {"entry": "quick", "rounds": 1}}
    device = switch_on(json.dumps(config)).sit(4).score([1, 2, 2])
    device.menu("Statistics", "Hall of fame")
    assert {"Dvd", "Mhmd"} < set(device.text.split()) and "?" not in device.text


def with_a_pair(switch_on):
    device = switch_on("game: {edition: team, entry: quick, rounds: 1}").play("p1 p2 p3")
    device.menu("Names", "Blue", "Spell a name").send(Typed("Ana"))
    device.pick("Partner of Ana", "Spell a name").send(Typed("ana"))
    assert "Someone here has that name" in device.text
    return device.send(Typed("Bo")).play("hold hold")


def test_both_of_a_pair_get_the_win_and_sit_together_again(switch_on):
    device = with_a_pair(switch_on).restart().play("click p1").play("click p1 click p2 click")
    assert "Ana & Bo" in device.text
    assert [(each.name, each.wins) for each in device.store.people()] == [("Ana", 1), ("Bo", 1)]
    assert "Ana & Bo" in device.play("click cw click click click p6 p6").text


def test_the_edition_follows_a_group_of_pairs(switch_on):
    device = switch_on()
    pairs = evening(1, ["Ana", "Bo", "Cy"], "team").after(Rename(0, "Di", partner=True))
    device.store.add([pairs])
    assert "Ana & Di" in device.play("click click click").text
    assert device.play("click p1").status["edition"] == "team"
    assert device.stage.table.standing.players[0].partner == "Di"


def test_the_same_pairs_play_again_whatever_edition_was_chosen_since(switch_on):
    device = switch_on()
    pairs = evening(1, ["Ana", "Bo", "Cy"], "team").after(Rename(0, "Di", partner=True))
    device.store.save(pairs, {})
    assert "Teams" in device.restart().play("click").text
    assert device.play("click p1").stage.table.standing.players[0].partner == "Di"


def test_the_roll_call_for_teams_says_that_a_pair_shares_a_button(next_week):
    next_week.play("click cw click" + " ccw" * 4)
    assert "A pair shares one button" in next_week.play("click click").text


def test_a_regular_who_presses_twice_comes_back_by_name(next_week):
    next_week.play("click click hold p2 p2 click")
    assert sorted(seated(next_week)) == list(enumerate(FIVE, 1))
    assert (
        names(next_week.play("hold p2 click p1").menu("Game", "New game", "Yes").sit(3))
        == COLOURS[:3]
    )


def test_a_partner_can_be_named_and_dropped_during_a_game(switch_on):
    device = with_a_pair(switch_on).play("click p1").menu("Players").play("p2")
    assert "Ana & Bo" not in device.pick("Partner", "No partner").text
    device.menu("Players").play("p3").pick("Partner", "Spell a name").send(Typed("Cy"))
    assert "Green & Cy" in device.restart().text


def test_a_partner_has_no_seat_in_another_edition(switch_on):
    device = with_a_pair(switch_on).play("cw " * 4 + "click p1")
    assert device.status["edition"] == "dixit" and device.store.names() == ["Ana"]


def test_a_pair_keeps_some_of_both_names_at_every_width():
    (pair,) = names_of([Player(1, "Alexandra", True, "Bartholomew")])
    for name, width in zip(wordings(pair), WIDTHS, strict=True):
        assert name[0] == "A" and "B" in name and width_of(name, SMALL) <= width


STARTS = (
    "click cw click click click",  # the roll call
    "click p7",  # a guest
    "click cw click p1 p2 p3 hold click",  # Names
    "hold cw cw cw cw cw click" + " cw" * 6 + " click click",  # past games, or people
    "hold cw cw click p2 cw click",  # renaming, or a partner
    "ccw",
)


@pytest.mark.exhaustive
@pytest.mark.parametrize("edition", ["dixit", "team"])
@pytest.mark.parametrize("start", STARTS)
def test_fumbling_among_regulars_breaks_no_screen_and_seats_nobody_twice(switch_on, edition, start):
    dice = random.Random(start + edition)
    words = [*["click"] * 4, *["cw"] * 3, "ccw", "hold", "p1", "p2", "p3", "p6"]
    for _attempt in range(4):
        device = switch_on(f"game: {{edition: {edition}}}")
        device.store.add([evening(2, ["Ana", None, "Tom"])])
        device.store.save(evening(1, FIVE, edition).after(Rename(1, "Bo", partner=True)), {})
        device.restart().play(start)
        for word in dice.choices(words, k=60):
            lineup = device.play(word).stage.table.next_players
            people = [name for seat in lineup for name in people_at(seat)]
            assert len(set(people)) == len(people)
            assert len({seat.button for seat in lineup}) == len(lineup)
            assert device.sim.scorekeeper.canvas.faults == []
