"""The rabbit track."""

from collections.abc import Mapping, Sequence
from math import ceil, pi, sin

from dixit_scorekeeper.game.standing import Standing
from dixit_scorekeeper.ui.boards.large import standing_cells
from dixit_scorekeeper.ui.drawing.canvas import HEIGHT, SCREEN, WIDTH, Box, Canvas
from dixit_scorekeeper.ui.drawing.faces import MEDIUM, SMALL, width_of
from dixit_scorekeeper.ui.drawing.grid import lowest_row
from dixit_scorekeeper.ui.drawing.layout import below_badge
from dixit_scorekeeper.ui.drawing.sprites import RABBIT
from dixit_scorekeeper.ui.view import View
from dixit_scorekeeper.ui.wording.names import names_of
from dixit_scorekeeper.ui.wording.words import signed

NAME_WIDTH = 38
MOST_HOPS = 3
TRACK_WITHOUT_TARGET = 30


def track_view(standing: Standing) -> View:
    def draw(canvas: Canvas, view: View) -> None:
        heats = heats_of(standing, below_badge(canvas).h)
        lanes = heats[canvas.timer.turning_page(len(heats))]
        draw_lanes(canvas, standing, lanes, standing.totals, {})

    return View(values=standing_cells(standing), layout=draw)


def heats_of(standing: Standing, height: int = HEIGHT) -> list[tuple[int, ...]]:
    """Lanes stay in seat order, so that everyone knows where to look."""
    names, everyone = names_of(standing.players), standing.present
    heats = ceil(len(everyone) / (height // lowest_row([names[player] for player in everyone])))
    size = ceil(len(everyone) / heats)
    return [everyone[first : first + size] for first in range(0, len(everyone), size)]


def draw_lanes(
    canvas: Canvas,
    standing: Standing,
    players: Sequence[int],
    before: Sequence[int],
    hopped: Mapping[int, float],
) -> None:
    """`hopped` says from 0 to 1 how far each rabbit has come from its score `before`."""
    names, target = names_of(standing.players), standing.rules.ending.target
    area = below_badge(canvas)
    if area.h < len(players) * lowest_row([names[player] for player in players]):
        area = SCREEN  # a hop's heats were drawn up without the badge
    height = min(16, area.h // len(players))
    top = area.y + (area.h - len(players) * height) // 2
    # The track begins at the lowest score, so that a rabbit below zero can still be seen to move.
    lowest = min(0, *(min(standing.totals[p], before[p]) for p in standing.present))
    length = (target or max(TRACK_WITHOUT_TARGET, *standing.totals)) - lowest
    faces = (MEDIUM, SMALL) if height >= 10 else (SMALL,)
    score_width = max(width_of(str(total), faces[0]) for total in (*standing.totals, *before, 10))
    start, finish = NAME_WIDTH + 2, WIDTH - score_width - 5
    if target:
        canvas.dot(Box(finish + 1, 0, 2, HEIGHT))
    for lane, player in enumerate(players):
        box = Box(0, top + lane * height, WIDTH, height)
        gained, done = standing.totals[player] - before[player], hopped.get(player, 0.0)
        score = before[player] + gained * done
        canvas.text(names[player], Box(0, box.y, NAME_WIDTH, height), faces)
        canvas.text(str(round(score)), box, faces[:1], "right")
        run = round((finish - start - RABBIT.width) * min(1.0, (score - lowest) / length))
        ground = box.y + min(height - 1, (height + 8) // 2)
        leap = 3 * abs(sin(pi * done * min(abs(gained), MOST_HOPS)))
        trail = run - 1
        if gained and done:
            label = signed(gained)
            width = width_of(label, SMALL)
            x = start + run + RABBIT.width + 2
            if x + width >= finish:
                x, trail = start + run - width - 2, run - width - 3
            canvas.text(label, Box(x, box.y, width, height), (SMALL,))
        canvas.dot(Box(start, ground - 1, trail, 1))
        canvas.stamp(RABBIT, start + run, ground - round(leap))
