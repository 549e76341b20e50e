"""The tables of one save file. Whoever opened the connection holds the transaction."""

import sqlite3
from collections.abc import Iterator, Sequence

from dixit_scorekeeper.store import people
from dixit_scorekeeper.store.faults import Damaged
from dixit_scorekeeper.store.rows import GameRow, Packed, State, sealed, unsealed

SCHEMA = (
    "CREATE TABLE state (origin TEXT, counter INT, games INT, current_id TEXT, session TEXT,"
    " checksum INT)",
    "CREATE TABLE games (place INTEGER PRIMARY KEY, changed INT UNIQUE, id TEXT UNIQUE,"
    " results TEXT, body TEXT, checksum INT)",
    "CREATE TABLE seats (name TEXT, place INT, points INT, PRIMARY KEY (name, place))"
    " WITHOUT ROWID",
    "CREATE INDEX seats_by_points ON seats (name, points)",
    "CREATE TABLE people (name TEXT PRIMARY KEY, games INT, wins INT, points INT, best INT,"
    " last_place INT, checksum INT) WITHOUT ROWID",
)


class Tables:
    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db

    def create(self, state: State) -> None:
        for statement in SCHEMA:
            self.db.execute(statement)
        self.db.execute("INSERT INTO state VALUES (?, ?, ?, ?, ?, ?)", sealed(state))

    def state(self) -> State:
        rows = self.db.execute("SELECT * FROM state").fetchall()
        if len(rows) != 1:
            raise Damaged("the state is missing")
        return State(*unsealed(rows[0]))

    def set_state(self, state: State) -> None:
        if state != self.state():
            self.db.execute("DELETE FROM state")
            self.db.execute("INSERT INTO state VALUES (?, ?, ?, ?, ?, ?)", sealed(state))

    def rows(self, clause: str, values: Sequence[object] = ()) -> Iterator[GameRow]:
        for row in self.db.execute(f"SELECT * FROM games {clause}", values):
            yield GameRow(*unsealed(row))

    def row(self, game_id: str) -> GameRow | None:
        """A deleted game's too."""
        found = list(self.rows("WHERE id = ?", (game_id,)))
        if found and found[0].id != game_id:
            raise Damaged("the index is wrong")
        return found[0] if found else None

    def body(self, game_id: str) -> str | None:
        row = self.row(game_id)
        return row.body if row else None

    def current_body(self) -> str | None:
        current = self.state().current
        body = None if current is None else self.body(current)
        if current is not None and body is None:
            raise Damaged("the current game is missing")
        return body

    def put(self, game: Packed) -> None:
        """Add, change or delete a game. Writes nothing if it is already so."""
        old = self.row(game.id)
        kept = old if old and old.body is not None else None
        if game.body == (kept.body if kept else None):
            return
        state = self.state()
        counter = state.counter + 1
        self._swap(old, GameRow(kept.place if kept else counter, counter, *game))
        games = state.games + (game.body is not None) - (kept is not None)
        current = None if game.body is None and state.current == game.id else state.current
        self.set_state(state._replace(counter=counter, games=games, current=current))

    def catch_up_with(self, source: "Tables") -> None:
        """Take the changes since the two were last alike."""
        for row in source.rows("WHERE changed > ? ORDER BY changed", (self.state().counter,)):
            self._swap(self.row(row.id), row)
        self.set_state(source.state())

    def _swap(self, old: GameRow | None, new: GameRow) -> None:
        if old and old.place == new.place:
            # In place, which leaves the index of ids alone: a page less to write.
            self.db.execute(
                "UPDATE games SET changed = ?, results = ?, body = ?, checksum = ? WHERE place = ?",
                (new.changed, new.results, new.body, sealed(new)[-1], new.place),
            )
            if old.results == new.results:
                return
        else:
            self.db.execute("DELETE FROM games WHERE id = ?", (new.id,))
            self.db.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?)", sealed(new))
        if old:
            people.count_out(self.db, old)
        people.count_in(self.db, new)
