"""What a screen declares when it asks for a player, so that a seat needs no button.

`ui/engine/pointer.py` lists these answers whenever one of the seats has no button that works.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.view import Picker, Text

if TYPE_CHECKING:
    from dixit_scorekeeper.ui.engine.screen import Go


class Answer(NamedTuple):
    """One that the screen's own turn and click give, such as "no vote"."""

    label: Text
    go: Callable[[], "Go"]
    # While the cursor is on it, it may take the players' presses. The hint then says so.
    press: Callable[[int], "Go"] | None = None
    hint: Text = ""
    chosen: bool = False  # it is the one in force
    at_each_seat: bool = False  # a touch screen offers it there instead


class Turning(NamedTuple):
    """What the screen's own turn changes, such as the edition. It is clicked, and then turned."""

    label: Text
    # If a row is too small to choose by, these take the list's place meanwhile.
    picker: Picker | None = None
    detail: Text = ""


class Who(NamedTuple):
    question: Text
    seats: Mapping[int, Text]  # the name at each button that could answer
    own: Sequence[Answer | Turning] = ()
    # With marks, several seats answer, and the first of `own` ends the question.
    marks: Mapping[int, str] | None = None  # by button, for those who have answered
    note: Text = ""  # for the footer
    # If not, the screen is drawn and turned as usual. A click is `own`, or the one seat's press.
    listed: bool = True
    about: Text = ""  # the name in the question, which is drawn largest


def every_seat(table: Table) -> dict[int, Text]:
    """The name at each of the gadget's buttons, whether or not anyone sits there."""
    return {n: table.name_at(n) for n in range(1, len(table.settings.players) + 1)}
