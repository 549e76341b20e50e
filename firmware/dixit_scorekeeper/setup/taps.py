"""Presses on pins that have no job yet. Each counts on release, so a stuck pin never does."""

from collections.abc import Collection

from dixit_scorekeeper.device.input.contact import Contact
from dixit_scorekeeper.frozen import frozen

# No finger is quicker. Noise on a long wire is.
_SHORTEST_SECONDS = 0.025


@frozen
class Tap:
    pin: int
    others: frozenset[int]  # the pins that moved meanwhile, or were being pressed


class Taps:
    def __init__(self) -> None:
        self.closed: set[int] = set()
        self.tapped: set[int] = set()
        self._contacts: dict[int, Contact] = {}
        self._pressed: dict[int, set[int]] = {}  # each with its `others` so far

    @property
    def deadline(self) -> float | None:
        times = (contact.deadline for contact in self._contacts.values() if contact.down)
        return min((time for time in times if time is not None), default=None)

    @property
    def any_down(self) -> bool:
        return bool(self._pressed)

    @property
    def low(self) -> set[int]:
        """Without the bounce, so a pin that chatters stays in it."""
        return {pin for pin, contact in self._contacts.items() if contact.down}

    def is_stuck(self, pin: int) -> bool:
        return self._contacts[pin].stuck

    def watch(self, pins: Collection[int], closed: Collection[int], now: float) -> None:
        self._contacts |= {pin: Contact(pin in closed, now) for pin in pins}
        self.closed.update(closed)

    def feed(self, pin: int, closed: bool, at: float) -> None:
        (self.closed.add if closed else self.closed.discard)(pin)
        contact = self._contacts[pin]
        if contact.change(closed, at):
            self._pressed[pin] = set(self._pressed)
        if contact.stuck:
            self._pressed.pop(pin, None)
        for others in self._pressed.values():
            others.add(pin)

    def advance(self, now: float) -> list[Tap]:
        taps = []
        for pin, contact in self._contacts.items():
            if contact.down and (due := contact.deadline) is not None and due <= now:
                contact.expire()
                others = self._pressed.pop(pin, None)
                lasted = contact.changed_at - contact.pressed_at
                if others is not None and not contact.stuck and lasted >= _SHORTEST_SECONDS:
                    sound = (each for each in others - {pin} if not self.is_stuck(each))
                    taps.append(Tap(pin, frozenset(sound)))
                    self.tapped.add(pin)
        return taps
