"""Voters who are away, and rounds whose votes were only counted. Seat 0 tells."""

import random
from collections import Counter
from dataclasses import replace
from itertools import combinations, product

import pytest

from dixit_scorekeeper.game.entry import answers, secret, ways
from dixit_scorekeeper.game.entry.half import HalfRound, Need
from dixit_scorekeeper.game.round import ImpossibleRound, Round, check_whole
from dixit_scorekeeper.game.rules import EDITIONS
from dixit_scorekeeper.game.scoring import score_round
from tests.support import plain_scorer
from tests.unit.game.table import new_game, round_of, votes
from tests.unit.game.test_entry import Entering


def points(table):
    half = table.half
    played = answers.whole(half, rest_void=True)
    return [gain.total for gain in score_round(played, half.rules, half.seats).values()]


def opened(edition, players, finders=(), twice=(), **rules):
    table = Entering("together", edition, players)
    standing = table.half.standing
    standing = replace(standing, rules=replace(standing.rules, **rules))
    table.half = HalfRound(table.half.draft, standing)
    for finder in finders:
        table.do(answers.toggle_finder, finder)
    table.do(ways.close)
    if table.half.two_votes:
        for voter in twice:
            table.do(answers.toggle_twice, voter)
        table.do(ways.close)
    return table


def three_of_four_found(way):
    if way == "together":
        return opened("dixit", 5, [1, 2, 3])
    table = Entering(way, players=5)
    for finder in (1, 2, 3):
        if way == "reveal":
            table.do(answers.toggle_finder, finder)
        else:
            table.do(answers.chose, finder, 0)
    if way == "reveal":
        table.do(ways.close)
    return table


@pytest.mark.parametrize("way", ["quick", "reveal", "together"])
def test_someone_who_is_away_is_no_voter(way):
    table = three_of_four_found(way)
    table.do(answers.away, 4)
    assert points(table) == [0, 2, 2, 2, 0]
    assert table.need is None


def test_a_void_vote_is_still_a_wrong_guess():
    table = three_of_four_found("reveal")
    table.do(answers.away, 4)
    table.do(answers.chose, 4, None)
    assert points(table) == points(three_of_four_found("together")) == [3, 3, 3, 3, 0]


def test_someone_who_is_away_is_paid_only_for_votes_on_their_card():
    played = round_of(0, votes("1>3 2>3")).with_away(3)
    gains = score_round(played, EDITIONS["dixit"], (0, 1, 2, 3))
    assert [gain.total for gain in gains.values()] == [0, 2, 2, 2]
    assert (gains[3].reason, gains[3].base) == ("away", 0)


def test_in_secret_someone_who_is_away_is_not_asked_again():
    table = Entering("secret", "odyssey", 7)
    table.do(secret.away, 1)
    assert table.need == Need("secret vote", 2)
    table.do(secret.without_vote, 1)
    assert (table.need, table.round.away) == (Need("secret vote", 1), ())


def test_who_cannot_be_away():
    table = opened("odyssey", 7, finders=[1], twice=[2])
    assert answers.may_be_away(table.half) == [3, 4, 5, 6]
    assert table.refusal(answers.away, 0) == ("storyteller votes", 0)
    table = opened("dixit", 3)
    table.do(answers.away, 1)
    assert answers.may_be_away(table.half) == []
    assert table.refusal(answers.away, 2) == ("all away", 2)


def legal_counts(half, missed):
    """Every way to lay the votes on the decoys or make them void, as votes by owner."""
    seats = len(half.seats)
    decoys = [p for p in half.seats for _ in range(2 if half.rules.is_three_player(seats) else 1)]
    decoys = [p for p in decoys if p or half.rules.mode == "team"]
    found = {(0,) * seats}
    for voter, most in missed.items():
        others = [owner for owner in decoys if owner != voter]
        others *= 1 + half.rules.two_dials
        choices = {chosen for n in range(most + 1) for chosen in combinations(others, n)}
        found = {
            tuple(count + chosen.count(owner) for owner, count in enumerate(before))
            for before in found
            for chosen in choices
        }
    return found


