"""Watches the drive while it is in the port, and offers to apply what a computer has written."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from dixit_scorekeeper.appliance.messages import AskToApply, FromCaretaker, Say
from dixit_scorekeeper.appliance.usb.changes import Marks, Offer

if TYPE_CHECKING:
    from dixit_scorekeeper.appliance.caretaker.chores import Chores

# No kernel event tells of an eject, and the Pi's controller tells of no pulled cable either.
# So the drive is polled: often while it is in use, and less often once it has been left alone.
LOOK_SECONDS, LOOK_SELDOM_SECONDS, IN_USE_SECONDS = 0.5, 1.0, 60.0
# Long enough for the gaps while several files are copied.
QUIET_SECONDS = 2.0


class Watch:
    def __init__(
        self, offer: Offer, send: Callable[[FromCaretaker], None], chores: "Chores", now: float
    ) -> None:
        self.offer, self._send, self._chores = offer, send, chores
        self._written, self._written_at = chores.last_write(), now
        self._read = None if offer.has_edits else self._written  # the write that `_edits` are of
        self._edits: Marks | None = ()  # None while the drive cannot be read
        self._told: Marks | None = ()  # the edits that the panel has spoken of
        self._accepted = False

    @property
    def is_written_to(self) -> bool:
        """Whether the computer has written since the edits were last read."""
        return self._chores.last_write() != self._read

    def look(self, now: float) -> None:
        if (written := self._chores.last_write()) != self._written:
            self._written, self._written_at = written, now
        elif written != self._read:
            # Before the drive counts as quiet, because the cable may also be the power.
            self._read, self._edits = written, self._chores.edits(self.offer)
            self._chores.note_edits(waiting=self._edits != ())
            if self._edits != self._told:
                self.withdraw()
        if self.is_quiet(now) and self._edits != self._told:
            self._told = self._edits
            print("dixit: edits wait on the drive")
            names = tuple(name for name, _ in self._edits or ())
            self._send(AskToApply(names[0], len(names) - 1) if names else Say("unreadable"))

    def is_quiet(self, now: float) -> bool:
        return now >= self._written_at + QUIET_SECONDS and not self.is_written_to

    def next_look(self, now: float) -> float:
        in_use = now < self._written_at + IN_USE_SECONDS
        return now + (LOOK_SECONDS if in_use else LOOK_SELDOM_SECONDS)

    def accept(self) -> None:
        """The click counts only for the edits that the question was about."""
        self._accepted = bool(self._told)

    def take_answer(self, now: float) -> bool:
        """True once for each click, as soon as the computer is quiet."""
        if self._accepted and self.is_quiet(now):
            self._accepted = False
            return True
        return False

    def withdraw(self) -> None:
        """Takes the question off the panel. It is asked again if edits still wait."""
        if self._told:
            self._send(AskToApply(None))
        self._told, self._accepted = (), False
