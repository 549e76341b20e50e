"""A stick or keys, read as the gestures of the knob that they stand in for."""

import math
from collections.abc import Iterable

from dixit_scorekeeper.config.settings import EncoderSettings
from dixit_scorekeeper.device.input.contact import Contact
from dixit_scorekeeper.device.input.edges import Edge, Line
from dixit_scorekeeper.device.input.gestures import Click, Gesture, GestureReader, Hold, Stuck, Turn

REPEAT_AFTER_SECONDS = 0.5
REPEAT_SECONDS = 0.12
# Long enough to run through the longest dial, which has 99 steps.
STUCK_SECONDS = 15.0
# A thumb that pushes a stick in tilts it too, and again as it lets go.
TILT_SECONDS = 0.06

_STEPS: dict[Line, int] = {"up": -1, "left": -1, "down": 1, "right": 1}
_KEYS: tuple[Line, ...] = (*_STEPS, "ok", "back")


class KeyReader(GestureReader):
    """Reads the keys as well as the knob and the buttons. Call `advance` at `next_gesture_at`."""

    def __init__(
        self, encoder: EncoderSettings, closed_at_start: Iterable[Line], now: float
    ) -> None:
        closed = set(closed_at_start)
        super().__init__(encoder, closed, now)
        self._keys = {key: Contact(True, now, STUCK_SECONDS) for key in _KEYS if key in closed}
        self._held: Line | None = None  # the direction that repeats
        self._repeat_at = math.inf

    @property
    def stuck(self) -> frozenset[Line]:
        return super().stuck | {line for line, contact in self._keys.items() if contact.stuck}

    @property
    def next_gesture_at(self) -> float | None:
        others = super().next_gesture_at
        if not self._keys:
            return others
        times = [others, self._next_repeat()]
        times += (key.deadline for key in self._keys.values() if key.closed or key.stuck)
        return min((time for time in times if time is not None), default=None)

    def feed(self, edge: Edge) -> list[Gesture]:
        if edge.line not in _KEYS:
            return super().feed(edge)
        gestures = self.advance(edge.at)
        contact = self._keys.setdefault(edge.line, Contact(False, edge.at, STUCK_SECONDS))
        if edge.closed == contact.closed:
            return gestures
        was_stuck = contact.stuck
        if contact.change(edge.closed, edge.at):
            return gestures + self._pressed(edge)
        return [*gestures, Stuck(edge.line)] if contact.stuck and not was_stuck else gestures

    def advance(self, now: float) -> list[Gesture]:
        gestures = super().advance(now)
        for line, contact in self._keys.items():
            if (due := contact.deadline) is not None and due <= now:
                contact.expire()
                gestures += [Stuck(line)] * contact.stuck
        if self._switch.down and not self._switch.stuck:
            self._held = None
        if self._held and (due := self._next_repeat()) is not None and due <= now:
            # One step however late this is, or a slow card would send the cursor flying.
            gestures.append(Turn(_STEPS[self._held]))
            self._repeat_at = now + REPEAT_SECONDS
        return gestures

    def _next_repeat(self) -> float | None:
        if self._held is None:
            return None
        contact = self._keys[self._held]
        return self._repeat_at if contact.closed and not contact.stuck else None

    def _pressed(self, edge: Edge) -> list[Gesture]:
        if edge.line not in _STEPS:
            self._held = None
            if edge.line == "back":
                return [Hold(0.0)]
            self.clicked_at = edge.at
            return [Click()]
        switch = self._switch
        pushed = not switch.stuck and (switch.down or edge.at < switch.changed_at + TILT_SECONDS)
        # A stick on the diagonal closes two directions, and means one.
        diagonal = self._held != edge.line and self._next_repeat() is not None
        if diagonal:
            return []
        self._held, self._repeat_at = None if pushed else edge.line, edge.at + REPEAT_AFTER_SECONDS
        return [] if pushed else [Turn(_STEPS[edge.line])]
