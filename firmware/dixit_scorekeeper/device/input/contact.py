"""One push contact: tells a press from bounce, and a finger from a fault."""

import math
from collections import deque

# Bounce lasts up to about 10 ms. A level that has lasted this long is real.
SETTLE_SECONDS = 0.015
# Well past a child leaning on a button.
STUCK_SECONDS = 5.0
# How long a chattering contact must stay open to be trusted again.
QUIET_SECONDS = 2.0

_BOUNCE_SECONDS = 0.010
_ENDLESS_BOUNCE_SECONDS = 0.5
# (presses, seconds): a burst and a sustained rate that no finger reaches.
_TOO_FAST = ((14, 1.0), (40, 4.0))
# The same for closures that are over before a real one has stopped bouncing.
_TOO_MANY_BLIPS = (6, 2.0)


class Contact:
    def __init__(self, closed: bool, now: float, stuck_seconds: float = STUCK_SECONDS) -> None:
        self._stuck_seconds = stuck_seconds
        self.closed = closed  # the raw level
        self.down = closed  # the level without bounce
        self.stuck = False
        self.changed_at = -math.inf
        self.pressed_at = now
        self._chattering = False
        self._unsteady_since = now
        self._presses_in_a_row = 0  # those that counted, with no quiet between them
        self._presses: deque[float] = deque(maxlen=max(count for count, _ in _TOO_FAST))
        self._blips: deque[float] = deque(maxlen=_TOO_MANY_BLIPS[0])
        self._limits = [(self._presses, limit) for limit in _TOO_FAST]
        self._limits.append((self._blips, _TOO_MANY_BLIPS))
        # A contact that is closed from the start is stuck at once, and is no press.
        self._stuck_at = now

    @property
    def leaving(self) -> bool:
        """Opened too late to be the press's own bounce, and not yet settled."""
        late = self.changed_at - self.pressed_at > _BOUNCE_SECONDS
        return self.down and not self.closed and late

    @property
    def false_presses(self) -> int:
        """The presses that counted before they turned out to be a fault."""
        if not self.stuck:
            return 0
        return self._presses_in_a_row if self._chattering else min(self._presses_in_a_row, 1)

    @property
    def deadline(self) -> float | None:
        if self.closed:
            return None if self.stuck else self._stuck_at
        if not self.down:
            return None
        return self.changed_at + (QUIET_SECONDS if self._chattering else SETTLE_SECONDS)

    def change(self, closed: bool, at: float) -> bool:
        """Take a new level. True if it begins a press."""
        if at - self.changed_at >= SETTLE_SECONDS:
            self._unsteady_since = at
        self.closed, self.changed_at = closed, at
        begins = closed and not self.down
        if begins:
            if at - self.pressed_at >= QUIET_SECONDS:
                self._presses_in_a_row = 0
            self.down, self.pressed_at, self._stuck_at = True, at, at + self._stuck_seconds
            self._presses.append(at)
        if at - self._unsteady_since >= _ENDLESS_BOUNCE_SECONDS or (begins and self._too_fast(at)):
            self.stuck = self._chattering = True
        counts = begins and not self.stuck
        self._presses_in_a_row += counts
        return counts

    def expire(self) -> None:
        """The deadline has come: a closed contact is stuck, an open one is released."""
        if self.closed:
            self.stuck = True
            return
        if self._chattering:
            self._presses.clear()
            self._blips.clear()
        elif not self.leaving:
            self._blips.append(self.pressed_at)
        self.down = self.stuck = self._chattering = False

    def _too_fast(self, now: float) -> bool:
        for times, (count, seconds) in self._limits:
            if len(times) >= count and now - times[-count] < seconds:
                return True
        return False
