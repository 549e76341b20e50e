"""Games for the store's tests."""

from dataclasses import replace

from dixit_scorekeeper.game import events as ev
from dixit_scorekeeper.game.game import Game, Trail
from dixit_scorekeeper.game.round import Round
from dixit_scorekeeper.game.rules import EDITIONS, Ending, HouseRules

# Seat 0 tells, seat 1 finds the card, and seat 2 votes for seat 1's: 3, 4 and 0 points.
ROUND = Round(0, {1: (1,), 2: (2,)}, {1: 0, 2: 1})


def game(game_id, rounds=1, names=("Ana", "Bo", "Cy"), over=False):
    """A name of None is an unnamed colour."""
    players = tuple(ev.Player(n, name or "Red", bool(name)) for n, name in enumerate(names, 1))
    events = (ROUND,) * rounds + (ev.EndNow(),) * over
    rules = replace(EDITIONS["dixit"], ending=Ending(target=999))
    return Game(str(game_id), "2025-03-01T20:00:00", rules, players, 0, events)


def eventful():
    """Every kind of event that format 1 had. It ends at 9, 16, 4, 0 and 12 points."""
    names = ("Ana", "Борис", "美咲", "Yellow")
    players = tuple(ev.Player(n, name, n < 4) for n, name in enumerate(names, 1))
    events = (
        ev.PointsByHand({0: 4, 1: 10}, starting=True),
        ev.ChooseStoryteller(0),
        Round(0, {3: (2,), 1: (1,), 2: (1,)}, {2: 1, 1: 0}),
        ev.Correction(1, Round(0, {3: (), 1: (1,), 2: (2,)}, {1: 0, 2: 1}, numbered=False)),
        ev.SkipStoryteller(1),
        ev.Join(ev.Player(9, "Black"), after=1, score=10),
        ev.SitOut(0),
        ev.ComeBack(0),
        ev.ChangeSeat(0, after=2),
        ev.ChangeButton(4, 10, "Brown"),
        ev.Rename(4, "Dee"),
        ev.Leave(3),
        ev.SetRoundsLeft(5),
        Round(2, {0: (3,), 1: (3,), 4: (3,)}, {3: 2}),
        ev.PointsByHand({2: 4}),
        ev.ChangeEnding(Ending(target=40, laps=3)),
        ev.EndNow(),
    )
    undone = (ev.ChangeEnding(Ending(rounds=9)),)
    return Game("eventful", "2025-03-01T20:00:00", EDITIONS["reprint"], players, 1, events, undone)


def outgrown():
    """The kind of event that came later."""
    game = eventful()
    larger = replace(EDITIONS["odyssey"], ending=game.standing.rules.ending)
    return replace(game, events=(*game.events[:-1], ev.ChangeRules(larger)), undone=())


def team():
    players = tuple(ev.Player(n, f"Pair {n}") for n in (1, 2, 3, 4))
    played = Round(0, {1: (1,), 2: (2,), 3: (3,)}, {1: 0, 2: 0, 3: 1}, partner_card=2)
    return Game("team", "", EDITIONS["team"], players, 0, (played,))


def party():
    players = tuple(ev.Player(n, f"Guest {n}") for n in range(1, 7))
    played = Round(0, {seat: (1 + seat // 4,) for seat in range(6)}, red_card=2)
    return Game("party", "", EDITIONS["party"], players, 0, (played,))


def house_points():
    """Two dials, and totals below zero."""
    rules = HouseRules(points={"clue": -4, "decoy": -1}).over(EDITIONS["odyssey-2024"])
    played = Round(0, {1: (1, 1), 2: ()}, {1: 0}, numbered=False, unplaced={2: 2}, drawn={1: 2})
    return replace(game("house points", rounds=0), rules=rules).after(played).after(ev.EndNow())


def with_versions():
    trails = {"play": Trail((2**32 + 7, 2**33 + 5), (1234,)), "name 1": Trail((2**32 + 9,))}
    return replace(game("with versions"), versions=trails)


def contents(folder):
    return {path.name: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.iterdir()}
