"""A view in plain strings, each in its longest wording, for the page and for scripts."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from dixit_scorekeeper.ui.drawing.sprites import CLICK, GLOBE, LEFT, RIGHT, STORY, TURN
from dixit_scorekeeper.ui.view import Gesture, Hint, Number, Text, View, whole_of

_SIGNS = str.maketrans("", "", CLICK + STORY + TURN + GLOBE + LEFT + RIGHT)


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
    number: Number | None = None


class Action(NamedTuple):
    gesture: Gesture
    words: str


class PlainView(NamedTuple):
    title: str
    corner: str
    question: str
    card: str
    lines: tuple[str, ...]
    echo: str
    notes: tuple[str, ...]  # from the footer
    values: tuple[Value, ...]
    rows: tuple[Row, ...]
    picker: Picker | None
    actions: tuple[Action, ...]
    notice: tuple[str, ...]  # a passing headline, and any reason

    @property
    def sentences(self) -> tuple[str, ...]:
        return _once((self.card, *self.lines, self.echo, *self.notes))


def plain(view: View) -> PlainView:
    actions: dict[Gesture, Action] = {}
    for hint in (*view.footer, *view.hints):
        if isinstance(hint, Hint):
            actions.setdefault(hint.gesture, Action(hint.gesture, _what_it_does(hint)))
    notes = (each for each in view.footer if not isinstance(each, Hint))
    picker = view.picker
    return PlainView(
        title=words(view.title or view.question),
        corner=words(view.corner),
        question=words(view.question),
        card=view.card,
        lines=_once(map(words, view.lines)),
        echo="" if isinstance(view.echo, Hint) else words(view.echo),
        notes=_once(map(words, notes)),
        values=tuple(Value(words(c.label), c.in_words or c.value) for c in view.values),
        rows=tuple(Row(words(c.label), c.value, n - view.cursor) for n, c in enumerate(view.rows)),
        picker=picker and Picker(words(picker.text), *picker[1:]),
        actions=tuple(actions.values()),
        notice=_once(map(words, view.notice or ())),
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


def words(text: Text) -> str:
    """The whole wording on one line, without the panel's signs."""
    return " ".join(whole_of(text).translate(_SIGNS).split())


def _what_it_does(hint: Hint) -> str:
    """The knob has no sign for a hold, so that hint names the gesture before a colon."""
    return words(re.split("[:：]", hint, maxsplit=1)[-1] if hint.gesture == "hold" else hint)


def _once(lines: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, lines)))
