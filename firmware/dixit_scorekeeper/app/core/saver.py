"""Decides when the table is saved, and knows whether it has been."""

import logging

from dixit_scorekeeper.app.core.effects import GamesChanged, Save, Unsaved
from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.store.faults import NotSaved
from dixit_scorekeeper.ui.state.changes import RenamePerson
from dixit_scorekeeper.ui.state.table import Table

log = logging.getLogger(__name__)

# Half-entered rounds are gathered into one write, to spare the card.
DRAFT_SECONDS = 0.5
RETRY_SECONDS = 5.0
# A card that takes longer than this to answer counts as failing, so that play can go on.
PATIENCE_SECONDS = 5.0


class Saver:
    def __init__(self, stored: Table, draft_seconds: float = DRAFT_SECONDS) -> None:
        self.failure: str | None = None
        self._table, self._draft_seconds = stored, draft_seconds
        self._due: float | None = None
        self._sent_at: float | None = None
        self._unsaved: dict[str, Game | None] = {}
        self._sent: Unsaved = {}
        self._renames: list[RenamePerson] = []  # the first may be under way
        self._rename_sent = self._failed_since_hurry = self._games_changed = False

    @property
    def renaming(self) -> bool:
        return bool(self._renames)

    @property
    def unsaved(self) -> Unsaved:
        return dict(self._unsaved)

    @property
    def behind(self) -> bool:
        """A game has changed and is not yet on the card, so the panel must not show it."""
        return bool(self._unsaved) and self.failure is None

    @property
    def all_saved(self) -> bool:
        return self._due is None and self._sent_at is None

    @property
    def settled(self) -> bool:
        """After `hurry`: all is saved, or waiting longer would not help."""
        return self.all_saved or self._failed_since_hurry

    @property
    def deadline(self) -> float | None:
        if self._sent_at is None:
            return self._due
        if self._rename_sent and self._due is None:
            return None  # a rename of many games is slow, and no other save is waiting
        already_told = self.failure and self._failed_since_hurry
        return None if already_told else self._sent_at + PATIENCE_SECONDS

    def note(self, table: Table, now: float) -> None:
        before, self._table = self._table, table
        if table.game is not None and table.game is not before.game:
            self.put(table.game.id, table.game, now)
        elif table.sitting != before.sitting:
            self._save_by(now + self._draft_seconds)

    def put(self, game_id: str, game: Game | None, now: float) -> None:
        """A game has changed, or with None is to be deleted."""
        self._unsaved[game_id], self._games_changed = game, True
        self._save_by(now)

    def rename(self, rename: RenamePerson, now: float) -> None:
        self._renames.append(rename)
        self._save_by(now)

    def hurry(self, now: float) -> None:
        """The power is about to go, so nothing waits for its usual time."""
        self._failed_since_hurry = False
        if self._due is not None or self._rename_sent:
            self._due = now

    def tick(self, now: float) -> list[Save]:
        if (deadline := self.deadline) is None or now < deadline:
            return []
        if self._sent_at is not None:
            self._failed(NotSaved("error", "the card does not answer"))
            return []
        self._due, self._sent_at, self._sent = None, now, self.unsaved
        self._rename_sent = self.renaming
        return [self.next_save()]

    def news(self) -> list[GamesChanged]:
        if self.behind or not self._games_changed:
            return []
        self._games_changed = False
        game = self._table.game
        return [GamesChanged(self.unsaved, game.id if game else None)]

    def next_save(self) -> Save:
        if not self._renames:
            return Save(self._table, self.unsaved)
        table = (rename := self._renames[0]).on(self._table)
        return Save(table, self._renamed(rename, table), rename)

    def ended(self, error: NotSaved | None) -> None:
        began, self._sent_at = self._sent_at, None
        assert began is not None, "only one save is under way at a time"
        if error:
            self._failed(error)
            self._save_by(began + RETRY_SECONDS)
        else:
            if self.failure:
                log.warning("Saving works again")
                self._games_changed = True
            self.failure = None
            # A game may have changed again while this save was under way.
            self._unsaved = {
                game_id: game
                for game_id, game in self._unsaved.items()
                if game_id not in self._sent or self._sent[game_id] is not game
            }
        if self._renames:
            self._save_by(began)

    def rename_refused(self) -> None:
        self._renames.pop(0)
        began, self._sent_at, self._rename_sent = self._sent_at, None, False
        assert began is not None
        self._save_by(began)  # a card that is too full for a rename may still take the table

    def rename_made(self, table: Table, error: NotSaved | None) -> None:
        """`table` has had the rename, as the store has, so it needs no save for that."""
        rename, self._rename_sent = self._renames.pop(0), False
        self.ended(error)
        self._table, self._unsaved = table, self._renamed(rename, table)
        self._games_changed = True

    def _renamed(self, rename: RenamePerson, table: Table) -> dict[str, Game | None]:
        return {
            game_id: table.game if table.is_at(game_id) else rename.to(game)
            for game_id, game in self._unsaved.items()
        }

    def _save_by(self, time: float) -> None:
        self._due = time if self._due is None else min(time, self._due)

    def _failed(self, error: NotSaved) -> None:
        if self.failure is None:
            log.warning("Cannot save (%s). Play goes on in memory", error)
        self.failure, self._failed_since_hurry = error.cause, True
