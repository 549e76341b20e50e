"""Seats with no button: whole games by turn and click, and gadgets that have only some buttons."""

import json
import random

import pytest

from dixit_scorekeeper.config.settings import ENTRIES
from dixit_scorekeeper.game.rules import EDITIONS
from dixit_scorekeeper.ui.state.changes import BoxChecked
from tests.play.core.test_random_gestures import check_restart, expected_totals
from tests.play.rounds import test_dials as dials
from tests.play.rounds import test_whole_games as whole
from tests.support.lone import HATS, STICK, Lone, hat_config

REVEAL = hat_config().replace("auto", "reveal")
NO_PIN = {"pin": "none"}
# A game by lists takes many inputs, so each edition and way of entry gets one size of table.
_SIZES = {"dixit": 4, "odyssey": 7, "party": 6}
CASES = [
    pytest.param(edition, count, entry, language, marks=[pytest.mark.exhaustive] * (count != 4))
    for edition, count, entry, language in whole.CASES
    if count == _SIZES.get(edition, 3) or (count, entry) in ((12, "reveal"), (12, "together"))
]


@pytest.fixture
def lone(tmp_path):
    devices = []

    def start(config=hat_config(), **options):  # noqa: B008
        devices.append(Lone(tmp_path / f"data{len(devices)}", config, **options))
        return devices[-1]

    yield start
    for device in devices:
        device.close()


def rows(device):
    return [row.label for row in device.reading.rows]


@pytest.mark.parametrize(("edition", "count", "entry", "language"), CASES)
def test_a_whole_game_by_turn_and_click_agrees_with_the_plain_scorer(
    lone, monkeypatch, edition, count, entry, language
):
    devices = []

    def switch_on(config, **options):
        devices.append(lone(f"{config}\nkeys: {json.dumps(STICK)}", **options))
        return devices[0]

    monkeypatch.setattr(whole, "begin_show", Lone.play)
    whole.test_a_whole_game_agrees_with_the_plain_scorer(switch_on, edition, count, entry, language)
    assert set(devices[0].inputs) <= {"cw", "ccw", "left", "right", "click", "wait:0"}


@pytest.mark.parametrize("hat", HATS)
def test_a_reveal_round_on_a_hat(lone, hat):
    device = lone(hat_config(hat).replace("auto", "reveal")).sit(5)
    device.work("click  cw click cw cw click  cw cw click  cw click  cw cw click")
    assert device.scores == [3, 4, 1, 3, 0]


@pytest.mark.parametrize("edition", EDITIONS)
def test_no_edition_makes_the_list_of_seats_longer(lone, edition):
    device = lone(json.dumps({"game": {"edition": edition}, "keys": STICK}))
    assert "White" in device.text  # the eighth row


def test_turning_the_edition_shows_its_whole_name_and_its_ending(lone):
    device = lone().work("ccw ccw ccw click cw")
    assert all(words in device.text for words in ("Original", "last card", "3-6 players"))
    assert "pegs" in device.work("cw cw").text
    assert "2 dials" in device.work("cw cw cw").text
    assert device.work("click").selected == "Red"


def test_the_box_that_is_offered_to_a_large_table_says_which_odyssey_it_is(lone):
    device = lone().play(" ".join(f"p{n}" for n in range(1, 10)) + " click")
    assert rows(device)[:2] == ["Pegs", "Two dials each"]


def test_the_list_of_finders_says_that_each_dial_takes_a_click(lone):
    device = lone(json.dumps({"game": {"edition": dials.DIALS}, "keys": STICK}))
    device.change(BoxChecked(dials.DIALS)).sit(4).play("click")
    assert "One click for each dial" in device.text
    assert "Blue: found it" in device.play("p2").text
    assert "Blue: found it twice" in device.play("p2").text


def test_the_list_of_finders_names_whoever_pressed_too_early(lone):
    config = {"game": {"entry": "reveal"}, "players": [{}, {}, {}, NO_PIN]}
    device = lone(json.dumps(config)).sit(4).work("p2 click")
    assert "Too early: Blue" in device.text
    assert "Too early" not in device.work("p2").text


