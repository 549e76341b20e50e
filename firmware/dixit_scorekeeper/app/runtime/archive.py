"""Every game at its newest: the card's copy, unless a later one is still only in memory."""

from collections.abc import Iterator
from itertools import chain, islice

from dixit_scorekeeper.app.core.effects import Unsaved
from dixit_scorekeeper.frozen import derived
from dixit_scorekeeper.game.careers import BrokenRecord, Career, Ledger
from dixit_scorekeeper.game.copies import Twin
from dixit_scorekeeper.game.events import Player
from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.game.people import person_key, with_person_renamed
from dixit_scorekeeper.store.history.people import Record, Renaming
from dixit_scorekeeper.store.reader import Reader

_BATCH = 20


class NewestGames:
    def __init__(self, card: Reader, unsaved: Unsaved) -> None:
        self._card, self._unsaved = card, unsaved

    def count(self) -> int:
        return self._card.count() + len(self._new) - self._deleted

    def game(self, game_id: str) -> Game | None:
        return self._unsaved[game_id] if game_id in self._unsaved else self._card.game(game_id)

    def recent(self, limit: int, offset: int = 0) -> list[Game]:
        """Newest first."""
        new = self._new[offset:]
        offset = max(0, offset - len(self._new))
        # The card's offsets still count games that wait to be deleted, so then skip here.
        skipped = 0 if self._deleted else offset
        older = islice(self._from_the_card(skipped, limit), offset - skipped, None)
        return list(islice(chain(new, older), limit))

    def people(self) -> list[Record]:
        return self._card.people(self._unsaved)

    def names(self) -> list[str]:
        return self._card.names(self._unsaved)

    def career(self, name: str) -> Career | None:
        return self._ledger.career(name)

    def broken_records(self, game: Game) -> list[BrokenRecord]:
        return self._card.broken_records(game, self._unsaved)

    def twins(self) -> dict[str, Twin]:
        return self._card.twins(self._unsaved)

    def lineups(self, limit: int) -> list[tuple[Player, ...]]:
        """The recent line-ups, from saved games only."""
        return self._card.lineups(limit)

    def renaming(self, old: str, new: str) -> Renaming:
        plan = self._card.renaming(old, new)
        merges = person_key(old) != person_key(new) and self.career(new) is not None
        waiting = sum(with_person_renamed(game, old, new) is not game for game in self._new)
        return plan._replace(games=plan.games + waiting, merges=merges)

    @derived
    def _ledger(self) -> Ledger:
        return self._card.ledger(self._unsaved)

    @derived
    def _replaced(self) -> dict[str, Game]:
        """The card's copies that are out of date."""
        return {game.id: game for game in map(self._card.game, self._unsaved) if game}

    @derived
    def _new(self) -> list[Game]:
        games = reversed([*self._unsaved.values()])
        return [game for game in games if game and game.id not in self._replaced]

    @derived
    def _deleted(self) -> int:
        return sum(self._unsaved[game_id] is None for game_id in self._replaced)

    def _from_the_card(self, offset: int, at_a_time: int) -> Iterator[Game]:
        total, step = self._card.count(), max(1, min(at_a_time, _BATCH))
        for start in range(offset, total, step):
            newest = (self._unsaved.get(game.id, game) for game in self._card.recent(step, start))
            yield from filter(None, newest)
