"""Taking in a backup whose games may be here already, and finding the copies that have parted."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from dixit_scorekeeper.game.copies import (
    COPY_MARK,
    Twin,
    first_id,
    id_of_copy,
    joined,
    play_of,
    twins_among,
)
from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.store.format.rows import Packed, pack, unpack
from dixit_scorekeeper.store.format.tables import Tables
from dixit_scorekeeper.store.history import queries

Unsaved = Mapping[str, Game | None]


class Taken(NamedTuple):
    """What became of a backup's games. The numbers are those of `Reader.numbered`."""

    added: int = 0
    known: int = 0
    updated: tuple[int, ...] = ()
    parted: tuple[tuple[int, int], ...] = ()  # the game that was here, and its new copy


def twins(tables: Tables, unsaved: Unsaved | None = None) -> dict[str, Twin]:
    """By id, every game that is here more than once. There is seldom any, and that is quick."""
    if not tables.db.execute(f"SELECT 1 FROM games WHERE id GLOB '{COPY_MARK}*'").fetchone():
        return {}
    unsaved, found = unsaved or {}, dict[str, Twin]()
    kept = [each for each in queries.ids(tables) if unsaved.get(each, each) is not None]
    numbers = {game_id: number for number, game_id in enumerate(kept, 1)}
    for ids in _by_game(kept).values():
        if len(ids) > 1:
            games = (unsaved.get(each) or _playable(tables, each) for each in ids)
            if len(copies := [(numbers[game.id], game) for game in games if game]) > 1:
                found |= twins_among(copies)
    return found


def take_in(tables: Tables, backups: Iterable[Iterable[Packed]]) -> Taken:
    """Each backup in turn, so that a later one can bring an earlier one's games up to date."""
    added, known = set[str](), set[str]()
    updated, parted = set[str](), list[tuple[str, str]]()
    for backup in backups:
        # As they were before this backup: copies that it keeps apart stay apart.
        here = _by_game(queries.ids(tables))
        for theirs in backup:
            ids = here.get(first_id(theirs.id), [])
            if not ids:
                tables.put(theirs)
                added.add(theirs.id)
            elif tables.body(theirs.id) == theirs.body:
                known.add(theirs.id)
            elif match := _nearest(tables, ids, game := unpack(theirs.body or "")):
                ours, both = match
                (known if both == ours else updated).add(ours.id)
                if both != ours:
                    tables.put(pack(both))
            else:
                copy = replace(game, id=_free_id(tables, game.id))
                tables.put(pack(copy))
                parted.append((ids[0], copy.id))
    number = {game_id: number for number, game_id in enumerate(queries.ids(tables), 1)}
    return Taken(
        len(added),
        len(known - added - updated),
        tuple(sorted(number[each] for each in updated - added)),
        tuple((number[ours], number[copy]) for ours, copy in parted),
    )


def _by_game(ids: Iterable[str]) -> dict[str, list[str]]:
    copies = defaultdict(list)
    for each in ids:
        copies[first_id(each)].append(each)
    return copies


def _playable(tables: Tables, game_id: str) -> Game | None:
    with suppress(ValueError):
        return unpack(tables.body(game_id) or "")
    return None


def _nearest(tables: Tables, ids: list[str], theirs: Game) -> tuple[Game, Game] | None:
    """The copy here that theirs has not parted from, and the two joined.

    It is one that has all their play already if there is any, and else the furthest on.
    """
    games = filter(None, (_playable(tables, each) for each in ids))
    matches = [(ours, both) for ours in games if (both := joined(ours, theirs))]
    length = len(play_of(theirs.events))

    def distance(match: tuple[Game, Game]) -> tuple[bool, int, bool]:
        lacks = length - len(play_of(match[0].events))
        return lacks > 0, abs(lacks), match[0].id != theirs.id

    return min(matches, key=distance, default=None)


def _free_id(tables: Tables, game_id: str) -> str:
    ids = (id_of_copy(game_id, number) for number in count(2))
    return next(each for each in ids if tables.body(each) is None)
