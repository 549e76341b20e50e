"""Entering a round, and everything that is refused on the way."""

import pytest

from dixit_scorekeeper.ui.state.changes import MoveTheSecretDial

QUICK = "game: {entry: quick}"


def draft(device):
    return device.stage.table.sitting.draft.round


def test_four_players_in_any_seats(switch_on):
    device = switch_on(bounce=True).play("p2 p5 p1 p3 click p5 click p1 cw cw p2 p3 click p5 p1")
    assert "1 of 3 found it" in device.text and "found it, fooled 2" in device.text
    status = device.play("click").status
    assert (status["rounds"], status["storyteller"], status["winners"]) == (1, 1, [])
    assert [tuple(player.values()) for player in status["players"]] == [
        (2, "Blue", 0, 3),
        (5, "Pink", 3, 2),
        (1, "Red", 5, 1),
        (3, "Green", 0, 3),
    ]


@pytest.mark.parametrize(
    ("config", "before", "refused", "says"),
    [
        ("", "click p2", "p1", "The storyteller does not vote"),
        ("", "click p2", "p9", "not in this game"),
        ("", "click p2", "click", "To vote: Green, Yellow"),
        ("", "click p2 cw p3 p4 click", "p2", "no vote"),
        ("", "click p2 cw p3 p4 click", "click", "Owner, press"),
        ("", "click p2 cw p3 p4 click p1", "p1", "You laid only 1 card"),
        ("", "click p2 cw p3 cw p4 click p4", "p4", "You laid only 1 card"),
        ("", "click p2 cw p3 p4 click down:p9", "p1", "One at a time"),
        (QUICK, "click p1", "p3", "Not you, Green"),
        (QUICK, "click p1", "p9", "not in this game"),
        (QUICK, "click p1", "click", "The owner of the chosen card presses"),
        (QUICK, "click down:p1", "p2", "One at a time"),
    ],
)
def test_a_refusal_says_why_and_loses_nothing(switch_on, config, before, refused, says):
    device = switch_on(config).sit(4).play(before)
    entered, screen = draft(device), device.screen
    assert says in device.play(refused).text
    assert (draft(device), device.screen) == (entered, screen)


@pytest.mark.parametrize(
    ("script", "says"),
    [
        ("p1 p2", "Who sits next?"),
        ("p1 p2 p3 p3", "Who sits next?"),
        ("p1 p2 p3 p4 p5 p6 p7 p8 p9", "Pegs"),
        ("cw p1 p2 p3 p4 p5 p6 p7", "One dial each"),
        ("cw cw cw cw p1 p2 p3", "One dial each"),
        ("cw cw cw cw cw p1 p2", "Who sits next?"),
    ],
)
def test_a_table_that_does_not_fit_is_shown_the_way_on(switch_on, script, says):
    device = switch_on().play(script + " click")
    assert says in device.text
    assert (device.reading.notice, device.status["players"]) == ((), [])


def test_three_players_hold_seven_and_claim_two(switch_on):
    device = switch_on().play("p1 p2 p3 click")
    assert "Deal 7 cards" in device.text
    assert "Blue" in device.play("p1 click cw cw cw cw p2").text
    assert "5" in device.sim.scorekeeper.canvas.strings
    assert "no vote" in device.play("cw cw cw").text


def test_votes_pressed_together_all_count(switch_on):
    device = switch_on().sit(4).play("click down:p2 down:p3 down:p4 up:p2 up:p3 up:p4")
    assert draft(device).votes == {1: (1,), 2: (1,), 3: (1,)}


def test_a_vote_is_taken_back_or_moved(switch_on):
    device = switch_on().sit(4).play("click p2 p3 p2")
    assert "Blue took it back" in device.text
    assert "Green moved here" in device.play("cw p3").text
    assert draft(device).votes == {2: (2,)}


def test_a_third_vote_is_refused(switch_on):
    device = switch_on("game: {edition: odyssey}").sit(7).play("click p2 cw p2")
    assert "Blue: second vote" in device.text
    assert "Two votes is the most" in device.play("cw p2").text
    assert draft(device).votes == {1: (1, 2)}


def test_a_vote_for_ones_own_card_becomes_no_vote(switch_on):
    device = switch_on().sit(4).play("click p2 p3 cw p4 click p2 cw click p2 p1 click")
    assert device.scores == [3, 1, 0, 3]


def test_one_void_vote_of_two_does_not_earn_the_single_vote_point(switch_on):
    device = switch_on("game: {edition: odyssey}").sit(7)
    device.play("click p2 p3 cw p2 p4 p5 p6 p7 click p1 p2 cw click p2 click")
    assert device.scores == [3, 6, 4, 0, 0, 0, 0]


def test_hold_goes_back_one_card_at_a_time_and_keeps_every_answer(switch_on):
    device = switch_on().sit(4).play("click p2 cw p3 p4 click p1 p2")
    steps = [(device.play("hold").screen, len(draft(device).owners)) for _ in range(4)]
    assert steps == [("Owners", 2), ("Owners", 2), ("Votes", 2), ("Home", 2)]
    assert device.play("click click click").scores == [3, 5, 0, 0]


def test_hold_in_quick_takes_back_the_last_vote(switch_on):
    device = switch_on(QUICK).sit(4).play("click p1 p2 p2 hold hold p1 p1 click")
    assert device.scores == [0, 2, 2, 2]


def test_review_mends_a_vote(switch_on):
    device = switch_on(QUICK).sit(4).enter([1, 2, 2]).play("cw cw")
    assert device.selected == "Green → Blue: missed"
    assert device.play("click ccw ccw click click").scores == [3, 4, 0, 1]


