"""How a round's screens ask the whole table, and say which answer counted."""

from dixit_scorekeeper.ui.drawing.canvas import WIDTH, Box, Canvas, Text, fits, wordings
from dixit_scorekeeper.ui.drawing.faces import HUGE, SMALL, width_of
from dixit_scorekeeper.ui.drawing.layout import BIG, BODY, CARD, PLAIN, header
from dixit_scorekeeper.ui.drawing.said import Question, Title
from dixit_scorekeeper.ui.state.table import Table

FAR, NEAR = Box(0, 0, WIDTH, 11), Box(0, 11, WIDTH, 11)
LOW_BODY = Box(0, 23, WIDTH, 32)
ECHO_HEIGHT = 9


def ask_the_table(
    canvas: Canvas, table: Table, asked: Text, corner: str = "", *, title: Text = ""
) -> Box:
    """Both ways up if anyone sits on the far side. Returns the room that is left above the footer.

    With nobody there, a `title` heads the screen, and the caller draws the rest of the question.
    """
    canvas.say(Question(asked))
    if not table.settings.display.far_side:
        header(canvas, title or asked, corner)
        return BODY
    canvas.say(Title(asked, corner))
    far = FAR
    if canvas.badge:
        canvas.shorten_badge()  # Home has room to say what is wrong
        far = FAR.narrowed(right=width_of(canvas.badge, SMALL) + 5)
    canvas.letter(asked, far, PLAIN)
    canvas.upside_down(far)
    beside = NEAR.narrowed(right=width_of(corner, SMALL) + 4)
    has_corner = bool(corner) and fits(wordings(asked)[0], beside, SMALL)
    canvas.letter(corner * has_corner, NEAR, (SMALL,), "right")
    canvas.letter(asked, beside if has_corner else NEAR, PLAIN)
    canvas.fill(Box(0, NEAR.y + NEAR.h, WIDTH, 1))
    return LOW_BODY


def above_echo(area: Box) -> Box:
    return Box(area.x, area.y, area.w, area.h - ECHO_HEIGHT)


def echo(canvas: Canvas, words: Text, area: Box) -> Box:
    """The latest answer, in the area's last line. Returns the room above it."""
    if not words:
        return area
    above = above_echo(area)
    canvas.text(words, Box(area.x, area.y + above.h, area.w, ECHO_HEIGHT), (SMALL,))
    return above


def card_in(canvas: Canvas, face: str, body: Box, *, lit: bool = False) -> Box:
    """A card at the left of the body. Returns the room beside it."""
    box = Box(CARD.x, body.y + 1, CARD.w, body.h - 2)
    canvas.text(face, box.inset(2, 2), (HUGE, *BIG), "centre")
    if lit:
        canvas.highlight(box)
    else:
        canvas.outline(box)
    return body.narrowed(left=CARD.w + 4)
