"""Reads a data folder. Takes no writer's lock, needs no right to write, and changes nothing."""

import json
import logging
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeVar

from dixit_scorekeeper.errors import UserError
from dixit_scorekeeper.game.careers import BrokenRecord, Career, Ledger, results_of
from dixit_scorekeeper.game.copies import Twin, first_id
from dixit_scorekeeper.game.events import Player
from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.store.disk.files import SAVE_FILE, SPARE_FILE
from dixit_scorekeeper.store.disk.snapshot import Snapshots
from dixit_scorekeeper.store.faults import FAILURES, Damaged, NewerFormat, cause_of
from dixit_scorekeeper.store.format.rows import State, pack, unpack
from dixit_scorekeeper.store.format.tables import Tables
from dixit_scorekeeper.store.history import copies, people, queries
from dixit_scorekeeper.store.history.people import Record, Renaming
from dixit_scorekeeper.store.recovery.source import Source

if TYPE_CHECKING:
    from dixit_scorekeeper.store.recovery.salvage import Salvage


T = TypeVar("T")
Unsaved = Mapping[str, Game | None]

# A reader holds up the writer while it reads, so a long listing lets go between batches.
BATCH = 100
_LARGEST_NUMBER = 2**62

log = logging.getLogger(__name__)


class Saved(NamedTuple):
    game: Game | None
    session: dict[str, Any]


