from dixit_scorekeeper.game.events import Join, Leave, Player, PointsByHand
from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.game.progress import race
from dixit_scorekeeper.game.round import Round
from dixit_scorekeeper.game.rules import EDITIONS
from dixit_scorekeeper.game.stats import awards, tallies
from tests.unit.game.table import after, new_game


def told(teller, choices):
    played = Round(teller)
    for voter, owner in choices.items():
        played = played.with_vote_for(voter, owner)
    return played


def game_of(*events):
    players = tuple(Player(button, str(button)) for button in range(1, 5))
    return Game("id", "", EDITIONS["dixit"], players, 0, events)


JUST_RIGHT = told(0, {1: 0, 2: 1, 3: 1})
TOO_EASY = told(1, {0: 1, 2: 1, 3: 1})
TOO_HARD = told(2, {0: 1, 1: 0, 3: 0})


def earned(*events):
    return {
        award.title: (award.winners, award.count) for award in awards(game_of(*events).standing)
    }


def test_each_players_tally():
    counted = tallies(game_of(JUST_RIGHT, TOO_EASY, TOO_HARD).standing)
    assert [tally.votes_drawn for tally in counted.values()] == [2, 3, 0, 0]
    assert [tally.reasons["found"] for tally in counted.values()] == [1, 1, 1, 1]
    assert [tally.reads_best for tally in counted.values()] == [[1], [0], [1], [1]]
    assert counted[2].reasons["too hard"] == counted[1].reasons["too easy"] == 1


def test_no_award_without_evidence():
    assert earned() == {}
    assert "finder" not in earned(JUST_RIGHT)
    assert "finder" not in earned(*[JUST_RIGHT, TOO_EASY] * 2)  # everyone found two


def test_a_tie_shares_an_award_and_a_leaver_gets_none():
    assert earned(TOO_EASY, TOO_EASY)["finder"] == ((0, 2, 3), 2)
    assert earned(TOO_EASY, TOO_EASY)["open book"] == ((1,), 2)
    assert "open book" not in earned(TOO_EASY, TOO_EASY, Leave(1))


def test_the_race_has_rounds_of_nothing_late_joiners_and_points_by_hand():
    lines = race(
        game_of(PointsByHand({0: 4}), JUST_RIGHT, Join(Player(5, "5"), 3, 2), PointsByHand({1: -1}))
    )
    assert lines == {0: {0: 4, 1: 7}, 1: {0: 0, 1: 4}, 2: {0: 0, 1: 0}, 3: {0: 0, 1: 0}, 4: {1: 2}}


def test_only_the_best_read_storyteller_is_named_and_awards_grow_with_the_game():
    rounds = ("1>0 2>1 3>0", "0>2 2>0 3>1", "0>1 1>0 3>2", "0>1 1>0 2>0", "1>2 2>1 3>1")
    standing = after(new_game(), *rounds).standing
    assert tallies(standing)[3].reads_best == [1, 2]
    assert [(a.winners, a.count) for a in awards(standing) if a.title == "finder"] == [((3,), 3)]


def test_guesses_and_clues_are_counted_one_by_one():
    tally = tallies(game_of(JUST_RIGHT, JUST_RIGHT, TOO_HARD).standing)[1]
    assert (tally.guesses, tally.heard, tally.read) == (3, {0: 2, 2: 1}, {0: 2})


def test_each_award_has_its_own_measure():
    assert earned(JUST_RIGHT, JUST_RIGHT, TOO_HARD, TOO_HARD) == {
        "storyteller": ((0,), 2),
        "finder": ((1,), 2),
        "bluffer": ((1,), 6),
        "big round": ((1,), 5),
        "riddler": ((2,), 2),
    }


def test_the_race_follows_every_round():
    assert race(game_of(JUST_RIGHT, TOO_EASY, TOO_HARD))[0] == {0: 0, 1: 3, 2: 5, 3: 9}