@pytest.mark.parametrize(
    ("edition", "players", "votes_each"),
    [
        *(("dixit", 3, 1), ("dixit", 4, 1), ("dixit", 5, 1), ("team", 3, 1), ("team", 4, 1)),
        *(("odyssey", 3, 2), ("odyssey", 4, 2), ("team", 3, 2)),
        *(("odyssey-2024", 3, 2), ("odyssey-2024", 4, 2)),
        pytest.param("odyssey", 5, 2, marks=pytest.mark.exhaustive),
    ],
)
def test_a_round_is_scored_with_just_the_counts_that_a_legal_voting_gives(
    edition, players, votes_each
):
    voters = range(1, players)
    kinds = ["away", (1, 0), (0, 1), *([(1, 1), (0, 2)] if votes_each == 2 else [])]
    if edition == "odyssey-2024":
        kinds = ["away", (2, 0), (1, 1), (0, 2)]
    for table_did in product(kinds, repeat=len(voters)):
        did = {voter: kind for voter, kind in zip(voters, table_did, strict=True) if kind != "away"}
        if not did:
            continue
        finders = [voter for voter in did for _vote in range(did[voter][0])]
        twice = [voter for voter in did if sum(did[voter]) == 2]
        rules = {"second_vote_from": 3} if votes_each == 2 and edition != "odyssey-2024" else {}
        table = opened(edition, players, finders, twice, **rules)
        for voter in set(voters) - set(did):
            table.do(answers.away, voter)
        reached, ahead = {(0,) * players}, [table.half]
        for half in ahead:
            for owner in range(players):
                try:
                    after = half.after(answers.count(half, owner))
                    answers.whole(after, rest_void=True)
                except ImpossibleRound:
                    continue
                counts = tuple(after.round.drawn.get(p, 0) for p in half.seats)
                if counts not in reached:
                    reached.add(counts)
                    ahead.append(after)
        assert reached == legal_counts(table.half, {voter: did[voter][1] for voter in did})


@pytest.mark.parametrize("edition", ["dixit", "original", "reprint", "odyssey", "team"])
def test_counted_rounds_score_as_the_second_scorer_does(edition):
    rng = random.Random(edition)
    for players in [*plain_scorer.PLAYERS[edition]] * 12:
        most = new_game(edition, players).rules.votes_each(players)
        away = [voter for voter in range(2, players) if rng.random() < 0.15]
        chosen = {}
        for voter in set(range(1, players)) - set(away):
            cards = [p for p in range(players) if p != voter]
            cards += [plain_scorer.PARTNER] * (edition == "team")
            chosen[voter] = rng.sample(cards, rng.choice([0, 1, 1, 1, most, most]))
        finders = [voter for voter in chosen if 0 in chosen[voter]]
        table = opened(edition, players, finders, [v for v in chosen if len(chosen[v]) == 2])
        drawn = Counter(card for cards in chosen.values() for card in cards if card != 0)
        for card in drawn.elements():
            table.do(answers.count, 0 if card == plain_scorer.PARTNER else card)
        for voter in away:
            table.do(answers.away, voter)
        assert points(table) == plain_scorer.score(edition, players, 0, chosen, away)


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"drawn": {1: 3}}, "no votes left"),
        ({"drawn": {1: -1}}, "no such card"),
        ({"drawn": {9: 1}}, "not playing"),
        ({"drawn": {0: 1}}, "no decoy"),
        ({"unplaced": {1: 2}}, "too many votes"),
        ({"unplaced": {0: 1}}, "votes missing"),
        ({"unplaced": {}, "drawn": {1: 1}}, "no votes left"),
        ({"away": (1,)}, "has voted"),
        ({"away": (0,)}, "votes missing"),
    ],
)
def test_a_stored_round_with_impossible_counts_is_refused(changes, fault):
    played = replace(Round(0, {1: (), 2: ()}, unplaced={1: 1, 2: 1}), **changes)
    with pytest.raises(ImpossibleRound) as refused:
        check_whole(played, EDITIONS["dixit"], (0, 1, 2))
    assert refused.value.fault == fault
