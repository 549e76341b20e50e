"""Screens that are the same wherever they appear: a menu, a question, a dial and pages to read."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.ui.drawing.canvas import Box, Canvas, Text
from dixit_scorekeeper.ui.drawing.faces import MEDIUM, SMALL
from dixit_scorekeeper.ui.drawing.layout import (
    BODY,
    PLAIN,
    footer,
    header,
    paragraph,
    question,
)
from dixit_scorekeeper.ui.drawing.lists import draw_picker, draw_rows
from dixit_scorekeeper.ui.drawing.said import Picker, Rows
from dixit_scorekeeper.ui.drawing.sprites import LEFT
from dixit_scorekeeper.ui.engine.screen import Go, Screen, clamp
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.state.table import Bookmark, Table
from dixit_scorekeeper.ui.wording.words import on_click, on_hold_back, on_turn

# Given the table and the screen that it was chosen on, which is the one to come back to.
Action = Callable[[Table, Screen], Go]


@frozen
class Row:
    label: Text
    action: Action
    value: str = ""
    button: int | None = None  # a player's button that picks this row too


@frozen
class Nested(Screen):
    back: Screen

    @property
    def bookmark(self) -> Bookmark | None:
        return self.back.bookmark

    def hold(self, table: Table) -> Go:
        return Go(self.back)


@frozen
class Menu(Nested):
    title: Text
    # A function, so that a menu that is returned to shows today's values in today's language.
    rows: Callable[[Table], Sequence[Row]]
    cursor: int = 0

    def turn(self, table: Table, steps: int) -> Go:
        last = len(self.rows(table))
        return Go(replace(self, cursor=clamp(min(self.cursor, last) + steps, 0, last)))

    def click(self, table: Table) -> Go:
        rows = self.rows(table)
        return rows[self.cursor].action(table, self) if self.cursor < len(rows) else Go(self.back)

    def press(self, table: Table, button: int) -> Go:
        for cursor, row in enumerate(self.rows(table)):
            if row.button == button:
                return row.action(table, replace(self, cursor=cursor))
        return super().press(table, button)

    def draw(self, canvas: Canvas, table: Table) -> None:
        listed = self.rows(table)
        canvas.light(row.button for row in listed[self.cursor : self.cursor + 1] if row.button)
        rows = [(row.label, row.value) for row in listed]
        header(canvas, self.title)
        draw_rows(canvas, [*rows, (f"{LEFT} {_('Back')}", "")], min(self.cursor, len(rows)))
        footer(canvas, on_click(_("choose")), on_hold_back())


@frozen
class Confirm(Nested):
    """Starts on No, so that a click too many throws nothing away."""

    question: Text
    detail: Text
    then: Callable[[Table], Go]
    yes: bool = False

    def turn(self, table: Table, steps: int) -> Go:
        return Go(replace(self, yes=steps > 0))

    def click(self, table: Table) -> Go:
        return self.then(table) if self.yes else Go(self.back)

    def draw(self, canvas: Canvas, table: Table) -> None:
        question(canvas, self.question)
        paragraph(canvas, self.detail, Box(0, 15, 128, 24))
        answers = (_("No"), _("Yes"))
        canvas.say(Rows([(label, "") for label in answers], self.yes))
        for column, label in enumerate(answers):
            box = Box(8 + 60 * column, 40, 52, 14)
            canvas.letter(label, box.inset(2, 1), PLAIN, "centre")
            if column == self.yes:
                canvas.highlight(box)
                canvas.select(label)
            else:
                canvas.outline(box)
        footer(canvas, on_click(_("choose")), on_hold_back())


@frozen
class Dial(Nested):
    title: Text
    value: int
    bounds: tuple[int, int]
    then: Callable[[Table, int], Go]
    label: Callable[[int], Text] = str
    note: Callable[[int], Text] = lambda value: ""

    def turn(self, table: Table, steps: int) -> Go:
        return Go(replace(self, value=clamp(self.value + steps, *self.bounds)))

    def click(self, table: Table) -> Go:
        return self.then(table, self.value)

    def draw(self, canvas: Canvas, table: Table) -> None:
        header(canvas, self.title)
        ways = self.value > self.bounds[0], self.value < self.bounds[1]
        draw_picker(canvas, Picker(self.label(self.value), *ways), Box(0, 16, 128, 24))
        canvas.text(self.note(self.value), Box(0, 42, 128, 11), (MEDIUM, SMALL), "centre")
        footer(canvas, on_click(_("keep")), on_hold_back())


Page = Callable[[Canvas, str], None]  # given the page number to show


@frozen
class Pages(Nested):
    pages: Sequence[Page]
    page: int = 0

    def turn(self, table: Table, steps: int) -> Go:
        return Go(replace(self, page=clamp(self.page + steps, 0, len(self.pages) - 1)))

    def click(self, table: Table) -> Go:
        return self.turn(table, 1) if self.page + 1 < len(self.pages) else Go(self.back)

    def draw(self, canvas: Canvas, table: Table) -> None:
        self.pages[self.page](canvas, f"{self.page + 1}/{len(self.pages)}")
        canvas.say(on_click(_("go on")), on_turn(_("more")), on_hold_back())


def reading_footer(canvas: Canvas) -> None:
    footer(canvas, on_turn(_("more")), on_hold_back())


def text_page(title: Text, text: Text, foot: Callable[[Canvas], None] = reading_footer) -> Page:
    def draw(canvas: Canvas, number: str) -> None:
        header(canvas, title, number)
        paragraph(canvas, text, BODY)
        foot(canvas)

    return draw
