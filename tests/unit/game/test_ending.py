"""The end of a game, the deck and the laps, with the mistakes that other scorekeepers made."""

import pytest

from dixit_scorekeeper.game import events as ev
from dixit_scorekeeper.game.rules import Ending
from tests.support.plain_scorer import round_of_last_card
from tests.unit.game.table import after, all_find, new_game

NEWCOMER = ev.Player(12, "Teal")


def from_scores(*totals, **house_rules):
    game = new_game(players=len(totals), **house_rules)
    return game.after(ev.PointsByHand(dict(enumerate(totals)), starting=True))


def test_finders_get_two_and_not_five_when_everyone_found_the_card():
    assert after(new_game(), "1>0 2>0 3>0").standing.totals == (0, 2, 2, 2)


def test_the_two_points_are_paid_beside_the_bonus_when_nobody_did():
    assert after(new_game(), "1>2 2>1 3>1").standing.totals == (0, 4, 3, 2)


@pytest.mark.parametrize(("before", "over"), [(27, False), (28, True), (29, True)])
def test_play_stops_at_thirty_or_more(before, over):
    assert all_find(from_scores(0, before, 0, 0)).standing.over is over


def test_the_highest_wins_and_not_the_first_past_thirty():
    now = after(from_scores(28, 0, 0, 27), "1>3 2>3 3>0").standing
    assert (now.totals, now.winners) == ((31, 0, 0, 32), (3,))


def test_a_tie_is_shared_and_the_next_place_is_third():
    now = all_find(from_scores(0, 28, 5, 28)).standing
    assert now.winners == (1, 3)
    assert [now.rank(seat) for seat in range(4)] == [4, 1, 3, 1]


def test_a_score_is_added_once_however_often_it_is_undone_and_redone():
    game = all_find(new_game())
    assert game.undo().standing.totals == (0, 0, 0, 0)
    assert game.undo().redo().undo().redo().standing.totals == (0, 2, 2, 2)


def test_a_round_of_nothing_is_in_the_history():
    rounds = all_find(new_game(), 2).standing.rounds
    assert [scored.gains[0].total for scored in rounds] == [0, 2]


@pytest.mark.parametrize(("players", "rounds"), [(3, 13), (4, 15), (5, 11), (6, 8)])
def test_rounds_left_counts_down_to_one_in_the_last_round(players, rounds):
    game = new_game("original", players)
    for left in range(rounds, 0, -1):
        assert (game.standing.rounds_left, game.standing.over) == (left, False)
        game = all_find(game)
    assert (game.standing.rounds_left, game.standing.over) == (0, True)


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_any_size_of_deck(players):
    for deck in (*range(37, 60), 168):
        game = new_game("original", players, deck=deck)
        assert game.standing.rounds_left == round_of_last_card(players, deck)
    assert new_game("original", players, expansions=1).rules.deck == 168


def test_the_discards_go_back_only_when_the_pile_cannot_refill_every_hand():
    # 48 cards refill six hands eight times, and so does the pile that is shuffled.
    game, shuffles = new_game(players=6, target=999), []
    for number in range(1, 20):
        game = all_find(game)
        shuffles += [number] * game.standing.deck.reshuffled
    assert shuffles == [9, 18]


def test_a_newcomer_draws_a_hand_and_a_leavers_is_discarded():
    game = new_game("original", 4)
    joined = game.after(ev.Join(NEWCOMER, after=0))
    assert (joined.standing.deck.pile, joined.standing.rounds_left) == (54, 11)
    assert after(joined, ev.Leave(4)).standing.deck.pile == 54
    assert after(joined, ev.Leave(4), ev.ComeBack(4)).standing.deck.pile == 48
    assert after(joined, ev.SitOut(4), ev.ComeBack(4)).standing.deck.pile == 54


def test_three_who_are_left_draw_up_to_seven_and_lay_five():
    game = after(new_game("original", 4), ev.Leave(3))
    assert all_find(game).standing.deck.pile == 60 - 3 - 5
    assert after(game, "1>0 2>1").standing.totals == (4, 5, 0, 0)


