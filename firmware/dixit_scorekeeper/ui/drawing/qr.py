"""QR codes, at one pixel a module."""

from collections.abc import Iterable
from functools import lru_cache

from dixit_scorekeeper.ui.drawing.canvas import HEIGHT, Box, Canvas

GROUND = Box(0, 0, HEIGHT, HEIGHT)
# Version 9 is the largest that leaves the four modules of margin that a reader needs.
MOST_BYTES = 230
# Text that is not ASCII is marked as UTF-8, so that no phone has to guess. The mark takes a byte.
MOST_MARKED_BYTES = MOST_BYTES - 1


def split(lines: Iterable[str]) -> list[str]:
    """As few texts as will each fit a code. Each line must fit one by itself."""
    texts: list[str] = []
    for line in lines:
        if texts and _fits(longer := f"{texts[-1]}\n{line}"):
            texts[-1] = longer
        else:
            texts.append(line)
    return texts


def draw_code(canvas: Canvas, text: str) -> None:
    """Dark on a light ground, as on paper: not every phone reads it the other way round."""
    rows = modules(text)
    corner = (GROUND.h - len(rows)) // 2
    canvas.fill(GROUND)
    for y, row in enumerate(rows, corner):
        for x, dark in enumerate(row, corner):
            if dark:
                canvas.invert(Box(x, y, 1, 1))
    canvas.brighten()


def _fits(text: str) -> bool:
    return len(text.encode()) <= (MOST_BYTES if text.isascii() else MOST_MARKED_BYTES)


@lru_cache(maxsize=4)
def modules(text: str) -> tuple[bytearray, ...]:
    import segno  # slow to load, and most games are never shared

    code = segno.make_qr(text, mode="byte", encoding="utf-8", eci=not text.isascii())
    return code.matrix
