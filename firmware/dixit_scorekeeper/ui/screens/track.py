"""The rabbit track, the hop after a round, and the race as a graph."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import pi, sin

from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.game.standing import Standing
from dixit_scorekeeper.game.stats import race
from dixit_scorekeeper.ui.canvas import HEIGHT, WIDTH, Box, Canvas
from dixit_scorekeeper.ui.faces import MEDIUM, SMALL, width_of
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.layout import header, lowest_row, paged
from dixit_scorekeeper.ui.names import fill, names_of
from dixit_scorekeeper.ui.screen import Passing
from dixit_scorekeeper.ui.sprites import RABBIT, SMALL_RABBIT
from dixit_scorekeeper.ui.table import Table

HOP_STARTS, HOP_SECONDS = 0.2, 1.1
MOST_HOPS = 5
TRACK_WITHOUT_TARGET = 30


@dataclass(frozen=True)
class Hop(Passing):
    before: tuple[int, ...]

    seconds = 1.9
    is_animation = True

    def draw(self, canvas: Canvas, table: Table) -> None:
        draw_track(canvas, table.now, self.before, canvas.progress(HOP_SECONDS, HOP_STARTS))


def draw_track(canvas: Canvas, now: Standing, before: Sequence[int], done: float = 1.0) -> None:
    """Lanes stay in seat order, so that everyone knows where to look."""
    names = names_of(now.players)
    most_rows = HEIGHT // lowest_row([names[player] for player in now.present])
    columns = 1 if len(now.present) <= most_rows else 2
    shown, size = paged(canvas, len(now.present), most_rows * columns)
    rows = -(-size // columns)
    height, width = min(16, HEIGHT // rows), (WIDTH + 2) // columns - 2
    top = (HEIGHT - rows * height) // 2
    target = now.rules.ending.target
    length = target or max(TRACK_WITHOUT_TARGET, *now.totals)
    faces = (MEDIUM, SMALL) if columns == 1 and height >= 10 else (SMALL,)
    score_width = max(width_of(str(total), faces[0]) for total in (*now.totals, *before, 10))
    name_width = 38 if columns == 1 else 25
    rabbit = RABBIT if height >= 10 and columns == 1 else SMALL_RABBIT
    for lane, index in enumerate(shown):
        player = now.present[index]
        box = Box(lane // rows * (width + 2), top + lane % rows * height, width, height)
        gained = now.totals[player] - before[player]
        score = before[player] + gained * done
        canvas.text(names[player], Box(box.x, box.y, name_width, height), faces)
        canvas.text(str(round(score)), box, faces[:1], "right")
        start, finish = box.x + name_width + 2, box.x + width - score_width - 4
        if target:
            canvas.dot(Box(finish + 1, box.y, 2, height))
        run = round(max(0, finish - start - rabbit.width) * min(1.0, max(0.0, score / length)))
        ground = box.y + min(height - 1, (height + 8) // 2)
        leap = abs(sin(pi * done * min(gained, MOST_HOPS))) * min(3, ground - box.y + rabbit.top)
        canvas.dot(Box(start, ground - 1, run - 1, 1))
        canvas.stamp(rabbit, start + run, ground - round(leap))


def draw_race(canvas: Canvas, game: Game) -> None:
    """One line at a time is drawn solid and named: a dozen could not be told apart."""
    now = game.standing
    totals = race(game)
    featured = now.ranking[canvas.turning_page(len(now.ranking))]
    title = fill(_("Race: {name}"), name=names_of(now.players)[featured])
    header(canvas, title, str(now.totals[featured]))
    scores = [score for line in totals.values() for score in line.values()]
    lowest, highest = min(0, *scores), max(1, *scores)
    canvas.text(str(highest), Box(0, 14, 16, 8), (SMALL,), "right")
    canvas.text(str(lowest), Box(0, 56, 16, 8), (SMALL,), "right")
    canvas.fill(Box(18, 14, 1, 50))
    canvas.fill(Box(18, 63, 110, 1))
    for player in now.ranking:
        points = [
            (
                20 + 106 * number // max(1, len(now.rounds)),
                61 - 46 * (score - lowest) // (highest - lowest),
            )
            for number, score in totals[player].items()
        ]
        for (x0, y0), (x1, y1) in zip(points, points[1:] or points, strict=False):
            if player == featured:
                canvas.line(x0, y0, x1, y1)
                canvas.line(x0, y0 - 1, x1, y1 - 1)
            else:
                for x in range(x0 + -x0 % 3, x1 + 1, 3):
                    canvas.fill(Box(x, y0 + round((y1 - y0) * (x - x0) / max(1, x1 - x0)), 1, 1))
