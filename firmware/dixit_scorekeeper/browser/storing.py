"""Holds back the card's "saved" until the browser's storage really has it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from dixit_scorekeeper.app.core.messages import SaveEnded
from dixit_scorekeeper.app.core.saver import RETRY_SECONDS
from dixit_scorekeeper.browser.mirror import Mirror
from dixit_scorekeeper.store.store import NotSaved

# "emptied" means that the site's data was cleared, and so nothing was written.
Outcome = Literal["stored", "emptied", "failed"]


class Storing:
    """One transaction runs at a time. Whatever changes meanwhile goes in the next."""

    def __init__(self, mirror: Mirror, clock: Callable[[], float]) -> None:
        self.failed = False
        self._mirror, self._clock = mirror, clock
        self._due: float | None = clock()  # so that a refusal is known before a game begins
        self._waiting: list[SaveEnded] = []
        self._under_way: list[SaveEnded] | None = None

    @property
    def deadline(self) -> float | None:
        """When to call `begin`."""
        return self._due if self._under_way is None else None

    def folder_changed(self, *answers: SaveEnded) -> None:
        self._due = self._clock()
        self._waiting += answers

    def begin(self) -> dict[str, bytes | None]:
        self._due, self._under_way, self._waiting = None, self._waiting, []
        return self._mirror.changes()

    def end(self, outcome: Outcome) -> list[SaveEnded]:
        """The answers that the core may now have."""
        answers, self._under_way = self._under_way or [], None
        if outcome == "emptied":
            self._mirror.storage_was_emptied()
            self._due, self._waiting = self._clock(), [*answers, *self._waiting]
            return []
        self.failed = outcome == "failed"
        if not self.failed:
            self._mirror.changes_were_stored()
            return answers
        if self._due is None:
            self._due = self._clock() + RETRY_SECONDS
        error = NotSaved("error", "the browser's storage failed")
        return [replace(each, error=error, in_memory=True) for each in answers]
