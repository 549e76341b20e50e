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
from dixit_scorekeeper.ui.layout import header, lowest_row
from dixit_scorekeeper.ui.names import fill, names_of
from dixit_scorekeeper.ui.screen import Passing, Screen
from dixit_scorekeeper.ui.sprites import RABBIT
from dixit_scorekeeper.ui.table import Table

HOP_STARTS, HOP_SECONDS, HEAT_SECONDS = 0.2, 1.1, 1.9
NAME_WIDTH = 38
MOST_HOPS = 5
TRACK_WITHOUT_TARGET = 30


@dataclass(frozen=True)
class Hop(Passing):
    """A table with more lanes than the panel has room for hops in two heats."""

    before: tuple[int, ...]
    heats: int

    is_animation = True

    @property
    def seconds(self) -> float:
        return HEAT_SECONDS * self.heats

    def draw(self, canvas: Canvas, table: Table) -> None:
        heat = min(self.heats - 1, int(canvas.age / HEAT_SECONDS))
        canvas.change_at((heat + 1) * HEAT_SECONDS)
        done = canvas.progress(HOP_SECONDS, heat * HEAT_SECONDS + HOP_STARTS)
        _draw_lanes(canvas, table.now, _heats(table.now)[heat], self.before, done)


def hop(then: Screen, before: Standing) -> Hop:
    return Hop(then, before.totals, len(_heats(before)))


def draw_track(canvas: Canvas, now: Standing) -> None:
    heats = _heats(now)
    _draw_lanes(canvas, now, heats[canvas.turning_page(len(heats))], now.totals, 1.0)


def _heats(now: Standing) -> list[tuple[int, ...]]:
    """Lanes stay in seat order, so that everyone knows where to look."""
    names, everyone = names_of(now.players), now.present
    if len(everyone) <= HEIGHT // lowest_row([names[player] for player in everyone]):
        return [everyone]
    half = (len(everyone) + 1) // 2
    return [everyone[:half], everyone[half:]]


def _draw_lanes(
    canvas: Canvas, now: Standing, players: Sequence[int], before: Sequence[int], done: float
) -> None:
    names, target = names_of(now.players), now.rules.ending.target
    height = min(16, HEIGHT // len(players))
    top = (HEIGHT - len(players) * height) // 2
    length = target or max(TRACK_WITHOUT_TARGET, *now.totals)
    faces = (MEDIUM, SMALL) if height >= 10 else (SMALL,)
    score_width = max(width_of(str(total), faces[0]) for total in (*now.totals, *before, 10))
    start, finish = NAME_WIDTH + 2, WIDTH - score_width - 5
    if target:
        canvas.dot(Box(finish + 1, 0, 2, HEIGHT))
    for lane, player in enumerate(players):
        box = Box(0, top + lane * height, WIDTH, height)
        gained = now.totals[player] - before[player]
        score = before[player] + gained * done
        canvas.text(names[player], Box(0, box.y, NAME_WIDTH, height), faces)
        canvas.text(str(round(score)), box, faces[:1], "right")
        run = round((finish - start - RABBIT.width) * min(1.0, max(0.0, score / length)))
        ground = box.y + min(height - 1, (height + 8) // 2)
        leap = 3 * abs(sin(pi * done * min(gained, MOST_HOPS)))
        canvas.dot(Box(start, ground - 1, run - 1, 1))
        canvas.stamp(RABBIT, start + run, ground - round(leap))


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
