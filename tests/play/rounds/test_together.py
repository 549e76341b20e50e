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
    device = switch_on(TOGETHER, bounce=True).sit(6).play("click click wait:1")
    tap(device, 2, 2, 2, apart=0.11).play("down:p3 down:p4 up:p3 up:p4")
    assert counts(device) == {2: 3, 3: 1, 4: 1}


@pytest.mark.parametrize("far_side", ["[]", "[1]"])
def test_a_finder_who_presses_long_after_the_click_is_told_that_it_was_no_find(switch_on, far_side):
    device = switch_on(f"{TOGETHER}\ndisplay: {{far_side: {far_side}}}").sit(5)
    assert "Pink: missed, fooled 1" in device.play("click p4 click p5 wait:60").text
    assert device.play("p2 p4 cw p5 p5 ccw click click").scores == [3, 1, 0, 4, 3]


def test_a_late_finder_can_see_that_they_were_taken_to_have_voted_twice(switch_on):
    device = switch_on(ODYSSEY).sit(7).play("click p2 p3 click p4")
    assert device.text.startswith("Who voted twice?")
    assert "Found it: Blue, Green" in device.text and device.text.count("Yellow") == 1


def test_a_tall_word_for_away_fits_beside_a_long_name(switch_on):
    players = "players: [Tom, Maximiliane-Sophie, Maximiliane-Louise]"
    config = f"language: ko\ndisplay: {{far_side: [1]}}\n{players}"
    device = switch_on(f"{TOGETHER}\n{config}").sit(3).play("click click click")
    assert "자리 비움" in device.text and not device.sim.scorekeeper.canvas.faults


def test_a_double_click_does_not_make_the_votes_void(counting):
    assert tap(counting.play("wait:1"), "switch", "switch").screen == "Missing"


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("p4 p5 p3", "1 vote too many"),
        ("p2 p2", "That cannot be right"),  # only Green can have voted for Blue
    ],
)
def test_wrong_counts_are_taken_and_shown_with_nobody_blamed(counting, words, said):
    assert sum(counts(counting.play(words)).values()) == len(words.split())
    assert counting.reading.question == said
    assert counting.play("click click").reading.notice == ("Check your line mend",)
    assert counting.status["rounds"] == 0


def test_the_storyteller_has_no_votes_to_count(counting):
    assert "Red tells" in counting.play("p4 p1").text and counts(counting) == {4: 1}


def test_the_click_scores_when_no_votes_are_left(switch_on):
    assert switch_on(TOGETHER).sit(4).play("click p2 p3 p4 click").scores == [0, 2, 2, 2]


def test_finders_are_still_asked_whether_they_voted_twice(switch_on):
    device = switch_on(ODYSSEY).sit(7).play("click p2 p3 p4 p5 p6 p7 click")
    assert device.screen == "Twice"
    assert device.play("click").scores == [0, 3, 3, 3, 3, 3, 3]


@pytest.mark.parametrize(
    ("answer", "scores"),
    [
        ("cw click", [3, 3, 3, 3, 0]),
        ("cw cw click", [0, 2, 2, 2, 0]),
        ("click click click", [0] * 5),
        ("p2 click", [3, 4, 3, 3, 0]),
        ("cw cw p2 click", [3, 4, 3, 3, 0]),  # a press is a count, wherever the cursor is
    ],
)
def test_a_vote_that_is_left_is_waited_for_or_void_or_its_voter_is_away(switch_on, answer, scores):
    device = switch_on(TOGETHER).sit(5).play("click p2 p3 p4 click click")
    assert device.reading.title == "Waiting for 1 vote"
    assert [row.label for row in device.reading.rows][1:3] == ["1 vote is void", "Pink: away"]
    assert device.play(answer).scores == scores


def test_a_hold_goes_back_a_step_and_keeps_the_counts(switch_on):
    device = switch_on(ODYSSEY).sit(7).play("click p2 click p3 click p4 p4")
    assert [device.play("hold").screen for _ in range(3)] == ["Twice", "Finders", "Home"]
    assert counts(device.play("click p5 click click")) == {4: 2} and "2/5" in device.text


@pytest.mark.parametrize("words", ["p2 p4", "p4 click cw"])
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
    picture = device.oled.image()
    far, near = picture.crop((0, 0, 128, 11)).rotate(180), picture.crop((0, 11, 128, 22))
    assert far.getbbox() and far.crop(far.getbbox()) == near.crop(far.getbbox())


def test_seats_with_no_button_are_counted_on_the_knob(switch_on):
    device = switch_on(TOGETHER).sit(5).play("click p4 p5 click wait:1")
    device.restart((SHIPPED / "hat-waveshare.yaml").read_text())
    assert "2/2" in device.play("cw cw cw click click").text
    assert "1 vote too many" in device.play("click").text
    device.play("pick:mend pick:Yellow ccw click")
    assert device.play("click").scores == [3, 0, 0, 5, 3]


def test_undo_and_redo(counting):
    counting.play("p2 p4 click").menu("Undo: {what}", "Yes")
    assert counting.scores == [0] * 5
    assert counting.menu("Corrections", "Redo: {what}").restart().scores == [3, 1, 0, 4, 3]


def past_round(device):
    return device.menu("Corrections", "Past rounds").play("click")


def keep(device):
    return device.play("click").scores


def test_a_vote_is_moved_to_another_card(counting):
    past_round(counting.play("p2 p4 click")).play("cw p5 cw click")
    assert "1 vote too many" in counting.text and counting.scores == [3, 1, 0, 4, 3]
    assert counting.play("cw p2 ccw click").scores == [3, 0, 0, 4, 4]
    assert counting.menu("Undo: {what}", "Yes").scores == [3, 1, 0, 4, 3]


@pytest.mark.parametrize(
    ("row", "turns", "scores"), [("found it", 1, [3, 3, 0, 4, 3]), ("away", 3, [3, 0, 0, 4, 3])]
)
def test_a_voters_answer_is_mended(counting, row, turns, scores):
    past_round(counting.play("p4 click cw click")).play("cw click" + " cw" * turns)
    assert counting.selected == row and keep(counting) == scores
    assert counting.stage.table.standing.rounds[0].gains[1].reason in row


def test_a_round_is_entered_again_for_another_storyteller(counting):
    past_round(counting.play("p2 p4 click")).play("cw").pick("{name} told")
    assert counting.play("p2 p1 click p1 p1 p1 hold").screen == "Finders"
    assert keep(counting.play("click")) == [6, 3, 0, 0, 0]


def test_a_round_of_another_way_is_mended_to_away(switch_on):
    device = switch_on("game: {entry: reveal}").sit(5).play("click p2 p3 p4 click cw click")
    past_round(device).play("cw p5 p5 p5 p5")
    assert keep(device) == [0, 2, 2, 2, 0]


def test_statistics_sheets_and_exports_say_only_what_is_known(switch_on):
    config = "game: {entry: auto, edition: odyssey, rounds: 1}\nplayers: [A, B, C, D, E, F, G]"
    # B found it, and voted twice. D is away. Five votes lie on two cards.
    device = switch_on(config).sit(7)
    device.play("click p2 click p2 click p3 p3 p3 p3 p5 click").pick("D: away")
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
