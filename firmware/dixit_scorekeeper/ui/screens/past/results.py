"""A result that leaves the box: the standings for a photo, and QR codes for a chat."""

from unicodedata import category

from dixit_scorekeeper.game.events import Player
from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.game.people import tidy
from dixit_scorekeeper.ui.drawing import qr
from dixit_scorekeeper.ui.drawing.canvas import Box, Canvas
from dixit_scorekeeper.ui.drawing.faces import SMALL
from dixit_scorekeeper.ui.drawing.grid import grid
from dixit_scorekeeper.ui.drawing.layout import TALL_BODY, header, paragraph
from dixit_scorekeeper.ui.drawing.sprites import TURN
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.screens.past.dates import day_words
from dixit_scorekeeper.ui.screens.widgets import paged
from dixit_scorekeeper.ui.view import Cell, View
from dixit_scorekeeper.ui.wording.names import PAIR, fill, names_of
from dixit_scorekeeper.ui.wording.people import colour_words
from dixit_scorekeeper.ui.wording.words import house_points_mark

ON_A_PHOTO = 8
# In bytes, so that a line with two such names still fits one code.
LONGEST_NAME = 100


def result_pages(game: Game) -> list[View]:
    ranking = game.standing.ranking
    size = len(ranking) if len(ranking) <= ON_A_PHOTO else -(-len(ranking) // 2)
    photos = paged(_photo(game), size or 1)
    texts = qr.split(result_lines(game))
    return [*photos, *(_code(text, n, len(texts)) for n, text in enumerate(texts, 1))]


def result_lines(game: Game) -> list[str]:
    standing, lines = game.standing, [f"Dixit, {_when(game)}"]
    for player in standing.ranking:
        name = _in_full(standing.players[player])
        lines.append(f"{standing.rank(player)}. {name} {standing.totals[player]}")
    return lines


def _when(game: Game) -> str:
    marks = ("" if game.standing.over else _("unfinished"), house_points_mark(game.rules))
    return ", ".join(filter(None, (day_words(game), *marks)))


def _in_full(player: Player) -> str:
    """A phone has the letters that the panel lacks."""
    first = player.name if player.named else colour_words(player.name)
    return PAIR.join(_one_line(name) for name in (first, player.partner) if name)


def _one_line(name: str) -> str:
    name = tidy("".join(char for char in name if char.isspace() or category(char) != "Cc"))
    return name.encode(errors="ignore")[:LONGEST_NAME].decode(errors="ignore")


def _photo(game: Game) -> View:
    standing, names = game.standing, names_of(game.standing.players)
    mark = (standing.over and house_points_mark(game.rules)) or _("unfinished")
    title = f"Dixit, {_when(game)}", _when(game), mark
    cells = [
        Cell(fill("{n} {name}", n=standing.rank(p), name=names[p]), str(standing.totals[p]))
        for p in standing.ranking
    ]
    return View(title, values=cells, layout=_draw_photo)


def _draw_photo(canvas: Canvas, view: View) -> None:
    cells = view.values[view.window]
    header(canvas, view.title)
    grid(canvas, cells, TALL_BODY, columns=1 if len(cells) <= 4 else 2)


def _code(text: str, part: int, parts: int) -> View:
    which = f"{part}/{parts}" + f" {TURN}" * (part < parts) if parts > 1 else ""
    return View(lines=(_("Scan to share the result"), which), code=text, layout=_draw_code)


def _draw_code(canvas: Canvas, view: View) -> None:
    words, which = view.lines
    qr.draw_code(canvas, view.code)
    if canvas.badge:
        canvas.shorten_badge()  # a longer one would cover the code
    paragraph(canvas, words, Box(67, 11, 61, 43))
    canvas.text(which, Box(67, 55, 61, 9), (SMALL,), "centre")
