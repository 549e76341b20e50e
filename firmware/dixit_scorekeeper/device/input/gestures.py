"""Edges in, gestures out. Everything is decided from timestamps; nothing here reads a clock."""

import math
from collections.abc import Iterable

from dixit_scorekeeper.config.settings import EncoderSettings
from dixit_scorekeeper.device.input.contact import Contact
from dixit_scorekeeper.device.input.edges import Edge, Line
from dixit_scorekeeper.device.input.quadrature import Quadrature
from dixit_scorekeeper.frozen import frozen

HOLD_SECONDS = 0.8
# Two pushes this close are a double tap. Both are reported, and the core may drop the second.
DOUBLE_TAP_SECONDS = 0.3
# A knob still wobbles just after it is let go.
WOBBLE_SECONDS = 0.04
# A finger that pushes the knob may nudge it by one detent. This many is turning.
TURNING_DETENTS = 2


@frozen
class Turn:
    steps: int  # clockwise is positive


@frozen
class Tilt(Turn):
    """One step of a stick. Down and right are positive."""

    sideways: bool = False
    held: bool = False  # a repeat, because the stick has stayed there


@frozen
class Click:
    pass


@frozen
class Done(Click):
    """The key that ends a question, wherever the cursor is."""


@frozen
class Hold:
    seconds: float = HOLD_SECONDS  # since it began. A back key takes no time


@frozen
class Press:
    button: int
    crowded: bool = False  # another player's button was down


@frozen
class Stuck:
    """This line is stuck or chatters, and is ignored until it behaves."""

    line: Line


Gesture = Turn | Click | Hold | Press | Stuck


class GestureReader:
    """Feed every waiting edge before `advance`: a release still in a queue would become a hold."""

    def __init__(
        self, encoder: EncoderSettings, closed_at_start: Iterable[Line], now: float
    ) -> None:
        closed = set(closed_at_start)
        pushed: list[Line] = ["switch", *sorted(line for line in closed if isinstance(line, int))]
        self._encoder = encoder
        self._knob = _knob(encoder, "a" in closed, "b" in closed)
        self._contacts = {line: Contact(line in closed, now) for line in pushed}
        self._switch = self._contacts["switch"]
        self.clicked_at = now  # when the knob went down for the latest click
        self._hold_began: float | None = None
        self._detents_while_down = 0
        self._turned_while_down = False
        self._wobbles_until = -math.inf
        self._look_ahead()

    @property
    def encoder(self) -> EncoderSettings:
        return self._encoder

    @encoder.setter
    def encoder(self, encoder: EncoderSettings) -> None:
        self.use(encoder)

    def use(self, encoder: EncoderSettings) -> None:
        """A measurement in an old save may have been dropped, which changes the count."""
        if encoder != self._encoder:
            self._knob = _knob(encoder, self._knob.a, self._knob.b)
            self._look_ahead()
        self._encoder = encoder

    @property
    def hold_began(self) -> float | None:
        """When the knob went down, while that may still become a hold."""
        return None if self._turned_while_down else self._hold_began

    @property
    def down(self) -> frozenset[Line]:
        """The buttons and the knob's switch that are down, stuck ones included."""
        return frozenset(line for line, contact in self._contacts.items() if contact.down)

    @property
    def stuck(self) -> frozenset[Line]:
        return frozenset(line for line, contact in self._contacts.items() if contact.stuck)

    @property
    def deadline(self) -> float | None:
        """When `advance` next has something to decide."""
        return self._deadline

    @property
    def next_gesture_at(self) -> float | None:
        """As `deadline`, but a player's button that has been let go can wait for the next edge."""
        return self._next_gesture_at

    def false_presses(self, button: int) -> int:
        """How many of a stuck button's latest `Press` gestures were the fault and no finger.

        0 if it was closed from the start, 1 if it stayed down, and more if it chattered.
        """
        contact = self._contacts.get(button)
        return contact.false_presses if contact else 0

    def feed(self, edge: Edge) -> list[Gesture]:
        gestures = self.advance(edge.at)
        if edge.line in ("a", "b"):
            gestures += self._turn(self._knob.feed(edge), edge.at)
        else:
            gestures += self._push(edge)
        self._look_ahead()
        return gestures

    def advance(self, now: float) -> list[Gesture]:
        gestures: list[Gesture] = []
        while (due := self._deadline) is not None and due <= now:
            if due == self._knob.deadline:
                gestures += self._turn(self._knob.settle(), due)
            if due == self._hold_deadline():
                self._hold_began = None
                gestures += [] if self._turned_while_down else [Hold()]
            for line, contact in self._contacts.items():
                if due == contact.deadline:
                    gestures += self._expire(line, contact)
            self._look_ahead()
        return gestures

    def _look_ahead(self) -> None:
        """Caches the two deadlines, which the loop reads far more often than they change."""
        gestures = {self._knob.deadline, self._hold_deadline()}
        releases: set[float | None] = set()
        for contact in self._contacts.values():
            if contact.down:
                watched = contact.closed or contact.stuck or contact is self._switch
                (gestures if watched else releases).add(contact.deadline)
        self._next_gesture_at = _first(gestures)
        self._deadline = _first(gestures | releases)

    def _hold_deadline(self) -> float | None:
        if self._hold_began is None or not self._switch.closed:
            return None
        return self._hold_began + HOLD_SECONDS

    def _turn(self, detents: int, at: float) -> list[Gesture]:
        pushed = self._switch.down and not self._switch.stuck
        if pushed:
            self._detents_while_down += detents
            self._turned_while_down |= abs(self._detents_while_down) >= TURNING_DETENTS
        if not detents or pushed or at < self._wobbles_until:
            return []
        return [Turn(-detents if self._encoder.reverse else detents)]

    def _push(self, edge: Edge) -> list[Gesture]:
        if edge.line not in self._contacts:
            self._contacts[edge.line] = Contact(False, edge.at)
        contact = self._contacts[edge.line]
        if edge.closed == contact.closed:
            return []  # a backend that reads the level late repeats it
        was_stuck = contact.stuck
        if not contact.change(edge.closed, edge.at):
            return self._name(edge.line) if contact.stuck and not was_stuck else []
        if not isinstance(edge.line, int):
            self._hold_began = edge.at
            self._detents_while_down, self._turned_while_down = 0, False
            return []
        crowded = any(
            not other.leaving and not other.stuck
            for other in self._contacts.values()
            if other.down and other is not contact and other is not self._switch
        )
        # A click that is only waiting to settle happened first.
        return [*(self._click() if self._switch.leaving else []), Press(edge.line, crowded)]

    def _expire(self, line: Line, contact: Contact) -> list[Gesture]:
        was_stuck = contact.stuck
        contact.expire()
        if contact.stuck:
            return self._name(line)
        if contact is not self._switch or was_stuck:
            return []
        self._wobbles_until = contact.changed_at + WOBBLE_SECONDS
        return self._click()

    def _click(self) -> list[Gesture]:
        began, self._hold_began = self._hold_began, None
        if began is None:
            return []
        self.clicked_at = began
        return [Click()]

    def _name(self, line: Line) -> list[Gesture]:
        if line == "switch":
            self._hold_began = None
        return [Stuck(line)]


def _first(times: set[float | None]) -> float | None:
    return min([time for time in times if time is not None], default=None)


def _knob(encoder: EncoderSettings, a: bool, b: bool) -> Quadrature:
    # A knob that counts the wrong way has its wires crossed, so that B leads.
    return Quadrature(encoder.edges_per_detent, a, b, leader="b" if encoder.reverse else "a")
