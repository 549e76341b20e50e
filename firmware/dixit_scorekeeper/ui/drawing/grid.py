"""Tables of labels and values, as large as they fit, on pages that turn by themselves."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import repeat

from dixit_scorekeeper.ui.drawing.canvas import Box, Canvas, fits
from dixit_scorekeeper.ui.drawing.faces import (
    BOLD,
    LARGE,
    MEDIUM,
    NORMAL,
    SMALL,
    Face,
    set_line,
    width_of,
)
from dixit_scorekeeper.ui.language import current_language
from dixit_scorekeeper.ui.view import Cell, Text, wordings

GUTTER = 5
_EMPTY = Cell("")


def lowest_row(labels: Sequence[Text]) -> int:
    """Small letters bring their own gap. Chinese, Japanese and Korean need one more row."""
    return max(map(_lowest_row, labels, repeat(current_language())), default=8)


# A grid measures each cell many times, and a press adds only one. The language decides some glyphs.
@lru_cache(maxsize=128)
def _lowest_row(label: Text, _language: str) -> int:
    height = set_line(wordings(label)[0], SMALL).height
    return 8 if height <= 8 else height + 1


def _paged(canvas: Canvas, count: int, most: int) -> tuple[range, int]:
    """Which of `count` things show now, on pages that turn by themselves, and a page's size."""
    pages = max(1, -(-count // most))
    size = -(-count // pages)
    start = canvas.timer.turning_page(pages) * size
    return range(start, min(count, start + size)), max(1, size)


def grid(canvas: Canvas, cells: Sequence[Cell], area: Box, columns: int = 2) -> None:
    """Labels and values, down one column and then the next, as large as they fit."""
    filled = [cell for cell in cells if cell != _EMPTY]
    most_rows = max(1, _most_rows(filled, area))
    if columns == 2 and len(cells) > 2 * most_rows and _three_fit(filled, area):
        columns = 3
    while columns > 1 and not all(_has_room(cell, _inner(area, columns)) for cell in filled):
        columns -= 1
    while len(cells) > most_rows * columns and cells[-1] == _EMPTY:
        cells = cells[:-1]  # places that are only kept free get no page of their own
    shown, size = _paged(canvas, len(cells), most_rows * columns)
    rows = -(-size // columns)
    height, pitch = min(area.h // rows, 20), (area.w + GUTTER) // columns
    top = area.y + (area.h - rows * height) // 2
    value_face, label_face = _grid_faces(filled, _inner(area, columns)._replace(h=height))
    for column in range(1, columns):
        if any(cell.value for cell in cells):
            canvas.dot(Box(area.x + column * pitch - 3, area.y, 1, area.h))
    for place, index in enumerate(shown):
        if (cell := cells[index]) == _EMPTY:
            continue
        box = Box(
            area.x + place // rows * pitch, top + place % rows * height, pitch - GUTTER, height
        )
        inner = box.inset(1)
        if cell.value:
            canvas.text(cell.value, inner, (value_face,), "right")
        taken = canvas.text(cell.label, _for_label(cell, inner, value_face), (label_face,))
        if cell.icon:
            canvas.mark(cell.icon, box.narrowed(left=taken + 3), SMALL)
        if cell.marked:
            canvas.invert(box)


def padded(cells: Sequence[Cell], places: int) -> list[Cell]:
    """With empty places, which keep each cell where it is as more arrive."""
    return [*cells, *[_EMPTY] * (places - len(cells))]


def name_grid(canvas: Canvas, cells: Sequence[Cell], area: Box) -> None:
    """For names that arrive one by one."""
    if len(cells) <= min(3, area.h // lowest_row([cell.label for cell in cells])):
        columns, places = 1, 3
    else:  # a cut name is better than one that waits on a second page
        columns, places = 2 if on_one_page(cells, area) else 3, 6
    grid(canvas, padded(cells, places), area, columns)


def names_above_a_hint(
    canvas: Canvas, cells: Sequence[Cell], hint: Text, area: Box, mark: str = ""
) -> bool:
    """Names fill three rows of two. A line of the hint stays for as long as its row is free.

    So a slow player can still read what to do, and a press sends few bytes to the panel. Returns
    False, with nothing drawn, if a name or a line is too long for that.
    """
    lines, height = wordings(hint)[0].splitlines(), area.h // 3
    row, pitch = area._replace(h=height), (area.w + GUTTER) // 2
    indent = width_of(mark, NORMAL) + 2 if mark else 0
    room = Box(0, 0, pitch - GUTTER - indent, height)
    faces = [
        face for face in (BOLD, NORMAL, MEDIUM) if all(fits(each, row, face) for each in lines)
    ]
    short = all(not cell.value and fits(wordings(cell.label)[0], room, NORMAL) for cell in cells)
    if not (faces and short and len(lines) in (0, 2) and len(cells) <= 6):
        return False
    for place, cell in enumerate(cells):
        box = Box(area.x + place % 2 * pitch, area.y + place // 2 * height, pitch - GUTTER, height)
        if mark:
            canvas.mark(mark, box, NORMAL)
        canvas.text(cell.label, box.narrowed(left=indent), (NORMAL,))
    for number, line in enumerate(lines, 1):
        if len(cells) <= 2 * number:
            canvas.text(line, row._replace(y=area.y + number * height), faces[:1], "centre")
    return True


def on_one_page(cells: Sequence[Cell], area: Box) -> bool:
    return len(cells) <= _most_rows(cells, area) * (3 if _three_fit(cells, area) else 2)


def _most_rows(cells: Sequence[Cell], area: Box) -> int:
    return area.h // lowest_row([text for cell in cells for text in (cell.label, cell.value)])


def _inner(area: Box, columns: int) -> Box:
    return Box(0, 0, (area.w + GUTTER) // columns - GUTTER - 2, area.h)


def _three_fit(cells: Sequence[Cell], area: Box) -> bool:
    """A third column is not worth cutting names for."""
    return _all_fit([Cell(cell.label, cell.value) for cell in cells], _inner(area, 3), SMALL, SMALL)


def _has_room(cell: Cell, box: Box, values: Face = SMALL) -> bool:
    """For the value and the shortest form of the label."""
    return width_of(wordings(cell.label)[-1], SMALL) <= _for_label(cell, box, values).w


def _grid_faces(cells: Sequence[Cell], box: Box) -> tuple[Face, Face]:
    """One face for all values and one for all labels. Whole names come before big numbers."""
    pairs = ((LARGE, BOLD), (BOLD, NORMAL), (NORMAL, NORMAL), (BOLD, MEDIUM), (MEDIUM, MEDIUM))
    for values, labels in (*pairs, (MEDIUM, SMALL)):
        if values.capital + 2 <= box.h and _all_fit(cells, box, values, labels):
            return values, labels
    roomy = box.h >= 10 and all(width_of(cell.value, MEDIUM) <= 18 for cell in cells)
    return MEDIUM if roomy and all(_has_room(cell, box, MEDIUM) for cell in cells) else SMALL, SMALL


def _all_fit(cells: Sequence[Cell], box: Box, values: Face, labels: Face) -> bool:
    language = current_language()
    return all(_cell_fits(cell, box, values, labels, language) for cell in cells)


@lru_cache(maxsize=512)
def _cell_fits(cell: Cell, box: Box, values: Face, labels: Face, _language: str) -> bool:
    label = wordings(cell.label)[0]
    return fits(cell.value, box, values) and fits(label, _for_label(cell, box, values), labels)


def _for_label(cell: Cell, box: Box, values: Face) -> Box:
    if not (cell.value or cell.icon):
        return box
    beside = (width_of(cell.value, values), width_of(cell.icon, SMALL))
    return box.narrowed(right=sum(width + 2 for width in beside if width))
