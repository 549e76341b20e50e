"""A view as the page shows it in real type. The types are those of web/page/firmware.js."""

from collections.abc import Iterator
from typing import TypedDict

from dixit_scorekeeper.ui.engine.plain_view import Picker, PlainView, plain, words
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.view import Offer, View
from dixit_scorekeeper.ui.wording.page import page_words

MOST_EXTRAS = 3  # more answers than this are listed inside the track


class Row(TypedDict):
    label: str
    value: str
    steps: int | None
    key: str  # for a row that is an answer, and has no steps
    chosen: bool


class Extra(TypedDict):
    key: str  # for `Gadget.extra`
    label: str


def screen(view: View, *, typing: bool, entering: bool) -> dict[str, object]:
    said = plain(view)
    actions = {action.gesture: action.words for action in said.actions}
    # The field for a name takes the place of the letters.
    spelling = typing and bool(said.picker or said.question)
    rows = [] if spelling else [*_rows(said, view)]
    rows = [row for row in rows if not (typing and row["label"] == _("Spell a name"))]
    picker = said.picker
    if said.card and not picker and actions.get("turn") == _("card"):
        picker = Picker(said.card, has_earlier=True, has_later=True)
    # While a round is entered, the seats show the lines that the panel has to list.
    at_the_seats = entering and bool(said.question) and not said.card
    stepping = bool(picker or rows or view.answers is not None)
    return {
        "heading": said.question or said.title,
        "asks": bool(said.question),
        "corner": said.corner,
        "card": said.card,
        "lines": [*said.lines, *filter(None, [said.echo])],
        "notes": () if spelling else said.notes,
        "notice": said.notice,
        "values": [
            {"label": value.label, "value": value.value, "button": cell.button}
            for value, cell in zip(said.values, view.values, strict=True)
            if not at_the_seats
        ],
        "rows": rows,
        "picker": None if spelling or not picker else _picker(picker),
        "graph": [{"button": each.button, "points": [*each.totals.items()]} for each in view.graph],
        "code": _code(view.code) if view.code else None,
        "next": "" if spelling or said.rows else actions.get("click", ""),
        "back": actions.get("hold", ""),
        "extras": [*_extras(view, actions.get("click"), None if stepping else actions.get("turn"))],
        "finale": Offer("sharing") in view.offers,
    }


def spoken(view: View, *, real_type: bool) -> list[str]:
    """For a screen reader. In real type, rows are buttons and speak for themselves."""
    said = plain(view)
    picked = [row.label for row in said.rows if not (row.steps or real_type)]
    picked += [said.picker.label] if said.picker else []
    lines = [
        *said.notice,
        f"{said.question or said.title} {said.corner}".strip(),
        *said.sentences,
        *(page_words()["selected"].format(row=label) for label in picked),
        *(": ".join(filter(None, value)) for value in said.values),
    ]
    return list(dict.fromkeys(filter(None, lines)))


def _rows(said: PlainView, view: View) -> Iterator[Row]:
    """A question's cursor starts on its safe answer, which is then the gold one."""
    for label, value, steps in said.rows:
        yield Row(label=label, value=value, steps=steps, key="", chosen=_is_safe(said, steps))
    if _answers_are_listed(view):
        for answer in view.answers or ():
            label = words(answer.label)
            yield Row(
                label=label, value="", steps=None, key=f"answer:{label}", chosen=answer.marked
            )


def _is_safe(said: PlainView, steps: int) -> bool:
    return bool(said.question) and not steps


def _answers_are_listed(view: View) -> bool:
    answers = view.answers or ()
    return len(answers) > MOST_EXTRAS or any(answer.marked for answer in answers)


def _extras(view: View, click: str | None, turn: str | None) -> Iterator[Extra]:
    if not (view.rows or _answers_are_listed(view)):
        labels = (words(answer.label) for answer in view.answers or ())
        yield from (Extra(key=f"answer:{each}", label=each) for each in labels if each != click)
    if turn:
        yield Extra(key="turn", label=turn)
    for offer in view.offers:
        if offer.what == "joining":
            yield Extra(key="join", label=page_words()["join"])
        elif offer.what == "sharing":
            yield Extra(key="share", label=page_words()["share"])
        elif offer.button:
            yield Extra(key=f"name:{offer.button}", label=page_words()["typeName"])


def _picker(picker: Picker) -> dict[str, object]:
    number = picker.number and picker.number._asdict()
    return {
        "label": picker.label,
        "earlier": picker.has_earlier,
        "later": picker.has_later,
        "number": number,
    }


def _code(text: str) -> dict[str, object]:
    from dixit_scorekeeper.ui.drawing.qr import modules

    rows = modules(text)
    dark = ((x, y) for y, row in enumerate(rows) for x, module in enumerate(row) if module)
    return {"text": text, "size": len(rows), "path": "".join(f"M{x} {y}h1v1h-1z" for x, y in dark)}
