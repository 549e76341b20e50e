"""Whole rows, as a repair collects them."""

from collections.abc import Iterable

from dixit_scorekeeper.store.format.catalogue import Entry
from dixit_scorekeeper.store.format.rows import GameRow, State


class Source:
    """The whole rows of one file, or those that the writer remembers having saved."""

    def __init__(self) -> None:
        self.state: State | None = None
        self.rows: dict[str, GameRow] = {}
        self.entries: list[Entry] = []

    def add_state(self, state: State) -> None:
        if self.state is None or state.age > self.state.age:
            self.state = state

    def add_row(self, row: GameRow) -> None:
        if row.id not in self.rows or row.changed > self.rows[row.id].changed:
            self.rows[row.id] = row

    def add_entries(self, entries: Iterable[Entry]) -> None:
        self.entries += entries

    def remember(self, state: State, rows: Iterable[GameRow]) -> None:
        """What was just saved is the newest, whatever its counters say."""
        self.state = state
        self.rows.update((row.id, row) for row in rows)

    def forget_all_but_current(self) -> None:
        current = self.state and self.state.current
        self.rows = {key: row for key, row in self.rows.items() if key == current}
