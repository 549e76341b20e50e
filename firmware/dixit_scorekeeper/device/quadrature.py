"""The knob's two contacts, counted into detents.

Each edge moves a position by one, forwards or back, so bounce cancels itself at any speed.
"""

import math

from dixit_scorekeeper.device.edges import Edge, Line

# (A closed, B closed) through one clockwise cycle.
PHASES = ((False, False), (True, False), (True, True), (False, True))

_SETTLE_SECONDS = 0.008
_AT_REST_SECONDS = 1.0


class Quadrature:
    def __init__(self, edges_per_detent: int, a: bool, b: bool) -> None:
        self.a, self.b = a, b
        self.deadline: float | None = None
        self._per_detent = edges_per_detent
        # Edges past the last detent. Only a knob with one edge a detent rests with A and B unlike.
        self._past = 0 if a == b or edges_per_detent == 1 else (1 if a else -1)
        self._heading = 0
        self._changed_at: dict[Line, float] = {"a": -math.inf, "b": -math.inf}

    def feed(self, edge: Edge) -> int:
        """The detents, clockwise, that this edge completes."""
        before = PHASES.index((self.a, self.b))
        if edge.line == "a":
            self.a = edge.closed
        else:
            self.b = edge.closed
        after = PHASES.index((self.a, self.b))
        if after == before:
            return 0
        if before == 0 and edge.at - max(self._changed_at.values()) >= _AT_REST_SECONDS:
            # Resting with both open is a detent, even if the count began between two.
            self._past = 0
        self._past += 1 if (after - before) % 4 == 1 else -1
        bouncing = edge.at - self._changed_at[edge.line] < _SETTLE_SECONDS
        self._changed_at[edge.line] = edge.at
        if self._per_detent == 1 and bouncing and self._past * self._heading < 0:
            # With one edge a detent, only time tells bounce from a turn back.
            self.deadline = edge.at + _SETTLE_SECONDS
            return 0
        return self.settle()

    def settle(self) -> int:
        self.deadline = None
        detents = int(self._past / self._per_detent)
        self._past -= detents * self._per_detent
        self._heading = detents or self._heading
        return detents
