"""Questions about games, each answered within one transaction. A body is a game's JSON."""

from collections.abc import Iterable
from itertools import islice

from dixit_scorekeeper.store.format.rows import State
from dixit_scorekeeper.store.format.tables import Tables


def checked_state(tables: Tables) -> State:
    tables.current_body()
    return tables.state()


def current(tables: Tables) -> tuple[str | None, str] | None:
    return tables.current_body(), tables.state().session


def ids(tables: Tables) -> list[str]:
    return [entry.id for entry in tables.catalogue if entry.checksum is not None]


def bodies(ids: Iterable[str], tables: Tables) -> list[str | None]:
    return [tables.body(game_id) for game_id in ids]


def newest(limit: int, offset: int, tables: Tables) -> list[str | None]:
    return [tables.listed(e).body for e in islice(tables.catalogue.newest_first(offset), limit)]
