"""Limits on a game from outside. Each is far past real play, and keeps every loop short."""

from dixit_scorekeeper.game import events as ev
from dixit_scorekeeper.game.copies import COPY_MARK
from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.game.points import POINT_RANGES
from dixit_scorekeeper.game.replay import replay
from dixit_scorekeeper.game.rules import EDITIONS, MOST_PLAYERS, Ending, Rules
from dixit_scorekeeper.game.versions import MOST_LEFT, MOST_STEPS

MOST_EVENTS = 10_000
MOST_JOINS = 200
MOST_PARTS = 1_000
MOST_ROUNDS = 9_999
MOST_LAPS = 999
MOST_CARDS = 9_999
MOST_POINTS = 99_999
LONGEST_NAME = 1_000
LONGEST_LABEL = 100


def check_game(game: Game) -> None:
    """Raises ValueError, which names the place."""
    _between("the length of id", len(game.id), 1, LONGEST_LABEL + 20 * (COPY_MARK in game.id))
    _between("the length of started", len(game.started), 0, LONGEST_LABEL)
    _check_rules(game.rules)
    for at, player in enumerate(game.players):
        _check_player(f"players[{at}]", player)
    history = game.events + game.undone
    _between("the number of events", len(history), 0, MOST_EVENTS)
    _between("the number of joins", sum(isinstance(e, ev.Join) for e in history), 0, MOST_JOINS)
    for label, events in (("events", game.events), ("undone", game.undone)):
        for at, event in enumerate(events):
            _check_event(f"{label}[{at}]", event)
    _check_versions(game)
    _ = game.standing
    if game.undone:
        replay(game.rules, game.players, game.first_storyteller, history)


def _between(where: str, number: int | None, lowest: int, highest: int) -> None:
    if number is not None and not lowest <= number <= highest:
        raise ValueError(f"{where} must be {lowest} to {highest}")


def _check_name(where: str, name: str) -> None:
    _between(f"the length of {where}", len(name), 0, LONGEST_NAME)


def _check_player(where: str, player: ev.Player) -> None:
    _check_name(f"{where}.name", player.name)
    _check_name(f"{where}.partner", player.partner)


def _check_versions(game: Game) -> None:
    _between("the number of versions", len(game.versions), 0, MOST_PARTS)
    for part, trail in game.versions.items():
        _between("the length of a key of versions", len(part), 1, LONGEST_LABEL)
        _between("the number of steps in versions", len(trail.steps), 0, MOST_STEPS)
        _between("the length of left in versions", len(trail.left), 0, MOST_LEFT)
        for number in (*trail.steps, *trail.left):
            _between("a number in versions", number, 0, 2**63)


def _check_rules(rules: Rules) -> None:
    if rules.edition not in EDITIONS:
        raise ValueError(f"rules.edition must be one of {', '.join(EDITIONS)}")
    _between("rules.fewest", rules.fewest, 3, MOST_PLAYERS)
    _between("rules.most", rules.most, rules.fewest, MOST_PLAYERS)
    _between("rules.hand", rules.hand, 1, 20)
    _between("rules.deck", rules.deck, 1, MOST_CARDS)
    _between("rules.bonus_cap", rules.bonus_cap, 0, MOST_POINTS)
    _between("rules.second_vote_from", rules.second_vote_from, 3, MOST_PLAYERS)
    for key, (lowest, highest) in POINT_RANGES.items():
        _between(f"rules.points.{key}", getattr(rules.points, key), lowest, highest)
    if rules.two_dials and rules.mode != "classic":
        raise ValueError("rules.two_dials needs the mode classic")
    _check_ending("rules.ending", rules.ending)


def _check_ending(where: str, ending: Ending) -> None:
    _between(f"{where}.target", ending.target, 1, MOST_POINTS)
    _between(f"{where}.rounds", ending.rounds, 1, MOST_ROUNDS)
    _between(f"{where}.laps", ending.laps, 1, MOST_LAPS)


def _check_event(where: str, event: ev.Event) -> None:
    match event:
        case ev.PointsByHand(points):
            for number in points.values():
                _between(f"{where}.points", number, -MOST_POINTS, MOST_POINTS)
        case ev.Join(newcomer, _, score):
            _check_player(f"{where}.newcomer", newcomer)
            _between(f"{where}.score", score, -MOST_POINTS, MOST_POINTS)
        case ev.Rename(_, name) | ev.ChangeButton(_, _, name):
            _check_name(f"the name in {where}", name)
        case ev.SetRoundsLeft(rounds):
            _between(f"{where}.rounds", rounds, 1, MOST_ROUNDS)
        case ev.ChangeRules(rules):
            _check_rules(rules)
        case ev.ChangeEnding(ending):
            _check_ending(f"{where}.ending", ending)
