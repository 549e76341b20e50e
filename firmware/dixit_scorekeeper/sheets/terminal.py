"""Games as lines for a terminal."""

from collections.abc import Iterable, Iterator, Mapping

from dixit_scorekeeper.game.copies import Twin
from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.sheets import tables
from dixit_scorekeeper.sheets.story import reason_words, story
from dixit_scorekeeper.sheets.tables import Grid
from dixit_scorekeeper.sheets.text import columns, date_of, names_in
from dixit_scorekeeper.ui.wording.imports import twin_words
from dixit_scorekeeper.ui.wording.words import edition_name, house_points_mark, signed

# A longer name is never cut. It pushes its own line along, and no other.
WIDEST_COLUMN = 24


def listing(
    games: Iterable[tuple[int, Game]], current: str | None, twins: Mapping[str, Twin]
) -> Iterator[str]:
    """Fixed widths, so that the first line need not wait for the last game."""
    line = "{:>5}  {:<16}  {:<8}  {:>7}  {:>6}  {}".format
    yield line("Game", "Started", "Edition", "Players", "Rounds", "Result")
    for number, game in games:
        now = game.standing
        # What does not fit the edition's column goes after the result.
        edition, *notes = edition_name(now.rules.edition).split(", ")
        notes += [house_points_mark(now.rules), "on the device" * (game.id == current)]
        result = tables.outcome(game) + "".join(f" ({note})" for note in notes if note)
        if twin := twins.get(game.id):
            result += f". {twin_words(twin)}"
        yield line(number, date_of(game), edition, len(now.present), len(now.rounds), result)


def headline(number: int, game: Game) -> str:
    return f"Game {number}: {tables.particulars(game)}, {tables.outcome(game)}"


def whole_game(number: int, game: Game) -> Iterator[str]:
    names = names_in(game)
    width = _width(names)
    yield headline(number, game)
    yield from tables.points_in_force(game)
    yield ""
    yield from aligned(tables.standings(game))
    for entry in story(game):
        yield ""
        yield entry.words
        if entry.scored:
            for player, points in entry.points.items():
                name = names[player] + " " * (width - columns(names[player]))
                reason = reason_words(entry.scored, player, names, game.rules.points.decoy)
                yield f"  {name}  {signed(points):>3} = {entry.totals[player]:>3}  {reason}"
    if game.standing.rounds:
        for grid in (tables.statistics(game), tables.honours(game)):
            if grid.rows:
                yield ""
                yield from aligned(grid)


def aligned(grid: Grid) -> Iterator[str]:
    lines = [[str(cell) for cell in row] for row in (grid.titles, *grid.rows)]
    widths = [_width(column) for column in zip(*lines, strict=True)]
    flush_right = [grid.holds_numbers(column) for column in range(len(widths))]
    for line in lines:
        cells = []
        for cell, width, right in zip(line, widths, flush_right, strict=True):
            gap = " " * (width - columns(cell))
            cells.append(gap + cell if right else cell + gap)
        yield "  ".join(cells).rstrip()


def _width(cells: Iterable[str]) -> int:
    return max((width for width in map(columns, cells) if width <= WIDEST_COLUMN), default=0)
