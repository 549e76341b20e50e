"""Does what the core asks of the card. After the start, only its worker touches the store."""

import logging
from collections.abc import Callable, Sequence
from functools import partial

from dixit_scorekeeper.app.core.effects import Fetch, Load, Save
from dixit_scorekeeper.app.core.messages import (
    Act,
    Answered,
    BackupLoaded,
    Message,
    SaveEnded,
    Tell,
)
from dixit_scorekeeper.app.core.saver import PATIENCE_SECONDS
from dixit_scorekeeper.app.runtime.worker import Worker
from dixit_scorekeeper.game.events import Player
from dixit_scorekeeper.store.format.codec import to_json
from dixit_scorekeeper.store.store import NotSaved, Recovery, Store
from dixit_scorekeeper.ui.screens import news

log = logging.getLogger(__name__)


def write(store: Store, save: Save) -> None:
    """Raises NotSaved."""
    games, table = [game for game in save.games.values() if game], save.table
    # With the current game among the others, new games reach the card in the order of play.
    earlier = games[:-1] if games and games[-1] is table.game else games
    rename = (save.rename.old, save.rename.new) if save.rename else None
    store.save(table.game, to_json(table.sitting), earlier, rename)
    for game_id, game in save.games.items():
        if game is None:
            store.delete(game_id)


def offer_of(game_id: str, number: int, players: Sequence[Player]) -> Act:
    """Offers an unfinished game that has come in a backup."""
    from dixit_scorekeeper.ui.screens.past.past_games import offer

    return Act(partial(offer, game_id=game_id, number=number, players=players))


class Card:
    def __init__(self, store: Store, worker: Worker, send: Callable[[Message], None]) -> None:
        self._store, self._worker, self._send = store, worker, send
        self._told: Recovery | None = None
        self._tell_of_repair()

    def save(self, save: Save) -> None:
        self._worker.submit(partial(self._write, save))

    def load(self, load: Load) -> None:
        self._worker.submit(partial(self._take_in, load))

    def fetch(self, fetch: Fetch) -> None:
        self._worker.submit(partial(self._read, fetch))

    def wait(self) -> None:
        self._worker.wait(PATIENCE_SECONDS)

    def _write(self, save: Save) -> None:
        try:
            write(self._store, save)
        except NotSaved as error:
            self._send(SaveEnded(save, error))
        else:
            self._send(SaveEnded(save, None))
            if save.games or save.rename:
                self._store.refresh_spare()
        self._tell_of_repair()

    def _take_in(self, load: Load) -> None:
        from dixit_scorekeeper.app.runtime.stored_table import take_in

        store, save = self._store, load.save
        # The core would save its own copies of these over what comes in.
        held = {*save.games, *([save.table.game.id] if save.table.game else [])}
        try:
            if save.games:
                write(store, save)
            before = [*map(store.game, held)]
            taken = take_in(store, [load.games])
        except NotSaved as error:
            load.tell(error)
            return
        if newer := [game for game in map(store.game, held) if game and game not in before]:
            self._send(BackupLoaded(newer))
        if taken.unfinished and (game := store.game_at(number := taken.unfinished[-1])):
            self._send(offer_of(game.id, number, game.standing.players))
        load.tell(taken)

    def _read(self, fetch: Fetch) -> None:
        from dixit_scorekeeper.app.runtime.archive import NewestGames

        try:
            answer = fetch.ask.question(NewestGames(self._store, fetch.unsaved))
        except Exception as error:  # a failed look-up of old games must not end this game
            log.warning("Cannot read the games: %s", error)
            answer = None
        self._send(Answered(fetch, answer))
        self._tell_of_repair()

    def _tell_of_repair(self) -> None:
        """Any read or write may find damage, and repair it."""
        recovery, told = self._store.recovery, self._told
        if recovery and recovery is not told:
            self._told = recovery
            found = recovery.games, recovery.rounds, recovery.is_complete
            self._send(Tell(partial(news.recovered, *found)))
