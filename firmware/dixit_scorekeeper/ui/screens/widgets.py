"""Screens that are the same wherever they appear: a menu, a question, a dial and pages to read."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.ui.drawing.canvas import Box, Canvas
from dixit_scorekeeper.ui.drawing.faces import MEDIUM, SMALL
from dixit_scorekeeper.ui.drawing.grid import grid, padded
from dixit_scorekeeper.ui.drawing.layout import PLAIN, paragraph
from dixit_scorekeeper.ui.drawing.lists import ROWS, draw_buttons, draw_picker
from dixit_scorekeeper.ui.drawing.panel import frame
from dixit_scorekeeper.ui.drawing.sprites import LEFT
from dixit_scorekeeper.ui.engine.screen import Go, Screen, clamp
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.state.table import Bookmark, Table
from dixit_scorekeeper.ui.timer import Timer
from dixit_scorekeeper.ui.view import (
    Cell,
    Grid,
    Layout,
    Number,
    Picker,
    Text,
    TurnHint,
    View,
    whole_of,
)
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
        last = len(self.rows(table)) - table.real_type
        return Go(replace(self, cursor=(min(self.cursor, last) + steps) % (last + 1)))

    def click(self, table: Table) -> Go:
        rows = self.rows(table)
        return rows[self.cursor].action(table, self) if self.cursor < len(rows) else Go(self.back)

    def press(self, table: Table, button: int) -> Go:
        for cursor, row in enumerate(self.rows(table)):
            if row.button == button:
                return row.action(table, replace(self, cursor=cursor))
        return super().press(table, button)

    def view(self, table: Table, timer: Timer) -> View:
        rows = self.rows(table)
        back = [] if table.real_type else [Cell(f"{LEFT} {_('Back')}")]  # the page has a button
        return View(
            self.title,
            rows=[*(Cell(row.label, row.value) for row in rows), *back],
            cursor=min(self.cursor, len(rows)),
            done=len(rows) if back else -1,
            footer=(on_click(_("choose")), on_hold_back()),
            lit=frozenset(row.button for row in rows[self.cursor : self.cursor + 1] if row.button),
        )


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

    def view(self, table: Table, timer: Timer) -> View:
        return View(
            question=self.question,
            lines=(self.detail,),
            rows=(Cell(_("No")), Cell(_("Yes"))),
            cursor=self.yes,
            grid=Grid(2, across=True),
            footer=(on_click(_("choose")), on_hold_back()),
            layout=self._lay_out,
        )

    @staticmethod
    def _lay_out(canvas: Canvas, view: View) -> None:
        frame(canvas, view)
        paragraph(canvas, view.lines[0], Box(0, 15, 128, 24))
        boxes = Box(8, 40, 52, 14), Box(68, 40, 52, 14)
        draw_buttons(canvas, view, boxes, PLAIN)
        canvas.outline(boxes[not view.cursor])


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

    @property
    def _number(self) -> Number | None:
        """Where the labels count up in ones. A few may come first, such as "usual" and "off"."""

        def shift(value: int) -> int | None:
            figure = re.search(r"-?[0-9]+", whole_of(self.label(value)))
            return int(figure[0]) - value if figure else None

        least, most = self.bounds
        if (by := shift(most)) is None:
            return None
        first = next((value for value in range(least, most)[:3] if shift(value) == by), None)
        return None if first is None else Number(self.value + by, first + by, most + by)

    def view(self, table: Table, timer: Timer) -> View:
        ways = self.value > self.bounds[0], self.value < self.bounds[1]
        return View(
            self.title,
            picker=Picker(self.label(self.value), *ways, self._number),
            lines=(self.note(self.value),),
            footer=(on_click(_("keep")), on_hold_back()),
            layout=picker_above_a_line(Box(0, 16, 128, 24), Box(0, 42, 128, 11)),
        )


@frozen
class Pages(Nested):
    pages: Sequence[View]
    page: int = 0

    def turn(self, table: Table, steps: int) -> Go:
        pages = distinct(self.pages, table)
        return Go(replace(self, page=clamp(self.page + steps, 0, len(pages) - 1)))

    def click(self, table: Table) -> Go:
        pages = distinct(self.pages, table)
        return self.turn(table, 1) if self.page + 1 < len(pages) else Go(self.back)

    def view(self, table: Table, timer: Timer) -> View:
        pages = distinct(self.pages, table)
        at = min(self.page, len(pages) - 1)
        page = pages[at]._replace(corner=f"{at + 1}/{len(pages)}")
        if table.real_type:  # the gold button is the only way on that it needs
            last = at + 1 == len(pages)
            own = [each for each in page.footer if not isinstance(each, TurnHint)]
            page = page._replace(corner=page.corner * (len(pages) > 1), footer=own)
            return page.with_hints(on_click(_("done") if last else _("more")), on_hold_back())
        return page.with_hints(on_click(_("go on")), on_turn(_("more")), on_hold_back())


def distinct(pages: Sequence[View], table: Table) -> Sequence[View]:
    """In real type a table is shown whole, so its further pages are left out."""
    return [page for page in pages if not page.window.start] if table.real_type else pages


def reading_footer() -> tuple[str, str]:
    return on_turn(_("more")), on_hold_back()


def text_page(title: Text, text: Text, footer: Sequence[Text] = ()) -> View:
    return View(title, lines=(text,), footer=footer or reading_footer())


def table_pages(title: Text, values: Sequence[Cell], footer: Sequence[Text] = ()) -> list[View]:
    """A table in one column, on as many pages as the panel needs."""
    view = View(title, values=values, footer=footer or reading_footer(), layout=_one_column)
    return paged(view, ROWS)


def paged(view: View, size: int) -> list[View]:
    """Each page holds every value, and shows `size` of them on the panel."""
    return [view._replace(window=slice(n, n + size)) for n in range(0, len(view.values), size)]


def _one_column(canvas: Canvas, view: View) -> None:
    grid(canvas, padded(view.values[view.window], ROWS), frame(canvas, view), columns=1)


def picker_above_a_line(picker: Box, line: Box) -> Layout:
    def lay_out(canvas: Canvas, view: View) -> None:
        assert view.picker is not None
        frame(canvas, view)
        draw_picker(canvas, view.picker, picker)
        canvas.text(view.lines[0], line, (MEDIUM, SMALL), "centre")

    return lay_out
