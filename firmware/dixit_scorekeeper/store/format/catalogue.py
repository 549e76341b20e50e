"""The list of all games, with the checksum that each one's row must have.

SQLite does not notice a lost write or a wrong link between its pages: it skips a row, or returns
an old one. So this list is split into shelves of 128 games. The state row holds the checksum of
each shelf, and a shelf that of each game. A read checks only the shelves that it needs.
"""

import json
import sqlite3
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from dixit_scorekeeper.store.faults import Damaged
from dixit_scorekeeper.store.format.rows import GameRow, as_text, checksum, sealed, unsealed

SHELF_SIZE = 128
# Searching the shelves' text is quick for a new game. An import is quicker with a set of the ids.
_SEARCHES_BEFORE_A_SET = 5


class Entry(NamedTuple):
    place: int
    changed: int
    id: str
    checksum: int | None  # None for a deleted game

    @classmethod
    def of(cls, row: GameRow) -> "Entry":
        return cls(row.place, row.changed, row.id, None if row.body is None else checksum(row))


class Shelf(NamedTuple):
    first: int  # the lowest place that belongs on it
    games: int = 0  # not counting the deleted
    checksum: int = 0


def entries_in(text: str) -> list[Entry]:
    return list(map(Entry._make, json.loads(text)))


class Catalogue:
    """For one transaction. Changes are kept in memory until `write`."""

    def __init__(self, db: sqlite3.Connection, shelves: str) -> None:
        self._db = db
        self._shelves = {first: Shelf(first, *rest) for first, *rest in json.loads(shelves)}
        self._loaded: dict[int, list[Entry]] = {}
        self._changed: set[int] = set()
        self._ids: set[str] | None = None
        self._searches = 0

    def __iter__(self) -> Iterator[Entry]:
        """In order, deleted games too."""
        for first in self._shelves:
            yield from self._entries(first)

    def has(self, game_id: str) -> bool:
        """Reads every shelf, so it is only for checking that a game is really new."""
        self._searches += 1
        if self._searches <= _SEARCHES_BEFORE_A_SET:
            quoted = as_text(game_id)
            likely = (n for n in self._shelves if n in self._loaded or quoted in self._text(n))
            return any(entry.id == game_id for first in likely for entry in self._entries(first))
        if self._ids is None:
            self._ids = {entry.id for entry in self}
        return game_id in self._ids

    def lists(self, entry: Entry) -> bool:
        first = self._shelf_for(entry.place)
        return first is not None and entry in self._entries(first)

    def last(self) -> Entry | None:
        return self._entries(max(self._shelves))[-1] if self._shelves else None

    def newest_first(self, skip: int = 0) -> Iterator[Entry]:
        """Without deleted games."""
        for shelf in reversed(self._shelves.values()):
            if skip < shelf.games:
                kept = [entry for entry in self._entries(shelf.first) if entry.checksum is not None]
                yield from kept[::-1][skip:]
            skip = max(0, skip - shelf.games)

    def missing_from(self, other: "Catalogue") -> Iterator[Entry]:
        for first in self._differing_from(other):
            theirs = set(other._entries(first) if first in other._shelves else ())
            yield from (e for e in self._entries(first) if e not in theirs and not other.lists(e))

    def replace(self, old: Entry | None, new: Entry) -> None:
        """An entry with a new place goes at the end."""
        if old:
            first = self._shelf_for(old.place)
            assert first is not None
            entries = self._entries(first)
            at = entries.index(old)
            self._changed.add(first)
            if old.place == new.place:
                entries[at] = new
                return
            del entries[at]
        first = max(self._shelves, default=None)
        if first is None or len(self._entries(first)) >= SHELF_SIZE:
            first = new.place
            self._shelves[first], self._loaded[first] = Shelf(first), []
        self._entries(first).append(new)
        self._changed.add(first)
        if self._ids is not None:
            self._ids.add(new.id)

    def copy(self, source: "Catalogue") -> None:
        for first in self._shelves.keys() - source._shelves.keys():
            self._db.execute("DELETE FROM catalogue WHERE first = ?", (first,))
        self._loaded = {first: source._entries(first) for first in source._differing_from(self)}
        self._shelves, self._changed, self._ids = dict(source._shelves), set(self._loaded), None

    def write(self) -> str:
        """Returns what the state row must hold."""
        for first in sorted(self._changed):
            entries = self._loaded[first]
            row = (first, as_text(entries))
            self._db.execute("REPLACE INTO catalogue VALUES (?, ?, ?)", sealed(row))
            games = sum(entry.checksum is not None for entry in entries)
            self._shelves[first] = Shelf(first, games, checksum(row))
        self._changed.clear()
        return as_text(list(self._shelves.values()))

    def _differing_from(self, other: "Catalogue") -> list[int]:
        return [first for first, own in self._shelves.items() if other._shelves.get(first) != own]

    def _shelf_for(self, place: int) -> int | None:
        firsts = list(self._shelves)
        at = bisect_right(firsts, place)
        return firsts[at - 1] if at else None

    def _entries(self, first: int) -> list[Entry]:
        if first not in self._loaded:
            self._loaded[first] = entries_in(self._text(first))
        return self._loaded[first]

    def _text(self, first: int) -> str:
        row = self._db.execute("SELECT * FROM catalogue WHERE first = ?", (first,)).fetchone()
        if row is None or row[-1] != self._shelves[first].checksum:
            raise Damaged("the list of games is missing or out of date")
        return str(unsealed(row)[1])
