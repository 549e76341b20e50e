"""The only place where the table changes, so that every change is saved and announced."""

import os
from collections.abc import Sequence
from datetime import datetime
from functools import partial

from dixit_scorekeeper.app.core.calendar import Calendar
from dixit_scorekeeper.app.core.effects import Effect, Fetch, Query, ReadClock, SetClock
from dixit_scorekeeper.app.core.messages import SaveEnded
from dixit_scorekeeper.app.core.milestones import milestones
from dixit_scorekeeper.app.core.saver import Saver
from dixit_scorekeeper.frozen import replace
from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.game.versions import next_version
from dixit_scorekeeper.ui.engine.screen import Ask, Notice
from dixit_scorekeeper.ui.screens import news
from dixit_scorekeeper.ui.state import changes
from dixit_scorekeeper.ui.state.archive import Archive
from dixit_scorekeeper.ui.state.evening import Achievements
from dixit_scorekeeper.ui.state.table import Table, fitted_to_config


class Owner:
    def __init__(self, stored: Table, saver: Saver, now: float) -> None:
        self.table = fitted_to_config(stored)
        self._saver, self._calendar = saver, Calendar(now, stored.sitting.tonight)
        self._effects: list[Effect] = []
        self._questions: list[Ask | Query] = []
        self._after_the_save: list[Effect] = []
        # A choice that the config has overruled must stay gone if the config changes back.
        saver.note(self.table, now)
        self._ask_for_the_regulars()

    def apply(self, change: changes.Change, now: float) -> None:
        match change:
            case changes.Several(each):
                for part in each:
                    self.apply(part, now)
            case changes.Begin(storyteller):
                game_id = os.urandom(16).hex()
                begin = changes.Begin(storyteller, game_id, self._calendar.stamp(game_id, now))
                self._become(begin.on(self.table), now)
            case changes.Deal():
                self._become(change.on(self.table), now)
                self._calendar.ask_soon()  # the game is about to need its date
            case changes.Amend(game_id) if not self.table.is_at(game_id):
                self.ask(Query(lambda archive: archive.game(game_id), partial(self._amend, change)))
            case changes.Delete(game_id):
                self._become(change.on(self.table), now)
                self._saver.put(game_id, None, now)
            case changes.TakeIn(game):  # it was played elsewhere, so nothing is celebrated
                self.table = change.on(self.table)
                self._saver.note(self.table, now)
                self._saver.put(game.id, game, now)
            case changes.RenamePerson():
                self._saver.rename(change, now)
            case changes.SetDate(time):
                self.learn_the_time(time, now, by_hand=True)
                self._effects.append(SetClock(time))
            case _:
                self._become(change.on(self.table), now)

    def ask(self, question: Ask | Query) -> None:
        self._questions.append(question)

    def keep_time(self, now: float) -> None:
        if now >= self._calendar.stale_at:
            self._renew_the_evening(now)

    def _renew_the_evening(self, now: float) -> None:
        """Screens have no clock, so the table carries the evening for them."""
        if (evening := self._calendar.evening(now)) != self.table.evening:
            self.table = replace(self.table, evening=evening)

    def learn_the_time(self, time: datetime | None, now: float, *, by_hand: bool = False) -> None:
        for change in self._calendar.learn(self.table, time, now, by_hand=by_hand):
            self.apply(change, now)
        self._renew_the_evening(now)

    def save_ended(self, ended: SaveEnded, now: float) -> Notice | None:
        rename, error = ended.save.rename, ended.error
        if rename is None:
            self._saver.ended(error)
            return None
        if error and not ended.in_memory:
            self._saver.rename_refused()
            return news.renamed(self.table, rename, error.cause)
        before, was_failing = self.table, self._saver.failure
        self.table = _next(before, rename.on(before))
        self._saver.rename_made(self.table, error)
        self._follow_the_game(before.game, now)
        self._ask_for_the_regulars()
        if error:  # the core itself tells of a failure that is new
            return news.not_saved(error.cause) if was_failing else None
        return news.renamed(self.table, rename, None)

    def effects(self) -> list[Effect]:
        """Takes the waiting effects. Questions wait for a rename, or would get the old name."""
        effects, self._effects = self._effects, []
        if self._questions and not self._saver.renaming:
            effects += [Fetch(question, self._saver.unsaved) for question in self._questions]
            self._questions.clear()
        return effects

    def effects_after_the_save(self) -> list[Effect]:
        effects, self._after_the_save = self._after_the_save, []
        return [*effects, ReadClock()] if self._calendar.is_time_to_ask() else effects

    def _become(self, table: Table, now: float) -> None:
        before, self.table = self.table.game, _next(self.table, table)
        self._saver.note(self.table, now)
        self._follow_the_game(before, now)
        self._ask_for_the_regulars()

    def _ask_for_the_regulars(self) -> None:
        """Seating lists them without being asked to, so the table carries them."""
        query = Query(_names, self._keep_regulars)
        if self.table.seating and self.table.picks_people and query not in self._questions:
            self.ask(query)

    def _keep_regulars(self, names: Sequence[str] | None, now: float) -> None:
        self.table = replace(self.table, regulars=names or ())

    def _follow_the_game(self, before: Game | None, now: float) -> None:
        game = self.table.game
        if game is before or not (game and before and game.id == before.id):
            return
        self._after_the_save += milestones(before, game)
        if game.standing.over and not before.standing.over:
            self.apply(changes.Remember(self._calendar.game_ended(game.id, now)), now)
            self._renew_the_evening(now)
        if game.standing.over and game.id in (evening := self.table.evening).finished:

            def achievements(archive: Archive) -> Achievements:
                return Achievements(game, archive.broken_records(game), evening.games(archive))

            fetch = Fetch(Query(achievements, self._keep_achievements), self._saver.unsaved)
            self._after_the_save.append(fetch)

    def _keep_achievements(self, achievements: Achievements | None, now: float) -> None:
        self._calendar.keep(achievements)
        self._renew_the_evening(now)

    def _amend(self, amend: changes.Amend, read: Game | None, now: float) -> Notice | None:
        if self.table.is_at(amend.game_id):  # it was opened while the card was being read
            self.apply(amend, now)
        elif game := self._saver.unsaved.get(amend.game_id, read):
            self._saver.put(game.id, next_version(game, amend.to(game)), now)
        else:
            return news.cannot_read()
        return None


def _next(before: Table, after: Table) -> Table:
    """Makes a changed game a new version. The store does too, but a backup may come first."""
    old, new = before.game, after.game
    if old and new and new is not old and new.id == old.id:
        return replace(after, game=next_version(old, new))
    return after


def _names(archive: Archive) -> Sequence[str]:
    return tuple(archive.names())