def test_a_click_too_many_answers_for_nobody(lone):
    device = lone(REVEAL).sit(5).play("click p2 click").work("click click")
    assert device.reading.notice == ("Who fooled Green?", "Pick a name first")
    device.work("cw click click")
    assert device.reading.question == "Who fooled Yellow?"


def test_quick_clicks_for_different_seats_all_count(lone):
    device = lone(REVEAL).sit(5).play("click wait:1")
    for line in ("down", "ok") * 3:
        device.sim.hands.down(line)
        device.sim.wait(0.03)
        device.sim.hands.up(line)
    assert [row.value for row in device.reading.rows] == ["", "✓", "✓", "✓", ""]


def test_a_double_tap_on_a_name_is_one_answer(lone):
    device = lone(REVEAL).sit(5).play("click").work("cw")
    for _tap in range(2):
        device.sim.hands.down("ok")
        device.sim.wait(0.05)
        device.sim.hands.up("ok")
    assert device.reading.rows[1].value == "✓"


def test_a_round_is_corrected_and_a_power_cut_keeps_the_question(lone):
    device = lone(REVEAL).sit(4).play("click p2 click p2 wait:1").restart()
    assert (device.reading.question, rows(device)[0]) == ("Who fooled Yellow?", "Blue")
    assert device.play("p2").scores == [3, 5, 0, 0]
    device.work("back").pick("Corrections", "Past rounds").work("click cw cw click")
    assert device.work("cw click").scores == [3, 4, 3, 0]


def test_people_are_named_and_come_back_as_regulars(lone):
    device = lone().play("p1 p2 p3")
    for turns, colour in enumerate(("Red", "Blue", "Green")):
        device.work("back").pick("Names", colour, "Spell a name")
        device.work("right " * turns + "click done back back")
    device.play("click p1 click p2 click p2").work("back").pick("Game", "End game now", "Yes")
    device.work("wait:10 back").pick("Game", "New game").choose("C", "B", "A")
    device.play("click p3")
    assert [(each["button"], each["name"]) for each in device.status["players"]] == [
        *((3, "C"), (2, "B"), (1, "A"))
    ]


def test_someone_joins_on_a_free_seat(lone):
    device = lone().sit(3).work("back").pick("Players", "Someone joins")
    assert rows(device)[:3] == ["New name", "Yellow", "Pink"]
    device.pick("Pink", "Green")
    assert [each["button"] for each in device.status["players"]] == [1, 2, 3, 5]


def test_those_with_a_button_press_and_the_rest_are_first_in_the_list(lone):
    config = {"game": {"entry": "reveal"}, "players": [{}, {}, {}, NO_PIN, NO_PIN]}
    device = lone(json.dumps(config)).sit(5).play("click")
    assert rows(device) == ["nobody", "Yellow", "Pink", "Blue", "Green"]
    device.work("p2 cw click ccw click  cw click  p3")
    assert device.scores == [3, 3, 1, 4, 0]


def test_nothing_changes_when_all_who_play_have_a_button(lone):
    some = lone(json.dumps({"players": [{}, {}, {}, NO_PIN]})).sit(3)
    every = lone("").sit(3)
    for word in ["click", "p2", "cw", "p3", "click", "p1", "p2", "click"]:
        assert some.work(word).oled.pixels() == every.work(word).oled.pixels()
    assert some.scores == [3, 4, 0]


def test_a_stuck_button_is_answered_on_the_knob_until_it_comes_free(lone):
    device = lone("game: {entry: reveal}").sit(4).work("down:p3 wait:6")
    assert "Pick your name from the list" in device.reading.notice[1]
    device.work("wait:10 click cw click ccw click")
    assert rows(device)[:2] == ["Green", "Yellow"]
    assert rows(device.work("up:p3 wait:0.1")) == []
    assert device.work("p3 p3").scores == [3, 0, 5, 0]


def test_a_game_from_a_larger_gadget_goes_on(lone):
    device = lone("game: {entry: reveal}").sit(4)
    device.restart("game: {entry: reveal}\nplayers: [Red, Blue, Green]")
    assert device.work("click cw click ccw click cw click cw click").scores == [3, 0, 0, 5]


