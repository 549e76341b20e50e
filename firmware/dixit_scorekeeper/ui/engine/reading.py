"""A screen as data, for a screen reader, a touch screen or a test. The panel does not need it."""

import re
from collections.abc import Iterable, Sequence

from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.ui.drawing import said
from dixit_scorekeeper.ui.drawing.sprites import CLICK, GLOBE, LEFT, RIGHT, TURN

_SIGNS = str.maketrans("", "", CLICK + TURN + GLOBE + LEFT + RIGHT)


@frozen
class Value:
    label: str
    value: str


@frozen
class Row:
    label: str
    value: str
    steps: int  # of the knob from the row that is picked out, which has 0. A click then takes it


@frozen
class Picker:
    label: str
    has_earlier: bool
    has_later: bool


@frozen
class Action:
    gesture: said.Gesture
    words: str


@frozen
class Reading:
    """Every text is in its longest wording, and every row is here, whatever the panel shows."""

    title: str
    corner: str  # beside the title, such as a page number
    question: str
    sentences: tuple[str, ...]
    values: tuple[Value, ...]
    rows: tuple[Row, ...]
    picker: Picker | None
    actions: tuple[Action, ...]
    notice: tuple[str, ...]  # a passing headline, and any reason


def read(everything: Sequence[said.Said]) -> Reading:
    title = corner = question = ""
    picker = None
    sentences: list[str] = []
    values: list[Value] = []
    rows: list[Row] = []
    notice: list[str] = []
    actions: dict[said.Gesture, Action] = {}
    for each in everything:
        match each:
            case said.Title():
                title, corner = _whole(each.text), _whole(each.corner)
            case said.Question():
                question = _whole(each.text)
            case said.Values(pairs):
                values += [Value(_whole(label), value) for label, value in pairs if label]
            case said.Rows(pairs, cursor):
                rows += [Row(_whole(a), b, n - cursor) for n, (a, b) in enumerate(pairs)]
            case said.Picker():
                picker = Picker(_whole(each.text), each.has_earlier, each.has_later)
            case said.Message(headline, reason):
                notice += [_whole(headline), _whole(reason)]
            case said.Hint():
                actions.setdefault(each.gesture, Action(each.gesture, _what_it_does(each)))
            case str() | tuple():
                sentences.append(_whole(each))
    return Reading(
        *(title, corner, question, _once(sentences), tuple(values), tuple(rows), picker),
        *(tuple(actions.values()), _once(notice)),
    )


def _whole(text: said.Text) -> str:
    return " ".join(said.whole_of(text).translate(_SIGNS).split())


def _what_it_does(hint: said.Hint) -> str:
    """The knob has no sign for a hold, so that hint names the gesture before a colon."""
    return _whole(re.split("[:：]", hint, maxsplit=1)[-1] if hint.gesture == "hold" else hint)


def _once(lines: Iterable[str]) -> tuple[str, ...]:
    """A line that is drawn both ways up is read once."""
    return tuple(dict.fromkeys(line for line in lines if line))
