"""Who sits down, in which order, and with which box."""

import random
from dataclasses import replace
from itertools import permutations

import pytest

from dixit_scorekeeper.app.core.messages import Act, Typed
from dixit_scorekeeper.game.events import Rename
from dixit_scorekeeper.game.people import people_at
from dixit_scorekeeper.ui.screens.menus.joining import join
from dixit_scorekeeper.ui.screens.menus.shortcuts import name_at
from dixit_scorekeeper.ui.state.changes import Choose
from tests.benchmarks import seating
from tests.play.people.test_regulars import FIVE, names, seated
from tests.play.screens.walks.steps import presses
from tests.support.evenings import evening
from tests.support.lone import hat_config


def rows(device):
    return [row.label for row in device.reading.rows]


@pytest.fixture
def hat(switch_on):
    """At an empty Seating, after two evenings with different people."""
    device = switch_on(hat_config())
    device.store.add([evening(2, ["Ana", "Bo", "Cy"])])
    device.store.save(evening(1, FIVE), {})
    return device.restart().play("click cw click")


def test_regulars_come_first_then_a_new_name_and_the_colours(hat):
    assert rows(hat)[:11] == ["start", *FIVE, "Ana", "Bo", "Cy", "New name", "Red"]
    assert rows(hat.play("wait:1").restart())[6] == "Ana"


def test_people_tell_in_the_order_in_which_they_were_picked(hat):
    hat.pick("Priya", "Ana", "Sarah", "Teal", "Tom", "New name").send(Typed("Zed"))
    assert hat.selected == "New name"
    assert names(hat.pick("start")) == ["Priya", "Ana", "Sarah", "Teal", "Tom", "Zed"]
    assert len({button for button, _name in seated(hat)}) == 6


def test_the_cursor_goes_through_last_weeks_table_to_start(hat):
    assert names(hat.play("click " * 7)) == FIVE and hat.screen == "Home"


def test_last_weeks_five_sit_in_any_order_round_the_table_in_15_inputs(tmp_path):
    orders = list(permutations(FIVE))
    assert max(seating.inputs(tmp_path, orders)) <= 15


def test_a_second_pick_stands_someone_up(hat):
    assert names(hat.pick("Tom", "Ana", "Tom", "Bo", "Cy", "start")) == ["Ana", "Bo", "Cy"]


def test_a_guest_sits_down_where_the_config_names_every_seat(switch_on):
    device = switch_on(hat_config() + "players: [Ana, Bo, Cy, Dee, Eli]").play("click " * 5)
    assert names(device.pick("White", "start"))[-2:] == ["Eli", "White"]


def test_a_guest_sits_down_beyond_the_last_button(switch_on):
    device = switch_on("players: [Ana, Bo, Cy]").play("p1 p2 p3").menu("Names", "A guest")
    device.play("click").send(Typed("Di")).pick("start")
    assert names(device) == ["Ana", "Bo", "Cy", "Di"]


def test_someone_picked_from_the_list_takes_a_seat_with_no_button(switch_on):
    device = switch_on("players: [{pin: 5}, {pin: 6}, {pin: 13}, {pin: none}]")
    device.pick("New name").send(Typed("Di")).play("p1 p2 click")
    assert seated(device) == [(4, "Di"), (1, "Red"), (2, "Blue")]


def test_the_box_is_asked_once_and_remembered(switch_on):
    device = switch_on(asks_for_the_box=True).play("p1 p2 p3 p4 click")
    assert len(rows(device)) == 7 + 1
    device.pick("Tiles, track in the box").play("p1").restart().menu("Game", "New game", "Yes")
    assert (device.sit(4).screen, device.status["edition"]) == ("Home", "original")


def test_the_usual_box_is_remembered_too(switch_on):
    device = switch_on(asks_for_the_box=True).play("p1 p2 p3 click click p1").restart()
    assert device.menu("Game", "New game", "Yes").sit(3).screen == "Home"


@pytest.mark.parametrize("game", ["{edition: dixit}", "{boxes: [odyssey, party]}"])
def test_a_config_that_names_the_box_is_not_asked(switch_on, game):
    assert switch_on(f"game: {game}", asks_for_the_box=True).sit(6).screen == "Home"


