"""Entry by everyone at once, and `auto`. Five sit down, and Red tells."""

import csv

import pytest

from dixit_scorekeeper.game.careers import results_of
from dixit_scorekeeper.game.stats import tallies
from dixit_scorekeeper.sheets import backup, plain_data, spreadsheet
from dixit_scorekeeper.sheets.story import reason_words
from dixit_scorekeeper.sheets.text import names_in
from dixit_scorekeeper.store.format.rows import pack
from tests.play.rounds.test_double_taps import tap
from tests.play.screens.walks.reveal import begin_show
from tests.support.paths import PROJECT

TOGETHER = "game: {entry: together}"
ODYSSEY = "game: {entry: auto, edition: odyssey}"
SHIPPED = PROJECT / "config"


@pytest.fixture
def counting(switch_on):
    """Yellow and Pink found the card, so two votes are left."""
    return switch_on(TOGETHER).sit(5).play("click p4 p5 click")


def counts(device):
    return {owner + 1: n for owner, n in device.stage.table.sitting.draft.round.drawn.items()}


def test_the_manuals_round(counting):
    assert "Press once for each vote on your card" in counting.text
    assert "2 votes left" in counting.text and "Yellow, Pink" in counting.text
    assert "1 vote left" in counting.play("p2").text
    assert counting.play("p4").status["rounds"] == 0
    assert counting.play("click").scores == [3, 1, 0, 4, 3]


def test_quick_presses_and_presses_at_once_all_count(switch_on):
    device = switch_on(TOGETHER, bounce=True).sit(6).play("click click")
    tap(device, 2, 2, 2, apart=0.11).play("down:p3 down:p4 up:p3 up:p4")
    assert counts(device) == {2: 3, 3: 1, 4: 1}


@pytest.mark.parametrize("far_side", ["[]", "[1]"])
def test_a_finder_who_presses_after_the_click_is_told_that_it_was_no_find(switch_on, far_side):
    device = switch_on(f"{TOGETHER}\ndisplay: {{far_side: {far_side}}}").sit(5)
    assert "Pink: missed, fooled 1" in device.play("click p4 click p5 wait:60").text
    assert "✓ Yellow" in device.play("p2 p4").text and "✓ Yellow," not in device.text
    assert device.play("hold hold p5 click p2 p4 click").scores == [3, 1, 0, 4, 3]


def test_a_late_finder_can_see_that_they_were_taken_to_have_voted_twice(switch_on):
    device = switch_on(ODYSSEY).sit(7).play("click p2 p3 click p4")
    assert device.text.startswith("Who voted twice?")
    assert "Found it: Blue, Green" in device.text and device.text.count("Yellow") == 1


def test_a_tall_word_for_away_fits_beside_a_long_name(switch_on):
    players = "players: [Tom, Maximiliane-Sophie, Maximiliane-Louise]"
    config = f"language: ko\ndisplay: {{far_side: [1]}}\n{players}"
    device = switch_on(f"{TOGETHER}\n{config}").sit(3).play("click click click p2")
    assert "자리 비움" in device.text and not device.sim.scorekeeper.canvas.faults


def test_a_double_click_does_not_make_the_votes_void(counting):
    assert tap(counting.play("wait:1"), "switch", "switch").screen == "VotesLeft"


@pytest.mark.parametrize(
    ("before", "press", "said"),
    [
        ("p4 p5", "p3", "Green: one too many"),
        ("p2", "p2", "Blue: one too many"),  # only Green can have voted for Blue
        ("p4", "p1", "Red tells"),
    ],
)
def test_a_press_is_refused_by_name_with_the_counts_in_view(counting, before, press, said):
    kept = counts(counting.play(before))
    assert "Not counted" in counting.play(press).text
    assert said in counting.text and counts(counting) == kept
    assert all(f"1 {name}" in counting.text for name in names(counting, kept))
    assert said in counting.play("wait:10").text


