"""The rows of a save file. Each ends in a checksum, since SQLite keeps none of its own."""

import json
import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple

from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.store.codec import from_json, game_to_json
from dixit_scorekeeper.store.faults import Damaged


class State(NamedTuple):
    """The one row that says where the table was."""

    origin: str  # random, and shared only by a file and its spare
    counter: int = 0  # goes up with each change to a game
    games: int = 0
    current: str | None = None
    session: str = "{}"


class GameRow(NamedTuple):
    place: int  # the counter when it was first saved
    changed: int  # the counter when it was last saved
    id: str
    # What each named person got, so that the hall of fame never has to replay a game.
    results: str
    body: str | None  # None once it is deleted, so that the spare hears of that too


class Packed(NamedTuple):
    """A game that has no place in a file yet."""

    id: str
    results: str = "{}"
    body: str | None = None


def as_text(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))


def pack(game: Game) -> Packed:
    return Packed(game.id, as_text(_results(game)), as_text(game_to_json(game)))


def unpack(body: str) -> Game:
    """Raises ValueError. Our own saves are not held to the limits for imported games."""
    game = from_json(Game, json.loads(body))
    _ = game.standing
    return game


def same_game(body: str, other: str) -> bool:
    """Whatever the order of their keys, and whether or not defaults are spelled out."""
    try:
        return unpack(body) == unpack(other)
    except ValueError:
        return False


def sealed(row: Sequence[object]) -> tuple[object, ...]:
    return (*row, _checksum(row))


def unsealed(row: Sequence[Any]) -> Sequence[Any]:
    if row[-1] != _checksum(row[:-1]):
        raise Damaged("a checksum is wrong")
    return row[:-1]


def _checksum(values: Sequence[object]) -> int:
    return zlib.crc32("\0".join(map(str, values)).encode())


def _results(game: Game) -> dict[str, tuple[int, bool] | None]:
    """Each name's points and whether they won, or None where the game does not count."""
    now = game.standing
    results: dict[str, tuple[int, bool] | None] = {p.name: None for p in now.players if p.named}
    if now.over and now.rounds:
        # Lowest first, so that a name given to two seats counts once, with its better score.
        for player in reversed(now.ranking):
            if now.players[player].named:
                results[now.players[player].name] = (now.totals[player], player in now.winners)
    return results
