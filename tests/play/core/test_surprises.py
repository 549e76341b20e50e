"""Inputs that once gave a table something it did not expect."""

import pytest

from dixit_scorekeeper.game.events import Join, Player

VOTES = "click p2 cw p3 cw cw p4 p5 click"


def test_a_storyteller_who_presses_first_is_told_which_card_that_made_the_story(switch_on):
    device = switch_on().sit(5).play(f"{VOTES} p1")
    assert "Card 1 is the story" in device.text
    assert "Story: card 1" in device.play("wait:5").text


def test_owners_come_in_any_order(switch_on):
    device = switch_on().sit(5).play(f"{VOTES} cw cw wait:1").restart()
    assert "Card 4 is the story" in device.play("p1").text
    assert device.play("cw p2 p4 click").scores == [3, 1, 0, 4, 3]


def test_two_presses_at_once_say_whose_counted_and_what_is_asked(switch_on):
    device = switch_on().sit(4).play("click p2 cw p3 p4 click wait:1 down:p1 down:p3 up:p1 up:p3")
    assert "Red counted Whose is card 2?" in device.text


def test_a_refused_press_is_not_said_to_have_counted(switch_on):
    device = switch_on().sit(4).play("click p2 cw p3 p4 click wait:1 down:p2 down:p3 up:p2 up:p3")
    assert "counted" not in device.text and "One at a time" in device.text


def after_a_round(switch_on):
    return switch_on("game: {entry: quick}").sit(4).score([1, 2, 2])


def test_a_newcomer_does_not_take_the_turn(switch_on):
    device = after_a_round(switch_on).menu("Players", "Someone joins").play("p5 click")
    assert device.restart().status["storyteller"] == 2
    assert device.menu("Undo: {what}", "Yes").scores == [3, 5, 0, 0]


def test_a_stored_join_replays_as_it_did(switch_on):
    game = after_a_round(switch_on).stage.table.game.after(Join(Player(5, "Pink"), after=0))
    assert game.standing.storyteller == 4


@pytest.mark.parametrize(("mover", "after"), [("Yellow", "p1"), ("Blue", "p3")])
def test_a_change_of_seat_does_not_move_the_turn(switch_on, mover, after):
    device = after_a_round(switch_on).menu("Players", mover, "Change seat").play(after)
    assert device.status["storyteller"] == 2


def test_someone_who_comes_back_tells_only_if_nobody_has_played_meanwhile(switch_on):
    device = after_a_round(switch_on).menu("Players", "Blue", "Sit out")
    assert device.menu("Players", "Blue", "Come back").status["storyteller"] == 2
    device.menu("Players", "Green", "Sit out").score([2, 4])
    assert device.menu("Players", "Green", "Come back").status["storyteller"] == 4


def test_a_secret_vote_that_changes_after_all_were_shown_is_marked(switch_on):
    device = switch_on("game: {entry: secret}").sit(4).play("click cw p2 cw p3 cw p4")
    first, marks = device.stage.table.sitting.draft.round.votes, set()
    for turns in range(1, 7):
        device.play(f"hold {'cw ' * turns} p4 wait:1").restart()
        changed = device.stage.table.sitting.draft.round.votes != first
        marks.add((changed, "changed after the reveal" in device.text))
    assert marks == {(True, True), (False, False)}


def test_the_box_is_passed_on_and_the_digit_hides(switch_on):
    device = switch_on("game: {entry: secret}").sit(4)
    assert "Pass the box to Blue" in device.play("click").text
    hidden = set()
    for _ in range(5):
        dialled = device.play("cw").oled.pixels()
        hidden.add(device.play("wait:2").oled.pixels())
        assert dialled not in hidden
    assert len(hidden) == 1
    assert "Pass the box to Green" in device.play("p2").text


def test_cards_asks_for_second_votes_only_where_they_are_allowed(switch_on):
    for count, asks in ((7, True), (6, False)):
        device = switch_on("game: {edition: odyssey}").sit(count)
        device.play("click " + " ".join(f"p{n}" for n in range(2, count + 1)))
        assert ("second votes?" in device.text) == asks


@pytest.mark.parametrize("meanwhile", ["", "click"])
def test_a_stuck_button_takes_no_seat(switch_on, meanwhile):
    device = switch_on().play(f"p1 p2 p3 down:p9 {meanwhile} wait:6")
    assert "Button 9 is stuck. Use another one" in device.text
    assert [player["button"] for player in device.play("p4 click").status["players"]] == [
        1,
        2,
        3,
        4,
    ]


def test_real_turning_cancels_a_hold(switch_on):
    device = switch_on().sit(4).play("down:knob wait:0.3 cw cw cw wait:0.6 up:knob")
    assert device.screen == "Home"
