"""What a screen says, as data. The panel, the page, the cursor and scripts all read this."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar, Literal, NamedTuple

if TYPE_CHECKING:
    from dixit_scorekeeper.ui.drawing.canvas import Canvas

# One wording, or several with the longest first. The panel draws the longest that fits.
Text = str | tuple[str, ...]
Gesture = Literal["click", "turn", "hold"]
# Says where the panel puts a view's parts, and draws any picture between them.
Layout = Callable[["Canvas", "View"], None]


class StandIn(tuple[str, ...]):
    """Wordings in which a name is not whole, because the panel lacks its letters or the room."""

    def standing_for(self, whole: str) -> "StandIn":
        self.whole = whole
        return self


def stand_in(text: Text, whole: str) -> Text:
    return StandIn(wordings(text)).standing_for(whole)


def wordings(text: Text) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else text


def whole_of(text: Text) -> str:
    return text.whole if isinstance(text, StandIn) else wordings(text)[0]


class Hint(str):
    """Tells what a gesture does."""

    gesture: ClassVar[Gesture]


class ClickHint(Hint):
    gesture = "click"


class TurnHint(Hint):
    gesture = "turn"


class HoldHint(Hint):
    gesture = "hold"


class Cell(NamedTuple):
    """One line of a table or of a list."""

    label: Text
    value: str = ""
    marked: bool = False
    icon: str = ""  # after the label
    in_words: str = ""  # the value spelled out, where the panel shows signs
    button: int | None = None  # of the player whom it is about


class Number(NamedTuple):
    """A picker's value, where one step is one more, so that it can also be typed."""

    value: int
    least: int
    most: int


class Grid(NamedTuple):
    """How a view's rows lie in two dimensions: in lines of this length."""

    length: int
    across: bool = False  # the lines run across like writing. If not, they are columns


class Picker(NamedTuple):
    """One choice at a time, between arrows."""

    text: Text
    has_earlier: bool = True
    has_later: bool = True
    number: Number | None = None


class Series(NamedTuple):
    """One player's line in a graph."""

    label: Text
    button: int
    totals: Mapping[int, int]  # by the number of rounds played


class Message(NamedTuple):
    """With a reason it covers the screen, and without one only the footer."""

    headline: Text
    reason: Text = ""


class Offer(NamedTuple):
    """What a touch screen may add here. With a button, "names" is for that seat alone."""

    what: Literal["free buttons", "names", "joining", "sharing"]
    button: int | None = None


class View(NamedTuple):
    """Names are whole and every row is here. Only the panel shortens and pages them."""

    title: Text = ""
    question: Text = ""  # the table must answer it to go on. It heads a view that has no title
    corner: str = ""  # beside the heading, such as a page number
    card: str = ""  # what is on the card that the question is about
    lines: Sequence[Text] = ()
    values: Sequence[Cell] = ()
    rows: Sequence[Cell] = ()  # choices that the knob turns through
    cursor: int = -1  # the row that a click takes, if any
    grid: Grid | None = None  # None is one column
    done: int = -1  # the row that ends the question, if any. The done key takes it
    picker: Picker | None = None
    # In real type: the screen's `answers`, which a knob would have to turn to.
    answers: Sequence[Cell] | None = None
    endless: bool = False  # the picker or the card goes round and round
    graph: Sequence[Series] = ()
    code: str = ""  # the text of a QR code
    echo: Text = ""  # the latest answer
    footer: Sequence[Text] = ()  # the panel shows the first, and the next one that has room
    hints: Sequence[Text] = ()  # more gestures that work here, for which the panel has no room
    notice: Message | None = None
    warning: str = ""  # a lasting one, such as "not saved"
    lit: frozenset[int] = frozenset()  # the buttons whose lights are on
    offers: Sequence[Offer] = ()
    hops: Mapping[int, int] = {}  # by button, the old score of each rabbit that has yet to hop

    # The rest is for the panel alone.
    window: slice = slice(None)  # the values on this page, of a table that takes several
    both_ways: bool = False  # the question also faces the far side of the table
    layout: Layout | None = None  # None is `drawing.panel.standard`

    def with_hints(self, *hints: Text) -> "View":
        """The view's own hint for a gesture wins over these."""
        return self._replace(hints=(*self.hints, *hints))
