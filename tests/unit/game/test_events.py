import random

import pytest

from dixit_scorekeeper.game import events as ev
from dixit_scorekeeper.game.replay import ImpossibleGame
from dixit_scorekeeper.game.rules import Ending
from tests.unit.game.table import after, all_find, new_game, round_of, votes

NEWCOMER = ev.Player(12, "Teal")


def test_a_correction_changes_its_own_round_and_no_other():
    game = all_find(new_game(), 3)
    corrected = game.after(ev.Correction(1, round_of(3, votes("0>3 1>0 2>0"))))
    now = corrected.standing
    assert now.totals == (9, 2, 2, 7)
    assert [(r.round.storyteller, r.corrected) for r in now.rounds] == [
        (3, True),
        (1, False),
        (2, False),
    ]
    assert now.storyteller == 3
    assert corrected.undo().standing == game.standing


def test_every_round_counts_though_a_correction_passes_the_target_early():
    game = all_find(new_game(target=5), 2)
    ended = game.after(ev.Correction(1, round_of(0, votes("1>0 2>1 3>1"))))
    assert (ended.standing.totals, ended.standing.winners) == ((5, 5, 2, 2), (0, 1))
    assert not ended.after(ev.Correction(1, game.events[0])).standing.over


def test_something_new_ends_the_chance_to_redo():
    assert all_find(all_find(new_game(), 2).undo().undo()).undone == ()


@pytest.mark.parametrize(
    ("events", "seats", "storyteller"),
    [
        ([], (0, 1, 2, 3), 1),
        ([ev.SkipStoryteller(1)], (0, 1, 2, 3), 2),
        ([ev.ChooseStoryteller(3)], (0, 1, 2, 3), 3),
        ([ev.Join(NEWCOMER, after=0)], (0, 4, 1, 2, 3), 4),
        ([ev.Join(NEWCOMER, after=3)], (0, 1, 2, 3, 4), 1),
        ([ev.Leave(0)], (1, 2, 3), 1),
        ([ev.Leave(1)], (0, 2, 3), 2),
        ([ev.SitOut(1)], (0, 2, 3), 2),
        ([ev.SitOut(1), ev.ComeBack(1)], (0, 1, 2, 3), 1),
        ([ev.ChangeSeat(0, after=2)], (1, 2, 0, 3), 1),
        ([ev.ChangeSeat(3, after=0)], (0, 3, 1, 2), 3),
    ],
)
def test_the_turn_follows_the_seats(events, seats, storyteller):
    now = after(all_find(new_game()), *events).standing
    assert (now.seats, now.storyteller) == (seats, storyteller)


def test_a_leaver_cannot_win_but_one_who_sits_out_can():
    game = after(new_game(), "1>0 2>1 3>1")
    assert after(game, ev.Leave(1), ev.EndNow()).standing.winners == (0,)
    assert after(game, ev.SitOut(1), ev.EndNow()).standing.winners == (1,)


def test_a_colour_follows_the_button_and_a_name_follows_the_person():
    moves = ev.ChangeButton(0, 9, "Black"), ev.ChangeButton(1, 10, "Brown")
    now = after(new_game(), ev.Rename(0, "Ana"), *moves).standing
    assert now.players[:2] == (ev.Player(9, "Ana", named=True), ev.Player(10, "Brown"))
    assert (now.at_button(9), now.at_button(1)) == (0, None)


@pytest.mark.parametrize(
    ("events", "cause"),
    [
        ([ev.Leave(2), ev.Leave(3), "1>0"], "event 3: too few players"),
        ([ev.SitOut(3), "1>0 2>0 3>0"], "not playing"),
        ([ev.Correction(1, round_of(0, votes("1>0 2>0 3>0")))], "no such round"),
        ([ev.ChangeButton(0, 2, "Blue")], "share a button"),
        ([ev.Leave(0), ev.Join(ev.Player(1, "Red"), 1), ev.ComeBack(0)], "share a button"),
        ([ev.Join(ev.Player(n, ""), 0) for n in range(5, 10)], "too many players"),
        ([ev.ComeBack(0)], "not away"),
        ([ev.PointsByHand({4: 1})], "points for nobody"),
    ],
)
def test_what_could_not_have_happened_is_refused(events, cause):
    with pytest.raises(ImpossibleGame, match=cause):
        _ = after(new_game(), *events).standing


@pytest.mark.parametrize("edition", ["dixit", "original", "reprint", "odyssey", "team"])
@pytest.mark.parametrize("seed", range(4))
def test_any_evening_keeps_its_books(edition, seed):
    dice, game = random.Random(seed), new_game(edition)
    for _ in range(80):
        now = game.standing
        one, other = dice.choices(range(len(now.players)), k=2)
        button, number = dice.randint(1, 12), dice.randint(1, 3)
        told = round_of(one, {seat: [other] * (seat != other) for seat in now.seats if seat != one})
        event = dice.choice(
            (
                *[told] * 4,
                ev.Correction(number, told),
                ev.Join(ev.Player(button, ""), one, number),
                *(kind(one) for kind in (ev.Leave, ev.SitOut, ev.ComeBack, ev.ComeBack)),
                *(kind(one) for kind in (ev.SkipStoryteller, ev.ChooseStoryteller)),
                ev.ChangeSeat(one, other),
                ev.PointsByHand({one: -number}),
                ev.SetRoundsLeft(number),
                ev.ChangeEnding(dice.choice((Ending(laps=number), Ending(last_card=True)))),
            )
        )
        try:
            now = game.after(event).standing
        except ImpossibleGame:
            continue
        game = game.after(event)
        given = sum(e.score for e in game.events if isinstance(e, ev.Join))
        given += sum(sum(e.points.values()) for e in game.events if isinstance(e, ev.PointsByHand))
        assert sum(now.totals) == given + sum(g.total for r in now.rounds for g in r.gains.values())
        assert now.deck.pile >= 0
        assert now.storyteller in (now.seats or (None,))
        if now.rounds_left and not now.rules.ending.target:
            assert all_find(game, now.rounds_left).standing.over
