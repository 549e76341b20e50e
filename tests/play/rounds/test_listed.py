"""A round on a HAT: one question a vote, with every name in its place."""

import json
import random

import pytest

from dixit_scorekeeper.app.core.effects import InputRefused
from dixit_scorekeeper.ui.state.changes import BoxChecked
from tests.play.core.test_random_gestures import check_restart, expected_totals
from tests.support import plain_scorer
from tests.support.lone import HATS, STICK, Lone, hat_config


@pytest.fixture
def hat(tmp_path):
    devices = []

    def start(count=5, config=None, **game):
        config = config or json.dumps({"game": {"entry": "auto", **game}, "keys": STICK})
        devices.append(Lone(tmp_path / f"data{len(devices)}", config))
        return devices[-1].change(BoxChecked("odyssey-2024")).sit(count)

    yield start
    for device in devices:
        device.close()


def labels(device):
    return [row.label for row in device.reading.rows]


@pytest.mark.parametrize("name", HATS)
def test_a_find_is_one_click_and_names_keep_their_places(hat, name):
    device = hat(config=hat_config(name)).work("click")
    assert (device.reading.question, device.selected) == ("Blue chose…", "Red")
    assert labels(device) == ["Red", "no vote…", "Green", "Yellow", "Pink"]
    device.work("click")
    assert (device.reading.question, device.selected) == ("Green chose…", "Red")
    assert labels(device) == ["Red", "Blue", "no vote…", "Yellow", "Pink"]
    assert "Blue: found it" in device.text
    assert device.work("right click  click  cw click").scores == [3, 4, 0, 4, 0]


@pytest.mark.parametrize(
    ("edition", "count"), [("dixit", 3), ("dixit", 8), ("odyssey", 12), ("odyssey-2024", 4)]
)
def test_rounds_agree_with_the_plain_scorer(hat, edition, count):
    device, dice, totals = hat(count, edition=edition), random.Random(count), [0] * count
    refusals = device.listen(InputRefused)
    for teller in range(3):
        votes = {}
        for voter in set(range(count)) - {teller}:
            others = [seat for seat in range(count) if seat != voter]
            if edition == "odyssey-2024":
                votes[voter] = dice.choices(others, k=2)
            else:
                votes[voter] = dice.sample(others, dice.randint(1, 1 + (count == 12)))
        points = plain_scorer.score(edition, count, teller, votes)
        totals = [a + b for a, b in zip(totals, points, strict=True)]
        assert device.vote(teller, votes).scores == totals
    assert refusals == []


def test_in_team_the_telling_pair_has_a_place_for_its_decoy(hat):
    device = hat(3, edition="team").work("click click")
    assert labels(device)[-1] == "Red (decoy)"
    assert device.choose("Red (decoy)").scores == [4, 3, 0]


def test_party_is_entered_by_card_numbers(hat):
    device = hat(6, edition="party").play("click p1 p2 p3 p4 cw p5 p6 click click click")
    assert device.status["rounds"] == 1 and device.scores[4] == device.scores[5]


@pytest.mark.parametrize("gap", [0.05, 0.3, 0.45])
@pytest.mark.parametrize(("first", "second"), [("knob", "knob"), ("ok", "ok"), ("knob", "ok")])
def test_a_double_click_does_not_answer_for_the_next_voter(hat, first, second, gap):
    device = hat().work("wait:1")
    twice = f"down:{first} wait:0.04 up:{first} wait:{gap} down:{second} wait:0.04 up:{second}"
    assert device.work(f"{twice} wait:1").reading.question == "Blue chose…"
    assert device.work(f"{twice} wait:1").reading.question == "Green chose…"


def test_a_quick_move_and_click_is_the_next_answer(hat):
    device = hat().work("click wait:1 down:ok up:ok down:down up:down down:ok up:ok")
    assert device.reading.question == "Yellow chose…" and "Green → Blue" in device.text


def test_going_back_mends_one_answer_and_asks_nobody_else_again(hat):
    device = hat().work("click click right click click back back wait:1").restart()
    assert (device.reading.question, device.selected) == ("Green chose…", "Yellow")
    assert device.choose("Blue").reading.question == "Pink chose…"
    assert device.work("click").scores == [3, 4, 0, 3, 3]


def test_a_line_is_mended_after_the_round_is_scored(hat):
    device = hat().work("click click right click click cw click wait:20 ccw click pick:green cw")
    assert device.work("click").scores == [3, 4, 3, 3, 0]


@pytest.mark.parametrize(("row", "scores"), [("no_vote", [3, 0, 3, 3]), ("away", [0, 0, 2, 2])])
def test_the_voters_own_place_holds_no_vote_and_away(hat, row, scores):
    assert hat(4).work(f"click pick:no_vote pick:{row} click click").scores == scores


def test_a_table_where_anyone_has_a_button_still_presses(hat):
    config = {"game": {"entry": "auto"}, "keys": STICK, "players": [{"pin": 4}, {}, {}]}
    assert hat(3, json.dumps(config)).work("click").screen == "Finders"


@pytest.mark.parametrize(
    ("edition", "count"), [("dixit", 3), ("odyssey", 7), ("team", 3), ("odyssey-2024", 4)]
)
def test_random_tilts_and_keys_break_nothing(hat, edition, count):
    config = hat_config().replace("game:", f"game:\n  edition: {edition}\n  target: 99")
    device, dice = hat(count, config), random.Random(count)
    moves = [*["click"] * 6, "cw", "ccw", "left", "right", "done", "back"]
    for move in dice.choices(moves, k=200):
        device.work(move)
        assert device.sim.scorekeeper.canvas.faults == []
    played = device.stage.table.game
    assert played.standing.totals == expected_totals(played)
    check_restart(device)