@pytest.mark.parametrize("players", [3, 4, 6])
def test_the_table_can_correct_the_rounds_left(players):
    game = all_find(new_game("original", players)).after(ev.SetRoundsLeft(2))
    assert game.standing.rounds_left == 2
    assert [all_find(game, n).standing.over for n in (1, 2)] == [False, True]


@pytest.mark.parametrize(
    ("edition", "house_rules", "ending"),
    [
        ("dixit", {"target": 40}, Ending(target=40)),
        ("reprint", {"target": 40}, Ending(target=40, last_card=True)),
        ("original", {"target": 40}, Ending(target=40)),
        ("dixit", {"rounds": 5}, Ending(rounds=5)),
        ("team", {"laps": 2, "target": 50}, Ending(target=50, laps=2)),
    ],
)
def test_a_house_ending(edition, house_rules, ending):
    assert new_game(edition, **house_rules).rules.ending == ending


def test_a_tie_can_be_played_on_even_past_the_last_card():
    game = all_find(new_game("original", 4, deck=28, play_on_after_tie=True))
    assert (game.standing.ending_reached, game.standing.over) == (True, False)
    assert after(game, "0>2 2>1 3>2").standing.winners == (2,)


@pytest.mark.parametrize("edition", ["dixit", "original"])
def test_a_new_ending_reopens_the_game(edition):
    game = all_find(new_game(edition), 15).after(ev.PointsByHand({1: 10}))
    assert game.standing.over
    assert not game.after(ev.ChangeEnding(Ending(target=40))).standing.over


def test_a_lap_ends_when_everyone_now_seated_has_told_or_been_skipped():
    game = all_find(new_game(laps=1), 3)
    assert game.standing.rounds_left == 1
    for last in (ev.SkipStoryteller(3), ev.Leave(3), ev.SitOut(3)):
        assert game.after(last).standing.over
    joined = game.after(ev.Join(NEWCOMER, after=3))
    assert [all_find(joined, n).standing.over for n in (1, 2)] == [False, True]


@pytest.mark.parametrize("after_seat", range(4))
def test_rounds_left_is_right_wherever_a_newcomer_sits(after_seat):
    game = all_find(new_game(laps=2), 2).after(ev.Join(NEWCOMER, after_seat))
    left = game.standing.rounds_left
    assert [all_find(game, n).standing.over for n in (left - 1, left)] == [False, True]


def test_a_new_ending_lets_the_table_play_on_after_end_now():
    ended = all_find(new_game()).after(ev.EndNow())
    assert ended.standing.over
    assert not ended.after(ev.ChangeEnding(Ending(target=40))).standing.over


def test_the_score_of_someone_who_left_does_not_end_the_game():
    game = after(from_scores(25, 0, 0, 0), ev.Leave(0), ev.ChangeEnding(Ending(target=20)))
    assert not game.standing.over
    assert game.after(ev.ComeBack(0)).standing.winners == (0,)


def test_a_hand_of_seven_is_not_put_back_when_a_fourth_player_joins():
    game = new_game("original", players=3)
    assert (game.standing.deck.pile, *game.standing.deck.hands.values()) == (63, 7, 7, 7)
    deck = game.after(ev.Join(NEWCOMER, 2)).standing.deck
    assert (deck.pile, *deck.hands.values()) == (57, 7, 7, 7, 6)


def test_two_leaders_are_enough_to_play_on():
    assert not all_find(from_scores(0, 28, 5, 28, play_on_after_tie=True)).standing.over
    assert all_find(from_scores(0, 28, 5, 29, play_on_after_tie=True)).standing.over


def test_several_undone_events_are_redone_in_their_order():
    game = after(new_game(), "1>0 2>1 3>1", ev.PointsByHand({3: 5}), ev.EndNow())
    assert game.undo().undo().undo().redo().redo().redo() == game


@pytest.mark.parametrize(("deck", "serves"), [(24, False), (25, True), (84, True)])
def test_a_deck_serves_if_a_card_is_left_after_the_deal(deck, serves):
    assert new_game(deck=deck).rules.deck_serves(4) is serves


def test_only_the_leaver_who_had_that_button_swaps_with_its_new_owner():
    game = after(new_game(players=6), ev.Leave(4), ev.Leave(5), ev.ChangeButton(0, 5, "Pink"))
    assert [player.button for player in game.standing.players] == [5, 2, 3, 4, 1, 6]
