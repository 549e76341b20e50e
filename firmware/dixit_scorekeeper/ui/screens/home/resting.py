"""The pages that Home turns through when it is left alone, for both sides of the table."""

from collections.abc import Sequence
from functools import partial

from dixit_scorekeeper.ui.boards.large import (
    draw_standing,
    in_large,
    rows_in,
    standing_cells,
)
from dixit_scorekeeper.ui.drawing.canvas import Box, Canvas
from dixit_scorekeeper.ui.drawing.faces import SMALL
from dixit_scorekeeper.ui.drawing.grid import GUTTER
from dixit_scorekeeper.ui.drawing.layout import BIG, HEADER, PLAIN, STRONG, below_badge
from dixit_scorekeeper.ui.drawing.sprites import STORY
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.screens.home.telling import Teller, round_number
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.timer import Timer
from dixit_scorekeeper.ui.view import Cell, Text, View, wordings
from dixit_scorekeeper.ui.wording.names import either, fill

REST_AFTER = 12.0
# A page wakes the processor four times on I2C. With the gauge, that stays under once a second.
RESTING_PAGE_SECONDS = 5.0
# So the pages cannot turn faster, and a larger table gets two columns to keep the lap short.
MOST_IN_ONE_COLUMN, MOST_IN_TWO_COLUMNS = 6, 8
NOTE_HEIGHT = 10


def resting(timer: Timer, since: float, table: Table, teller: Teller, notes: Sequence[str]) -> View:
    tells = fill(_("{name} tells"), name=teller.name)
    return View(
        round_number(table.standing),
        lines=(tells, teller.which or "", *notes),
        values=standing_cells(table.standing),
        layout=partial(_draw, timer.resting_page(RESTING_PAGE_SECONDS, since), table, teller),
    )


def _draw(turns: int, table: Table, teller: Teller, canvas: Canvas, view: View) -> None:
    """Who tells, and the standings for the near side. Then both again, for the far side."""
    cells, area = view.values, below_badge(canvas)
    crowded = len(cells) > MOST_IN_ONE_COLUMN
    pages = -(-len(cells) // (MOST_IN_TWO_COLUMNS if crowded else rows_in(area, table.standing)))
    size = -(-len(cells) // pages)
    # A teller who fits on one line is drawn both ways up, so once a lap is enough.
    lap = [(page, far) for far in (False, True) for page in (None, *range(pages))]
    if not teller.which:
        lap.remove((None, True))
    laps, step = divmod(turns, len(lap))
    page, far = lap[step]
    if page is None:
        tells, _which, *notes = view.lines
        _draw_teller(canvas, area, teller, tells, notes[laps % len(notes)], upright=table.upright)
    elif crowded:
        _draw_columns(canvas, area, cells[page * size :][:size])
    else:
        height = area.h // size
        for row, cell in enumerate(cells[page * size :][:size]):
            draw_standing(canvas, Box(0, area.y + row * height, area.w, height), cell)
    if far and not table.upright:
        canvas.upside_down(area)
    if canvas.badge:
        canvas.text(view.title, HEADER, PLAIN)


def _draw_columns(canvas: Canvas, area: Box, cells: Sequence[Cell]) -> None:
    """The scores stay large, and each name takes the largest letters that keep it whole."""
    rows, width = -(-len(cells) // 2), (area.w - GUTTER) // 2
    height = area.h // rows
    canvas.dot(Box(area.w // 2 - 1, area.y, 1, area.h))
    for place, (name, score, *_marks) in enumerate(cells):
        column, row = divmod(place, rows)
        box = Box(column * (area.w - width), area.y + row * height, width, height)
        taken = canvas.text(score, box, BIG if len(score) <= 3 else PLAIN, "right")
        canvas.text(name, box.narrowed(right=taken + 2), STRONG)


def _draw_teller(
    canvas: Canvas, area: Box, teller: Teller, tells: Text, note: Text, *, upright: bool
) -> None:
    height = (area.h - NOTE_HEIGHT) // 2
    top, bottom = (Box(0, y, area.w, height) for y in (area.y, area.y + area.h - height))
    # A whole name beside the mark is better than a cut one in a sentence.
    sentence = wordings(tells)[0]
    lines = either(f"{STORY} {sentence}", sentence, fill(STORY + " {name}", name=teller.name))
    canvas.text(in_large(lines, top), top, BIG, "centre")
    canvas.text(note, Box(0, top.y + height, area.w, NOTE_HEIGHT), (SMALL,), "centre")
    if upright and not teller.which:
        return
    canvas.text(in_large(teller.which or lines, bottom), bottom, BIG, "centre")
    if not teller.which:
        canvas.upside_down(bottom)
