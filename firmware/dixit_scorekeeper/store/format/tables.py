"""The tables of one save file. Whoever opened the connection holds the transaction.

Every read is checked against the state row. It returns what was last saved, or raises Damaged.
"""

import json
import sqlite3
from collections.abc import Iterator, Sequence

from dixit_scorekeeper.frozen import derived
from dixit_scorekeeper.game.careers import Ledger
from dixit_scorekeeper.store.faults import Damaged
from dixit_scorekeeper.store.format.catalogue import Catalogue, Entry
from dixit_scorekeeper.store.format.rows import (
    GameRow,
    Packed,
    State,
    as_text,
    checksum,
    dated_results,
    sealed,
    unsealed,
)

SCHEMA = (
    "CREATE TABLE state (origin TEXT, counter INT, games INT, current_id TEXT, session TEXT,"
    " session_of INT, saves INT, shelves TEXT, people INT, commits INT, checksum INT)",
    "CREATE TABLE games (place INTEGER PRIMARY KEY, changed INT UNIQUE, id TEXT UNIQUE,"
    " results TEXT, body TEXT, checksum INT)",
    "CREATE TABLE catalogue (first INTEGER PRIMARY KEY, entries TEXT, checksum INT)",
    "CREATE TABLE people (totals TEXT, checksum INT)",
)