class Reader:
    """Gives the newest whole copy of each game, from whichever file has it.

    Every method raises UserError if neither the save file nor its spare can be read.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / SAVE_FILE
        self.spare = folder / SPARE_FILE
        # What was wrong with the save file, if anything ever was.
        self.damage: str | None = None
        # How many games turned out to have no whole copy in either file.
        self.lost = 0
        self._snapshots = Snapshots()
        self._salvage: Salvage | None = None
        self._memory = Source()  # what a writer has saved; a plain reader's stays empty
        self._times_damaged = 0

    @classmethod
    def open(cls, folder: Path) -> Self:
        reader = cls(folder)
        reader.count()  # a newer format is refused here
        return reader

    def close(self) -> None:
        self._snapshots.close()
        self._drop_salvage()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def load(self) -> Saved:
        body, session = self._read(queries.current, None) or (None, "{}")
        return Saved(next(playable([body]), None), json.loads(session))

    def count(self) -> int:
        return self._read(lambda tables: tables.state().games, 0)

    def check(self) -> None:
        """Looks for damage in every game now, where other calls look only at what they need."""
        self._read(Tables.check_every_row, None, whole_spare=True)

    def game(self, game_id: str) -> Game | None:
        return next(playable([self._read(lambda tables: tables.body(game_id), None)]), None)

    def game_at(self, number: int) -> Game | None:
        """The game that has this number in `numbered`."""

        def body(tables: Tables) -> list[str | None]:
            total = tables.state().games
            return queries.newest(1, total - number, tables) if 1 <= number <= total else []

        return next(playable(self._read(body, [])), None)

    def games(self) -> Iterator[Game]:
        """In the order in which they were added."""
        return (game for _, game in self.numbered())

    def numbered(self) -> Iterator[tuple[int, Game]]:
        """Each game with its number, from 1.

        A game that cannot be played back is skipped, but still uses up its number.
        """
        return ((number, game) for number, body in self.bodies() for game in playable([body]))

    def bodies(self, unsaved: Unsaved | None = None) -> Iterator[tuple[int, str]]:
        """As `numbered`, but each game as the JSON that is saved, which spares playing it back."""
        waiting = {key: game and pack(game).body for key, game in (unsaved or {}).items()}
        number = gone = 0
        for number, game_id, saved in self._saved_bodies():
            if body := waiting.pop(game_id, saved):
                yield number - gone, body
            else:
                gone += 1
        yield from enumerate(filter(None, waiting.values()), number - gone + 1)

    def _saved_bodies(self) -> Iterator[tuple[int, str, str]]:
        done: set[str] = set()
        times_damaged = None
        # Damage that is found on the way may bring games to light, so then list them again.
        while times_damaged != self._times_damaged:
            listed = enumerate(self._read(queries.ids, list[str](), whole_spare=True), 1)
            left = [(number, game_id) for number, game_id in listed if game_id not in done]
            times_damaged = self._times_damaged
            for start in range(0, len(left), BATCH):
                numbers, ids = zip(*left[start : start + BATCH], strict=True)
                bodies = self._read(partial(queries.bodies, ids), list[str | None]())
                done.update(ids)
                yield from ((n, i, b) for n, i, b in zip(numbers, ids, bodies, strict=False) if b)
            if not left:
                return

    def recent(self, limit: int, offset: int = 0) -> list[Game]:
        """The last to be added comes first."""
        limit, offset = (min(max(number, 0), _LARGEST_NUMBER) for number in (limit, offset))
        return list(playable(self._read(partial(queries.newest, limit, offset), [])))

    def people(self, unsaved: Unsaved | None = None) -> list[Record]:
        """Named players of finished games: most wins first, then most points."""
        return people.records_in(self._added_up(unsaved, streaks_at=None))

    def names(self, unsaved: Unsaved | None = None) -> list[str]:
        """Everyone who was ever named, from the latest game back."""
        return self._added_up(unsaved, streaks_at=None).names()

    def ledger(self, unsaved: Unsaved | None = None) -> Ledger:
        """Everyone's totals, as they would be if these games were saved, or deleted if None."""
        return self._added_up(unsaved, streaks_at="")

    def careers(self) -> list[Career]:
        """As `people`, with all that is known of each."""
        return self.ledger().careers()

    def career(self, name: str) -> Career | None:
        return self.ledger().career(name)

    def broken_records(self, game: Game, unsaved: Unsaved | None = None) -> list[BrokenRecord]:
        """The records that `game` breaks among all the other games, even if it is not saved yet."""
        same = (each for each in self.twins(unsaved) if first_id(each) == first_id(game.id))
        without = {**(unsaved or {}), **dict.fromkeys((game.id, *same))}
        others = self._added_up(without, streaks_at=game.started)
        return others.records_broken_by(results_of(game), game.started)

    def twins(self, unsaved: Unsaved | None = None) -> dict[str, Twin]:
        """By id, the games that are stored more than once because their copies differ."""
        return self._read(lambda tables: copies.twins(tables, unsaved), {})

    def lineups(self, limit: int = 5) -> list[tuple[Player, ...]]:
        """Who sat at the end of recent games: newest first, and each group of people once."""
        return self._read(lambda t: list(islice(people.lineups(t), limit)), [], people=True)

    def renaming(self, old: str, new: str) -> Renaming:
        """What `Store.rename_person` would do."""
        nothing = Renaming(old, new, games=0, merges=False, shared=0)
        return self._read(lambda t: people.renaming(t, old, new)[0], nothing, people=True)

    def _added_up(self, unsaved: Unsaved | None, streaks_at: str | None) -> Ledger:
        found = self._read(lambda t: people.totals(t, unsaved, streaks_at), None, people=True)
        return found or Ledger.of(filter(None, (unsaved or {}).values()))

    def _read(
        self,
        query: Callable[[Tables], T],
        if_none: T,
        *,
        people: bool = False,
        whole_spare: bool = False,
    ) -> T:
        """`whole_spare` is for calls that go through every game anyway."""
        try:
            if not (self._salvage and self._salvage.is_current()):
                self._drop_salvage()
                try:
                    if whole_spare and _exists(self.spare):
                        with suppress(*FAILURES):
                            self._snapshots.read(self.spare, Tables.check_links)
                    return self._read_save_file(query, if_none)
                except (Damaged, NewerFormat) as damage:
                    self._times_damaged += 1
                    if self._try_repair(damage):
                        with suppress(Damaged):
                            return self._read_save_file(query, if_none)
                    self._salvage = self._salvaged(damage)
            return self._salvage.read(query, people=people)
        except NotADirectoryError:
            raise UserError(f"the data folder {self.folder} is not a folder") from None
        except FAILURES as error:
            cause = getattr(error, "strerror", None) or error
            raise UserError(f"cannot read {self.path}: {cause}") from None

    def _read_save_file(self, query: Callable[[Tables], T], if_none: T) -> T:
        """Reads the spare first, so that a save in between cannot make the spare seem newer."""
        in_spare = None
        if has_spare := _exists(self.spare):
            with suppress(*FAILURES):
                in_spare = self._snapshots.read(self.spare, queries.checked_state)
        if not _exists(self.path):
            if has_spare:
                raise Damaged("it is missing")
            return if_none

        def answer(tables: Tables) -> T:
            self._check_not_behind(tables.state(), in_spare)
            return query(tables)

        return self._snapshots.read(self.path, answer)

    def _check_not_behind(self, state: State, in_spare: State | None = None) -> None:
        if state.is_behind(in_spare) or state.is_behind(self._memory.state):
            raise Damaged("its last saves are missing")

    def _try_repair(self, damage: Exception) -> bool:
        """Only the writer repairs."""
        return False

    def _salvaged(self, damage: Exception) -> "Salvage":
        from dixit_scorekeeper.store.recovery.salvage import (
            Salvage,  # an ordinary start does not need it
        )

        salvage = Salvage(self.path, self.spare, self._snapshots, self._memory)
        if not salvage.save_file_is_whole:
            cause = cause_of(damage)
            if salvage.remains.is_empty:
                self._nothing_is_left(cause)
            if self.damage is None:
                log.warning("%s is damaged (%s): reading the last good copy", self.path, cause)
            self.damage = cause
            self._note_lost(salvage.remains.lost)
        return salvage

    def _nothing_is_left(self, cause: str) -> None:
        raise UserError(
            f"{self.path} is damaged ({cause}) and has no good spare: start the scorekeeper "
            "to set it aside and begin a new one"
        )

    def _note_lost(self, games: int) -> None:
        if games > self.lost:
            log.warning("Games with no whole copy in either file: %d", games)
            self.lost = games

    def _drop_salvage(self) -> None:
        if self._salvage:
            self._salvage.close()
        self._salvage = None


def _exists(path: Path) -> bool:
    """Unlike Path.exists, does not pass off a folder that cannot be entered as an empty one."""
    try:
        path.stat()
    except FileNotFoundError:
        return False
    return True


def playable(bodies: Iterable[str | None]) -> Iterator[Game]:
    for body in bodies:
        try:
            if body is not None:
                yield unpack(body)
        except ValueError as error:
            # Its checksum is right, so the spare holds the same. The device must still start.
            log.warning("a saved game cannot be played back, and is passed over: %s", error)
