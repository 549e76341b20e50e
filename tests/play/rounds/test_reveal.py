"""Entry as the table reveals."""

import pytest

from dixit_scorekeeper.app.core.effects import RoundScored
from dixit_scorekeeper.app.core.messages import Typed
from dixit_scorekeeper.config.settings import COLOURS, LANGUAGES
from dixit_scorekeeper.ui.language import _
from tests.play.screens.walks.reveal import begin_show
from tests.support.cards import SlowCard, rounds_on_disk
from tests.support.device import AN_EVENING

REVEAL = "game: {entry: reveal}"
ODYSSEY = "game: {entry: reveal, edition: odyssey}"
TEAM = "game: {entry: reveal, edition: team}"


def test_one_press_a_voter_and_two_clicks(switch_on):
    device = switch_on(REVEAL).sit(5)
    assert "Who found Red's card?" in device.play("click").text
    assert "Who fooled Blue?" in device.play("p4 p5 click").text
    assert "Who fooled Green?" in device.play("p4").text
    assert device.play("p2").scores == [3, 1, 0, 4, 3]
    assert "R2  Blue tells" in device.text


def test_a_double_click_on_home_says_that_nobody_found_it(switch_on):
    device = switch_on(REVEAL).sit(4)
    assert "Nobody found it!" in device.play("click click").text
    assert "Nobody found it!" not in device.play("hold p2 click").text


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_questions_hold_every_colour_whole(switch_on, language):
    device = switch_on(f"language: {language}\n{ODYSSEY}").sit(range(12, 0, -1))
    device.play("click click " + " ".join(f"p{n}" for n in range(1, 12)) + " click")
    # The last voter is left open, so that the round is not scored.
    for voter in range(11, 0, -1):
        for answer in ("p1", "p2") if voter > 2 else ("p3", "p4")[:voter]:
            assert _(COLOURS[voter - 1]) in device.text
            device.play(answer)
    assert _(COLOURS[0]) in device.text


def test_finders_press_together_and_can_take_it_back(switch_on):
    device = switch_on(REVEAL).sit(4).play("click down:p2 down:p3 down:p4 up:p2 up:p3 up:p4 p3")
    assert device.play("click p4").scores == [3, 3, 0, 4]


@pytest.mark.parametrize(
    ("config", "count", "words", "points"),
    [
        (REVEAL, 4, "p2 p3 p4 click", [0, 2, 2, 2]),
        (REVEAL, 4, "click p3 p2 p2", [0, 4, 3, 2]),
        (REVEAL, 4, "p2 click cw click p2", [3, 4, 0, 0]),
        ("game: {entry: reveal, edition: original}", 3, "p2 click p2", [4, 5, 0]),
        (ODYSSEY, 7, "p2 p3 click p3 p5 p7 click p2 p2 p2 p3 p2 p4 p5", [3, 7, 4, 1, 1, 0, 0]),
        # A finder's second vote is void: no point for a single vote.
        (ODYSSEY, 7, "p2 p3 click p2 click cw click p3 p3 p3 p3", [3, 3, 7, 0, 0, 0, 0]),
        # The first of two votes is void, and the second stands.
        (ODYSSEY, 7, "p3 p4 p5 p6 p7 click p2 click cw click p3", [3, 0, 5, 4, 4, 4, 4]),
        (ODYSSEY, 7, "p3 p4 p5 p6 p7 click p2 click cw click cw click", [3, 0, 4, 4, 4, 4, 4]),
        (TEAM, 4, "p2 click p1 p2", [4, 4, 0, 0]),
    ],
)
def test_rounds(switch_on, config, count, words, points):
    device = switch_on(config).sit(count).play(f"click {words}")
    assert (device.status["rounds"], device.scores) == (1, points)


def test_party_stays_by_cards(switch_on):
    device = switch_on("game: {entry: reveal, edition: party}").sit(6)
    assert device.play("click").screen == "Votes"


@pytest.mark.parametrize(
    ("before", "refused", "reason"),
    [
        ("click", "p1", "The storyteller does not vote"),
        ("click", "p9", "not in this game"),
        ("click click", "p1", "The storyteller does not vote"),
        ("click p2 click p2 click", "p1", "A second vote goes on another card"),
        ("click click click", "p2", "Not you, Blue"),
        ("click click click", "click", "The owner of the chosen card presses"),
        ("click click p2 click p3", "p3", "A second vote goes on another card"),
    ],
)
def test_an_impossible_answer_changes_nothing(switch_on, before, refused, reason):
    device = switch_on(ODYSSEY).sit(7).play(before)
    draft = device.stage.table.sitting.draft
    assert reason in device.play(refused).text
    assert device.stage.table.sitting.draft == draft


def test_no_round_starts_without_a_click(switch_on):
    device = switch_on(REVEAL).sit(4).play("p2 p3 p4 p2 p2 cw p3")
    assert (device.status["rounds"], device.stage.table.sitting.draft) == (0, None)


