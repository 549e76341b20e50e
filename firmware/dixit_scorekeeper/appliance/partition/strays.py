"""Brings back the games that release 2.0.0's check left in lost+found.

The init script runs this only when that folder holds something, and it leaves the folder empty.
"""

import os
from collections.abc import Iterator
from pathlib import Path

from dixit_scorekeeper.appliance import places
from dixit_scorekeeper.store.disk import files
from dixit_scorekeeper.store.format.rows import unpack
from dixit_scorekeeper.store.recovery import carving
from dixit_scorekeeper.store.recovery.remains import sort_into
from dixit_scorekeeper.store.recovery.source import Source
from dixit_scorekeeper.store.store import Store


def main() -> None:
    strays = by_origin(places.LOST_AND_FOUND)
    places.GAMES.mkdir(exist_ok=True)
    os.chown(places.GAMES, places.USER, places.USER)
    # The save files must stay the program's own.
    os.setegid(places.USER)
    os.seteuid(places.USER)
    games = bring_back(strays, places.GAMES)
    os.seteuid(0)
    print(f"Games brought back from lost+found: {games}")
    if games:
        places.GAMES_NEWS.write_text(f"games repaired\n{games}\n")
    put_away(places.LOST_AND_FOUND, places.STRAYS)


def by_origin(folder: Path) -> dict[str, Source]:
    """A save file and its spare share an origin, and together give each game's newest copy."""
    found: dict[str, Source] = {}
    for path in _saves_in(folder):
        states = sort_into(source := Source(), carving.whole_rows(path))
        for origin in {state.origin for state in states}:
            for row in source.rows.values():
                found.setdefault(origin, Source()).add_row(row)
    return found


def bring_back(strays: dict[str, Source], games: Path) -> int:
    """Adds the stray games, and returns how many were new.

    Old copies of the current save file are skipped, or deleted games would return.
    """
    with Store.open(games) as store:
        with files.reading(store.path) as tables:
            ours = tables.state().origin
        rows = [row for name, each in strays.items() if name != ours for row in each.rows.values()]
        return store.add(unpack(row.body) for row in sorted(rows) if row.body) if rows else 0


def put_away(folder: Path, into: Path) -> None:
    into.mkdir(parents=True, exist_ok=True)
    # A name in lost+found is the file's inode number, so no two that exist are the same.
    for path in folder.iterdir():
        path.rename(into / path.name)


def _saves_in(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.rglob("*")):
        header = files.read_header(path) if path.is_file() else None
        if header and header.application == files.APPLICATION_ID:
            yield path
