"""Taking in a backup whose games may be here already, and finding the copies that have parted."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from dixit_scorekeeper.game.copies import (
    COPY_MARK,
    Clash,
    Twin,
    distance,
    first_id,
    id_of_copy,
    joined,
    twins_among,
)
from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.game.parts import PLAY
from dixit_scorekeeper.game.versions import came_from, chosen_over, next_version
from dixit_scorekeeper.store.format.rows import Packed, decoded, pack, unpack
from dixit_scorekeeper.store.format.tables import Tables
from dixit_scorekeeper.store.history import queries

Unsaved = Mapping[str, Game | None]


# A backup's older unfinished games were given up, and playing them all back would be slow.
_LATEST = 20


class Taken(NamedTuple):
    """What became of a backup's games. The numbers are those of `Reader.numbered`."""

    added: int = 0
    known: int = 0
    updated: tuple[int, ...] = ()
    parted: tuple[tuple[int, int], ...] = ()  # the game that was here, and its new copy
    clashes: tuple[tuple[int, Clash], ...] = ()
    unfinished: tuple[int, ...] = ()  # new or updated, and not the current game


def twins(tables: Tables, unsaved: Unsaved | None = None) -> dict[str, Twin]:
    """By id, every game that is here more than once. There is seldom any, and that is quick."""
    if not _any_copies(tables):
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


def put_next(tables: Tables, game: Game, before: Game | None = None) -> Game:
    """Saves a game as the version after the stored one, which `before` may spare reading."""
    if before := before or decoded(tables.body(game.id)):
        game = next_version(before, game)
    tables.put(pack(game))
    return game


def delete(tables: Tables, game_id: str) -> None:
    """If another copy is left, it remembers this one, so that no backup brings this one back."""
    deleted = _playable(tables, game_id) if _any_copies(tables) else None
    tables.put(Packed(game_id))
    if deleted:
        left = _copies(tables, _by_game(queries.ids(tables))[first_id(game_id)])
        for kept in left[:1]:
            tables.put(pack(chosen_over(kept, deleted)))


def unsettled(tables: Tables, games: Sequence[Packed]) -> list[Packed]:
    """Without those that a copy under another id has come from, as after deleting one of two."""
    here = _by_game(queries.ids(tables))

    def is_settled(theirs: Packed) -> bool:
        ids = here.get(first_id(theirs.id), [])
        game = decoded(theirs.body) if ids and theirs.id not in ids else None
        return game is not None and any(came_from(c, game, PLAY) for c in _copies(tables, ids))

    return [each for each in games if not is_settled(each)]


def take_in(tables: Tables, backups: Iterable[Iterable[Packed]]) -> Taken:
    """Each backup in turn, so that a later one can bring an earlier one's games up to date."""
    intake = _Intake(tables)
    for backup in backups:
        intake.take(backup)
    return intake.outcome()


class _Intake:
    """Games are noted by id, because joining two copies renumbers the later games."""

    def __init__(self, tables: Tables) -> None:
        self._tables, self._ids = tables, _by_game(queries.ids(tables))
        self._added, self._known, self._updated = set[str](), set[str](), set[str]()
        self._parted: list[tuple[str, str]] = []
        self._clashes: list[tuple[str, Clash]] = []

    def take(self, backup: Iterable[Packed]) -> None:
        here = set(self._ids)  # of a game that is new here, every copy is taken as it is
        for theirs in backup:
            ids = self._ids[first_id(theirs.id)]
            if first_id(theirs.id) not in here:
                self._tables.put(theirs)
                ids.append(theirs.id)
                self._added.add(theirs.id)
            elif self._tables.body(theirs.id) == theirs.body:
                self._known.add(theirs.id)
            else:
                self._join(ids, unpack(theirs.body or ""))

    def outcome(self) -> Taken:
        number = {game_id: at for at, game_id in enumerate(queries.ids(self._tables), 1)}
        added, updated = self._added & number.keys(), self._updated & number.keys()
        changed = sorted((added | updated) - {self._tables.state().current}, key=number.__getitem__)
        latest = _copies(self._tables, changed[-_LATEST:])
        return Taken(
            len(added),
            len(self._known - self._added - self._updated),
            tuple(sorted(number[each] for each in updated - added)),
            tuple((number[a], number[b]) for a, b in self._parted if {a, b} <= number.keys()),
            tuple((number[each], clash) for each, clash in self._clashes if each in number),
            tuple(number[game.id] for game in latest if not game.standing.over),
        )

    def _join(self, ids: list[str], theirs: Game) -> None:
        copies = sorted(_copies(self._tables, ids), key=lambda ours: distance(ours, theirs))
        both = next(filter(None, (self._joined(ours, theirs) for ours in copies)), None)
        if both is None:
            copy = replace(theirs, id=_free_id(self._tables, theirs.id))
            self._tables.put(pack(copy))
            self._parted.append((ids[0], copy.id))
            ids.append(copy.id)
            return
        # Theirs may have come from two of our copies, as when one was deleted there.
        current = self._tables.state().current
        for other in [each for each in copies if each.id != both.id]:
            stays, goes = sorted((both, other), key=lambda g: (g.id != current, ids.index(g.id)))
            if came_from(both, other, PLAY) and (one := self._joined(stays, goes)):
                self._tables.put(Packed(goes.id))
                ids.remove(goes.id)
                self._updated.add(stays.id)
                self._clashes = [(one.id if at == goes.id else at, c) for at, c in self._clashes]
                both = one

    def _joined(self, ours: Game, theirs: Game) -> Game | None:
        if (both := joined(ours, theirs)) is None:
            return None
        self._clashes += [(ours.id, clash) for clash in both.clashes]
        (self._known if both.game == ours else self._updated).add(ours.id)
        if (both.game, both.game.versions) == (ours, ours.versions):
            return ours
        return put_next(self._tables, both.game, ours)


def _any_copies(tables: Tables) -> bool:
    return bool(tables.db.execute(f"SELECT 1 FROM games WHERE id GLOB '{COPY_MARK}*'").fetchone())


def _copies(tables: Tables, ids: Iterable[str]) -> list[Game]:
    return [game for each in ids if (game := _playable(tables, each))]


def _by_game(ids: Iterable[str]) -> dict[str, list[str]]:
    copies = defaultdict(list)
    for each in ids:
        copies[first_id(each)].append(each)
    return copies


def _playable(tables: Tables, game_id: str) -> Game | None:
    with suppress(ValueError):
        return unpack(tables.body(game_id) or "")
    return None


def _free_id(tables: Tables, game_id: str) -> str:
    ids = (id_of_copy(game_id, number) for number in count(2))
    return next(each for each in ids if tables.body(each) is None)
