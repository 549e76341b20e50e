"""The standings in letters that read across the table."""

from dixit_scorekeeper.game.round import PlayerId
from dixit_scorekeeper.game.standing import Standing
from dixit_scorekeeper.ui.drawing.canvas import Box, Canvas, fits
from dixit_scorekeeper.ui.drawing.faces import LARGE, set_line
from dixit_scorekeeper.ui.drawing.layout import BIG
from dixit_scorekeeper.ui.drawing.sprites import LEADER, STORY
from dixit_scorekeeper.ui.view import Cell, Text, wordings
from dixit_scorekeeper.ui.wording.names import names_of

GAP = 4
LOWEST_ROW = 16


def score_of(standing: Standing, player: PlayerId) -> str:
    total = standing.totals[player]
    return f"({total})" if player in standing.sitting_out else str(total)


def rows_in(area: Box, standing: Standing) -> int:
    """Accents and Chinese characters need taller rows than plain letters do."""
    names = names_of(standing.players)
    texts = [
        text for p in standing.present for text in (*wordings(names[p]), score_of(standing, p))
    ]
    return area.h // max(LOWEST_ROW, *(set_line(text, LARGE).height for text in texts))


def standing_cells(standing: Standing) -> list[Cell]:
    """The leader first, with the marks for who tells and who leads."""
    names = names_of(standing.players)
    return [
        Cell(
            names[player],
            score_of(standing, player),
            icon="".join(_marks(standing, player)),
            button=standing.players[player].button,
        )
        for player in standing.ranking
    ]


def draw_standing(canvas: Canvas, box: Box, cell: Cell) -> None:
    """A name and its score, with the marks that have room between them."""
    room = box.narrowed(right=canvas.text(cell.value, box, BIG, "right") + GAP)
    room = room.narrowed(left=canvas.text(in_large(cell.label, room), room, BIG) + GAP)
    for mark in cell.icon:
        if fits(mark, room, LARGE):
            room = room.narrowed(left=canvas.mark(mark, room, LARGE) + GAP)


def in_large(text: Text, box: Box) -> Text:
    """A shorter wording comes before a smaller face."""
    return next((wording for wording in wordings(text) if fits(wording, box, LARGE)), text)


def _marks(standing: Standing, player: PlayerId) -> list[str]:
    tells = player == standing.storyteller and not standing.over
    leads = player in standing.leaders and len(standing.leaders) < len(standing.present)
    return [STORY] * tells + [LEADER] * leads
