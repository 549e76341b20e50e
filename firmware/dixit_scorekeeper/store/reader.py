"""Reads a data folder. Takes no writer's lock, needs no right to write, and changes nothing."""

import json
import logging
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeVar

from dixit_scorekeeper.errors import UserError
from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.store import people
from dixit_scorekeeper.store.faults import FAILURES, Damaged
from dixit_scorekeeper.store.files import SAVE_FILE, SPARE_FILE
from dixit_scorekeeper.store.people import Record
from dixit_scorekeeper.store.rows import unpack
from dixit_scorekeeper.store.snapshot import Snapshots
from dixit_scorekeeper.store.tables import Tables

__all__ = ["Reader", "Record", "Saved"]

T = TypeVar("T")

# A reader holds up the writer while it reads, so a long listing lets go between batches.
BATCH = 100
_LARGEST_NUMBER = 2**62

log = logging.getLogger(__name__)


class Saved(NamedTuple):
    game: Game | None
    session: dict[str, Any]


class Reader:
    """Every method raises UserError if neither the save file nor its spare can be read."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / SAVE_FILE
        self.spare = folder / SPARE_FILE
        # Why the spare had to be read in place of the save file, if it ever was.
        self.damage: str | None = None
        self._snapshots = Snapshots()

    @classmethod
    def open(cls, folder: Path) -> Self:
        reader = cls(folder)
        reader.count()  # a newer format is refused here
        return reader

    def close(self) -> None:
        self._snapshots.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def load(self) -> Saved:
        body, session = self._read(_current, None) or (None, "{}")
        return Saved(next(_games([body]), None), json.loads(session))

    def count(self) -> int:
        return self._read(lambda tables: tables.state().games, 0)

    def game(self, game_id: str) -> Game | None:
        return next(_games([self._read(lambda tables: tables.body(game_id), None)]), None)

    def games(self) -> Iterator[Game]:
        """Oldest first."""
        return (game for _, game in self.numbered())

    def numbered(self) -> Iterator[tuple[int, Game]]:
        """From 1. A game that cannot be played back keeps its number, as it does in `recent`."""
        # By id, since a repair on the way gives every game a new place.
        origin, ids = self._read(_catalogue, None) or ("", [])
        for start in range(0, len(ids), BATCH):
            batch = partial(_bodies, origin, ids[start : start + BATCH])
            bodies = self._read(batch, list[str | None]())
            for number, body in enumerate(bodies, start + 1):
                yield from ((number, game) for game in _games([body]))

    def recent(self, limit: int, offset: int = 0) -> list[Game]:
        """Newest first."""
        window = [min(max(number, 0), _LARGEST_NUMBER) for number in (limit, offset)]
        return list(_games(self._read(partial(_newest, window), [])))

    def people(self) -> list[Record]:
        """Named players of finished games: most wins first, then most points."""
        return self._read(lambda tables: people.records(tables.db), [])

    def names(self) -> list[str]:
        """Everyone who was ever named, from the latest game back."""
        return self._read(lambda tables: people.names(tables.db), [])

    def _read(self, query: Callable[[Tables], T], if_none: T) -> T:
        try:
            try:
                if _exists(self.path):
                    return self._snapshots.read(self.path, query)
                return self._snapshots.read(self.spare, query) if _exists(self.spare) else if_none
            except Damaged as damage:
                return self._read_despite(damage, query, if_none)
        except NotADirectoryError:
            raise UserError(f"the data folder {self.folder} is not a folder") from None
        except FAILURES as error:
            cause = getattr(error, "strerror", None) or error
            raise UserError(f"cannot read {self.path}: {cause}") from None

    def _read_despite(self, damage: Damaged, query: Callable[[Tables], T], if_none: T) -> T:
        try:
            if not _exists(self.spare):
                raise damage
            found = self._snapshots.read(self.spare, query)
        except Damaged:
            raise UserError(
                f"{self.path} is damaged ({damage}) and has no good spare: start the scorekeeper "
                "to set it aside and keep what can be read"
            ) from None
        if self.damage is None:
            log.warning("%s is damaged (%s): reading the last good copy", self.path, damage)
        self.damage = str(damage)
        return found


def _exists(path: Path) -> bool:
    """Unlike Path.exists, does not pass off a folder that cannot be entered as an empty one."""
    try:
        path.stat()
    except FileNotFoundError:
        return False
    return True


def _current(tables: Tables) -> tuple[str | None, str] | None:
    return tables.current_body(), tables.state().session


def _catalogue(tables: Tables) -> tuple[str, list[str]] | None:
    listed = tables.db.execute("SELECT id FROM games WHERE body NOT NULL ORDER BY place")
    state, ids = tables.state(), [game_id for (game_id,) in listed]
    # No checksum covers SQLite's own links, and a wrong one hides a game without an error.
    if not len(ids) == len(set(ids)) == state.games:
        raise Damaged("games are missing")
    return state.origin, ids


def _bodies(origin: str, ids: list[str], tables: Tables) -> list[str | None]:
    rows = [tables.row(game_id) for game_id in ids]
    if None in rows and tables.state().origin == origin:
        raise Damaged("games are missing")
    return [row.body if row else None for row in rows]


def _newest(window: list[int], tables: Tables) -> list[str | None]:
    clause = "WHERE body NOT NULL ORDER BY place DESC LIMIT ? OFFSET ?"
    return [row.body for row in tables.rows(clause, window)]


def _games(bodies: Iterable[str | None]) -> Iterator[Game]:
    for body in bodies:
        try:
            if body is not None:
                yield unpack(body)
        except ValueError as error:
            # Its checksum is right, so the spare holds the same. It must not trap the device.
            log.warning("a saved game cannot be played back, and is passed over: %s", error)
