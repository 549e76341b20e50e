"""A small two-layer maze router.

Its grid is half the header's pitch. That is coarse enough for any two tracks or vias on
different nodes to be clear of each other, so only pads and edges need measuring.
"""

import heapq
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from hardware.design.circuit import BOARD_SIZE, SOCKET, Point

GRID = 1.27
TRACK, VIA, VIA_DRILL = 0.35, 0.8, 0.4
_GAP = 0.24
_EDGE = 2.0
_VIA_COST, _BEND_COST, _CROSS_GRAIN = 14.0, 2.0, 1.35
_STEPS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))

Cell = tuple[int, int, int]  # column, row and layer (0 is the top)
_State = tuple[Cell, int | None]  # and the direction it was reached in


@dataclass(frozen=True)
class Obstacle:
    """A rounded rectangle on both layers: a pad, a screw head or a cut-out."""

    at: Point
    size: Point
    radius: float = 0
    net: str = ""

    def distance(self, x: float, y: float) -> float:
        dx = max(abs(x - self.at[0]) - self.size[0] / 2 + self.radius, 0)
        dy = max(abs(y - self.at[1]) - self.size[1] / 2 + self.radius, 0)
        return math.hypot(dx, dy) - self.radius


@dataclass(frozen=True)
class Track:
    start: Point
    end: Point
    layer: int


def _point(column: float, row: float) -> Point:
    return SOCKET[0] + column * GRID, SOCKET[1] + row * GRID


def _node(at: Point) -> tuple[int, int]:
    return round((at[0] - SOCKET[0]) / GRID), round((at[1] - SOCKET[1]) / GRID)


class Router:
    def __init__(self, obstacles: Sequence[Obstacle]) -> None:
        # Keyed by half steps, so that the middle of a move is tested too: diagonals cross there.
        self._near: dict[Cell, set[str]] = {}
        self._no_via: set[tuple[int, int]] = set()
        for obstacle in obstacles:
            self._mark(obstacle)

    def _mark(self, obstacle: Obstacle) -> None:
        column, row = _node(obstacle.at)
        reach = int(max(obstacle.size) / GRID) + 5
        for i in range(2 * column - reach, 2 * column + reach + 1):
            for j in range(2 * row - reach, 2 * row + reach + 1):
                distance = obstacle.distance(*_point(i / 2, j / 2))
                if distance < VIA / 2 + 2 * _GAP:
                    self._no_via.add((i, j))
                if distance < TRACK / 2 + _GAP:
                    for layer in (0, 1):
                        self._near.setdefault((i, j, layer), set()).add(obstacle.net)

    def route(self, net: str, pads: Sequence[Point]) -> tuple[list[Track], list[Point]]:
        """Tracks and vias that join these pads."""
        first, *rest = pads
        joined = [first]
        tracks: list[Track] = []
        vias: list[Point] = []
        while rest:
            start, end = min(((a, b) for a in joined for b in rest), key=lambda p: math.dist(*p))
            rest.remove(end)
            joined.append(end)
            path = self._search(net, _node(start), _node(end))
            for a, b in pairwise(path):
                for key in ((a[0] + b[0], a[1] + b[1], a[2]), (2 * b[0], 2 * b[1], b[2])):
                    self._near.setdefault(key, set()).add(net)
            for a, b in pairwise(_corners(path)):
                if a[2] == b[2]:
                    tracks.append(Track(_point(*a[:2]), _point(*b[:2]), a[2]))
                else:
                    vias.append(_point(*a[:2]))
            for pad, cell in ((start, path[0]), (end, path[-1])):
                if math.dist(pad, _point(*cell[:2])) > 0.01:
                    tracks.append(Track(pad, _point(*cell[:2]), cell[2]))
        # Two branches may share a stretch.
        return list(dict.fromkeys(tracks)), list(dict.fromkeys(vias))

    def stitches(self) -> Iterator[Point]:
        """Free places for vias that join the two ground planes."""
        for column in range(-48, 49, 8):
            for row in range(-25, 24, 6):
                around = [(2 * column + i, 2 * row + j) for i, j in (*_STEPS, (0, 0))]
                if not any((*key, layer) in self._near for key in around for layer in (0, 1)):
                    yield _point(column, row)

    def _free(self, net: str, key: Cell) -> bool:
        x, y = _point(key[0] / 2, key[1] / 2)
        inside = abs(x) < BOARD_SIZE[0] / 2 - _EDGE and abs(y) < BOARD_SIZE[1] / 2 - _EDGE
        return inside and self._near.get(key, set()) <= {net}

    def _moves(self, net: str, state: _State) -> Iterator[tuple[_State, float]]:
        (i, j, layer), heading = state
        for way in range(8) if heading is None else ((heading + t) % 8 for t in (0, 1, -1)):
            di, dj = _STEPS[way]
            if all(self._free(net, (2 * i + n * di, 2 * j + n * dj, layer)) for n in (1, 2)):
                # Top tracks prefer to run across and bottom ones along, so that they can cross.
                cost = math.hypot(di, dj) * (_CROSS_GRAIN if (di if layer else dj) else 1)
                bend = _BEND_COST if heading not in (None, way) else 0
                yield ((i + di, j + dj, layer), way), cost + bend
        if (2 * i, 2 * j) not in self._no_via and self._free(net, (2 * i, 2 * j, 1 - layer)):
            yield ((i, j, 1 - layer), None), _VIA_COST

    def _search(self, net: str, start: tuple[int, int], goal: tuple[int, int]) -> list[Cell]:
        queue: list[tuple[float, int, float, _State, _State | None]] = [
            (0, layer, 0, ((*start, layer), None), None) for layer in (0, 1)
        ]
        came_from: dict[_State, _State | None] = {}
        pushed = 2
        while queue:
            _, _, cost, state, before = heapq.heappop(queue)
            if state in came_from:
                continue
            came_from[state] = before
            if state[0][:2] == goal:
                path = [state[0]]
                while before:
                    path.append(before[0])
                    before = came_from[before]
                return path[::-1]
            for after, step in self._moves(net, state):
                if after not in came_from:
                    pushed += 1
                    estimate = cost + step + math.dist(after[0][:2], goal)
                    heapq.heappush(queue, (estimate, pushed, cost + step, after, state))
        raise RuntimeError(f"no route for {net}: move a part, or route this net earlier")


def _corners(path: list[Cell]) -> list[Cell]:
    bends = [
        b
        for a, b, c in zip(path, path[1:], path[2:], strict=False)
        if any(a[n] + c[n] != 2 * b[n] for n in range(3))
    ]
    return [path[0], *bends, path[-1]]
