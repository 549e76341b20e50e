"""The newest whole copy of each game, from the save file, its spare and the writer's memory."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from dixit_scorekeeper.store.disk import files
from dixit_scorekeeper.store.faults import NewerFormat
from dixit_scorekeeper.store.format import migrations
from dixit_scorekeeper.store.format.catalogue import Entry, entries_in
from dixit_scorekeeper.store.format.rows import FORMAT, GameRow, State, orphaned
from dixit_scorekeeper.store.format.tables import Tables
from dixit_scorekeeper.store.recovery import carving
from dixit_scorekeeper.store.recovery.source import Source

_PLAUSIBLE_FORMATS = range(128)


class Remains:
    def __init__(self, main: Source, spare: Source, memory: Source) -> None:
        origins = [each.state.origin for each in (main, memory, spare) if each.state]
        self.origin = origins[0] if origins else None
        # Counters mean nothing between two folders, so another folder's spare is left out.
        self.spare_is_foreign = not self._belongs(spare)
        self._best = Source()
        for source in filter(self._belongs, (main, memory, spare)):
            if source.state:
                self._best.add_state(source.state)
            for row in source.rows.values():
                self._best.add_row(row)
            self._best.add_entries(source.entries)
        self._state = self._best.state or State("")
        # Only the state counts the games, so without it there is no telling how many are lost.
        self.is_counted = self._best.state is not None
        self.is_empty = not (self._best.state or self._best.rows)
        # The ids of games whose newest copy is lost, though the catalogue still lists it.
        self.outdated = self._apply_catalogue()
        saved_later = any(row.changed > self._state.counter for row in self._best.rows.values())
        self.all_in_save_file = (main.state, main.rows) == (self._best.state, self._best.rows)
        self.all_in_save_file &= not (self.outdated or saved_later)

    @property
    def lost(self) -> int:
        """How many games are known to have no whole copy."""
        rows, state = self._best.rows, self._state
        # A game that changed after the state was saved may have been counted in it.
        counted = sum(row.body is not None or row.changed > state.counter for row in rows.values())
        return max(len(self.outdated - rows.keys()), state.games - counted)

    def write_to(self, tables: Tables, *, with_people: bool = True) -> None:
        known: list[GameRow | Entry] = [*self._best.rows.values(), *self._best.entries]
        counter = max([self._state.counter, *(each.changed for each in known)])
        for row in self._in_order(counter):
            tables.put_row(None, migrations.counted(row) if with_people else row)
        current, state = self._current(), tables.state()
        tables.set_state(
            state._replace(
                counter=max(counter, state.counter),
                current=current,
                session=self._session(current),
                saves=self._state.saves + 1,
            )
        )

    def _belongs(self, source: Source) -> bool:
        return source.state is None or source.state.origin == self.origin

    def _apply_catalogue(self) -> set[str]:
        """The catalogue remembers a deletion even where the game's own row has lost it."""
        rows, outdated = self._best.rows, set()
        for entry in sorted(self._best.entries, key=lambda entry: entry.changed):
            if entry.id in rows and rows[entry.id].changed >= entry.changed:
                continue
            if entry.checksum is None:
                rows[entry.id] = GameRow(entry.place, entry.changed, entry.id, "[]", None)
                outdated.discard(entry.id)
            else:
                outdated.add(entry.id)
        return outdated

    def _in_order(self, counter: int) -> Iterator[GameRow]:
        """The rows in order, renumbered where the two files gave one number to different games."""
        places, changes, clashing = set(), set(), []
        for row in sorted(self._best.rows.values(), key=lambda row: row.place):
            if row.place in places or row.changed in changes:
                clashing.append(row)
                continue
            places.add(row.place)
            changes.add(row.changed)
            yield row
        for number, row in enumerate(clashing, counter + 1):
            yield row._replace(place=number, changed=number)

    def _current(self) -> str | None:
        """The current game's id. A game begun after the last saved state takes over."""
        games = {row.id: row for row in self._best.rows.values() if row.body is not None}
        begun = [row for row in games.values() if row.place > self._state.counter]
        if begun:
            return max(begun, key=lambda row: row.changed).id
        return self._state.current if self._state.current in games else None

    def _session(self, current: str | None) -> str:
        """Drops a half-entered round if its game has changed since, or it could count twice."""
        rows, state = self._best.rows, self._state
        changed = 0 if current is None else rows[current].changed
        if state.session_of is None:  # format 1 did not record it
            last_change = max((row.changed for row in rows.values()), default=0)
            unchanged = changed <= state.counter <= last_change
        else:
            unchanged = changed == state.session_of
        if current == state.current and unchanged:
            return state.session
        return orphaned(state.session)


def gather(
    path: Path, spare: Path, settled: Callable[[Path], Path], memory: Source | None = None
) -> Remains:
    """Reads both files whole. `settled` gives a file without the half of a save that it may hold.

    Raises NewerFormat before anything is touched.
    """
    present = [each for each in (path, spare) if each.exists()]
    headers = {each: files.read_header(each) for each in present}
    versions = [header and header.version for header in headers.values()]
    for each, header in headers.items():
        if header and header.names_a_newer_format and _is_newer(each, header, versions):
            raise NewerFormat(each, header.version)
    main, copy = (
        _found_in(settled(each)) if each in present else Source() for each in (path, spare)
    )
    return Remains(main, copy, memory or Source())


def _found_in(path: Path, *, with_sqlite: bool = True) -> Source:
    source = Source()
    readable = carving.rows_by_sqlite(path) if with_sqlite else ()
    sort_into(source, chain(carving.whole_rows(path), readable))
    return source


def sort_into(source: Source, rows: Iterable[tuple[int, list[Any]]]) -> list[State]:
    """Each row comes with its format. Returns every state, since `source` keeps only the newest."""
    states = []
    for version, values in rows:
        match values:
            case [str(), *_]:
                states.append(migrations.upgraded_state(State(*values), version))
                source.add_state(states[-1])
            case [int(), str(entries)]:
                source.add_entries(entries_in(entries))
            case [int(), int(), str(), str(), _]:
                source.add_row(migrations.upgraded(GameRow(*values), version))
    return states


def _is_newer(path: Path, header: files.Header, versions: list[int | None]) -> bool:
    """Whether the file really is from a newer release.

    No checksum covers the header, so its claim is checked against the rows.
    """
    found = _found_in(path, with_sqlite=False)
    if not (found.state or found.rows):
        return True
    plausible = header.version in _PLAUSIBLE_FORMATS
    if found.state is None or (plausible and versions == [header.version] * 2):
        return plausible
    if found.state.commits:
        # A flipped bit is not counted as a commit. Another program's change is.
        possible = plausible or not any(_one_bit_off(header, v) for v in range(2, FORMAT + 1))
        return possible and header.commits > found.state.commits
    # Format 1 did not count its commits.
    return plausible and not _one_bit_off(header, 1)


def _one_bit_off(header: files.Header, version: int) -> bool:
    return (header.version ^ version).bit_count() == 1
