"""The one writer of a data folder."""

import logging
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeVar

from dixit_scorekeeper.errors import UserError
from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.store.disk import files, room, spare
from dixit_scorekeeper.store.disk.apart import Apart
from dixit_scorekeeper.store.disk.lock import FolderLock
from dixit_scorekeeper.store.faults import (
    FAILURES,
    Damaged,
    NewerFormat,
    NotSaved,
    cause_of,
    not_saved,
)
from dixit_scorekeeper.store.format.rows import Packed, as_text, pack, same_game, unpack
from dixit_scorekeeper.store.format.tables import Tables
from dixit_scorekeeper.store.history import copies, people
from dixit_scorekeeper.store.history.people import Renaming
from dixit_scorekeeper.store.reader import Reader
from dixit_scorekeeper.store.recovery.source import Source

__all__ = ["NotSaved", "Recovery", "Store"]

T = TypeVar("T")

log = logging.getLogger(__name__)


@frozen
class Recovery:
    set_aside: Path | None
    games: int
    rounds: int | None  # of the current game, if there is one
    is_complete: bool = True


class _Latest(NamedTuple):
    """The current game at its last save, which spares decoding and packing it at the next."""

    given: Game
    saved: Game  # with its versions as they are stored
    body: str | None


class Store(Reader):
    """For any thread, one call at a time. A change is on the card, or raises NotSaved."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        # The latest repair: at the start, or whenever damage to an older game comes to light.
        self.recovery: Recovery | None = None
        self._lock = FolderLock(folder)
        self._apart = Apart(self.path, self.spare)
        self._ready = False
        self._repairing = False
        self._latest: _Latest | None = None

    @classmethod
    def open(cls, folder: Path) -> Self:
        store = cls(folder)
        try:
            # On a full or read-only card, each save tries this again.
            with suppress(*FAILURES, Damaged):
                store._prepare()
            store.count()
        except BaseException:
            store.close()
            raise
        return store

    def close(self) -> None:
        super().close()
        self._ready = False
        self._lock.release()

    def save(
        self,
        game: Game | None,
        session: dict[str, Any],
        earlier: Sequence[Game] = (),
        rename: tuple[str, str] | None = None,
    ) -> None:
        """Make `game` the current one. `earlier` is for games that ended while saves failed.

        `rename` is an old and a new name for all the other games, in the same transaction.
        """
        current, text = game.id if game else None, as_text(session)

        def change(tables: Tables) -> None:
            if rename:
                people.rename_in_games(tables, *rename)
            for each in earlier:
                copies.put_next(tables, each)
            if game:
                self._put_current(tables, game)
            tables.set_state(tables.state()._replace(current=current, session=text))

        self._write(change)

    def add(self, games: Iterable[Game]) -> int:
        """Add those whose ids are new, all or none, and return how many they were."""
        return self.merge([pack(game) for game in games])[0]

    def merge(self, packed: Sequence[Packed]) -> tuple[int, int]:
        """As `add`. Also counts those that are here in another state, and are left so."""

        def change(tables: Tables) -> tuple[int, int]:
            before, different = tables.state().games, 0
            for each in copies.unsettled(tables, packed):
                if (kept := tables.body(each.id)) is None:
                    tables.put(each)
                elif each.body and kept != each.body:
                    different += not same_game(kept, each.body)
            return tables.state().games - before, different

        counts = self._write(change)
        self.refresh_spare()
        return counts

    def update(
        self,
        backups: Sequence[Sequence[Packed]],
        session_for: Callable[[Game], dict[str, Any]] | None = None,
    ) -> copies.Taken:
        """As `merge`, but a game that is here is brought up to date, or kept beside its copy.

        If that changes the current game, `session_for` gives the session to save with it.
        """

        def change(tables: Tables) -> copies.Taken:
            before = tables.current_body()
            taken = copies.take_in(tables, backups)
            if session_for and (body := tables.current_body()) and body != before:
                _set_session(tables, session_for(unpack(body)))
            return taken

        taken = self._write(change)
        self.refresh_spare()
        return taken

    def replace(self, game: Game) -> None:
        """Change a game, and leave which one is current alone."""
        self._write(lambda tables: copies.put_next(tables, game))
        self.refresh_spare()

    def delete(self, game_id: str, session: dict[str, Any] | None = None) -> None:
        """A `session` takes the saved one's place in the same transaction."""

        def change(tables: Tables) -> None:
            copies.delete(tables, game_id)
            _set_session(tables, session)

        self._write(change)
        self.refresh_spare()

    def rename_person(self, old: str, new: str, session: dict[str, Any] | None = None) -> Renaming:
        """In every game or in none, with `session` as in `delete`. A blank name is a ValueError."""

        def change(tables: Tables) -> Renaming:
            done = people.rename_in_games(tables, old, new)
            _set_session(tables, session)
            return done

        done = self._write(change)
        self.refresh_spare()
        return done

    def refresh_spare(self) -> bool:
        """Whether it worked. The games are safe either way, and the next call catches up."""
        try:
            self._attempt(lambda: spare.refresh(self.path, self.spare))
        except NotSaved as error:
            log.debug("the spare is not up to date: %s", error)
            return False
        self._memory.forget_all_but_current()
        return True

    def _put_current(self, tables: Tables, game: Game) -> None:
        body = tables.body(game.id)
        latest = self._latest if self._latest and self._latest.body == body else None
        # Most saves are of a half-entered round, with the very same game.
        if not (latest and latest.given is game):
            saved = copies.put_next(tables, game, latest.saved if latest else None)
            self._latest = _Latest(game, saved, tables.body(game.id))

    def _write(self, change: Callable[[Tables], T]) -> T:
        def transaction() -> T:
            files.check_header(self.path)
            with files.writing(self.path) as tables:
                self._check_not_behind(tables.state())
                result = change(tables)
            self._remember(tables)
            return result

        return self._attempt(transaction)

    def _remember(self, tables: Tables) -> None:
        """Keeps the saved rows in memory, as a second copy until the spare has them."""
        state = tables.state()
        if self._memory.state and self._memory.state.origin != state.origin:
            self._memory = Source()
        self._memory.remember(state, tables.written)

    def _attempt(self, action: Callable[[], T]) -> T:
        try:
            if not (self._ready and self.path.exists()):
                self._prepare()
            try:
                result = action()
            except (Damaged, NewerFormat) as damage:
                self._repair(damage)
                result = action()
        except (*FAILURES, Damaged, UserError) as error:
            self._ready = False
            failure = not_saved(error, self.folder)
            if failure.cause == "full" and room.drop_the_cache(self.folder):
                return self._attempt(action)
            raise failure from error
        self._apart.keep()
        return result

    def _prepare(self) -> None:
        """Looks at the current game only, so that the start does not slow as games pile up."""
        self._make_folder()
        self._lock.take()
        try:
            if self.path.exists():
                files.check_header(self.path)
            elif self.spare.exists():
                raise Damaged("it is missing")
            else:
                with files.drafting(self.path):
                    pass
                files.install(self.path)
            with files.writing(self.path) as tables:
                self._check_not_behind(state := tables.state())
                current = state.current and tables.row(state.current)
            with suppress(*FAILURES):
                spare.retire_if_unfit(self.spare, state)
        except (Damaged, NewerFormat) as damage:
            self._repair(damage)
        else:
            self._remember(tables)
            if current:
                self._memory.add_row(current)
            self._apart.keep()
        self._ready = True

    def _make_folder(self) -> None:
        try:
            missing = [each for each in (self.folder, *self.folder.parents) if not each.exists()]
            self.folder.mkdir(parents=True, exist_ok=True)
        except (FileExistsError, NotADirectoryError):
            raise UserError(f"the data folder {self.folder} is not a folder") from None
        for made in missing:
            files.sync_folder(made.parent)

    def _repair(self, damage: Exception) -> None:
        """Also upgrades an older format. Raises NewerFormat if a file really is newer."""
        from dixit_scorekeeper.store.recovery import repair  # an ordinary start does not need it

        outcome = repair.mend(self.path, self.spare, self._memory)
        self._apart.keep()
        self._drop_salvage()
        with files.reading(self.path) as tables:
            self._remember(tables)
        if not outcome.was_damaged:
            return
        self._note_lost(outcome.lost)
        self._repairing = True
        try:
            game, games = self.load().game, self.count()
        finally:
            self._repairing = False
        aside = outcome.set_aside
        kept = f"; the damaged file is kept as {aside.name}" if aside else ""
        log.warning("%s: %s; games recovered: %d%s", self.path, cause_of(damage), games, kept)
        if aside or not outcome.is_complete:
            rounds = len(game.standing.rounds) if game else None
            self.recovery = Recovery(aside, games, rounds, outcome.is_complete)

    def _try_repair(self, damage: Exception) -> bool:
        if self._ready and not self._repairing:
            with suppress(*FAILURES, Damaged):
                self._repair(damage)
                return True
        return False

    def _nothing_is_left(self, cause: str) -> None:
        """Unlike a reader, the store goes on with no games, so that people can still play."""


def _set_session(tables: Tables, session: dict[str, Any] | None) -> None:
    if session is not None:
        tables.set_state(tables.state()._replace(session=as_text(session)))
