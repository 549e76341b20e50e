"""What the device does when nobody touches it: dim, go dark, power off."""

from math import inf

from dixit_scorekeeper.config.settings import STILL_MINUTES, TURNING_MINUTES, PowerSettings

DIMMED_TO = 1 / 8


class Idle:
    def __init__(self, power: PowerSettings, now: float) -> None:
        dim = power.dim_after_minutes
        dims = (STILL_MINUTES, TURNING_MINUTES) if dim == "auto" else (dim, dim)
        minutes = (*dims, power.dark_after_minutes, power.off_after_minutes)
        self._seconds = [inf if each is None else 60 * each for each in minutes]
        self.touch(now)

    def touch(self, now: float) -> None:
        self.touched_at = now
        *self._dim_at, self._dark_at, self._off_at = [now + each for each in self._seconds]

    def darken(self, now: float) -> None:
        self._dark_at = now

    def dark(self, now: float) -> bool:
        return now >= self._dark_at

    def abandoned(self, now: float) -> bool:
        return now >= self._off_at

    def brightness(self, full: int, now: float, *, turning: bool) -> int:
        if now >= self._dark_at:
            return 0
        return max(1, round(full * DIMMED_TO)) if now >= self._dim_at[turning] else full

    def deadline(self, now: float) -> float | None:
        for time in sorted((*self._dim_at, self._dark_at, self._off_at)):
            if now < time < inf:
                return time
        return None


def earliest(*times: float | None) -> float | None:
    # A plain loop, because this runs several times for every edge.
    first = None
    for time in times:
        if time is not None and (first is None or time < first):
            first = time
    return first