def test_only_editions_that_seat_the_table_are_offered(switch_on):
    device = switch_on(asks_for_the_box=True).play(presses(range(1, 8)))
    turned = [device.play("cw").status["edition"] for _ in range(4)]
    assert turned == ["odyssey", "party", "odyssey-2024", "dixit"]
    assert rows(device.play("click"))[:-1] == ["One dial each", "Pegs", "Two dials each"]


@pytest.mark.parametrize(
    ("words", "edition"),
    [("click", "odyssey"), ("cw" + " click" * 8, "odyssey-2024"), ("cw cw click", "dixit")],
)
def test_twelve_are_asked_pegs_or_dials(switch_on, words, edition):
    device = switch_on().play(presses(range(1, 13)))
    assert "start" in device.text
    device.play(f"click {words} p1")
    assert (device.screen, device.status["edition"]) == ("Home", edition)


def test_on_a_touch_screen_a_click_never_changes_the_order(switch_on):
    device = switch_on()
    owner = device.sim.scorekeeper._owner
    owner.table = replace(owner.table, touch_screen=True)
    device.play("p1 p9 p2 p3 p10 click click click")
    assert [button for button, _name in seated(device)] == [1, 9, 2, 3, 10]


def test_a_partner_who_has_taken_a_seat_of_their_own_sits_once(switch_on):
    device = switch_on("{game: {edition: team}, players: [Ana, Cy, Di, Bo]}").play("p1 p2 p3")
    device.menu("Names", "Partner of Ana").send(Typed("Bo")).play("hold hold cw p4")
    device.menu("Names", "Yellow").send(Typed("Bo")).play("hold hold ccw click p1")
    assert (device.status["edition"], names(device)[3]) == ("team", "Bo")
    assert [each.partner for each in device.stage.table.standing.players] == [""] * 4


def test_pairs_who_take_new_seats_in_another_edition_are_offered_teams(switch_on):
    device = switch_on()
    device.store.add([evening(1, ["Ana", "Bo", "Cy"], "team").after(Rename(0, "Di", partner=True))])
    assert device.play("click click p5 p5").reading.question == "Play Teams?"
    device.play("click p6 p7 click p5")
    assert device.status["edition"] == "team"
    assert device.stage.table.standing.players[0].partner == "Di"


@pytest.mark.parametrize("begun", ["", "click p1"])
def test_a_tap_on_a_pair_asks_which_of_them(switch_on, begun):
    device = switch_on("{game: {edition: team}, players: [Cy, Ana, Bo]}").play("p1 p2 p3")
    device.menu("Names", "Partner of Cy").send(Typed("Di")).play(f"hold hold {begun}")
    device.send(Act(lambda table, here: name_at(table, here, button=1)))
    table = device.pick("Di").send(Typed("Diana")).stage.table
    pair = (table.standing.players if begun else table.next_players)[0]
    assert (pair.name, pair.partner) == ("Cy", "Diana")


@pytest.mark.parametrize("meant", ["René", "Rene"])
def test_a_name_without_its_accents_finds_the_person_or_is_a_new_one(switch_on, meant):
    device = switch_on()
    device.store.add([evening(1, ["René", "Bo", "Cy"])])
    device.sit(3).menu("Players", "Red", "Name").send(Typed("Rene"))
    assert names(device.pick(meant))[0] == meant


@pytest.mark.parametrize("seed", range(4))
def test_fumbling_in_the_lists_breaks_no_screen_and_seats_nobody_twice(switch_on, seed):
    dice, edition = random.Random(seed), ("reprint", "team")[seed % 2]
    build = (hat_config(), "players: [Tom, {pin: 6}, {pin: none}]")[seed // 2]
    device = switch_on(build, asks_for_the_box=True)
    device.store.save(evening(1, FIVE, edition).after(Rename(1, "Bo", partner=True)), {})
    device.restart().change(Choose("game.edition", edition)).play("click cw click")
    words = [*["click"] * 6, "cw", "cw", "ccw", "hold", *["p2"] * (seed // 2)]
    for word in dice.choices(words, k=150):
        if device.screen == "Home":
            device.send(Act(join))
        elif device.stage.screen.takes_text:
            device.send(Typed(dice.choice(["Tom", "Zed", "Zoë", "Zoe"])))
        table = device.play(word).stage.table
        players = table.next_players if table.seating else table.standing.players
        people = [name for seat in players for name in people_at(seat)]
        assert len(set(people)) == len(people)
        assert device.sim.scorekeeper.canvas.faults == []
