"""The hall of fame of a format 1 file, for programs that still keep one.

Its `seats` table has each name's points in each game, and `people` has each name's totals.
"""

import json
import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from dixit_scorekeeper.store.format.rows import GameRow, checksum, unsealed


class Person(NamedTuple):
    name: str
    games: int = 0
    wins: int = 0
    points: int = 0
    best: int = 0
    last_place: int = 0


def is_format_1(db: sqlite3.Connection) -> bool:
    return bool(db.execute("SELECT 1 FROM sqlite_master WHERE name = 'seats'").fetchall())


def everyone(db: sqlite3.Connection) -> list[Person]:
    return [Person(*unsealed(row, 1)) for row in db.execute("SELECT * FROM people").fetchall()]


def count_in(db: sqlite3.Connection, row: GameRow) -> None:
    for name, result in json.loads(row.results).items():
        seat = (name, row.place, result[0] if result else None)
        db.execute("INSERT INTO seats VALUES (?, ?, ?)", seat)
        _update(db, name, result, 1)


def count_out(db: sqlite3.Connection, row: GameRow) -> None:
    for name, result in json.loads(row.results).items():
        db.execute("DELETE FROM seats WHERE name = ? AND place = ?", (name, row.place))
        _update(db, name, result, -1)


def _update(db: sqlite3.Connection, name: str, result: Sequence[int] | None, sign: int) -> None:
    """`result` is the points and whether they won, or None for a game that does not count."""
    highest = "SELECT max(place), max(points) FROM seats WHERE name = ?"
    last_place, best = db.execute(highest, (name,)).fetchone()
    if last_place is None:
        db.execute("DELETE FROM people WHERE name = ?", (name,))
        return
    found = db.execute("SELECT * FROM people WHERE name = ?", (name,)).fetchone()
    _, games, wins, points, *_ = unsealed(found, 1) if found else Person(name)
    if result:
        games, wins, points = games + sign, wins + sign * result[1], points + sign * result[0]
    person = Person(name, games, wins, points, best or 0, last_place)
    db.execute("REPLACE INTO people VALUES (?, ?, ?, ?, ?, ?, ?)", (*person, checksum(person, 1)))
