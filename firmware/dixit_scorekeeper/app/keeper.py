"""Decides when the table is saved, and knows whether it has been."""

import logging
from collections.abc import Callable
from functools import partial

from dixit_scorekeeper.app.worker import Worker
from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.store.codec import to_json
from dixit_scorekeeper.store.store import NotSaved, Recovery, Store
from dixit_scorekeeper.ui.screen import DeleteGame, ReplaceGame
from dixit_scorekeeper.ui.table import Table

log = logging.getLogger(__name__)

# Half-entered rounds are gathered into one write, to spare the card.
DRAFT_SECONDS = 0.5
RETRY_SECONDS = 5.0
# A card that takes longer than this to answer counts as failing, so that play can go on.
PATIENCE_SECONDS = 5.0


class Keeper:
    def __init__(self, store: Store, worker: Worker, table: Table) -> None:
        self.failure: str | None = None
        self._store, self._worker, self._table = store, worker, table
        self._told: Recovery | None = None
        self._due: float | None = None
        self._sent_at: float | None = None
        self._unsaved: dict[str, Game | None] = {}  # by id; None is to be deleted

    @property
    def behind(self) -> bool:
        """A game has changed and is not yet on the card, so the panel must not show it."""
        return bool(self._unsaved) and self.failure is None

    @property
    def deadline(self) -> float | None:
        if self._sent_at is None:
            return self._due
        return None if self.failure else self._sent_at + PATIENCE_SECONDS

    def take_recovery(self) -> Recovery | None:
        """A repair that the table has not been told of. A save can bring one about too."""
        recovery, told = self._store.recovery, self._told
        self._told = recovery
        return None if recovery is told else recovery

    def note(self, table: Table, now: float) -> None:
        before, self._table = self._table, table
        if table.game is not None and table.game is not before.game:
            self._unsaved[table.game.id] = table.game
            self._by(now)
        elif table.sitting != before.sitting:
            self._by(now + DRAFT_SECONDS)

    def grant(self, wish: DeleteGame | ReplaceGame, now: float) -> None:
        if isinstance(wish, DeleteGame):
            self._unsaved[wish.game_id] = None
        else:
            self._unsaved[wish.game.id] = wish.game
        self._by(now)

    def tick(self, now: float) -> None:
        if (deadline := self.deadline) is None or now < deadline:
            return
        if self._sent_at is not None:
            self._failed(NotSaved("error", "the card does not answer"))
            return
        games, self._due, self._sent_at = dict(self._unsaved), None, now
        self._worker.submit(
            partial(self._write, self._table, games), partial(self._done, games, now)
        )

    def finish(self, now: float, collect: Callable[[], None]) -> bool:
        """Save what is left, and say whether all is saved. `collect` runs the worker's replies."""
        for _ in range(2):  # a write that is under way, and then the last one
            if self._due is not None:
                self._due = now
            self.tick(now)
            self._worker.wait(PATIENCE_SECONDS)
            collect()
        return self._due is None and self._sent_at is None

    def _by(self, time: float) -> None:
        self._due = time if self._due is None else min(time, self._due)

    def _write(self, table: Table, games: dict[str, Game | None]) -> NotSaved | None:
        others = [game for game in games.values() if game is not None and game is not table.game]
        try:
            self._store.save(table.game, to_json(table.sitting), others)
            for game_id, game in games.items():
                if game is None:
                    self._store.delete(game_id)
        except NotSaved as error:
            return error
        return None

    def _done(self, games: dict[str, Game | None], began: float, error: NotSaved | None) -> None:
        self._sent_at = None
        if error:
            self._failed(error)
            self._by(began + RETRY_SECONDS)
            return
        if self.failure:
            log.warning("Saving works again")
        self.failure = None
        self._unsaved = {
            game_id: game
            for game_id, game in self._unsaved.items()
            if game_id not in games or games[game_id] is not game
        }
        if games:
            self._worker.submit(self._store.refresh_spare)

    def _failed(self, error: NotSaved) -> None:
        if self.failure is None:
            log.warning("Cannot save in %s (%s). Play goes on in memory", self._store.folder, error)
        self.failure = error.cause
