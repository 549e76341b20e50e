"""A new save file from whatever a damaged one and its spare still hold."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from dixit_scorekeeper.store import files
from dixit_scorekeeper.store.faults import Damaged
from dixit_scorekeeper.store.rows import GameRow, Packed, State
from dixit_scorekeeper.store.tables import Tables

# A scan stops at the first bad page, so come at the games from each end and through each index.
_WAYS_IN = [f"{key} {way}" for key in ("place", "changed", "id") for way in ("ASC", "DESC")]


class _Copy(NamedTuple):
    place: int
    changed: int
    source: Tables


def draft_from_remains(path: Path, spare: Path) -> None:
    """Leaves a draft for `files.install`, and both files as they are."""
    with ExitStack() as stack:
        sources = [stack.enter_context(_opened(each)) for each in (path, spare) if each.exists()]
        best: dict[str, _Copy] = {}
        for source in sources:
            for row in _good_rows(source):
                if row.id not in best or row.changed > best[row.id].changed:
                    best[row.id] = _Copy(row.place, row.changed, source)
        state = _where_the_table_was(sources, best)
        with files.drafting(path) as tables:
            for copy in sorted(best.values(), key=lambda copy: copy.place):
                for row in copy.source.rows("WHERE place = ?", (copy.place,)):
                    tables.put(Packed(row.id, row.results, row.body))
            current = state.current if state.current and tables.body(state.current) else None
            tables.set_state(tables.state()._replace(current=current, session=state.session))


def is_whole(path: Path) -> bool:
    """Reads every game, so it is for after a repair and not for every start."""
    with _passing_over_damage(), files.reading(path) as tables:
        return sum(row.body is not None for row in tables.rows("")) == tables.state().games
    return False


@contextmanager
def _opened(path: Path) -> Iterator[Tables]:
    with closing(files.connect(path, "rw")) as db:
        with _passing_over_damage():
            # With this, SQLite reads what is left of a file that was cut short.
            db.execute("PRAGMA writable_schema = ON")
            db.execute("PRAGMA cell_size_check = ON")
        yield Tables(db)


@contextmanager
def _passing_over_damage() -> Iterator[None]:
    with suppress(Damaged), files.naming_damage():
        yield


def _good_rows(source: Tables) -> Iterator[GameRow]:
    places = set()
    for way in _WAYS_IN:
        with _passing_over_damage():
            for (place,) in source.db.execute(f"SELECT place FROM games ORDER BY {way}"):
                places.add(place)
    for place in places:
        with _passing_over_damage():
            yield from list(source.rows("WHERE place = ?", (place,)))


def _where_the_table_was(sources: list[Tables], best: dict[str, _Copy]) -> State:
    """The session goes with the game that it was saved with, or a round could count twice."""
    for source in sources:
        with _passing_over_damage():
            state = source.state()
            if source.current_body() and state.current and (row := source.row(state.current)):
                best[row.id] = _Copy(row.place, row.changed, source)
            return state
    for source in sources:
        with _passing_over_damage():
            return State("", current=source.state().current)
    return State("", current=max(best, key=lambda game: best[game].changed, default=None))