def names(device, buttons):
    return [player["name"] for player in device.status["players"] if player["button"] in buttons]


def test_the_click_scores_when_no_votes_are_left(switch_on):
    assert switch_on(TOGETHER).sit(4).play("click p2 p3 p4 click").scores == [0, 2, 2, 2]


def test_finders_are_still_asked_whether_they_voted_twice(switch_on):
    device = switch_on(ODYSSEY).sit(7).play("click p2 p3 p4 p5 p6 p7 click")
    assert device.screen == "Twice"
    assert device.play("click").scores == [0, 3, 3, 3, 3, 3, 3]


@pytest.mark.parametrize(
    ("answer", "scores"),
    [
        ("click", [3, 3, 3, 3, 0]),
        ("p5 click", [0, 2, 2, 2, 0]),
        ("p5 p5 click", [3, 3, 3, 3, 0]),
        ("p2 click", [3, 3, 3, 3, 0]),  # a finder is not away
        ("p5 hold p2 click", [3, 4, 3, 3, 0]),
    ],
)
def test_a_vote_that_is_left_is_void_or_its_voter_is_away(switch_on, answer, scores):
    device = switch_on(TOGETHER).sit(5).play("click p2 p3 p4 click click")
    assert "Void, or someone away?" in device.text and device.status["rounds"] == 0
    assert device.play(answer).scores == scores


def test_a_hold_clears_the_counts_and_then_goes_back_a_step(switch_on):
    device = switch_on(ODYSSEY).sit(7).play("click p2 click p3 click p4 p4 hold")
    assert (device.screen, counts(device)) == ("Counts", {})
    assert [device.play("hold").screen for _ in range(3)] == ["Twice", "Finders", "Home"]


@pytest.mark.parametrize("words", ["p2 p4", "p4 click p2", "click p2 p3"])
def test_a_hold_in_the_show_and_a_restart_come_back_to_the_counts(counting, words):
    draft = counting.play(words).stage.table.sitting.draft
    begin_show(counting, "click")
    assert counting.status["rounds"] == 1
    counting.sim.hands.hold()
    counting.play("wait:1").restart()
    assert (counting.screen, counting.stage.table.sitting.draft) == ("Counts", draft)
    assert counting.status["rounds"] == 0


def test_the_far_side_can_read_the_question(switch_on):
    device = switch_on(TOGETHER + "\ndisplay: {far_side: [3]}").sit(5).play("click click")
    assert device.text.count("Votes on your card?") == 2
    picture = device.play("click").oled.image()
    far, near = picture.crop((0, 0, 128, 11)), picture.crop((0, 11, 128, 22))
    assert near.getbbox() and far.rotate(180) == near


def test_seats_with_no_button_are_counted_on_the_knob(switch_on):
    device = switch_on(TOGETHER).sit(5).play("click p4 p5 click wait:1")
    device.restart((SHIPPED / "hat-waveshare.yaml").read_text())
    assert "2/2" in device.play("cw cw cw click click").text
    device.play("click")
    assert (counts(device), device.selected) == ({4: 2}, "Yellow")
    assert "Not counted" in device.text
    assert device.play("ccw ccw ccw click").scores == [3, 0, 0, 5, 3]


def test_undo_and_redo(counting):
    counting.play("p2 p4 click").menu("Undo: {what}", "Yes")
    assert counting.scores == [0] * 5
    assert counting.menu("Redo: {what}").restart().scores == [3, 1, 0, 4, 3]


def past_round(device):
    return device.menu("Corrections", "Past rounds").play("click")


def keep(device):
    return device.play("click").scores


def test_a_vote_is_moved_to_another_card(counting):
    past_round(counting.play("p2 p4 click")).play("cw " * 8 + "click cw click")
    assert "That cannot be right" in counting.text
    counting.play("hold " + "cw " * 5 + "click ccw click " + "cw " * 8 + "click cw click")
    assert keep(counting) == [3, 0, 0, 4, 4]
    assert counting.menu("Undo: {what}", "Yes").scores == [3, 1, 0, 4, 3]


