"""Wins in a row, counted in the order in which the games were played."""

from collections.abc import Iterable, Mapping
from datetime import date, datetime, time
from typing import NamedTuple

_DAY = len("2026-03-01")


class Streak(NamedTuple):
    now: int = 0
    longest: int = 0


class _Outcome(NamedTuple):
    began: datetime
    winners: tuple[str, ...]
    losers: tuple[str, ...]


class Streaks:
    """Orders games by their dates. A game with no date counts as the latest so far."""

    def __init__(self, earlier: Mapping[str, Streak], latest: str = "") -> None:
        """`earlier` sums up the games so far, and the latest of those began at `latest`."""
        self._earlier = earlier
        self._outcomes: list[_Outcome] = []
        self._summed_until = datetime.fromisoformat(latest) if latest else datetime.min
        # The latest known start, overall and for each day.
        self._last = self._summed_until
        self._latest = {self._last.date(): self._last}

    @property
    def latest(self) -> str:
        return self._last.isoformat()

    def can_tell(self, started: str) -> bool:
        """Whether `before` can be trusted. It cannot place a game among those in `earlier`."""
        starts = [self._began(started), *(outcome.began for outcome in self._outcomes)]
        return min(starts) >= self._summed_until

    def add(self, started: str, winners: Iterable[str], losers: Iterable[str]) -> None:
        began = self._began(started)
        self._outcomes.append(_Outcome(began, tuple(winners), tuple(losers)))
        self._latest[began.date()] = max(began, self._latest.get(began.date(), began))
        self._last = max(began, self._last)

    def before(self, started: str = "") -> dict[str, Streak]:
        """Each person's streak when a game began at `started`. With no date, their streak now."""
        until = self._began(started)
        now = {person: streak.now for person, streak in self._earlier.items()}
        longest = {person: streak.longest for person, streak in self._earlier.items()}
        for began, winners, losers in sorted(self._outcomes, key=lambda each: each.began):
            if began > until:
                break
            now.update(dict.fromkeys(losers, 0))
            for person in winners:
                now[person] = now.get(person, 0) + 1
                longest[person] = max(now[person], longest.get(person, 0))
        return {person: Streak(wins, longest.get(person, 0)) for person, wins in now.items()}

    def _began(self, started: str) -> datetime:
        """The start in local time. Any zone is dropped, since most saved times have none."""
        try:
            day = date.fromisoformat(started[:_DAY])
        except ValueError:
            return self._last
        try:
            return datetime.combine(day, time.fromisoformat(started[_DAY + 1 :]), tzinfo=None)
        except ValueError:
            return self._latest.get(day, datetime.combine(day, time.min))
