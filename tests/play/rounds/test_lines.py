"""Late presses, everyone's own line, and mending it. Red tells."""

import json

import pytest

from dixit_scorekeeper.config.settings import COLOURS
from dixit_scorekeeper.ui.screens.home.payslip import payslip_pages
from dixit_scorekeeper.ui.screens.home.show import CALL_SECONDS, PAYSLIP_SECONDS
from dixit_scorekeeper.ui.state.changes import BoxChecked
from tests.play.core.test_show import watched
from tests.play.screens.walks.reveal import begin_show
from tests.support.slips.measure import TABLES, outcomes
from tests.support.slips.party import SLIPS

PINK_TOO_LATE = "click p2 p3 click click p5 p7 p5 p6 p6 p8 p8 p9 p10"


@pytest.fixture
def table_of(switch_on):
    def table_of(count, edition=None, entry="auto", **config):
        game = {"edition": edition or ("odyssey" if count > 8 else "dixit"), "entry": entry}
        device = switch_on(json.dumps({"game": game, **config}))
        return device.change(BoxChecked("odyssey-2024")).sit(count)

    return table_of


def late(button, seconds=0.3):
    return f"wait:1 down:knob up:knob wait:{seconds} down:p{button} up:p{button} wait:1"


@pytest.mark.parametrize(("seconds", "found"), [(0, True), (0.3, True), (0.5, True), (0.7, False)])
def test_a_press_just_after_the_click_is_a_find(table_of, seconds, found):
    device = table_of(5).play(f"click p3 {late(5, seconds)}")
    assert ("Pink: found it" if found else "Pink fooled Blue") in device.text


def test_a_scripts_whole_word_is_never_late(table_of):
    assert "Pink fooled Blue" in table_of(5).play("click p3 click p5").text


@pytest.mark.parametrize(
    ("count", "options", "words", "points"),
    [
        # The late find is the last that was missing, so it scores the round.
        (3, {}, f"p2 {late(3)}", [0, 2, 2]),
        (5, {"entry": "together"}, f"p3 {late(5)} p3 p2 click", [3, 1, 4, 0, 3]),
        (4, {"edition": "team"}, f"p2 {late(3)} p1", [4, 3, 3, 0]),
        (3, {"edition": "odyssey-2024"}, f"p2 {late(2)} p2 p2 click", [3, 8, 0]),
        # The click had scored the round, which is taken back for the second vote.
        (
            7,
            {"edition": "odyssey"},
            f"p2 p3 p4 p5 p6 p7 click {late(2)} p3 click",
            [0, 2, 4, *[3] * 4],
        ),
        (4, {}, f"p2 click p2 cw {late(3)}", [3, 4, 1, 0]),
        (4, {"entry": "together"}, f"p2 click p2 click cw {late(3)} click", [3, 4, 1, 0]),
        (
            7,
            {"edition": "odyssey", "entry": "quick"},
            f"p1 {'p2 ' * 5} {late(2)} p3 click click",
            [3, 6, 1, *[0] * 4],
        ),
        (
            7,
            {"edition": "odyssey", "entry": "cards"},
            f"p2 cw p3 p4 p5 p6 p7 ccw {late(3)} p1 p2 click",
            [3, 7, 3, *[0] * 4],
        ),
    ],
)
def test_every_question_that_a_click_closes_takes_late_presses(
    table_of, count, options, words, points
):
    device = table_of(count, **options).play(f"click {words}")
    assert (device.restart().scores, device.status["rounds"]) == (points, 1)


def test_nobody_is_marked_away_by_a_press_that_meant_something_else(table_of):
    by_cards = table_of(4, entry="cards").play(f"click p2 p3 {'cw ' * 4} {late(4)}")
    assert by_cards.play("p1 click").scores == [3, 3, 3, 0]
    assert "Not you, Blue" in table_of(4).play("click click cw cw cw p2").text


