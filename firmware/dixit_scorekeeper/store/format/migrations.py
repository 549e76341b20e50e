"""Brings the games of an older format up to date, one format at a time.

No file is changed in place. The upgraded games go into a new file, just as in a repair, so an
upgrade can be cut off at any point, and can be done in memory on a read-only card.
"""

import json
import sqlite3
from collections.abc import Callable
from typing import Any

from dixit_scorekeeper.game.versions import with_its_old_undo
from dixit_scorekeeper.store.faults import Damaged
from dixit_scorekeeper.store.format.catalogue import Entry, entries_in
from dixit_scorekeeper.store.format.codec import game_to_json
from dixit_scorekeeper.store.format.rows import (
    FORMAT,
    GameRow,
    State,
    as_text,
    dated_results,
    decoded,
    results_as_text,
    unpack,
    unsealed,
)

# In place of results that must be worked out again, which means replaying the game.
_UNCOUNTED = ""
# Marks a Team game. A player's name cannot match, because its quotes would be escaped.
_TEAM, _NOTHING_UNDONE = '"mode":"team"', '"undone":[]'


def _from_format_1(row: GameRow) -> GameRow:
    """Format 1 matched names by exact spelling, so its results must be counted again."""
    return row._replace(results=_UNCOUNTED)


def _from_format_2(row: GameRow) -> GameRow:
    """Format 2 credited a Team clue to both partners, so Team games are counted again.

    Other games' results lack only the date, which `counted` adds.
    """
    return row._replace(results=_UNCOUNTED) if _TEAM in (row.body or "") else row


def _from_format_3(row: GameRow) -> GameRow:
    """Its games had no versions. An Undo that still shows in a redo list becomes the first."""
    game = None if _NOTHING_UNDONE in (row.body or "") else decoded(row.body)
    return row._replace(body=as_text(game_to_json(with_its_old_undo(game)))) if game else row


# By the format that each step starts from.
STEPS: dict[int, Callable[[GameRow], GameRow]] = {
    1: _from_format_1,
    2: _from_format_2,
    3: _from_format_3,
}


def upgraded(row: GameRow, version: int) -> GameRow:
    for older in range(version, FORMAT):
        row = STEPS[older](row)
    return row


def upgraded_state(state: State, version: int) -> State:
    if version > 3:
        return state
    session = json.loads(state.session)
    for key, choice in session.get("choices", {}).items():
        # Formats 2 and 3 each added one of these flags, with a new usual way of entry.
        knew_reveal, knew_auto = choice.pop("knows_reveal", False), choice.pop("knows_auto", False)
        if key == "game.entry":
            choice["or_in_file"] = _entries_since(choice["in_file"], knew_reveal, knew_auto)
    for draft in filter(None, map(session.get, ("draft", "correction"))):
        _answers_into_the_round(draft)
    return state._replace(session=as_text(session))


def _answers_into_the_round(draft: dict[str, Any]) -> None:
    """Formats 2 and 3 listed the table's answers beside the round that they gave."""
    draft.pop("finders", None)
    void = [voter for voter, owner in draft.pop("fooled", ()) if owner is None]
    entered = draft["round"]
    half_void = entered.setdefault("half_void", [])
    half_void += {voter for voter in void if void.count(voter) == 2}
    if draft["entry"] == "quick":  # a mend in Review could leave this list out of date
        votes = {int(voter): len(cards) for voter, cards in entered["votes"].items()}
        draft["seconds"] = [voter for voter in votes if votes[voter] + (voter in half_void) == 2]


def _entries_since(in_file: str, knew_reveal: bool, knew_auto: bool) -> list[str]:
    """What an upgrade alone can have turned the config's way of entry into.

    The shipped configs went from cards to reveal to auto, and the default from cards to auto.
    """
    if in_file == '"cards"':
        return ['"auto"'] if knew_reveal else ['"reveal"', '"auto"']
    return ['"auto"'] if in_file == '"reveal"' and knew_reveal and not knew_auto else []


def counted(row: GameRow) -> GameRow:
    """The row with its results filled in and dated.

    A replay is slow and holds up the start, so only rows that a migration marked get one.
    """
    results, started = dated_results(row.results)
    try:
        if row.results == _UNCOUNTED:
            return row._replace(results=results_as_text(unpack(row.body or "")))
        if started or row.body is None:
            return row
        return row._replace(results=as_text([json.loads(row.body)["started"], *results]))
    except (ValueError, KeyError, TypeError):  # it was deleted, or cannot be played back
        return row._replace(results=row.results or "[]")


def check_older(db: sqlite3.Connection, version: int) -> None:
    """Raises Damaged. This only decides whether an upgrade is reported as a repair."""
    states = [State(*unsealed(row, version)) for row in db.execute("SELECT * FROM state")]
    if len(states) != 1:
        raise Damaged("the state is missing")
    state, entries = states[0], []
    for values in db.execute("SELECT * FROM games ORDER BY place"):
        row = GameRow(*unsealed(values, version))
        seal = None if row.body is None else values[-1]
        entries.append(Entry(row.place, row.changed, row.id, seal))
    if version == 1:  # it had no catalogue
        counter = max((entry.changed for entry in entries), default=0)
        games = sum(entry.checksum is not None for entry in entries)
        whole = (state.counter, state.games) == (counter, games)
    else:
        whole = entries == _listed(db, state, version)
    if not whole:
        raise Damaged("games are missing or out of date")


def _listed(db: sqlite3.Connection, state: State, version: int) -> list[Entry]:
    shelves = db.execute("SELECT * FROM catalogue ORDER BY first").fetchall()
    if [shelf[-1] for shelf in shelves] != [shelf[-1] for shelf in json.loads(state.shelves)]:
        raise Damaged("the list of games is missing or out of date")
    return [entry for shelf in shelves for entry in entries_in(unsealed(shelf, version)[1])]
