"""What a screen is: a small value that answers gestures and states its content."""

from collections.abc import Callable
from typing import Any, ClassVar

from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.ui.engine.who import Answer, Who
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.state.archive import Archive
from dixit_scorekeeper.ui.state.changes import Change
from dixit_scorekeeper.ui.state.table import Bookmark, Table
from dixit_scorekeeper.ui.timer import Timer
from dixit_scorekeeper.ui.view import Text, View


@frozen
class Notice:
    """With a reason it is a box over the screen, and without one a line at the foot."""

    headline: Text
    reason: Text = ""
    seconds: float = 3.0


@frozen
class PowerOff:
    pass


@frozen
class SetUpAgain:
    pass


@frozen
class Ask:
    """A question for the archive. It runs on the card's thread, so it must only read."""

    question: Callable[[Archive], Any]
    then: Callable[[Table, Any], "Go"]
    if_unreadable: Any = None  # stands in for the answer; with None the screen says what failed


Wish = PowerOff | SetUpAgain | Ask


@frozen
class Go:
    screen: "Screen | Callable[[Table], Screen]"  # a function is given the changed table
    change: Change | None = None
    notice: Notice | None = None
    wish: Wish | None = None
    closed: "Screen | None" = None  # the question that this ends. Late presses still go to it


class Refused(Exception):
    """The input changes nothing, and the screen says why."""

    def __init__(self, headline: Text, reason: Text, screen: "Screen | None" = None) -> None:
        super().__init__(headline)
        self.notice = Notice(headline, reason, seconds=4.0)
        self.screen = screen


class Screen:
    one_at_a_time: ClassVar[bool] = False  # the order of presses matters here
    flashes_answers: ClassVar[bool] = False  # a press that counts lights its button for a moment
    answered_by_a_click: ClassVar[bool] = False  # with no move first, so a second could too
    takes_text: ClassVar[bool] = False  # it asks for a name, which a keyboard could type

    @property
    def bookmark(self) -> Bookmark | None:
        return None

    @property
    def guards_taps(self) -> bool:
        """Whether a double tap is one input here. That holds on every screen of a round."""
        return self.bookmark is not None

    def counts_quick_presses(self, table: Table) -> bool:
        """Whether players are asked to press more than once. The knob stays guarded."""
        return False

    @property
    def deaf_seconds(self) -> float:
        """For how long clicks are ignored."""
        return 0.0

    @property
    def busy_seconds(self) -> float:
        """How long its animation lasts. A script waits that long."""
        return 0.0

    @property
    def begins_at(self) -> float:
        """Its age when it is put up, which is not 0 if it goes on where it was interrupted."""
        return 0.0

    def interrupted(self, age: float) -> "Screen":
        """The screen that takes an input at this age."""
        return self

    def asks(self, table: Table) -> Text:
        """What it asks now. A table is reminded of it when two press at once."""
        return _("Let go, then press again")

    def who(self, table: Table) -> Who | None:
        """The seats that could answer, on a screen that cannot go on without a press."""
        return None

    def answers(self, table: Table) -> list[Answer] | None:
        """What a touch screen offers in words, on a screen where the knob would list them."""
        who = self.who(table)
        return who and [a for a in who.own if isinstance(a, Answer) and not a.at_each_seat]

    def turn(self, table: Table, steps: int) -> Go:
        return Go(self)

    def click(self, table: Table) -> Go:
        raise NotImplementedError

    def hold(self, table: Table) -> Go:
        raise NotImplementedError

    def press(self, table: Table, button: int) -> Go:
        return Go(self, notice=Notice(_("Use the knob here")))

    def typed(self, table: Table, text: str) -> Go:
        """Text from a keyboard, where there is one. Only a screen that asks for a name cares."""
        return Go(self)

    def sense(self, closed: frozenset[int | str]) -> "Screen":
        """The lines that are closed, after each raw edge. Only the wiring test cares."""
        return self

    def view(self, table: Table, timer: Timer) -> View:
        raise NotImplementedError


@frozen
class Passing(Screen):
    """Shows for a moment. Any gesture goes straight to the screen beneath."""

    beneath: Screen

    @property
    def seconds(self) -> float:
        return 3.0

    @property
    def bookmark(self) -> Bookmark | None:
        return self.beneath.bookmark

    def turn(self, table: Table, steps: int) -> Go:
        return self.beneath.turn(table, steps)

    def click(self, table: Table) -> Go:
        # A finale that ignores early clicks must not lose its winners to one that is made here.
        deaf = self.beneath.begins_at < self.beneath.deaf_seconds
        return Go(self.beneath) if deaf else self.beneath.click(table)

    def hold(self, table: Table) -> Go:
        return self.beneath.hold(table)

    def press(self, table: Table, button: int) -> Go:
        return self.beneath.press(table, button)


def clamp(value: int, lowest: int, highest: int) -> int:
    return max(lowest, min(highest, value))
