"""Changes to the saved games that can reach the saved sitting too, outside of play.

The sitting follows by the same `Change` as at the table, and is saved in the same transaction.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from dixit_scorekeeper.app.runtime.restore import as_stored
from dixit_scorekeeper.config.settings import Settings
from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.game.people import sit_together
from dixit_scorekeeper.store.format.codec import to_json
from dixit_scorekeeper.store.format.rows import Packed
from dixit_scorekeeper.store.history.copies import Taken
from dixit_scorekeeper.store.history.people import Renaming
from dixit_scorekeeper.store.reader import Reader
from dixit_scorekeeper.store.store import Store
from dixit_scorekeeper.ui.state.changes import RenamePerson, TakeIn
from dixit_scorekeeper.ui.state.table import Table


def take_in(store: Store, backups: Sequence[Sequence[Packed]]) -> Taken:
    table = _table_in(store)
    return store.update(backups, lambda game: _session_of(TakeIn(game).on(table)))


def rename_person(store: Store, old: str, new: str) -> Renaming:
    return store.rename_person(old, new, _session_of(RenamePerson(old, new).on(_table_in(store))))


def delete_game(store: Store, game_id: str) -> None:
    table = _table_in(store)
    left = replace(table, sitting=table.sitting.without_its_game())
    store.delete(game_id, _session_of(left) if table.is_at(game_id) else None)


def put_on_the_table(store: Store, game: Game) -> None:
    store.save(game, to_json(_table_in(store).sitting.without_its_game()))


def waiting_together(store: Reader, one: str, other: str) -> bool:
    """Whether both have sat down for the next game, and so are two people."""
    sitting = _table_in(store).sitting
    seatings = (sitting.lineup or (), sitting.pending.players if sitting.pending else ())
    return any(sit_together(players, one, other) for players in seatings)


def _table_in(store: Reader) -> Table:
    """None of these changes depends on the config."""
    return as_stored(store, Settings())


def _session_of(table: Table) -> dict[str, Any]:
    session: dict[str, Any] = to_json(table.sitting)
    return session
