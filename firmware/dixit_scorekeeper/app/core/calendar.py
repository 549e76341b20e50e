"""What the core knows of the date and of tonight. It reads no clock: the time is handed in."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from dixit_scorekeeper.ui.state.changes import Amend, Change, Remember
from dixit_scorekeeper.ui.state.evening import LONGEST_BREAK, Achievements, Evening, Tonight
from dixit_scorekeeper.ui.state.table import Table

# The clock is read again this often: a network may set it late, and a sleeping laptop's seconds
# counter stands still.
ASK_AGAIN_SECONDS = 60.0


class _Begun(NamedTuple):
    game_id: str
    at: float
    stamp: str


class Calendar:
    def __init__(self, now: float, before_power_on: Tonight) -> None:
        self._known: tuple[datetime, float] | None = None  # a date, and when it was true
        self._by_hand = self._asks = False
        self._asked_at = self._ended_at = now
        self._begun: _Begun | None = None
        self._finished: frozenset[str] = frozenset()
        self._before_power_on = before_power_on
        self._achievements: Achievements | None = None
        self.stale_at = now  # when the last result of `evening` may go out of date

    def time_at(self, now: float) -> datetime | None:
        if self._known is None:
            return None
        time, then = self._known
        return time + timedelta(seconds=now - then)

    def stamp(self, game_id: str, now: float) -> str:
        """The date of a game that begins now, which is empty if it is not known."""
        self._begun = _Begun(game_id, now, self._written(now))
        return self._begun.stamp

    def learn(
        self, table: Table, time: datetime | None, now: float, *, by_hand: bool
    ) -> Iterator[Change]:
        """Takes the time, and dates what has happened since power on.

        A date that someone has corrected by hand is left alone.
        """
        if time is None or (self._by_hand and not by_hand):
            return
        is_news = by_hand or self._known is None
        self._known, self._by_hand = (time, now), by_hand
        game, begun = table.game, self._begun
        as_stamped = game and begun and (game.id, game.started) == (begun.game_id, begun.stamp)
        if begun and as_stamped and (by_hand or not begun.stamp):
            yield Amend(begun.game_id, started=self.stamp(begun.game_id, begun.at))
        if is_news:
            ended_since_power_on = bool(self._finished)
            self._go_on_with_the_evening(time, now)
            if ended_since_power_on:
                yield Remember(self._tonight())

    def game_ended(self, game_id: str, now: float) -> Tonight:
        self._finished, self._ended_at = self.evening(now).finished | {game_id}, now
        return self._tonight()

    def keep(self, achievements: Achievements | None) -> None:
        self._achievements = achievements

    def evening(self, now: float) -> Evening:
        if now - self._ended_at > LONGEST_BREAK.total_seconds():
            self._finished = frozenset()
        if now - self._asked_at >= ASK_AGAIN_SECONDS:
            self._asked_at, self._asks = now, True
        time = self.time_at(now)
        minute = time and time.replace(second=0, microsecond=0)
        ends = [self._asked_at + ASK_AGAIN_SECONDS]
        if self._finished:
            ends.append(self._ended_at + LONGEST_BREAK.total_seconds())
        if time and minute:
            ends.append(now + 60 - (time - minute).total_seconds())
        self.stale_at = min(ends)
        return Evening(minute, self._finished, self._achievements)

    def ask_soon(self) -> None:
        self._asks = True

    def is_time_to_ask(self) -> bool:
        """True once each time that the clock should be read."""
        asks, self._asks = self._asks, False
        return asks and not self._by_hand

    def _go_on_with_the_evening(self, time: datetime, now: float) -> None:
        """The games that ended before power on are tonight's, if the break was short."""
        pause = self._before_power_on.break_until(time)
        if pause is not None and pause < LONGEST_BREAK:
            if not self._finished:
                self._ended_at = now - pause.total_seconds()
            self._finished |= self._before_power_on.games

    def _tonight(self) -> Tonight:
        return Tonight(self._finished, self._written(self._ended_at))

    def _written(self, at: float) -> str:
        time = self.time_at(at)
        return time.isoformat(timespec="seconds") if time else ""