def test_a_late_press_goes_to_the_first_of_two_questions_that_closed_in_haste(table_of):
    device = table_of(9).play("click p2 down:knob up:knob wait:0.3 down:knob up:knob down:p5 up:p5")
    assert (device.screen, device.stage.table.sitting.draft.round.finders) == ("Counts", [1, 4])


def test_a_late_double_tap_is_one_find(table_of):
    device = table_of(5, entry="together").play("click p3 click down:p5 up:p5 down:p5 up:p5")
    assert device.stage.table.sitting.draft.round.finders == [2, 4]


def test_a_knob_that_is_bumped_on_the_way_to_a_button_costs_nothing(table_of):
    device = table_of(5).play("click cw wait:0.3 down:p5 up:p5")
    assert (device.screen, device.status["lit"]) == ("Finders", [5])


@pytest.mark.parametrize("mend", ["cw p7 p7 ccw click click", "click p7 cw p7 ccw click"])
def test_a_find_that_was_taken_for_a_count_is_mended_before_or_after_scoring(table_of, mend):
    device = table_of(12).play(PINK_TOO_LATE)
    assert dict(device.reading.values)[COLOURS[6]] == "missed, fooled 1"
    assert device.play(mend).restart().scores == [3, 4, 4, 0, 2, 2, 4, 2, 1, 1, 0, 0]


def test_the_storyteller_says_that_it_was_their_card(table_of):
    device = table_of(5).play("click p3 click p1")
    assert "Blue: found it" in device.text
    assert device.play("p2 p2").scores == [3, 5, 3, 0, 0]


def test_in_team_a_find_is_told_in_words(table_of):
    assert table_of(3, "team").play("click click cw pick:found p1").scores == [4, 3, 0]


def test_a_count_after_the_hosts_click_is_still_a_count(table_of):
    words = "click p2 p3 p4 click click p5 p5 p6 p6 p7 p7 p8 click p9 click"
    assert table_of(12).play(words).scores == [3, 4, 4, 4, 2, 2, 2, 1, 1, 0, 0, 0]


@pytest.mark.parametrize(
    ("counts", "mend", "points"),
    [
        ("p3 p3 p4 p4 p5 p5", "cw p3 ccw click", [3, 4, 1, 2, 2, 0, 0]),
        ("p3 p3 p4 p4 p5 p5", "cw p2 p2 p2 click", [3, 3, 2, 2, 2, 0, 0]),  # Blue voted twice
        ("p3 p3 p4 p4 p5 p5", "hold p2 click", [3, 3, 2, 2, 2, 0, 0]),
    ],
)
def test_only_the_one_who_slipped_presses_again(table_of, counts, mend, points):
    device = table_of(7, "odyssey").play(f"click p2 click click {counts} click")
    assert (device.reading.question, device.status["rounds"]) == ("1 vote too many", 0)
    assert device.play(f"{mend} click").scores == points


def test_two_dials_on_the_card_are_said_in_words_and_one_can_be_taken_back(table_of):
    device = table_of(3, "odyssey-2024").play("click p2 p2")
    assert "Blue: found it twice" in device.text
    assert device.play("cw p2 p2 click click p3 p2 p2 click").scores == [3, 5, 1]


def test_the_votes_on_an_away_players_card_are_asked_for(table_of):
    device = table_of(5, entry="together").play("click p2 click p2 click pick:Pink")
    assert device.reading.title == "Votes on Pink's card?"
    assert device.play("cw click").scores == [3, 4, 0, 0, 1]


@pytest.mark.parametrize(
    ("before", "said"),
    [("", "found it"), ("click", "second vote"), ("click click", "missed, fooled 1")],
)
def test_every_press_is_shown_by_name_beside_a_seat_with_no_button(switch_on, before, said):
    players = [{}] * 8 + [{"pin": "none"}]
    device = switch_on(
        json.dumps({"game": {"edition": "odyssey", "entry": "auto"}, "players": players})
    )
    device.play(f"p1 p2 p3 p4 p5 p6 p7 p8 pick:{COLOURS[8]} pick:start p1 click {before} p8")
    assert f"Orange: {said}" in device.text


