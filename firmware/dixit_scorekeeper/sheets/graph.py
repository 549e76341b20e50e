"""The graph of scores, as SVG. Widths are percent and heights pixels, so text never shrinks."""

from collections.abc import Iterator, Mapping, Sequence
from html import escape
from itertools import count

from dixit_scorekeeper.config.settings import ButtonSettings
from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.game.progress import race
from dixit_scorekeeper.game.round import PlayerId
from dixit_scorekeeper.sheets.marks import Mark, marks_in
from dixit_scorekeeper.sheets.text import names_in, shortened
from dixit_scorekeeper.ui.language import _

HEIGHT = 280
LABEL_HEIGHT = 16
LABEL_COLUMNS = 11
MOST_TICKS = 8
SYMBOLS_ON_A_LINE = 2


def graph(game: Game, buttons: Sequence[ButtonSettings]) -> str:
    """`buttons` are the config's, which say what colour each button is."""
    return "".join(_parts(game, marks_in(game.standing, buttons)))


def _parts(game: Game, marks: Mapping[PlayerId, Mark]) -> Iterator[str]:
    now, names, lines = game.standing, names_in(game), race(game)
    scores = [score for line in lines.values() for score in line.values()]
    rounds, step = max(1, len(now.rounds)), _step(max(1, *scores) - min(0, *scores))
    lowest, highest = min(0, *scores) // step * step, -(-max(1, *scores) // step) * step
    height = max(HEIGHT, LABEL_HEIGHT * len(lines))

    def down(score: float) -> int:
        return round(height * (highest - score) / (highest - lowest))

    label = escape(_("Each score after each round"))
    yield f'<svg height="{height}" role="img" aria-label="{label}">'
    for score in range(lowest, highest + 1, step):
        yield f'<line x2="100%" y1="{down(score)}" y2="{down(score)}"/>'
        yield f'<text class="score" x="-6" y="{down(score)}">{score}</text>'
    for number in range(0, rounds + 1, _step(rounds)):
        yield f'<text class="round" x="{number / rounds:.1%}" y="{height + 14}">{number}</text>'
    yield f'<text class="round" x="50%" y="{height + 31}">{escape(_("Round"))}</text>'
    yield f'<svg viewBox="0 0 {rounds} {height}" preserveAspectRatio="none">'
    # The leader goes on top.
    for player in sorted(lines, key=lambda player: now.totals[player]):
        points = " ".join(f"{number},{down(score)}" for number, score in lines[player].items())
        style = ' class="left"' if player in now.gone else ""
        yield f'<polyline{style} stroke="{marks[player].ink}" points="{points}"/>'
    yield "</svg>"
    for index, (player, line) in enumerate(lines.items()):
        # Stagger the symbols, so that two lines that run together show both.
        for place in range(index, SYMBOLS_ON_A_LINE * len(lines), len(lines)):
            at, points_then = _along(line, (place + 2) / (SYMBOLS_ON_A_LINE * len(lines) + 2))
            yield _symbol(marks[player], f"{at / rounds:.1%}", down(points_then))
    yield '<svg x="100%">'
    ends = {player: down(now.totals[player]) for player in lines}
    for player, y in _spread(ends, height).items():
        mark, name = marks[player], escape(shortened(names[player], LABEL_COLUMNS))
        yield f'<path stroke="{mark.ink}" d="M0 {ends[player]}L14 {y}"/>'
        yield f'{_symbol(mark, "21", y)}<text x="31" y="{y}">{name}</text>'
    yield "</svg></svg>"


def _symbol(mark: Mark, x: str, y: int) -> str:
    shape = f'<path fill="{mark.ink}" d="{mark.outline}"/>'
    return f'<svg class="symbol {mark.symbol}" x="{x}" y="{y}">{shape}</svg>'


def _along(line: Mapping[int, int], share: float) -> tuple[float, float]:
    """The round and the score at that share of the line's way."""
    first, last = min(line), max(line)
    at = first + share * (last - first)
    before, after = max(n for n in line if n <= at), min(n for n in line if n >= at)
    return at, line[before] + (line[after] - line[before]) * (at - before) / (after - before or 1)


def _step(span: int) -> int:
    steps: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if span <= step * MOST_TICKS)


def _spread(wanted: Mapping[PlayerId, int], height: int) -> dict[PlayerId, int]:
    """Each label near the end of its line, clear of the others and inside the graph."""
    placed, free = {}, 0
    for index, player in enumerate(sorted(wanted, key=lambda player: wanted[player])):
        room_for_the_rest = LABEL_HEIGHT * (len(wanted) - 1 - index)
        placed[player] = min(max(wanted[player], free), height - room_for_the_rest)
        free = placed[player] + LABEL_HEIGHT
    return placed
