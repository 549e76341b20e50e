import pytest

from dixit_scorekeeper.game.round import ImpossibleRound, Round, check_so_far, check_whole, voters
from dixit_scorekeeper.game.rules import EDITIONS


@pytest.mark.parametrize(
    ("edition", "players", "entered", "fault", "player"),
    [
        ("dixit", 4, Round(0, {0: (1,)}), "storyteller votes", 0),
        ("dixit", 4, Round(0, {4: (1,)}), "not playing", 4),
        ("dixit", 4, Round(0, {1: (5,)}), "no such card", None),
        ("dixit", 4, Round(0, {1: (2,)}, {2: 1}), "own card", 1),
        ("dixit", 4, Round(0, {1: (1,), 2: (2,)}, {1: 3, 2: 3}), "too many cards", 3),
        ("dixit", 3, Round(0, {1: (1,), 2: (2,)}, {1: 0, 2: 0}), "too many cards", 0),
        ("dixit", 4, Round(0, {1: (1,)}, {1: 0}, partner_card=1), "no such card", None),
        ("dixit", 8, Round(0, {1: (1, 2)}), "too many votes", 1),
        ("odyssey", 6, Round(0, {1: (1, 2)}), "too many votes", 1),
        ("odyssey", 7, Round(0, {1: (1, 2, 3)}), "too many votes", 1),
        ("odyssey", 7, Round(0, {1: (2, 2)}), "same card twice", 1),
        ("team", 4, Round(0, {1: (1,), 2: (2,)}, {1: 0, 2: 0}), "one story", 0),
        ("party", 6, Round(0, red_card=7), "no such card", None),
    ],
)
def test_an_impossible_entry_is_refused_with_its_reason(edition, players, entered, fault, player):
    with pytest.raises(ImpossibleRound) as refusal:
        check_so_far(entered, EDITIONS[edition], tuple(range(players)))
    assert (refusal.value.fault, refusal.value.player) == (fault, player)


@pytest.mark.parametrize(
    ("edition", "players", "entered", "fault"),
    [
        ("dixit", 3, Round(0, {1: (5,)}, {5: 0}), "votes missing"),
        ("dixit", 3, Round(0, {1: (5,), 2: (1,)}, {5: 0}), "owners missing"),
        ("party", 6, Round(0, dict.fromkeys(range(1, 6), (1,)), red_card=1), "votes missing"),
        ("party", 6, Round(0, dict.fromkeys(range(6), (1,))), "owners missing"),
    ],
)
def test_half_a_round_is_allowed_but_cannot_be_scored(edition, players, entered, fault):
    check_so_far(entered, EDITIONS[edition], tuple(range(players)))
    with pytest.raises(ImpossibleRound, match=fault):
        check_whole(entered, EDITIONS[edition], tuple(range(players)))


def test_voters_start_at_the_storytellers_left():
    assert voters(EDITIONS["dixit"], (4, 0, 2, 1), 2) == [1, 4, 0]
    assert voters(EDITIONS["party"], (4, 0, 2, 1), 2) == [1, 4, 0, 2]


def test_a_card_loses_its_owner_with_its_last_vote():
    entered = Round(0, {1: (1,), 2: (2,), 3: (2,)}, {1: 0, 2: 1}, partner_card=1)
    assert entered.without_vote(2).owners == entered.owners
    assert entered.with_vote(1, (3,)) == Round(0, {1: (3,), 2: (2,), 3: (2,)}, {2: 1})


def test_a_pair_has_one_decoy():
    with pytest.raises(ImpossibleRound, match="too many cards"):
        Round(0).with_owner(1, 0, partner=True).with_owner(2, 0, partner=True)


def test_a_vote_by_owner_does_not_take_over_a_card_that_is_still_unclaimed():
    entered = Round(0, {1: (1,)}).with_vote_for(2, 3)
    assert entered.unclaimed_cards == [1]