def test_going_back_swaps_two_owners(switch_on):
    device = switch_on().sit(5).play("click p2 cw p3 p4 cw p5 click p1 p2 p3")
    device.play("hold hold hold p3 click click")
    assert device.scores == [3, 2, 1, 0, 3]


def test_input_during_the_hop_or_a_message_counts(switch_on):
    device = switch_on(QUICK).sit(4).enter([1, 2, 2])
    device.sim.hands.click()
    assert device.screen == "RoundShow"
    assert device.play("click p9 p2").screen == "Quick"
    assert draft(device).finders == [2]


def test_a_click_too_many_does_not_wipe_the_winners(switch_on):
    device = switch_on("game: {entry: quick, target: 3}").sit(4).enter([1, 2, 2])
    device.sim.hands.click()
    device.sim.hands.click()
    assert device.screen == "GameOver"
    assert "Same players?" in device.play("wait:2 click").text
    status = device.play("click p3").status
    assert (status["rounds"], status["storyteller"], device.scores) == (0, 3, [0] * 4)


def test_rounds_left_count_down_to_the_last(switch_on):
    device = switch_on("game: {edition: original, entry: quick}").sit(6)
    for played in range(8):
        assert (f"{8 - played} rounds left" if played < 7 else "Last round") in device.text
        device.score([played % 6 + 1] * 5)
    assert device.status["over"]


def test_home_says_when_to_shuffle(switch_on):
    device = switch_on(QUICK).sit(8)
    shuffles = ["Shuffle" in device.score([teller] * 7).text for teller in range(1, 7)]
    assert shuffles == [False] * 4 + [True, False]  # 36 cards refill eight hands four times


def test_a_secret_vote_leaves_no_trace(switch_on):
    pictures, first_cards = set(), set()
    for salt in range(30):
        device = switch_on("game: {entry: secret}").sit(4)
        device.change(*[MoveTheSecretDial()] * salt)
        first_cards.add(device.play("click cw p2").stage.table.sitting.draft.round.votes[1])
        pictures.add(device.oled.pixels())
    assert len(pictures) == 1
    assert first_cards == {(1,), (2,), (3,), (4,), ()}


@pytest.mark.parametrize(
    ("config", "script"),
    [
        ("", "p3 p1"),
        ("", "p3 p1 p2 click"),
        ("", "p1 p2 p3 p4 click p1 click p2 cw cw p3"),
        ("", "p1 p2 p3 p4 click p1 click p2 cw p3 p4 click p1"),
        ("", "p1 p2 p3 p4 click p1 click p2 cw p3 p4 click p1 p2"),
        (QUICK, "p1 p2 p3 p4 click p1 click p1 p2"),
        ("game: {entry: secret}", "p1 p2 p3 p4 click p1 click cw p2"),
        ("game: {entry: quick, target: 3}", "p1 p2 p3 click p1 click p1 p2 click wait:30"),
    ],
)
def test_power_on_returns_to_the_same_picture(switch_on, config, script):
    device = switch_on(config).play(script + " wait:5")
    before = device.oled.pixels()
    assert device.restart().oled.pixels() == before


@pytest.mark.parametrize("mend", ["", "cw p2 p2 click cw p2 p2 p2 p2 p2 p2 click"])
def test_a_void_second_vote_scores_the_same_in_quick(switch_on, mend):
    device = switch_on("game: {edition: odyssey, entry: quick}").sit(7).enter([1, 1, 2, 2, 2, 2])
    assert "Not you, Blue" in device.play("p2 p2").text
    assert device.play(f"cw click click {mend} click").scores == [3, 6, 4, 0, 0, 0, 0]


def test_party_never_calls_ones_own_card_a_mistake(switch_on):
    text = switch_on("game: {edition: party}").sit(6).play("click " + "cw " * 6).text
    assert "No vote" in text and "own card" not in text


def test_a_vote_mended_onto_a_new_card_never_shows_a_made_up_number(switch_on):
    device = switch_on().sit(4).play("click p2 cw p3 p4 click p1 p2 cw cw click ccw ccw click")
    assert (draft(device).votes_drawn(3), draft(device).numbered) == (1, False)
    assert device.play("hold").screen == "Quick"


def test_going_back_in_secret_makes_nobody_else_vote_again(switch_on):
    device = switch_on("game: {entry: secret}").sit(5).play("click cw p2 cw p3 cw p4")
    before = draft(device).votes
    assert "Blue votes now" in device.play("hold hold hold").text
    assert "Pink votes now" in device.play("cw cw p2").text
    assert [draft(device).votes[voter] for voter in (2, 3)] == [before[2], before[3]]
    assert "Pink votes now" in device.play("hold hold click").text


def test_taking_back_a_secret_vote_moves_the_dial(switch_on):
    device, cards = switch_on("game: {entry: secret}").sit(6).play("click"), set()
    for _ in range(6):
        cards.add(draft(device.play("cw cw cw p2")).votes[1])
        device.play("hold")
    assert len(cards) > 1


@pytest.mark.parametrize("house_rule", ["play_on_after_tie: true", "play_on_after_tie: false"])
def test_playing_on_past_the_last_card_needs_the_discards(switch_on, house_rule):
    device = switch_on(f"game: {{edition: original, entry: quick, deck: 28, {house_rule}}}").sit(4)
    if device.score([1, 1, 1]).status["over"]:
        device.menu("Game", "Play on", "Target").play("click wait:4")
    assert "Shuffle" in device.text + device.play("wait:3").text
