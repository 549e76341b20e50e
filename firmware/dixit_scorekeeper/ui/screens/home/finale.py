"""The end of a game: a drum roll, the winners under confetti, and then each award."""

from collections.abc import Sequence
from math import pi, sin
from random import Random

from dixit_scorekeeper.ui.boards.calls import draw_call, draw_dash
from dixit_scorekeeper.ui.drawing.canvas import HEIGHT, WIDTH, Box, Canvas
from dixit_scorekeeper.ui.drawing.layout import BIG, PLAIN, footer, paragraph
from dixit_scorekeeper.ui.drawing.sprites import BIG_RABBIT
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.screens.widgets import Page
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.wording.names import joined
from dixit_scorekeeper.ui.wording.words import on_click, on_turn

DRUM_ROLL_SECONDS, CHEER_SECONDS = 1.0, 2.5
FINALE_SECONDS = DRUM_ROLL_SECONDS + CHEER_SECONDS
# The winners stay up for a while before the first award, and then face the far side for as long.
TURNS_AT, AWARDS_BEGIN, AWARD_SECONDS = FINALE_SECONDS + 3.0, FINALE_SECONDS + 6.0, 4.0
LIGHTS_A_SECOND = 12
CONFETTI = 44


def draw_finale(canvas: Canvas, table: Table, awards: Sequence[Page]) -> None:
    """After the last award it rests on the winners."""
    if canvas.age < DRUM_ROLL_SECONDS:
        _draw_drum_roll(canvas, table)
        return
    if canvas.age < AWARDS_BEGIN:
        draw_winners(canvas, table, canvas.progress(CHEER_SECONDS, DRUM_ROLL_SECONDS))
        if canvas.age >= TURNS_AT and not table.upright:
            canvas.upside_down()
        canvas.change_at(TURNS_AT if canvas.age < TURNS_AT else AWARDS_BEGIN)
        return
    award = int((canvas.age - AWARDS_BEGIN) // AWARD_SECONDS)
    if award < len(awards):
        canvas.change_at(AWARDS_BEGIN + AWARD_SECONDS * (award + 1))
        awards[award](canvas, f"{award + 1}/{len(awards)}")
    else:
        draw_winners(canvas, table)


def draw_winners(canvas: Canvas, table: Table, cheered: float = 1.0) -> None:
    winners = table.standing.winners
    title = _("The winner is") if len(winners) == 1 else _("Shared win")
    canvas.text(title, Box(0, 0, 128, 12), PLAIN, "centre")
    names = [table.names[player] for player in winners]
    if len(names) > 3:
        paragraph(canvas, joined(names), Box(0, 13, 128, 41))
    else:
        paragraph(canvas, joined(names, " & "), Box(0, 13, 128, 24), BIG)
        canvas.text(str(table.standing.totals[winners[0]]), Box(36, 38, 56, 16), BIG, "centre")
        for x in (20, 93):
            canvas.stamp(BIG_RABBIT, x, 54 - round(3 * abs(sin(6 * pi * cheered))))
    if cheered < 1:
        _draw_confetti(canvas, cheered)
    else:
        footer(canvas, on_click(_("play again")), on_turn(_("awards")), on_turn(_("more")))


def again_footer(canvas: Canvas) -> None:
    footer(canvas, on_click(_("play again")), on_turn(_("more")))


def _draw_drum_roll(canvas: Canvas, table: Table) -> None:
    """One light runs round the table, as on a wheel of fortune."""
    done, present = canvas.progress(DRUM_ROLL_SECONDS), table.standing.present
    canvas.light(table.buttons([present[int(canvas.age * LIGHTS_A_SECOND) % len(present)]]))
    draw_call(canvas, _("The winner is"))
    draw_dash(canvas, done, flag=True)


def _draw_confetti(canvas: Canvas, done: float) -> None:
    """Every piece starts above the picture and ends below it."""
    dice = Random(0)  # the same scatter in every frame
    for piece in range(CONFETTI):
        x, head_start = dice.randrange(WIDTH), dice.randrange(HEIGHT)
        y = round(done * (2 * HEIGHT + 2)) - head_start - 2
        sway = round(2 * sin(y / 4 + piece))
        canvas.invert(Box(x + sway, y, 2 - y // 4 % 2, 1 + y // 4 % 2))