@pytest.mark.parametrize(
    ("row", "scores"), [("found it", [3, 3, 0, 4, 3]), ("away", [3, 0, 0, 4, 3])]
)
def test_a_voters_answer_is_mended(counting, row, scores):
    past_round(counting.play("p4 click click")).play("cw click").pick(row)
    assert keep(counting) == scores
    assert counting.stage.table.standing.rounds[0].gains[1].reason in row


def test_a_round_is_entered_again_for_another_storyteller(counting):
    past_round(counting.play("p2 p4 click")).play("cw " * 9 + "click p2 p1 click p1 p1 p1 click")
    assert counting.screen == "Review"
    assert counting.play("hold").screen == "Counts"
    assert keep(counting.play("click")) == [6, 3, 0, 0, 0]


def test_a_round_of_another_way_is_mended_to_away(switch_on):
    device = switch_on("game: {entry: reveal}").sit(5).play("click p2 p3 p4 click cw click")
    past_round(device).play("cw cw cw cw click").pick("away")
    assert "All found it" in device.text
    assert keep(device) == [0, 2, 2, 2, 0]


def test_statistics_sheets_and_exports_say_only_what_is_known(switch_on):
    config = "game: {entry: auto, edition: odyssey, rounds: 1}\nplayers: [A, B, C, D, E, F, G]"
    # B found it, and voted twice. D is away. Five votes lie on two cards.
    device = switch_on(config).sit(7)
    device.play("click p2 click p2 click p3 p3 p3 p3 p5 click p4 click")
    game = device.stage.table.game
    assert device.scores == [3, 3, 3, 0, 1, 0, 0]

    told = plain_data.whole_game(1, game, None)["history"][0]
    assert told["votes"] == [{"voter": 1, "card": None, "owner": 0}] and told["counted"]
    assert told["votes_cast"] == [0, 2, 1, 0, 1, 1, 1]
    assert told["votes_drawn"] == [0, 0, 4, 0, 1, 0, 0]
    rows = list(csv.DictReader("".join(spreadsheet.write([(1, game)])).splitlines()))[8:11]
    assert [(row["reason"], row["voted_for"], row["votes_drawn"]) for row in rows] == [
        *(("found", "A", "0"), ("missed", "", "4"), ("away", "", "0"))
    ]
    assert [reason_words(game.standing.rounds[0], p, names_in(game), 1) for p in (1, 2, 3)] == [
        *("found, voted for A and another card", "missed, drew 4 votes (capped at 3)", "away")
    ]
    assert [tally.guesses for tally in tallies(game.standing).values()] == [0, 1, 1, 0, 1, 1, 1]
    results = results_of(game)
    assert [result.heard[0] for result in results] == [0, 1, 1, 0, 1, 1, 1]
    assert not any(any(result.fooled) for result in results)
    assert backup.read("".join(backup.write([game]))) == [pack(game)]


@pytest.mark.parametrize(
    ("edition", "count", "chosen", "way"),
    [
        *(("dixit", 8, "auto", "reveal"), ("odyssey", 6, "auto", "reveal")),
        *(("odyssey", 7, "auto", "together"), ("odyssey", 7, "reveal", "reveal")),
        *(("party", 7, "auto", "cards"), ("party", 7, "together", "cards")),
    ],
)
def test_the_way_that_a_table_gets(switch_on, edition, count, chosen, way):
    device = switch_on(f"game: {{edition: {edition}, entry: {chosen}}}").sit(count).play("click")
    assert device.stage.table.sitting.draft.entry == way


def test_every_shipped_config_starts_on_auto():
    assert [p.name for p in SHIPPED.glob("*.yaml") if "  entry: auto " not in p.read_text()] == []
