"""The screen as the page offers it: to a finger, and to a screen reader."""

from collections.abc import Sequence
from typing import TypedDict

from dixit_scorekeeper.ui.engine.plain_view import PlainView
from dixit_scorekeeper.ui.view import Offer
from dixit_scorekeeper.ui.wording.page import page_words


class Row(TypedDict):
    label: str
    value: str
    steps: int


class Picker(TypedDict):
    label: str
    earlier: bool
    later: bool


class Choices(TypedDict):
    title: str
    rows: list[Row]
    picker: Picker | None
    actions: dict[str, str]  # the words for each gesture that does something here
    joining: bool
    naming: int | None  # the button whose player may be named


def choices(screen: PlainView, offers: Sequence[Offer]) -> Choices:
    picker = screen.picker
    return Choices(
        title=screen.title,
        rows=[Row(label=row.label, value=row.value, steps=row.steps) for row in screen.rows],
        picker=Picker(label=picker.label, earlier=picker.has_earlier, later=picker.has_later)
        if picker
        else None,
        actions={action.gesture: action.words for action in screen.actions},
        joining=Offer("joining") in offers,
        naming=next((offer.button for offer in offers if offer.button), None),
    )


def spoken(screen: PlainView) -> list[str]:
    """The sentences. Rows and actions are buttons, and the values are a list of their own."""
    picked = [screen.picker.label] if screen.picker else []
    picked += [
        ": ".join(filter(None, (row.label, row.value))) for row in screen.rows if not row.steps
    ]
    lines = [
        *screen.notice,
        f"{screen.title} {screen.corner}",
        screen.question * (screen.question != screen.title),
        *screen.sentences,
        *(page_words()["selected"].format(row=label) for label in picked),
    ]
    # A refusal may repeat the question.
    return list(dict.fromkeys(line.strip() for line in lines if line.strip()))


def values(screen: PlainView) -> list[str]:
    return [": ".join(filter(None, (each.label, each.value))) for each in screen.values]
