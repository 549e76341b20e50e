"""A stick or keys, read as gestures."""

import math
from collections.abc import Iterable

from dixit_scorekeeper.config.settings import EncoderSettings
from dixit_scorekeeper.device.input.contact import Contact
from dixit_scorekeeper.device.input.edges import Edge, Line
from dixit_scorekeeper.device.input.gestures import (
    Click,
    Done,
    Gesture,
    GestureReader,
    Hold,
    Stuck,
    Tilt,
)

REPEAT_AFTER_SECONDS = 0.5
REPEAT_SECONDS = 0.12
# Long enough to run through the longest dial, which has 99 steps.
STUCK_SECONDS = 15.0
# A thumb that pushes a stick in tilts it too. So a tilt waits to see whether a push follows: the
# shorter time if the stick has come back to the middle, and the longer one if it still leans.
TAP_WAITS_SECONDS, LEAN_WAITS_SECONDS = 0.06, 0.12
# The thumb tilts it again as it lets go.
AFTER_A_PUSH_SECONDS = 0.09

_STEPS: dict[Line, int] = {"up": -1, "left": -1, "down": 1, "right": 1}
_PUSHES: dict[Line, Gesture] = {"ok": Click(), "done": Done(), "back": Hold(0.0)}
_KEYS: tuple[Line, ...] = (*_STEPS, *_PUSHES)


class KeyReader(GestureReader):
    """Reads the keys as well as the knob and the buttons. Call `advance` at `next_gesture_at`."""

    def __init__(
        self,
        encoder: EncoderSettings,
        closed_at_start: Iterable[Line],
        now: float,
        *,
        turned: bool = False,
    ) -> None:
        """`turned` is for a stick that is held upside down."""
        closed = set(closed_at_start)
        super().__init__(encoder, closed, now)
        self._keys = {key: Contact(True, now, STUCK_SECONDS) for key in _KEYS if key in closed}
        self._sign = -1 if turned else 1
        self._tilted: Line | None = None  # the latest direction, while it may still give a step
        self._waiting = False  # its first step has not been given yet
        self._repeat_at = math.inf
        self._spent: Line | None = None  # a direction that does no more until it is let go

    @property
    def stuck(self) -> frozenset[Line]:
        return super().stuck | {line for line, contact in self._keys.items() if contact.stuck}

    @property
    def next_gesture_at(self) -> float | None:
        others = super().next_gesture_at
        if not self._keys:
            return others
        times = [others, self._next_step()]
        times += (key.deadline for key in self._keys.values() if key.closed or key.stuck)
        return min((time for time in times if time is not None), default=None)

    def spend(self) -> None:
        """The tilt that is under way gives nothing more, and nor does a push that it rolls into."""
        if self._tilted and not self._waiting:
            self._spent, self._tilted = self._tilted, None

    def feed(self, edge: Edge) -> list[Gesture]:
        gestures = self.advance(edge.at) if self._keys else []
        if edge.line in _KEYS:
            return gestures + self._key(edge)
        if edge.line != "switch":
            return gestures + self._step_that_waits(edge) + super().feed(edge)
        gestures += super().feed(edge)
        if self._switch.down and not self._switch.stuck:
            self._tilted, self._waiting = None, False
            if self._leans(self._spent):
                self._hold_began = None
                self._look_ahead()
        return gestures

    def advance(self, now: float) -> list[Gesture]:
        gestures = super().advance(now)
        for line, contact in self._keys.items():
            if (due := contact.deadline) is not None and due <= now:
                contact.expire()
                gestures += [Stuck(line)] * contact.stuck
        if (due := self._next_step()) is not None and due <= now:
            if not self._waiting:
                # One step however late this is, or a slow card would send the cursor flying.
                self._repeat_at = now + REPEAT_SECONDS
            gestures.append(self._step())
        return gestures

    def _leans(self, line: Line | None) -> bool:
        return line is not None and self._keys[line].closed and not self._keys[line].stuck

    def _next_step(self) -> float | None:
        if self._tilted is None:
            return None
        leans = self._leans(self._tilted)
        if self._waiting:
            contact = self._keys[self._tilted]
            waits = LEAN_WAITS_SECONDS if leans else TAP_WAITS_SECONDS
            return max(contact.pressed_at + waits, contact.changed_at)
        return self._repeat_at if leans else None

    def _step(self) -> Tilt:
        assert self._tilted is not None
        held, self._waiting = not self._waiting, False
        return Tilt(self._sign * _STEPS[self._tilted], self._tilted in ("left", "right"), held)

    def _step_that_waits(self, edge: Edge) -> list[Gesture]:
        """Another input has come, so the tilt before it was meant."""
        return [self._step()] if self._waiting and edge.closed else []

    def _key(self, edge: Edge) -> list[Gesture]:
        contact = self._keys.setdefault(edge.line, Contact(False, edge.at, STUCK_SECONDS))
        if edge.closed == contact.closed:
            return []
        # A stick on the diagonal closes two directions, and means one.
        diagonal = self._leans(self._tilted) or self._leans(self._spent)
        was_stuck = contact.stuck
        if not contact.change(edge.closed, edge.at):
            return [Stuck(edge.line)] if contact.stuck and not was_stuck else []
        if edge.line in _PUSHES:
            gestures = [*self._step_that_waits(edge), _PUSHES[edge.line]]
            self._tilted, self.clicked_at = None, edge.at
            return gestures
        switch = self._switch
        just_pushed = switch.down or edge.at < switch.changed_at + AFTER_A_PUSH_SECONDS
        if diagonal:
            return []
        gestures, self._tilted, self._spent = self._step_that_waits(edge), None, None
        if switch.stuck or not just_pushed:
            self._tilted, self._waiting = edge.line, True
            self._repeat_at = edge.at + REPEAT_AFTER_SECONDS
        return gestures