def test_hold_and_a_restart_return_to_each_question(switch_on):
    device, seen = switch_on(ODYSSEY).sit(7), []
    for words in ("click p2", "click p2 p3", "click", "p4", "cw click", "p5", "p2", "p2"):
        seen.append(device.play(f"{words} wait:1").oled.pixels())
        assert device.restart().oled.pixels() == seen[-1]
    answers = device.stage.table.sitting.draft.round
    for _answer in range(3):
        picture = device.play("hold wait:1").oled.pixels()
        assert device.restart().oled.pixels() == picture
    assert [device.play("hold").screen for _ in range(5)][2:] == ["Twice", "Finders", "Home"]
    assert device.play("click click click").oled.pixels() == seen[-1]
    assert device.stage.table.sitting.draft.round == answers


@pytest.mark.parametrize("target", [30, 3])
@pytest.mark.parametrize(
    ("words", "last", "question"),
    [("p2 click p2", "p2", "Who fooled Yellow?"), ("p2 p3 p4", "click", "Who found")],
)
def test_a_hold_during_the_show_reopens_the_last_question(switch_on, target, words, last, question):
    device = switch_on(f"game: {{entry: reveal, target: {target}}}").sit(4).play(f"click {words}")
    begin_show(device, last)
    points = device.scores
    assert rounds_on_disk(device) == [1]
    device.sim.hands.hold()
    assert question in device.text and rounds_on_disk(device) == [0]
    assert question in device.restart().text
    assert device.play(last).scores == points


def test_a_hold_begun_as_the_show_ends_still_reopens_it(switch_on):
    device = switch_on(REVEAL).sit(4).play("click p2 click p2")
    begin_show(device, "p2")
    device.sim.wait(device.stage.busy_until - device.sim.now - 0.4)
    device.sim.hands.hold()
    assert device.screen == "Fooled"


def test_a_hold_during_the_show_keeps_a_date_that_came_in_meanwhile(switch_on):
    device = switch_on(REVEAL, time=None).sit(4).play("click p2 click p2 wait:90")
    device.time = AN_EVENING
    begin_show(device, "p2")
    device.sim.hands.hold()
    assert device.screen == "Fooled"
    assert [game.started[:16] for game in device.store.games()] == ["2026-03-01T19:58"]


def test_a_hold_during_the_show_keeps_a_rename_that_ended_meanwhile(switch_on):
    device = switch_on(f"{REVEAL}\nplayers: [Ana, Tom, Cy]").sit(3)
    device.menu("Statistics", "People", "Tom").play("click click click").send(Typed("Thomas"))
    card = SlowCard(device)
    device.pick("Yes").play("click p2 click")
    begin_show(device, "p2")
    for step in (lambda: device.sim.wait(0.1), device.sim.hands.hold, lambda: device.sim.wait(1)):
        card.wait(0)
        step()
    card.wait(0)
    assert device.screen == "Fooled" and device.store.names() == ["Ana", "Cy", "Thomas"]


def test_a_hold_during_the_show_gives_back_the_round_that_could_be_redone(switch_on):
    device = switch_on(REVEAL).sit(3).play("click p2 click p2").menu("Undo: {what}", "Yes")
    begin_show(device.play("click p3 click"), "p3")
    device.sim.hands.hold()
    assert device.play("hold hold").menu("Corrections", "Redo: {what}", "Yes").scores == [3, 4, 0]


def test_a_finder_who_is_still_pressing_is_not_said_to_have_answered(switch_on):
    device = switch_on(REVEAL).sit(4).play("click down:p4 click p3")
    assert "Let go, then press again" in device.text and "counted" not in device.text
    assert "Who fooled Green?" in device.play("up:p4 p3").text


def test_the_round_is_saved_before_its_show(switch_on):
    device = switch_on(REVEAL).sit(4).play("click p2 click p2 wait:1")
    card, asked, rounds = SlowCard(device), device.oled.pixels(), device.listen(RoundScored)
    begin_show(device, "p2")
    assert (device.oled.pixels(), device.sim.sounds[-1], rounds) == (asked, "press", [])
    card.wait(0)
    device.sim.wait(0.1)
    assert "Only Blue found it!" in device.text and len(rounds) == 1


def test_two_last_answers_at_once_say_whose_counted_and_can_be_taken_back(switch_on):
    device = switch_on(REVEAL).sit(4).play("click p2 click p2 down:p3 down:p2")
    assert "Green counted" in device.text and device.scores == [3, 4, 1, 0]
    assert "Who fooled Yellow?" in device.play("hold").text


def test_a_past_round_with_another_storyteller_is_entered_again_and_reviewed(switch_on):
    device = switch_on(REVEAL).sit(4).play("click p2 click p2 p2")
    device.menu("Corrections", "Past rounds").play("click").pick("{name} told", "Blue")
    assert device.play("p3 click p3 p3").screen == "Review"
    assert device.play("hold").screen == "Fooled"
    assert device.play("p4 click").scores == [0, 3, 4, 1]


def test_a_builder_who_writes_reveal_into_the_config_overrules_the_knob(switch_on):
    device = switch_on().sit(4).menu("Settings", "Way of entry", "Secret").play("wait:1")
    assert device.restart(REVEAL).stage.table.settings.game.entry == "reveal"
