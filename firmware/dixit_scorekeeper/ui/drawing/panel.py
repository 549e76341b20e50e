"""Lays a view out on the panel."""

from dixit_scorekeeper.ui.drawing.canvas import SCREEN, WIDTH, Box, Canvas, fits
from dixit_scorekeeper.ui.drawing.faces import HUGE, SMALL, width_of
from dixit_scorekeeper.ui.drawing.grid import grid
from dixit_scorekeeper.ui.drawing.layout import (
    BIG,
    BODY,
    CARD,
    FOOTER,
    PLAIN,
    TALL_BODY,
    footer,
    header,
    paragraph,
)
from dixit_scorekeeper.ui.drawing.lists import draw_rows
from dixit_scorekeeper.ui.timer import FRAME_SECONDS
from dixit_scorekeeper.ui.view import Message, Text, View, wordings

ECHO_HEIGHT = 9
LOW_BODY = Box(0, 23, WIDTH, 32)
_FAR, _NEAR = Box(0, 0, WIDTH, 11), Box(0, 11, WIDTH, 11)


def lay_out(canvas: Canvas) -> Canvas:
    view = canvas.view
    (view.layout or standard)(canvas, view)
    if canvas.badge:
        _draw_badge(canvas)
    if view.notice:
        draw_notice(canvas, view.notice)
    return canvas


def standard(canvas: Canvas, view: View) -> None:
    """The heading, then the rows, the values or the first of the lines, and then the footer."""
    body = frame(canvas, view)
    if view.rows:
        draw_rows(canvas, view.rows, view.cursor, view.grid)
    elif view.values:
        grid(canvas, view.values[view.window], body)
    elif view.lines:
        paragraph(canvas, view.lines[0], body)


def frame(canvas: Canvas, view: View, *, lit_card: bool = False) -> Box:
    """Draws the heading, the card, the echo and the footer. Returns the room that they leave."""
    body = heading(canvas, view)
    if view.card:
        body = card(canvas, view.card, body, lit=lit_card)
    if view.footer:
        footer(canvas, *view.footer)
    return echo(canvas, view.echo, body)


def heading(canvas: Canvas, view: View) -> Box:
    """Returns the room between it and the footer."""
    if not view.both_ways:
        header(canvas, view.title or view.question, view.corner)
        return BODY
    far = _FAR
    if canvas.badge:
        canvas.shorten_badge()  # Home has room to say what is wrong
        far = _FAR.narrowed(right=width_of(canvas.badge, SMALL) + 5)
    canvas.text(view.question, far, PLAIN)
    canvas.upside_down(far)
    beside = _NEAR.narrowed(right=width_of(view.corner, SMALL) + 4)
    has_corner = bool(view.corner) and fits(wordings(view.question)[0], beside, SMALL)
    canvas.text(view.corner * has_corner, _NEAR, (SMALL,), "right")
    canvas.text(view.question, beside if has_corner else _NEAR, PLAIN)
    canvas.fill(Box(0, _NEAR.y + _NEAR.h, WIDTH, 1))
    return LOW_BODY


def card(canvas: Canvas, face: str, body: Box, *, lit: bool = False) -> Box:
    """A card at the left of the body. Returns the room beside it."""
    box = Box(CARD.x, body.y + 1, CARD.w, body.h - 2)
    canvas.text(face, box.inset(2, 2), (HUGE, *BIG), "centre")
    if lit:
        canvas.highlight(box)
    else:
        canvas.outline(box)
    return body.narrowed(left=CARD.w + 4)


def above_echo(area: Box) -> Box:
    return Box(area.x, area.y, area.w, area.h - ECHO_HEIGHT)


def echo(canvas: Canvas, words: Text, area: Box) -> Box:
    """Draws the words in the area's last line. Returns the room above them."""
    if not words:
        return area
    above = above_echo(area)
    canvas.text(words, Box(area.x, area.y + above.h, area.w, ECHO_HEIGHT), (SMALL,))
    return above


def draw_notice(canvas: Canvas, notice: Message) -> None:
    if not notice.reason:
        canvas.clear(FOOTER)
        canvas.text(notice.headline, FOOTER.inset(1), (SMALL,), "centre")
        canvas.invert(FOOTER)
        return
    canvas.clear(Box(0, 13, WIDTH, 51) if canvas.has_header or canvas.badge else SCREEN)
    canvas.text(notice.headline, Box(2, 15, 124, 13), PLAIN, "centre")
    canvas.dot(Box(4, 29, 120, 1))
    paragraph(canvas, notice.reason, Box(2, 31, 124, 32))
    canvas.highlight(TALL_BODY)


def draw_hold(canvas: Canvas, done: float) -> None:
    """A bar in the footer's place, which fills from 0 to 1 while the knob is held."""
    canvas.clear(FOOTER)
    canvas.outline(FOOTER.inset(0, 1))
    canvas.fill(Box(2, FOOTER.y + 3, round(124 * min(1.0, done)), 3))
    canvas.timer.change_at(canvas.timer.age + FRAME_SECONDS)


def _draw_badge(canvas: Canvas) -> None:
    width = width_of(canvas.badge, SMALL) + 4
    box = Box(WIDTH - width, 0, width, 11)
    canvas.clear(box)
    canvas.text(canvas.badge, box, (SMALL,), "centre")
    canvas.highlight(box)
