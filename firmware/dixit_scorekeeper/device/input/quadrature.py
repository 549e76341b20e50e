"""The knob's two contacts, counted into detents.

Some knobs switch one contact right on the detent, where it may rest on either side. So only the
contact that leads clockwise is counted, and the other gives the direction. Each of its edges moves
a position by one, forwards or back, so bounce cancels itself at any speed.
"""

import math

from dixit_scorekeeper.device.input.edges import Edge, Line

# (A closed, B closed) through one clockwise cycle.
PHASES = ((False, False), (True, False), (True, True), (False, True))

_SETTLE_SECONDS = 0.008
_AT_REST_SECONDS = 1.0


class Quadrature:
    def __init__(self, edges_per_detent: int, a: bool, b: bool, leader: Line = "a") -> None:
        self.a, self.b = a, b
        self.deadline: float | None = None
        # A knob with one edge a detent has no edge to spare.
        self._counted = ("a", "b") if edges_per_detent == 1 else (leader,)
        self._per_detent = max(edges_per_detent // 2, 1)
        self._past = 0  # counted edges past the last detent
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
        if edge.line in self._counted:
            self._past += 1 if (after - before) % 4 == 1 else -1
        bouncing = edge.at - self._changed_at[edge.line] < _SETTLE_SECONDS
        self._changed_at[edge.line] = edge.at
        turns_back = edge.line in self._counted and self._past * self._heading < 0
        if self._per_detent == 1 and bouncing and turns_back:
            # With one counted edge a detent, only time tells bounce from a turn back.
            self.deadline = edge.at + _SETTLE_SECONDS
            return 0
        return self.settle()

    def settle(self) -> int:
        self.deadline = None
        detents = int(self._past / self._per_detent)
        self._past -= detents * self._per_detent
        self._heading = detents or self._heading
        return detents
