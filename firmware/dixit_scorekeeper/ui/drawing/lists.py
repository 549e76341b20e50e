"""Choices: a list of rows with one picked out, and one choice between arrows."""

from collections.abc import Sequence

from dixit_scorekeeper.ui.drawing.canvas import Box, Canvas, Target, fits
from dixit_scorekeeper.ui.drawing.faces import MEDIUM, SMALL, Face, width_of
from dixit_scorekeeper.ui.drawing.layout import BIG, BODY
from dixit_scorekeeper.ui.drawing.sprites import LEFT, RIGHT
from dixit_scorekeeper.ui.view import Cell, Grid, Picker, Text, View, wordings

ROWS, ROW_HEIGHT = 4, 10
_GAP = 3  # between columns
_ARROW_REACH = 24  # a finger is much wider than an arrow
_HALF_A_ROW = Box(0, 0, 56, ROW_HEIGHT)


def draw_rows(canvas: Canvas, rows: Sequence[Cell], cursor: int, grid: Grid | None = None) -> None:
    """Rows turn a page at a time, so that most steps change only two of them on the panel.

    With a cursor of -1, none is picked out. A grid is drawn as two columns a page.
    """
    height, columns = (grid.length, 2) if grid else (ROWS, 1)
    size = height * columns
    first = max(cursor, 0) // size * size
    pitch = ((128 if len(rows) <= size else 124) + _GAP) // columns
    if columns > 1:
        canvas.dot(Box(pitch - 2, BODY.y, 1, BODY.h))
    for index, (label, value, *_) in enumerate(rows[first : first + size], first):
        column, row = divmod(index - first, height)
        box = Box(column * pitch, BODY.y + row * ROW_HEIGHT, pitch - _GAP, ROW_HEIGHT)
        taken = canvas.text(value, box.inset(2), (SMALL,), "right")
        canvas.text(label, box.inset(2).narrowed(right=taken and taken + 4), (MEDIUM, SMALL))
        if index == cursor:
            canvas.invert(box)
        canvas.targets.append(Target(box, "click", index - cursor))
    draw_scroll_bar(canvas, first // size, -(-len(rows) // size))


def draw_scroll_bar(canvas: Canvas, page: int, pages: int) -> None:
    if pages > 1:
        length = max(3, BODY.h // pages)
        canvas.dot(Box(127, BODY.y, 1, BODY.h))
        canvas.fill(Box(126, BODY.y + (BODY.h - length) * page // (pages - 1), 2, length))


def in_columns(rows: Sequence[Cell]) -> Grid | None:
    """Two columns, if that saves turning a page and every label fits."""

    def has_room(label: Text, value: str) -> bool:
        room = _HALF_A_ROW.narrowed(right=width_of(value, SMALL) + 4 if value else 0)
        return any(fits(each, room, SMALL) for each in wordings(label))

    in_two = len(rows) > ROWS and all(has_room(row.label, row.value) for row in rows)
    return Grid(ROWS) if in_two else None


def draw_picker(canvas: Canvas, picker: Picker, box: Box) -> None:
    mark_arrows(canvas, picker, box)
    canvas.text(LEFT * picker.has_earlier, box, (MEDIUM,))
    canvas.text(RIGHT * picker.has_later, box, (MEDIUM,), "right")
    canvas.text(picker.text, box.inset(6), BIG, "centre")


def mark_arrows(canvas: Canvas, picker: Picker, box: Box) -> None:
    """A tap at either end of the box turns the picker."""
    rest = box.w - _ARROW_REACH
    if picker.has_earlier:
        canvas.targets.append(Target(box.narrowed(right=rest), "turn", -1))
    if picker.has_later:
        canvas.targets.append(Target(box.narrowed(left=rest), "turn", 1))


def draw_buttons(
    canvas: Canvas, view: View, boxes: Sequence[Box], faces: Sequence[Face], margin: int = 1
) -> None:
    """A few rows, each centred in its own box, with `margin` pixels above and below."""
    for index, (row, box) in enumerate(zip(view.rows, boxes, strict=True)):
        canvas.text(row.label, box.inset(2, margin), faces, "centre")
        canvas.targets.append(Target(box, "click", index - view.cursor))
        if index == view.cursor:
            canvas.highlight(box)
