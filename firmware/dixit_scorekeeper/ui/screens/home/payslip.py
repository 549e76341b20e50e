"""Who was paid for what in a round: a row for each reason, with the names of those it paid."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dixit_scorekeeper.game.round import PlayerId
from dixit_scorekeeper.game.scoring import Part
from dixit_scorekeeper.ui.drawing.canvas import WIDTH, Canvas
from dixit_scorekeeper.ui.drawing.faces import MEDIUM, SMALL, width_of
from dixit_scorekeeper.ui.drawing.layout import BODY
from dixit_scorekeeper.ui.drawing.panel import frame
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.view import Cell, Text, View, wordings
from dixit_scorekeeper.ui.wording.names import joined
from dixit_scorekeeper.ui.wording.reasons import part_words
from dixit_scorekeeper.ui.wording.words import signed

ROWS, GAP = 4, 4


class Paid(NamedTuple):
    names: Text
    why: str  # with its points
    players: Sequence[PlayerId]


def payslip_pages(table: Table) -> list[list[Paid]]:
    rows = [row for why, players in _reasons(table).items() for row in _rows(table, why, players)]
    pages = max(1, -(-len(rows) // ROWS))
    size = -(-len(rows) // pages)
    return [rows[page * size :][:size] for page in range(pages)]


def _reasons(table: Table) -> dict[str, list[PlayerId]]:
    """A plain miss pays nothing and is left out. A missing vote may be a slip, and is named."""
    scored = table.standing.rounds[-1]

    def order(entry: tuple[int, Part, PlayerId]) -> tuple[bool, bool, int]:
        place, part, player = entry
        return place > 0, player != scored.round.storyteller, -part.points

    parts = [
        (place, part, player)
        for player, gain in scored.gains.items()
        for place, part in enumerate(gain.parts)
        if part.points or part.why != "missed"
    ]
    reasons: dict[str, list[PlayerId]] = {}
    for _place, part, player in sorted(parts, key=order):
        reasons.setdefault(f"{part_words(part)}: {signed(part.points)}", []).append(player)
    return reasons


def _rows(table: Table, why: str, players: list[PlayerId]) -> Iterator[Paid]:
    """As many whole names to a row as it holds."""
    names, room = table.names, WIDTH - width_of(why, SMALL) - GAP

    def listed(count: int) -> Text:
        return joined([names[player] for player in players[:count]])

    while players:
        counts = range(len(players), 1, -1)
        count = next((n for n in counts if width_of(wordings(listed(n))[0], SMALL) <= room), 1)
        yield Paid(listed(count), why, players[:count])
        players = players[count:]


def payslip_view(table: Table, page: Sequence[Paid], title: Text, hint: str) -> View:
    """It states every reason with all its names. The panel has room for `page`."""

    def draw(canvas: Canvas, view: View) -> None:
        frame(canvas, view)
        height = BODY.h // ROWS
        for place, row in enumerate(page):
            box = BODY._replace(y=BODY.y + place * height, h=height)
            taken = width_of(row.why, SMALL) + GAP
            canvas.text(row.names, box.narrowed(right=taken), (MEDIUM, SMALL))
            canvas.text(row.why, box, (SMALL,), "right")

    reasons = _reasons(table).items()
    return View(
        title,
        values=[Cell(joined([table.names[p] for p in paid]), why) for why, paid in reasons],
        footer=(hint,),
        lit=table.lights(player for row in page for player in row.players),
        layout=draw,
    )