class Tables:
    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db
        self.written: list[GameRow] = []
        self._state: State | None = None
        self._in_file: State | None = None
        self._totals: Ledger | None = None  # set once they have changed
        self._must_recount = False

    def create(self, state: State) -> None:
        for statement in SCHEMA:
            self.db.execute(statement)
        self._state = state

    def check_schema(self) -> None:
        found = {sql for (sql,) in self.db.execute("SELECT sql FROM sqlite_master")}
        if not found.issuperset(SCHEMA):
            raise Damaged("the tables are wrong")

    def check_links(self) -> None:
        """Stale pages can make a file look like its older self, and cut off its newest rows."""
        if self.db.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
            raise Damaged("a link between pages is wrong")

    def state(self) -> State:
        if self._state is None:
            rows = self.db.execute("SELECT * FROM state").fetchall()
            if len(rows) != 1:
                raise Damaged("the state is missing")
            state = State(*unsealed(rows[0]))
            for column in ("place", "changed"):
                later = f"SELECT 1 FROM games WHERE {column} > ? LIMIT 1"
                if self.db.execute(later, (state.counter,)).fetchone():
                    raise Damaged("the state is out of date")
            self._state = self._in_file = state
        return self._state

    def set_state(self, state: State) -> None:
        self.state()
        self._state = state

    @derived
    def catalogue(self) -> Catalogue:
        return Catalogue(self.db, self.state().shelves)

    def rows(self, clause: str, values: Sequence[object] = ()) -> Iterator[GameRow]:
        """Each row is whole, but only the catalogue can say that none is old or left out."""
        for row in self.db.execute(f"SELECT * FROM games {clause}", values):
            yield GameRow(*unsealed(row))

    def listed(self, entry: Entry) -> GameRow:
        found = list(self.rows("WHERE place = ?", (entry.place,)))
        if list(map(Entry.of, found)) != [entry]:
            raise Damaged("a game is missing or out of date")
        return found[0]

    def every_row(self) -> Iterator[GameRow]:
        """In order, deleted games too."""
        return map(self.listed, self.catalogue)

    def check_every_row(self) -> None:
        for entry in self.catalogue:
            self.row(self.listed(entry).id)
        self.totals_before_the_last_game()

    def row(self, game_id: str) -> GameRow | None:
        """The game's row, even if the game was deleted."""
        found = list(self.rows("WHERE id = ?", (game_id,)))
        if not found and not self.catalogue.has(game_id):
            return None
        if not (found and found[0].id == game_id and self.catalogue.lists(Entry.of(found[0]))):
            raise Damaged("a game is missing or out of date")
        return found[0]

    def body(self, game_id: str) -> str | None:
        row = self.row(game_id)
        return row.body if row else None

    def current_body(self) -> str | None:
        current = self.state().current
        return None if current is None else self.body(current)

    def totals_before_the_last_game(self) -> Ledger:
        """The last game is left out because it is the one that keeps changing."""
        if (wanted := self.state().people) is None:
            return Ledger()
        row = self.db.execute("SELECT * FROM people").fetchone()
        if row is None or row[-1] != wanted:
            raise Damaged("the hall of fame is missing or out of date")
        return Ledger(**json.loads(unsealed(row)[0]))

    def put(self, game: Packed) -> None:
        """Add, change or delete a game. Writes nothing if it is already so."""
        old = self.row(game.id)
        kept = old if old and old.body is not None else None
        if game.body != (kept.body if kept else None):
            counter = self.state().counter + 1
            self.put_row(old, GameRow(kept.place if kept else counter, counter, *game))

    def put_row(self, old: GameRow | None, new: GameRow) -> None:
        last = self.catalogue.last()
        if last and new.place > last.place:
            self._totals = self._totals or self.totals_before_the_last_game()
            self._totals.add(*dated_results(self.listed(last).results))
        elif old and last and old.place < last.place and old.results != new.results:
            self._must_recount = True
        self._swap(old, new)
        self.catalogue.replace(old and Entry.of(old), Entry.of(new))
        self.written.append(new)
        state = self.state()
        self._state = state._replace(
            counter=max(state.counter, new.changed),
            games=state.games + _games_in(new) - _games_in(old),
            current=None if new.body is None and state.current == new.id else state.current,
        )

    def catch_up_with(self, source: "Tables") -> None:
        """Copies over every change that `source` has had since the two files last matched."""
        own, wanted = self.state(), source.state()
        games = own.games
        for entry in source.catalogue.missing_from(self.catalogue):
            old, new = self.row(entry.id), source.listed(entry)
            if old and old.changed > new.changed:
                raise Damaged("the spare has a newer copy of a game")
            self._swap(old, new)
            games += _games_in(new) - _games_in(old)
        if games != wanted.games or wanted.is_behind(own):
            raise Damaged("the spare has games that the save file lacks")
        self.catalogue.copy(source.catalogue)
        if own.people != wanted.people:
            self._totals = source.totals_before_the_last_game()
        self._state = wanted._replace(commits=own.commits)

    def finish(self) -> None:
        """Writes the catalogue, the totals and the state, if they have changed."""
        state = self.state()._replace(shelves=self.catalogue.write())
        if self._must_recount or (self._totals and not self._totals.knows_streaks()):
            self._totals = Ledger()
            for entry in list(self.catalogue)[:-1]:
                self._totals.add(*dated_results(self.listed(entry).results))
        if self._totals:
            totals = (as_text({"latest": self._totals.latest, "rows": self._totals.rows()}),)
            self.db.execute("DELETE FROM people")
            self.db.execute("INSERT INTO people VALUES (?, ?)", sealed(totals))
            state = state._replace(people=checksum(totals))
        if state != self._in_file:
            current = self.row(state.current) if state.current is not None else None
            state = state._replace(session_of=current.changed if current else 0)
            saves = max(state.saves, self._in_file.saves + 1) if self._in_file else state.saves
            state = state._replace(saves=saves, commits=state.commits + 1)
            self.db.execute("DELETE FROM state")
            self.db.execute(f"INSERT INTO state VALUES ({'?, ' * len(state)}?)", sealed(state))
        self._state = self._in_file = state
        self._totals, self._must_recount = None, False

    def _swap(self, old: GameRow | None, new: GameRow) -> None:
        if old and old.place == new.place:
            # An update leaves the index of ids alone, which is one page less to write.
            self.db.execute(
                "UPDATE games SET changed = ?, results = ?, body = ?, checksum = ? WHERE place = ?",
                (new.changed, new.results, new.body, checksum(new), new.place),
            )
            return
        if old:
            self.db.execute("DELETE FROM games WHERE place = ?", (old.place,))
        self.db.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?)", sealed(new))


def _games_in(row: GameRow | None) -> int:
    return int(row is not None and row.body is not None)
