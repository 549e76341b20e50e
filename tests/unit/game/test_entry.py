"""What each way of entry asks next, and which answers it takes. Seat 0 tells."""

from dataclasses import replace

import pytest

from dixit_scorekeeper.game.entry import answers, cards, secret
from dixit_scorekeeper.game.entry.half import HalfRound, Need
from dixit_scorekeeper.game.entry.ways import needs, new_draft, way_for
from dixit_scorekeeper.game.events import ComeBack, Leave
from dixit_scorekeeper.game.round import ImpossibleRound
from dixit_scorekeeper.game.rules import EDITIONS
from dixit_scorekeeper.game.seats import keeping_the_storyteller
from tests.unit.game.table import new_game


class Entering:
    def __init__(self, way, edition="dixit", players=4):
        standing = new_game(edition, players).standing
        self.half = HalfRound(new_draft(way_for(standing.rules, players, way), 0), standing)

    def do(self, step, *arguments, **options):
        """Returns whatever the step gives beside the draft."""
        outcome = step(self.half, *arguments, **options)
        draft, told = outcome if isinstance(outcome, tuple) else (outcome, None)
        self.half = HalfRound(draft, self.half.standing)
        return told

    def refusal(self, step, *arguments):
        with pytest.raises(ImpossibleRound) as refused:
            step(self.half, *arguments)
        return refused.value.fault, refused.value.player

    @property
    def need(self):
        return needs(self.half)

    @property
    def round(self):
        return self.half.round


def test_cards_asks_for_votes_and_then_for_the_owners_of_those_cards():
    table = Entering("cards")
    for voter, card in ((1, 3), (2, 3), (3, 4)):
        assert table.need == Need("votes")
        assert table.do(cards.vote, voter, card) == "voted"
    assert table.need == Need("owner", card=3)
    assert cards.possible_owners(table.half, 3) == [0, 3]
    assert table.refusal(cards.claim, 3, 1) == ("own card", 1)
    table.do(cards.claim, 3, 0)
    assert cards.possible_owners(table.half, 4) == [1, 2]
    table.do(cards.claim, 4, 1)
    assert table.need is None


def test_with_three_players_a_voter_may_own_two_cards_and_the_storyteller_one():
    table = Entering("cards", players=3)
    table.do(cards.vote, 1, 1)
    table.do(cards.claim, 1, 2)
    assert cards.possible_owners(table.half, 2) == [0, 1, 2]
    table.do(cards.claim, 1, 0)
    assert cards.possible_owners(table.half, 2) == [1, 2]


def test_party_is_entered_by_cards_and_ends_with_the_red_card():
    table = Entering("reveal", "party", 6)
    for voter in range(6):
        table.do(cards.vote, voter, 1)
    assert table.need == Need("red card")


def test_the_same_press_again_takes_back_only_that_vote():
    table = Entering("cards", "odyssey", 7)
    for voter, card in ((1, 2), (1, 5), (2, None)):
        table.do(cards.vote, voter, card)
    assert table.round.votes == {1: (2, 5), 2: ()}
    assert [table.do(cards.vote, 1, 2), table.do(cards.vote, 2, None)] == ["taken back"] * 2
    assert table.round.votes == {1: (5,)}


def test_the_partners_decoy_is_not_the_story():
    by_cards, by_owner = Entering("cards", "team"), Entering("quick", "team")
    by_cards.do(cards.vote, 1, 2)
    by_cards.do(cards.claim, 2, 0, partner=True)
    by_owner.do(answers.chose, 1, 0, partner=True)
    for table in (by_cards, by_owner):
        assert (table.round.finders, table.round.votes_drawn(0)) == ([], 1)


def test_quick_asks_for_a_second_vote_once_its_voter_has_pressed():
    table = Entering("quick", "odyssey", 7)
    for voter in range(1, 7):
        assert table.need == Need("vote", voter)
        table.do(answers.chose, voter, 0)
    assert table.refusal(answers.chose, 3, 4) == ("too many votes", 3)
    assert table.refusal(answers.toggle_twice, 0) == ("storyteller votes", 0)
    table.do(answers.toggle_twice, 3)
    assert table.need == Need("vote", 3)
    table.do(answers.chose, 3, 4)
    assert (table.need, table.round.votes_drawn(4)) == (Need("second votes"), 1)
    table.do(answers.toggle_twice, 3)
    assert [table.round.votes_cast(voter) for voter in table.round.finders] == [1] * 6


def test_secret_asks_each_voter_twice_where_second_votes_are_allowed():
    table = Entering("secret", "odyssey", 7)
    for voter, chosen in ((1, (2,)), (1, (5,)), (2, (2,)), (2, ())):
        assert table.need == Need("secret vote", voter)
        table.do(secret.vote, voter, chosen)
    assert (table.round.votes, table.need) == ({1: (2, 5), 2: (2,)}, Need("secret vote", 3))
    table.do(secret.without_vote, 2)
    assert (table.half.draft.seconds, table.need) == ((1,), Need("secret vote", 2))


def test_two_votes_go_on_two_cards_and_an_answer_can_be_replaced():
    table = Entering("reveal", "odyssey", 7)
    assert table.refusal(answers.toggle_finder, 0) == ("storyteller votes", 0)
    table.do(answers.toggle_twice, 1)
    table.do(answers.chose, 1, 4)
    assert table.refusal(answers.chose, 1, 4) == ("same card twice", 1)
    assert table.refusal(answers.chose, 1, 1) == ("own card", 1)
    table.do(answers.chose, 1, 5)
    table.do(answers.chose, 1, 0, instead_of=0)
    assert (table.round.finders, [*map(table.round.votes_drawn, (4, 5))]) == ([1], [0, 1])
    assert table.round.numbered is False


def test_a_storyteller_who_leaves_and_comes_straight_back_keeps_the_turn():
    game = new_game().after(Leave(0))
    assert game.after(keeping_the_storyteller(game, ComeBack(0))).standing.storyteller == 0


def test_replacing_another_owner_leaves_the_partners_decoy_as_it_is():
    table = Entering("cards", "team")
    table.do(cards.vote, 1, 2)
    table.do(cards.vote, 2, 3)
    table.do(cards.claim, 2, 0, partner=True)
    table.do(cards.claim, 3, 1)
    table.do(cards.claim, 3, 3)
    assert (table.round.owners, table.round.partner_card) == ({2: 0, 3: 3}, 2)


def test_a_struck_single_vote_is_no_vote_and_not_half_of_two():
    table = Entering("cards")
    table.do(cards.vote, 1, 2)
    assert table.round.with_void_vote(1, 2).votes_cast(1) == 0


def test_the_deck_must_outlast_the_deal_to_every_person():
    def serves(edition, seats, deck):
        return replace(EDITIONS[edition], deck=deck).deck_serves(seats)

    assert [serves("dixit", 3, deck) for deck in (21, 22)] == [False, True]
    assert [serves("team", 4, deck) for deck in (32, 33)] == [False, True]