def test_a_plus_only_ever_means_points(table_of):
    said = watched(table_of(8), "click p2 click p4 p3 p3 p4 p5 p5")
    (call,) = [text for text in said if "fooled 2!" in text]
    assert "+" not in call and "Green" in call


def test_a_void_second_vote_does_not_read_like_a_single_vote(table_of):
    device = table_of(7, "odyssey", "quick").play("click p1 p1 p2 p2 p2 p2 p2 cw click click cw")
    rows = [row.label for row in device.reading.rows]
    assert rows[:2] == ["Blue: found it + void vote, fooled 4", "Green: found it"]


@pytest.mark.parametrize("entry", ["reveal", "together", "quick", "cards"])
def test_a_scored_find_is_claimed_in_four_inputs_and_can_be_undone(table_of, entry):
    words = {
        "reveal": "p2 click p2 p2",
        "together": "p2 click p2 p2 click",
        "quick": "p1 p2 p2 click",
        "cards": "p2 cw p3 p4 click p1 p2 click",
    }
    device = table_of(4, entry=entry).play(f"click {words[entry]} p3")
    assert "R1: missed" in device.text and "↻ mend" in device.text
    device.play("cw p3 click")
    if entry == "together":  # nobody knows whose card was credited with Green's vote
        assert device.reading.question == "1 vote too many"
        device.play("cw p2 ccw click")
    assert device.restart().scores == [3, 4, 3, 0]
    assert device.menu("Undo: {what}", "Yes").scores == [3, 5, 0, 0]


def test_answers_that_slipped_by_one_place_are_mended_by_the_one_who_was_late(table_of):
    """Pink's find was taken for the first answer, and the true owners answered after it."""
    device = table_of(5).play("click p3 click p5 p3 p2 p5 cw p5 ccw click")
    assert (device.screen, device.scores) == ("Home", [3, 1, 4, 0, 3])


def test_a_vote_that_is_taken_back_while_the_questions_go_round_is_asked_again(table_of):
    device = table_of(5).play("click p3 click p5 p2 ccw p5 p5 ccw click")
    assert device.reading.question == "Who fooled Blue?"
    assert device.play("p3").scores == [3, 1, 4, 0, 3]
    assert not device.stage.table.standing.rounds[0].round.counted


def test_every_name_and_line_is_on_the_panel_and_faces_its_side(table_of):
    device = table_of(12, display={"far_side": [1, 2, 3]}).play(PINK_TOO_LATE)
    begin_show(device, "click")
    device.sim.wait(CALL_SECONDS + 0.1)
    pages = []
    for _page in payslip_pages(device.stage.table):
        rule_at_the_top = all(device.oled.image().getpixel((x, 12)) for x in range(128))
        pages.append((device.text, rule_at_the_top))
        assert device.status["lit"] == [2, 3]
        device.sim.wait(PAYSLIP_SECONDS)
    for seat, (name, line) in enumerate(
        zip(COLOURS, [*["good clue"], *["found it"] * 2, *["missed"] * 9], strict=True)
    ):
        assert [upright for text, upright in pages if f"{name} {line}" in text] == [seat > 2]


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("kind", SLIPS)
def test_a_table_that_checks_its_own_lines_ends_right(table, kind):
    for outcome in outcomes(TABLES[table], kind, rounds=2):
        assert outcome.right and max(outcome.mends, default=0) <= 6, outcome
        assert kind != "late" or outcome.needed_no_mend, outcome


def test_that_measure_sees_a_late_press_that_goes_astray_and_a_mend_that_fails(monkeypatch):
    monkeypatch.setattr("dixit_scorekeeper.app.core.taps.LATE_SECONDS", 0)
    monkeypatch.setattr("dixit_scorekeeper.game.entry.lines.mend", lambda half, *_: half.draft)
    assert not all(outcome.right for outcome in outcomes(TABLES["Dixit, 5"], "late", 3))
