"""The picker, the check of a second-hand box, and house points, through the pins."""

from dataclasses import replace

import pytest

from dixit_scorekeeper.app.core.effects import Show
from dixit_scorekeeper.game.events import PointsByHand
from dixit_scorekeeper.game.rules import EDITIONS, Ending
from dixit_scorekeeper.ui.state.changes import BoxChecked
from tests.play.core.test_show import watched

TWO_BOXES = "game: {edition: journey, boxes: [dixit, original]}"
BELOW_ZERO = "game: {entry: quick, points: {none_found: -2, none_found_clue: -9, decoy: -1}}"


def turning(device, way, steps):
    return [device.play(way).status["edition"] for _ in range(steps)]


def read_on(device):
    said = []
    while device.screen in ("CheckPoints", "Pages"):
        said.append(device.text)
        device.play("click")
    return said


def test_a_box_outside_the_picker_is_one_step_before_its_first(switch_on):
    assert turning(switch_on(TWO_BOXES), "cw", 2) == ["dixit", "original"]


def test_a_household_sees_only_its_own_boxes_and_starts_on_one(switch_on):
    device = switch_on("game: {boxes: [journey, odyssey-2024]}")
    assert device.status["edition"] == "journey"
    assert turning(device, "cw", 3) == ["odyssey-2024", "journey", "odyssey-2024"]
    assert "dials" in device.text


def test_a_table_too_large_for_the_households_boxes_is_offered_the_others(switch_on):
    device = switch_on("game: {boxes: [original]}").play("p1 p2 p3 p4 p5 p6 p7 click")
    assert device.pick("One dial each").play("p1").status["edition"] == "dixit"


def test_a_second_hand_box_shows_its_points_once(switch_on):
    device = switch_on("game: {boxes: all}")
    assert turning(device, "cw", len(EDITIONS) + 6)[-1] == "odyssey-2024"
    device.play("p1 p2 p3 click click hold")
    assert device.screen == "Seating", "going back is not checking"
    first, some, every, *_others, last = read_on(device.play("click"))
    assert "rulebook" in first
    assert ("+3" in some, "+4" in every, "House rules, Points" in last) == (True, True, True)
    assert device.play("p1").screen == "Home"
    device.restart().menu("Game", "New game").play("cw click p1 p2 p3 click")
    assert device.screen == "FirstStoryteller"
    assert device.play("hold cw click").screen == "CheckPoints"


def test_the_same_players_are_shown_a_box_that_the_config_brought(switch_on):
    device = switch_on("game: {entry: quick, rounds: 1}").sit(3).score([1, 1])
    device.restart("game: {edition: disney}").play("click click")
    assert read_on(device)
    assert device.play("p2").status["edition"] == "disney"


def test_house_points_on_the_knob_count_from_the_next_game(switch_on):
    device = switch_on("game: {entry: quick, points: {clue: 5}}").sit(4)
    device.menu("Game", "House rules", "Points", "Some found it", "Each finder")
    device.play("ccw ccw ccw ccw click wait:1").restart()
    assert device.score([1, 2, 2]).scores == [5, 5, 0, 0]
    device.menu("Game", "New game").play("cw click")
    assert "house points" in device.text
    assert device.sit(4).score([1, 2, 2]).scores == [5, 1, 0, 0]
    some = next(
        page for page in read_on(device.menu("Game", "How to play")) if "Some found it" in page
    )
    assert ("+5" in some, "-1" in some) == (True, True)
    device.pick("House rules", "All as usual").play("wait:1").restart()
    assert device.stage.table.next_rules == EDITIONS["dixit"]


def test_a_rabbit_hops_backwards_below_zero(switch_on):
    device = switch_on(BELOW_ZERO, skims=False).sit(3).enter([3, 2])
    assert "-3" in device.text and "+-" not in device.text
    trails = []

    def watch(effect):
        canvas = device.sim.scorekeeper.canvas
        assert canvas.faults == []
        if canvas.strings[:1] == ["Red"] and "-9" in canvas.strings and device.screen != "Home":
            trails.append(device.oled.image().crop((40, 8, 100, 24)).getbbox()[2])

    device.sim.loop.subscribe(Show, watch)
    assert device.play("click").scores == [-9, -3, -3]
    assert trails == sorted(trails, reverse=True) and len(set(trails)) > 5


def test_points_by_hand_and_a_newcomer_go_below_zero_too(switch_on):
    device = switch_on(BELOW_ZERO).sit(3).score([3, 2])
    device.menu("Corrections", "Points by hand").play("p1 ccw ccw click")
    device.menu("Players", "Someone joins").play("p4 p3").pick("Level with the last")
    assert device.restart().scores == [-11, -3, -3, -11]
    device.menu("Game", "End game now").play("cw click")
    assert device.status["winners"] == [2, 3]


@pytest.mark.parametrize(("found", "announced"), [(3, False), (4, True)])
def test_match_point_is_one_good_guess_at_the_points_in_force(switch_on, found, announced):
    device = switch_on(f"game: {{entry: reveal, target: 8, points: {{clue: 4, found: {found}}}}}")
    said = watched(device.sit(4), "click p2 click p4 p3")
    assert any("Match point" in text for text in said) == announced


def test_journey_ends_at_30_points(switch_on):
    device = switch_on("game: {edition: journey, entry: quick}")
    device.change(BoxChecked("journey")).sit(4).menu("Corrections", "Points by hand")
    device.play("p2" + " cw" * 27 + " click")
    assert not device.status["winners"]
    assert device.score([1, 2, 2]).status["winners"] == [2]


def test_a_journey_that_was_saved_with_the_old_ending_keeps_it(switch_on):
    device = switch_on("game: {edition: journey, entry: quick}")
    game = device.change(BoxChecked("journey")).sit(4).stage.table.game
    old = replace(game, rules=replace(game.rules, ending=Ending(last_card=True)))
    device.store.save(old.after(PointsByHand({1: 36})), {})
    assert device.restart().scores[1] == 36 and not device.status["winners"]
