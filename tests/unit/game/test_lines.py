"""From any wrong entry, each seat's own mend leads to the true points. Seat 0 tells."""

import random

import pytest

from dixit_scorekeeper.game.entry import answers, lines, ways
from dixit_scorekeeper.game.entry.half import HalfRound
from dixit_scorekeeper.game.entry.lines import AWAY, Guess
from dixit_scorekeeper.game.scoring import score_round
from tests.support.plain_scorer import PARTNER, score
from tests.unit.game.table import new_game, round_of, votes


def random_votes(game, dice):
    """Someone who is away is left out."""
    rules, count, chosen = game.rules, len(game.players), {}
    for voter in range(1, count):
        cards = [seat for seat in range(count) if seat != voter] + [PARTNER] * (
            rules.mode == "team"
        )
        if voter == 1 or dice.random() > 0.1:
            most = rules.votes_each(count)
            chosen[voter] = dice.sample(cards, dice.choice([0, 1, 1, 1, most, most]))
            if rules.two_dials:
                chosen[voter] = dice.choices(cards, k=2)
    return chosen


def entered(game, chosen, way):
    half = HalfRound(ways.new_draft(way, 0), game.standing)
    for voter in half.voters:
        if voter not in chosen:
            half = half.after(answers.away(half, voter))
            continue
        if chosen[voter][1:] and half.two_votes:
            half = half.after(answers.toggle_twice(half, voter))
        for card in chosen[voter] or [None]:
            owner = 0 if card == PARTNER else card
            counted = way == "together" and card not in (0, None)
            draft = answers.count(half, owner) if counted else None
            half = half.after(draft or answers.chose(half, voter, owner, partner=card == PARTNER))
    for _question in range(half.opening):
        half = half.after(ways.close(half))
    return half


def true_line(chosen, seat):
    drawn = sum(cards.count(seat or PARTNER) for cards in chosen.values())
    if seat not in chosen:
        return AWAY if seat else Guess(), drawn
    finds = chosen[seat].count(0)
    return Guess(finds, len(chosen[seat]) - finds, void=int(not chosen[seat])), drawn


@pytest.mark.parametrize("scored", [False, True])
@pytest.mark.parametrize(
    ("edition", "count", "way"),
    [
        *(("dixit", 3, "reveal"), ("dixit", 5, "reveal"), ("dixit", 8, "together")),
        *(("odyssey", 12, "together"), ("odyssey", 7, "reveal"), ("odyssey", 7, "quick")),
        *(("odyssey-2024", 4, "together"), ("team", 4, "reveal"), ("team", 4, "together")),
    ],
)
def test_any_round_is_mended_into_any_other(edition, count, way, scored):
    dice, game = random.Random(f"{edition} {count} {way}"), new_game(edition, count)
    for _round in range(30):
        wrong, true = random_votes(game, dice), random_votes(game, dice)
        half = entered(game, wrong, way)
        if scored:
            standing = game.after(answers.whole(half)).standing
            half = HalfRound(lines.reopened(standing, 1), standing)
        assert [lines.line_of(half, s)[:2] for s in half.seats] == [
            true_line(wrong, seat) for seat in half.seats
        ]
        # A vote goes with its voter's mend, so its owner may have to look a second time.
        for seat in dice.sample(half.seats, count) * 2:
            guess, drawn = true_line(true, seat)
            assert guess in (lines.line_of(half, seat).guess, *lines.guesses(half, seat))
            half = half.after(lines.mend(half, seat, guess, drawn))
        gains = score_round(answers.whole(half), half.rules, half.seats)
        away = [seat for seat in half.voters if seat not in true]
        assert [gain.total for gain in gains.values()] == score(edition, count, 0, true, away)


def test_a_moved_count_keeps_who_fooled_whom_only_where_that_is_certain():
    standing = new_game(players=5).after(round_of(0, votes("1>2 2>3 3>1 4>1"))).standing
    for owner, known in ((2, True), (1, False)):
        half = HalfRound(lines.reopened(standing, 1), standing)
        half = half.after(lines.mend(half, owner, drawn=lines.line_of(half, owner).drawn - 1))
        assert not answers.adds_up(half)
        assert answers.whole(half.after(answers.count(half, 4))).counted != known
