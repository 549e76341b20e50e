"""The end of a game: a drum roll, the winners under confetti, and then each award."""

from collections.abc import Callable, Sequence
from math import pi, sin
from random import Random

from dixit_scorekeeper.ui.boards.calls import draw_call, draw_dash
from dixit_scorekeeper.ui.drawing.canvas import HEIGHT, WIDTH, Box, Canvas
from dixit_scorekeeper.ui.drawing.layout import BIG, PLAIN, footer, paragraph
from dixit_scorekeeper.ui.drawing.sprites import BIG_RABBIT
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.timer import Timer
from dixit_scorekeeper.ui.view import View
from dixit_scorekeeper.ui.wording.names import joined
from dixit_scorekeeper.ui.wording.words import on_click, on_turn

DRUM_ROLL_SECONDS, CHEER_SECONDS = 1.0, 2.5
FINALE_SECONDS = DRUM_ROLL_SECONDS + CHEER_SECONDS
# The winners stay up for a while before the first award, and then face the far side for as long.
TURNS_AT, AWARDS_BEGIN, AWARD_SECONDS = FINALE_SECONDS + 3.0, FINALE_SECONDS + 6.0, 4.0
LIGHTS_A_SECOND = 12
CONFETTI = 44


def finale(table: Table, timer: Timer, honours: Callable[[], Sequence[View]]) -> View:
    """After the last award it rests on the winners."""
    if timer.age < DRUM_ROLL_SECONDS:
        return _drum_roll(table, timer)
    if not timer.has_passed(AWARDS_BEGIN):
        turned = timer.has_passed(TURNS_AT) and not table.upright
        return winners(table, timer.progress(CHEER_SECONDS, DRUM_ROLL_SECONDS), turned=turned)
    awards = honours()
    award = int((timer.age - AWARDS_BEGIN) // AWARD_SECONDS)
    if award >= len(awards):
        return winners(table)
    timer.change_at(AWARDS_BEGIN + AWARD_SECONDS * (award + 1))
    lit = table.lights(table.standing.winners)
    return awards[award]._replace(corner=f"{award + 1}/{len(awards)}", lit=lit)


def winners(table: Table, cheered: float = 1.0, *, turned: bool = False) -> View:
    players = table.standing.winners
    crowd = len(players) > 3

    def draw(canvas: Canvas, view: View) -> None:
        names, score = view.lines
        canvas.text(view.title, Box(0, 0, 128, 12), PLAIN, "centre")
        if crowd:
            paragraph(canvas, names, Box(0, 13, 128, 41))
        else:
            paragraph(canvas, names, Box(0, 13, 128, 24), BIG)
            canvas.text(score, Box(36, 38, 56, 16), BIG, "centre")
            for x in (20, 93):
                canvas.stamp(BIG_RABBIT, x, 54 - round(3 * abs(sin(6 * pi * cheered))))
        if cheered < 1:
            _draw_confetti(canvas, cheered)
        else:
            footer(canvas, *view.footer)
        if turned:
            canvas.upside_down()

    names = joined([table.names[player] for player in players], ", " if crowd else " & ")
    return View(
        _("The winner is") if len(players) == 1 else _("Shared win"),
        lines=(names, str(table.standing.totals[players[0]])),
        footer=(on_click(_("play again")), on_turn(_("awards")), on_turn(_("more"))),
        lit=table.lights(players),
        layout=draw,
    )


def again_footer() -> tuple[str, str]:
    return on_click(_("play again")), on_turn(_("more"))


def _drum_roll(table: Table, timer: Timer) -> View:
    """One light runs round the table, as on a wheel of fortune."""
    done, present = timer.progress(DRUM_ROLL_SECONDS), table.standing.present

    def draw(canvas: Canvas, view: View) -> None:
        strip = draw_call(canvas, view)
        draw_dash(canvas, strip, done, flag=True)

    running = present[int(timer.age * LIGHTS_A_SECOND) % len(present)]
    return View(
        lines=(_("The winner is"),),
        lit=table.lights([running]),
        both_ways=not table.upright,
        layout=draw,
    )


def _draw_confetti(canvas: Canvas, done: float) -> None:
    """Every piece starts above the picture and ends below it."""
    dice = Random(0)  # the same scatter in every frame
    for piece in range(CONFETTI):
        x, head_start = dice.randrange(WIDTH), dice.randrange(HEIGHT)
        y = round(done * (2 * HEIGHT + 2)) - head_start - 2
        sway = round(2 * sin(y / 4 + piece))
        canvas.invert(Box(x + sway, y, 2 - y // 4 % 2, 1 + y // 4 % 2))
