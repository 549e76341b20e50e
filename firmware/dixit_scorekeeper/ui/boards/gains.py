"""Each player's points in one round."""

from collections.abc import Iterable, Mapping, Sequence

from dixit_scorekeeper.game.round import PlayerId
from dixit_scorekeeper.game.scoring import Gain
from dixit_scorekeeper.ui.drawing.canvas import Box, Canvas
from dixit_scorekeeper.ui.drawing.faces import SMALL
from dixit_scorekeeper.ui.drawing.grid import grid
from dixit_scorekeeper.ui.drawing.layout import PLAIN
from dixit_scorekeeper.ui.drawing.sprites import FOUND, STORY
from dixit_scorekeeper.ui.view import Cell, Text
from dixit_scorekeeper.ui.wording.reasons import all_reasons, main_reason
from dixit_scorekeeper.ui.wording.words import signed


def _sum_of(gain: Gain) -> str:
    """A speech bubble marks the storyteller and a tick a finder. The decoys come second."""
    told = gain.reason in ("just right", "too easy", "too hard")
    mark = STORY if told else FOUND if gain.reason in ("found", "matched") else ""
    return f"{mark}{gain.base + gain.single_vote}" + (signed(gain.bonus) if gain.bonus else "")


def gain_cells(gains: Mapping[PlayerId, Gain], names: Sequence[Text]) -> list[Cell]:
    return [
        Cell(names[player], _sum_of(gain), in_words=f"{signed(gain.total)}, {all_reasons(gain)}")
        for player, gain in gains.items()
    ]


def draw_gains(canvas: Canvas, area: Box, cells: Sequence[Cell], gains: Iterable[Gain]) -> None:
    """A small table has room for the reasons in words."""
    if len(cells) > 4:
        grid(canvas, cells, area)
        return
    height = area.h // len(cells)
    for row, (cell, gain) in enumerate(zip(cells, gains, strict=True)):
        box = Box(0, area.y + row * height, 128, height)
        taken = canvas.text(signed(gain.total), box, PLAIN, "right")
        canvas.text(cell.label, box.narrowed(right=94), PLAIN)
        brief = main_reason(gain) + (f" {signed(gain.bonus)}" if gain.bonus else "")
        canvas.text((all_reasons(gain), brief, cell.value), box.narrowed(37, taken + 3), (SMALL,))
