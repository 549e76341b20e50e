"""A view in plain strings, each in its longest wording, for the page and for scripts."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from dixit_scorekeeper.ui.drawing.sprites import CLICK, GLOBE, LEFT, RIGHT, TURN
from dixit_scorekeeper.ui.view import Gesture, Hint, Text, View, whole_of

_SIGNS = str.maketrans("", "", CLICK + TURN + GLOBE + LEFT + RIGHT)


class Value(NamedTuple):
    label: str
    value: str


class Row(NamedTuple):
    label: str
    value: str
    steps: int  # of the knob from the row that is picked out, which has 0. A click then takes it


class Picker(NamedTuple):
    label: str
    has_earlier: bool
    has_later: bool


class Action(NamedTuple):
    gesture: Gesture
    words: str


class PlainView(NamedTuple):
    title: str
    corner: str
    question: str
    sentences: tuple[str, ...]
    values: tuple[Value, ...]
    rows: tuple[Row, ...]
    picker: Picker | None
    actions: tuple[Action, ...]
    notice: tuple[str, ...]  # a passing headline, and any reason


def plain(view: View) -> PlainView:
    actions: dict[Gesture, Action] = {}
    for hint in (*view.footer, *view.hints):
        if isinstance(hint, Hint):
            actions.setdefault(hint.gesture, Action(hint.gesture, _what_it_does(hint)))
    notes = (each for each in view.footer if not isinstance(each, Hint))
    picker = view.picker
    return PlainView(
        title=_words(view.title or view.question),
        corner=_words(view.corner),
        question=_words(view.question),
        sentences=_once(map(_words, (view.card, *view.lines, view.echo, *notes))),
        values=tuple(Value(_words(c.label), c.in_words or c.value) for c in view.values),
        rows=tuple(Row(_words(c.label), c.value, n - view.cursor) for n, c in enumerate(view.rows)),
        picker=picker and Picker(_words(picker.text), picker.has_earlier, picker.has_later),
        actions=tuple(actions.values()),
        notice=_once(map(_words, view.notice or ())),
    )


def all_text(view: View) -> list[str]:
    """Everything that the view says, from top to bottom, with the signs that the panel shows."""
    picked = [view.picker.text] if view.picker else []
    cells = [text for cell in (*view.values, *view.rows) for text in (cell.label, cell.value)]
    above = _once(map(_whole, (view.title, view.question, view.corner, view.warning)))
    below = (view.card, *picked, *view.lines, *cells, view.echo, *view.footer, *(view.notice or ()))
    return [*above, *filter(None, map(_whole, below))]


def selected(view: View) -> str | None:
    """What a click would take."""
    if view.rows:
        return _whole(view.rows[view.cursor].label) if view.cursor >= 0 else None
    return _whole(view.picker.text) if view.picker else None


def _whole(text: Text) -> str:
    return whole_of(text).replace("\n", " ")


def _words(text: Text) -> str:
    return " ".join(whole_of(text).translate(_SIGNS).split())


def _what_it_does(hint: Hint) -> str:
    """The knob has no sign for a hold, so that hint names the gesture before a colon."""
    return _words(re.split("[:：]", hint, maxsplit=1)[-1] if hint.gesture == "hold" else hint)


def _once(lines: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, lines)))
