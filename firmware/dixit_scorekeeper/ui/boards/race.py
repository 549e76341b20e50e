"""The whole game as a graph."""

from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.game.progress import race
from dixit_scorekeeper.ui.boards.large import standing_cells
from dixit_scorekeeper.ui.drawing.canvas import WIDTH, Box, Canvas
from dixit_scorekeeper.ui.drawing.faces import SMALL, width_of
from dixit_scorekeeper.ui.drawing.layout import header
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.view import Series, View
from dixit_scorekeeper.ui.wording.names import fill, names_of


def race_view(game: Game) -> View:
    standing, totals = game.standing, race(game)
    names = names_of(standing.players)
    return View(
        _("The race"),
        values=standing_cells(standing),
        graph=[Series(names[p], standing.players[p].button, totals[p]) for p in standing.ranking],
        layout=_draw_race,
    )


def _draw_race(canvas: Canvas, view: View) -> None:
    """One line at a time is drawn solid and named: a dozen could not be told apart."""
    featured = canvas.timer.turning_page(len(view.graph))
    named = view.values[featured]
    header(canvas, fill(_("Race: {name}"), name=named.label), named.value.strip("()"))
    scores = [score for line in view.graph for score in line.totals.values()]
    rounds = max(1, *(number for line in view.graph for number in line.totals))
    lowest = min(0, *scores)
    highest = max(0, lowest + 1, *scores)
    axis = 2 + max(16, *(width_of(str(end), SMALL) for end in (lowest, highest)))
    canvas.text(str(highest), Box(0, 14, axis - 2, 8), (SMALL,), "right")
    canvas.text(str(lowest), Box(0, 56, axis - 2, 8), (SMALL,), "right")
    canvas.fill(Box(axis, 14, 1, 50))
    canvas.fill(Box(axis, 63, WIDTH - axis, 1))
    for place, line in enumerate(view.graph):
        points = [
            (
                axis + 2 + (WIDTH - axis - 4) * number // rounds,
                61 - 46 * (score - lowest) // (highest - lowest),
            )
            for number, score in line.totals.items()
        ]
        for (x0, y0), (x1, y1) in zip(points, points[1:] or points, strict=False):
            if place == featured:
                canvas.line(x0, y0, x1, y1)
                canvas.line(x0, y0 - 1, x1, y1 - 1)
            else:
                for x in range(x0 + -x0 % 3, x1 + 1, 3):
                    canvas.fill(Box(x, y0 + round((y1 - y0) * (x - x0) / max(1, x1 - x0)), 1, 1))