@pytest.mark.parametrize("entry", ["reveal", "quick", "cards", "secret", "together"])
def test_someone_can_be_away_in_every_way_of_entry(lone, entry):
    device = lone(hat_config().replace("auto", entry)).sit(4).play("click")
    if entry == "reveal":
        device.play("p2 p3 click").choose("away")
    elif entry == "together":
        device.play("p2 p3 click click").pick("{name}: away")
    elif entry == "quick":
        device.play("p1 p1").choose("away").work("click")
    elif entry == "cards":
        device.play("p2 p3 cw cw cw cw").choose("away").play("p4 click p1 click")
    else:
        for face in "11–":
            while face not in device.work("cw").sim.scorekeeper.canvas.strings:
                pass
            device.work("click")
        device.choose("away").play("click p1 click")
    assert device.scores == [0, 2, 2, 0]


def test_quick_clicks_on_one_name_all_count_where_votes_are_counted(lone):
    device = lone(hat_config().replace("auto", "together")).sit(5).play("click click").work("cw")
    for _tap in range(3):
        device.sim.hands.down("ok")
        device.sim.wait(0.05)
        device.sim.hands.up("ok")
    assert device.reading.rows[1].value == "✗ 👤3"


def test_a_broken_button_is_marked_in_the_menu_and_unmarked_again(lone):
    device = lone("game: {entry: reveal}").sit(4)
    device.menu("Settings", "Hardware", "Seats and buttons", "Green").play("wait:1").restart()
    assert rows(device.work("click")) == ["nobody", "Green", "Blue", "Yellow"]
    assert device.work("cw click ccw click cw click cw click").scores == [3, 0, 5, 0]
    device.menu("Settings", "Hardware", "Seats and buttons", "Green").play("wait:1").restart()
    assert rows(device.work("click")) == []


def test_a_seat_beyond_the_buttons_is_added_in_the_menu_and_kept_while_taken(lone):
    device = lone("players: [Ana, Bo, Cy]").menu(
        "Settings", "Hardware", "Seats and buttons", "One more seat"
    )
    device.work("hold hold hold hold").play("p1 p4 p2 wait:1").restart()
    device.menu("Settings", "Hardware", "Seats and buttons", "Yellow")
    assert device.reading.notice == ("Yellow", "Free the last seat first")
    device.work("hold hold hold hold").play("click p4")
    assert [each["name"] for each in device.status["players"]] == ["Ana", "Yellow", "Bo"]


@pytest.mark.parametrize("count", [4, pytest.param(12, marks=pytest.mark.exhaustive)])
def test_a_whole_game_with_two_dials_by_turn_and_click(lone, monkeypatch, count):
    def switch_on(config, **options):
        settings = json.loads(config)
        settings["game"]["entry"] = "together"  # Automatic would ask for each dial in turn
        return lone(json.dumps({**settings, "keys": STICK}), **options)

    monkeypatch.setattr(dials, "begin_show", Lone.play)
    dials.test_a_whole_game_agrees_with_the_plain_scorer(switch_on, count, False, "en")


@pytest.mark.parametrize("seed", range(6))
def test_random_turns_and_clicks_break_nothing(lone, seed):
    rng = random.Random(seed)
    edition, count = rng.choice([("dixit", 3), ("odyssey", 7), ("team", 3), ("party", 6)])
    players = [{"pin": pin} for pin in (4, 17, "none", "none")][seed % 2 * 2 :] + [NO_PIN] * 6
    game = {"edition": edition, "entry": ENTRIES[seed % len(ENTRIES)], "target": 12}
    device = lone(json.dumps({"game": game, "players": players, "keys": STICK})).sit(count)
    moves = [*["cw", "click", "cw click", "ccw click"] * 3, "ccw", "back", *["p2"] * (1 - seed % 2)]
    for move in rng.choices(moves, k=150):
        device.work(move)
        assert device.sim.scorekeeper.canvas.faults == []
    played = device.stage.table.game
    assert played.standing.totals == expected_totals(played)
    check_restart(device)
