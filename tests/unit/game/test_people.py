from dataclasses import replace

import pytest

from dixit_scorekeeper.game import events as ev
from dixit_scorekeeper.game.careers import CluesRead, Fooling, Ledger, results_of
from dixit_scorekeeper.game.people import (
    people_at,
    people_in,
    person_key,
    seats_renamed,
    with_person_renamed,
)
from tests.unit.game.table import after, new_game


def named(*names, edition="dixit"):
    players = tuple(ev.Player(button, name, True) for button, name in enumerate(names, 1))
    return replace(new_game(edition), players=players)


def finished(**scores):
    """After one round in which everybody finds the card."""
    game = after(named(*scores), " ".join(f"{seat}>0" for seat in range(1, len(scores))))
    points = {p: score - game.standing.totals[p] for p, score in enumerate(scores.values())}
    return after(game, ev.PointsByHand(points), ev.EndNow())


def names_in(game):
    return [each.name for each in people_in(game.standing)]


@pytest.mark.parametrize(
    "spellings",
    [
        ("Zoë", "zoe\u0308", " ZOË ", "Zoë\u00a0", "\ufeffZo\u200bë"),
        ("Mary Ann", "mary  ann", "Mary\u3000Ann", "Ｍａｒｙ Ａｎｎ"),
        ("O'Neil", "O’Neil"),
        ("Strauß", "STRAUSS"),
        ("Işıl", "IŞIL", "ışıl"),
        ("İpek", "ipek", "İPEK"),
        ("Νίκος", "ΝΊΚΟΣ"),
        ("민준", "\u1106\u1175\u11ab\u110c\u116e\u11ab"),
    ],
)
def test_spellings_of_one_person(spellings):
    assert len({person_key(name) for name in spellings}) == 1


@pytest.mark.parametrize("pair", [("Rene", "René"), ("Ann a", "Anna"), ("Андрей", "Андреи")])
def test_different_people(pair):
    assert person_key(pair[0]) != person_key(pair[1])


def test_two_games_with_other_spellings_make_four_people():
    first = finished(Ana=9, Zoë=1, Cy=2, Di=3)
    second = finished(**{"ana": 5, "Zoe\u0308": 8, "Cy ": 2, "Di": 3})
    assert [career[:5] for career in Ledger.of([first, second]).careers()] == [
        ("Ana", 2, 1, 14, 9),
        ("Zoë", 2, 1, 9, 8),
        ("Di", 2, 0, 6, 3),
        ("Cy", 2, 0, 4, 2),
    ]


def test_namesakes_both_count_and_can_be_renamed_apart():
    game = after(named("Sam", "sam", "Cy"), "1>0 2>1", ev.EndNow())
    assert [(c.name, c.points) for c in Ledger.of([game]).careers()] == [
        ("sam (2)", 4),
        ("Sam", 3),
        ("Cy", 0),
    ]
    assert names_in(with_person_renamed(game, "Sam (2)", "Samira")) == ["Sam", "Samira", "Cy"]
    assert names_in(with_person_renamed(game, "Sam", "Samuel")) == ["Samuel", "sam", "Cy"]
    assert names_in(named("Sam", "Sam", "Sam (2)")) == ["Sam", "Sam (3)", "Sam (2)"]


def test_someone_who_left_and_joined_again_is_one_person():
    game = after(named("Tom", "Bo", "Cy", "Di"), ev.Leave(0), ev.Join(ev.Player(9, "tom", True), 1))
    assert people_in(game.standing)[-1] == ("tom", 4, False)
    renamed = with_person_renamed(game, "Tom", "Thomas").standing
    assert [player.name for player in renamed.players] == ["Thomas", "Bo", "Cy", "Di", "Thomas"]


