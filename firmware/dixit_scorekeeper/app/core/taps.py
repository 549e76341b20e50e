"""What an input's timing says in a round: that it is half of a double tap, or a late answer."""

from math import inf

from dixit_scorekeeper.device.input.gestures import DOUBLE_TAP_SECONDS, Click, Hold, Press, Turn
from dixit_scorekeeper.ui.engine.screen import Screen
from dixit_scorekeeper.ui.state.table import Table

# A press that begins this soon after a question has left the panel still answers it. Longer would
# take more eager answers to the next question for late ones: see "Slips" in docs/performance.md.
LATE_SECONDS = 0.6

Input = Turn | Click | Hold | Press
_Control = int | type[Input]  # a button's number, or what the knob did


class Taps:
    def __init__(self) -> None:
        self._latest: dict[_Control, float] = {}
        self._closed: list[tuple[Screen, float]] = []  # each question, and until when it is open
        self._clicks_from = -inf

    def forget(self) -> None:
        """The next input is meant as it stands."""
        self._latest, self._closed, self._clicks_from = {}, [], -inf

    def close(self, question: Screen, now: float) -> None:
        self._closed.append((question, now + LATE_SECONDS))

    def late_for(self, tap: Input, at: float) -> Screen | None:
        """The closed question that this input answers. Going back shuts them all."""
        self._closed = [c for c in self._closed if at < c[1] and not isinstance(tap, Hold)]
        return self._closed[0][0] if self._closed and isinstance(tap, Press) else None

    def repeats(self, tap: Input, at: float) -> bool:
        """A repeat starts the time anew, so that three quick taps are one input too."""
        control = _control(tap)
        if control not in self._latest or at - self._latest[control] >= DOUBLE_TAP_SECONDS:
            return isinstance(tap, Click) and at < self._clicks_from
        self._latest[control] = at
        return True

    def note(
        self, tap: Input, at: float, before: Screen, after: Screen, table: Table, *, counted: bool
    ) -> None:
        """The first half of a double tap may open a round or end it, so both screens matter."""
        pressed = isinstance(tap, Press)
        # Where all press at once, other fingers come between the halves of a double tap.
        # Anywhere else, another input has led to a new question.
        if counted and pressed and not before.one_at_a_time:
            self._latest = {key: time for key, time in self._latest.items() if isinstance(key, int)}
        elif counted:
            self._latest = {}
        # A second click, with no move between, was meant for the question that the first closed.
        answers = isinstance(tap, Click) and (
            before.answered_by_a_click or after.answered_by_a_click
        )
        self._clicks_from = at + LATE_SECONDS if answers else -inf
        guarded = before.guards_taps or after.guards_taps
        # A click that stays on such a screen was the press of a seat with no button.
        all_count = (pressed or type(before) is type(after)) and after.counts_quick_presses(table)
        if guarded and not all_count and not isinstance(tap, Turn):
            self._latest[_control(tap)] = at


def _control(tap: Input) -> _Control:
    return tap.button if isinstance(tap, Press) else type(tap)
