"""A few words for the whole table: both ways up, with a strip of pictures between them."""

from collections.abc import Sequence
from math import pi, sin

from dixit_scorekeeper.ui.drawing.canvas import WIDTH, Box, Canvas
from dixit_scorekeeper.ui.drawing.layout import BIG, paragraph
from dixit_scorekeeper.ui.drawing.sprites import RABBIT
from dixit_scorekeeper.ui.view import Text

FAR, STRIP, NEAR = Box(0, 0, WIDTH, 26), Box(0, 27, WIDTH, 10), Box(0, 38, WIDTH, 26)
ABOVE_A_TOAST = NEAR._replace(h=17)


def draw_call(canvas: Canvas, words: Text) -> None:
    paragraph(canvas, words, FAR, BIG, even=True)
    canvas.upside_down(FAR)
    paragraph(canvas, words, ABOVE_A_TOAST if canvas.has_toast else NEAR, BIG, even=True)


def draw_tokens(canvas: Canvas, filled: Sequence[bool], done: float) -> None:
    """One for each vote. They turn up from left to right."""
    left = (WIDTH - 10 * len(filled)) // 2 + 1
    for place, solid in enumerate(filled):
        box = Box(left + 10 * place, STRIP.y + 1, 8, 8)
        if done * len(filled) <= place:
            canvas.fill(box.inset(3, 3))
        elif solid:
            canvas.highlight(box)
        else:
            canvas.outline(box)


def draw_dash(canvas: Canvas, done: float, *, flag: bool) -> None:
    """A rabbit that hops along the strip, up to a chequered flag if there is one."""
    x, ground = 16 + round(80 * done), STRIP.y + STRIP.h
    canvas.dot(Box(16, ground - 1, x - 17, 1))
    canvas.stamp(RABBIT, x, ground - round(3 * abs(sin(4 * pi * done))))
    if flag:
        for square in range(0, 15, 2):
            canvas.fill(Box(107 + 2 * (square % 3), STRIP.y + 2 * (square // 3), 2, 2))
