"""A few words for the whole table: both ways up, unless one person holds the panel."""

from collections.abc import Sequence
from math import pi, sin

from dixit_scorekeeper.ui.drawing.canvas import WIDTH, Box, Canvas
from dixit_scorekeeper.ui.drawing.layout import BIG, paragraph
from dixit_scorekeeper.ui.drawing.sprites import RABBIT
from dixit_scorekeeper.ui.view import View

FAR, STRIP, NEAR = Box(0, 0, WIDTH, 26), Box(0, 27, WIDTH, 10), Box(0, 38, WIDTH, 26)
ABOVE_A_TOAST = NEAR._replace(h=17)
ONE_WAY, LOW_STRIP = Box(0, 0, WIDTH, 43), STRIP._replace(y=44)


def draw_call(canvas: Canvas, view: View) -> Box:
    """Returns the strip that is left for pictures."""
    words = view.lines[0]
    if not view.both_ways:
        paragraph(canvas, words, ONE_WAY, BIG, even=True)
        return LOW_STRIP
    paragraph(canvas, words, FAR, BIG, even=True)
    canvas.upside_down(FAR)
    paragraph(canvas, words, ABOVE_A_TOAST if canvas.has_toast else NEAR, BIG, even=True)
    return STRIP


def draw_tokens(canvas: Canvas, strip: Box, filled: Sequence[bool], done: float) -> None:
    """One for each vote. They turn up from left to right."""
    left = (WIDTH - 10 * len(filled)) // 2 + 1
    for place, solid in enumerate(filled):
        box = Box(left + 10 * place, strip.y + 1, 8, 8)
        if done * len(filled) <= place:
            canvas.fill(box.inset(3, 3))
        elif solid:
            canvas.highlight(box)
        else:
            canvas.outline(box)


def draw_dash(canvas: Canvas, strip: Box, done: float, *, flag: bool) -> None:
    """A rabbit that hops along the strip, up to a chequered flag if there is one."""
    x, ground = 16 + round(80 * done), strip.y + strip.h
    canvas.dot(Box(16, ground - 1, x - 17, 1))
    canvas.stamp(RABBIT, x, ground - round(3 * abs(sin(4 * pi * done))))
    if flag:
        for square in range(0, 15, 2):
            canvas.fill(Box(107 + 2 * (square % 3), strip.y + 2 * (square // 3), 2, 2))
