"""The rows of a save file. Each ends in a checksum, since SQLite keeps none of its own."""

import json
import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple

from dixit_scorekeeper.game.careers import Result, results_of
from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.store.faults import Damaged
from dixit_scorekeeper.store.format.codec import from_json, game_to_json

# Raise it whenever an older release could not read what is written, and add a migration.
FORMAT = 4
# A repair puts a session under this key when the game that it was saved with is lost or changed.
ORPHANED = "orphaned"


class State(NamedTuple):
    """The single row that names the current game, and holds the session and the top checksums."""

    origin: str  # random, and shared only by a file and its spare
    counter: int = 0  # goes up with each change to a game
    games: int = 0
    current: str | None = None
    session: str = "{}"
    session_of: int | None = None  # `changed` of the current game, when the session was saved
    saves: int = 0  # goes up with each save, also of the session alone
    shelves: str = "[]"  # the catalogue's rows and their checksums, as JSON
    people: int | None = None  # the checksum of the row of totals
    commits: int = 0  # how often this one file was written, which SQLite's header counts too

    @property
    def age(self) -> tuple[int, int]:
        """Higher is newer."""
        return self.counter, self.saves

    def is_behind(self, other: "State | None") -> bool:
        return other is not None and other.origin == self.origin and other.age > self.age


class GameRow(NamedTuple):
    place: int  # the counter when it was first saved
    changed: int  # the counter when it was last saved
    id: str
    # JSON: when the game began, then each named person's result, so careers need no replay.
    results: str
    # None once it is deleted. The row stays, so that no older copy can bring the game back.
    body: str | None


class Packed(NamedTuple):
    """A game that has no place in a file yet."""

    id: str
    results: str = "[]"
    body: str | None = None


def as_text(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))


def pack(game: Game) -> Packed:
    return Packed(game.id, results_as_text(game), as_text(game_to_json(game)))


def results_as_text(game: Game | None) -> str:
    return as_text([game.started, *results_of(game)] if game else [])


def unpack(body: str) -> Game:
    """Raises ValueError. Our own saves are not held to the limits for imported games."""
    game = from_json(Game, json.loads(body))
    _ = game.standing
    return game


def decoded(body: str | None) -> Game | None:
    """As `unpack`, but it is not played back. None for a deleted or unreadable game."""
    try:
        return from_json(Game, json.loads(body or ""))
    except ValueError:
        return None


def same_game(body: str, other: str) -> bool:
    """Whether two bodies hold the same game, ignoring key order and omitted defaults."""
    try:
        return unpack(body) == unpack(other)
    except ValueError:
        return False


def results_in(row: GameRow) -> list[Result]:
    return dated_results(row.results)[0]


def dated_results(text: str) -> tuple[list[Result], str]:
    """The results, and when the game began. A deleted game has neither."""
    found = json.loads(text or "[]")
    started = found.pop(0) if found and isinstance(found[0], str) else ""
    return [Result(*each) for each in found], started


def orphaned(session: str) -> str:
    """Marks a session whose game is gone. Its owner decides what in it still holds."""
    data = json.loads(session)
    return as_text({ORPHANED: data}) if data and ORPHANED not in data else session


def sealed(row: Sequence[object]) -> tuple[object, ...]:
    return (*row, checksum(row))


def unsealed(row: Sequence[Any], version: int = FORMAT) -> Sequence[Any]:
    if row[-1] != checksum(row[:-1], version):
        raise Damaged("a checksum is wrong")
    return row[:-1]


def checksum(values: Sequence[object], version: int = FORMAT) -> int:
    """The CRC is seeded with the format, so a row shows its format even if the header is lost."""
    return zlib.crc32("\0".join(map(str, values)).encode(), version - 1)
