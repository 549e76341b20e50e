"""Asking the archive, without holding up input."""

from collections.abc import Callable
from math import inf
from typing import TypeVar

from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.ui.engine.screen import Ask, Go, Passing, Screen
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.state.archive import Archive
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.timer import Timer
from dixit_scorekeeper.ui.view import Message, View

T = TypeVar("T")

# Most answers come sooner, and should not flash a message.
SAYS_SO_AFTER = 0.25


def ask(
    here: Screen,
    question: Callable[[Archive], T],
    then: Callable[[Table, T], Go],
    if_unreadable: T | None = None,
) -> Go:
    return Go(Waiting(here), wish=Ask(question, then, if_unreadable))


@frozen
class Waiting(Passing):
    """Looks like the screen beneath. An input acts on that screen, and drops the question."""

    @property
    def seconds(self) -> float:
        return inf

    def view(self, table: Table, timer: Timer) -> View:
        view = self.beneath.view(table, timer)
        slow = timer.has_passed(SAYS_SO_AFTER)
        return view._replace(notice=Message(_("Reading…"))) if slow else view
