"""The hall of fame, kept as running totals so that it opens at once however many games exist."""

import json
import sqlite3
from typing import NamedTuple

from dixit_scorekeeper.store.rows import GameRow, sealed, unsealed


class Record(NamedTuple):
    name: str
    games: int
    wins: int
    points: int
    best: int


class _Person(NamedTuple):
    name: str
    games: int = 0
    wins: int = 0
    points: int = 0
    best: int = 0
    last_place: int = 0


def records(db: sqlite3.Connection) -> list[Record]:
    found = [Record(*person[:5]) for person in _everyone(db) if person.games]
    return sorted(found, key=lambda r: (-r.wins, -r.points, r.games, r.name))


def names(db: sqlite3.Connection) -> list[str]:
    return [p.name for p in sorted(_everyone(db), key=lambda p: (-p.last_place, p.name))]


def count_in(db: sqlite3.Connection, row: GameRow) -> None:
    for name, result in json.loads(row.results).items():
        points = result[0] if result else None
        db.execute("INSERT INTO seats VALUES (?, ?, ?)", (name, row.place, points))
        _adjust(db, name, result, +1)


def count_out(db: sqlite3.Connection, row: GameRow) -> None:
    for name, result in json.loads(row.results).items():
        db.execute("DELETE FROM seats WHERE name = ? AND place = ?", (name, row.place))
        _adjust(db, name, result, -1)


def _everyone(db: sqlite3.Connection) -> list[_Person]:
    return [_Person(*unsealed(row)) for row in db.execute("SELECT * FROM people").fetchall()]


def _adjust(db: sqlite3.Connection, name: str, result: list[int] | None, sign: int) -> None:
    (last,) = db.execute("SELECT max(place) FROM seats WHERE name = ?", (name,)).fetchone()
    if last is None:
        db.execute("DELETE FROM people WHERE name = ?", (name,))
        return
    (best,) = db.execute("SELECT max(points) FROM seats WHERE name = ?", (name,)).fetchone()
    found = db.execute("SELECT * FROM people WHERE name = ?", (name,)).fetchone()
    old = _Person(*unsealed(found)) if found else _Person(name)
    points, won = result or (0, False)
    games = old.games + sign * bool(result)
    new = _Person(name, games, old.wins + sign * won, old.points + sign * points, best or 0, last)
    db.execute("REPLACE INTO people VALUES (?, ?, ?, ?, ?, ?, ?)", sealed(new))