def test_both_people_of_a_pair_get_the_win():
    game = after(named("Ana", "Bo", "Cy", edition="team"), ev.Rename(1, "Di", partner=True))
    assert people_at(game.standing.players[1]) == ("Bo", "Di")
    careers = Ledger.of([after(game, "1>0 2>1", ev.EndNow())]).careers()
    assert [(c.name, c.wins, c.best) for c in careers[:2]] == [("Bo", 1, 4), ("Di", 1, 4)]
    assert names_in(with_person_renamed(game, "di", "Dee")) == ["Ana", "Bo", "Dee", "Cy"]
    assert names_in(game.after(ev.Rename(1, "", partner=True))) == ["Ana", "Bo", "Cy"]


def test_undo_does_not_bring_an_old_name_back():
    game = after(named("Tom", "Bo", "Cy"), ev.Rename(0, "TOM"), ev.Rename(0, "tom")).undo()
    renamed = with_person_renamed(game, "tom", " Thomas ")
    assert {names_in(each)[0] for each in (renamed, renamed.undo(), renamed.redo())} == {"Thomas"}


def test_a_colour_is_nobody_and_two_at_one_table_are_never_merged():
    game = after(named("Tom", "Thomas", "Cy"), ev.Rename(2, "Red", named=False))
    assert with_person_renamed(game, "Red", "Ed") is game
    assert with_person_renamed(game, "Tom", "thomas") is game
    assert names_in(with_person_renamed(game, "Tom", "TOM")) == ["TOM", "Thomas"]
    assert seats_renamed([ev.Player(1, "Red")], "Red", "Ed")[0].name == "Red"
    assert seats_renamed([ev.Player(1, "Bo", True, "Al")], "AL", "Ed")[0].partner == "Ed"


def test_a_streak_is_ended_only_by_a_lost_game():
    win, loss = finished(Ana=9, Bo=1, Cy=1), finished(Ana=-2, Bo=9, Cy=1)
    games = [win, win, win, loss, win, finished(Bo=1, Cy=2, Di=3), win.undo(), win]
    ana = Ledger.of(games).careers()[0]
    assert (ana.games, ana.wins, ana.streak, ana.longest_streak) == (6, 5, 2, 3)
    assert Ledger.of([loss]).careers()[-1].best == -2


def test_whose_clues_they_read_and_who_fools_them():
    game = after(named("Ana", "Bo", "Cy", "Di"), "1>0 2>3 3>", "0>1 2>1 3>0", ev.EndNow())
    assert [c.reads_best or c.fooled_by for c in Ledger.of([game]).careers()] == [None] * 4
    twice = {career.name: career for career in Ledger.of([game, game]).careers()}
    assert (twice["Cy"].reads_best, twice["Cy"].fooled_by) == (
        CluesRead("Bo", 2, 2),
        Fooling("Di", 2),
    )
    assert (twice["Di"].reads_best, twice["Di"].fooled_by) == (None, Fooling("Ana", 2))


def test_records_are_broken_by_beating_them():
    ledger, first = Ledger(), results_of(finished(Ana=20, Bo=10, Cy=5))
    assert ledger.records_broken_by(first, "") == []
    ledger.add(first, "")
    assert ledger.records_broken_by(results_of(finished(Ana=19, Bo=10, Di=20)), "") == []
    assert ledger.records_broken_by(results_of(finished(Ana=25, Bo=21, Cy=5)), "") == [
        ("score", "Ana", 25, 20, "Ana"),
        ("streak", "Ana", 2, 1, "Ana"),
        ("own best", "Bo", 21, 10, "Bo"),
    ]
    assert ledger.records_broken_by(results_of(finished(Ana=25, Bo=21, Cy=5).undo()), "") == []


def test_a_shorter_streak_is_no_record():
    win, loss = finished(Ana=9, Bo=1, Cy=1), finished(Ana=1, Bo=9, Cy=1)
    assert Ledger.of([win, win, win, loss]).records_broken_by(results_of(loss), "") == []


def test_a_rename_touches_no_other_name_whichever_comes_first():
    game = named("Tom", "Ana", "Zoe")
    assert with_person_renamed(game, "Tom", "Zoe") is game
    assert with_person_renamed(game, "Tom", "Ana") is game
    assert [p.name for p in seats_renamed(game.players, "Tom", "Ed")] == ["Ed", "Ana", "Zoe"]
