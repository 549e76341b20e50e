"""Everyone's line in the last round, with its points. The far side's pages face that way."""

from collections.abc import Sequence

from dixit_scorekeeper.game.entry.half import HalfRound
from dixit_scorekeeper.game.entry.lines import Line, line_of, reopened
from dixit_scorekeeper.game.round import PlayerId
from dixit_scorekeeper.ui.drawing.canvas import SCREEN, Canvas, fits
from dixit_scorekeeper.ui.drawing.faces import MEDIUM, SMALL, width_of
from dixit_scorekeeper.ui.drawing.grid import lowest_row
from dixit_scorekeeper.ui.drawing.layout import BODY
from dixit_scorekeeper.ui.drawing.panel import frame
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.view import Cell, View
from dixit_scorekeeper.ui.wording.lines import line_wordings, on_turn_mend
from dixit_scorekeeper.ui.wording.reasons import all_reasons
from dixit_scorekeeper.ui.wording.words import signed

NAME_WIDTH, GAP, TALLEST_ROW = 46, 3, 10


def last_line(table: Table, player: PlayerId) -> tuple[str, ...]:
    """In words, and then ever shorter."""
    standing = table.standing
    line = line_of(HalfRound(reopened(standing, len(standing.rounds)), standing), player)
    return _wordings(line, all_reasons(standing.rounds[-1].gains[player]))


def _wordings(line: Line, reasons: str) -> tuple[str, ...]:
    words, *shorter = line_wordings(line)
    if line.card is not None:
        return f"{words}, {reasons}", words, *shorter
    return reasons if line.tells else words, *shorter


def payslip_pages(table: Table) -> list[list[PlayerId]]:
    seats = table.standing.rounds[-1].seats
    most = BODY.h // lowest_row([_("missed"), *(table.names[player] for player in seats)])
    pages = []
    for far in (False, True):
        if side := [player for player in seats if _is_far(table, player) == far]:
            size = -(-len(side) // -(-len(side) // most))
            pages += [side[first : first + size] for first in range(0, len(side), size)]
    return pages


def payslip_view(table: Table, page: Sequence[PlayerId], hold_hint: str) -> View:
    """It states every line. The panel has room for `page`, and the finders' lights are on."""
    scored = table.standing.rounds[-1]
    said = {player: last_line(table, player) for player in scored.seats}
    points = {player: signed(gain.total) for player, gain in scored.gains.items()}

    def draw(canvas: Canvas, view: View) -> None:
        frame(canvas, view)
        height = min(TALLEST_ROW, BODY.h // len(page))
        faces = (MEDIUM, SMALL) if height == TALLEST_ROW else (SMALL,)
        for place, player in enumerate(page):
            box = BODY._replace(y=BODY.y + place * height, h=height)
            taken = canvas.text(table.names[player], box._replace(w=NAME_WIDTH), faces)
            rest = box.narrowed(taken + GAP, width_of(points[player], SMALL) + GAP + 1)
            in_a_column = rest.narrowed(left=max(0, 34 - taken))
            words = in_a_column if fits(said[player][0], in_a_column, SMALL) else rest
            canvas.text(said[player], words, (SMALL,))
            canvas.text(points[player], box, (SMALL,), "right")
        if _is_far(table, page[0]):
            canvas.upside_down(BODY if canvas.badge else SCREEN)

    paid = [player for player, gain in scored.gains.items() if gain.reason in ("found", "matched")]
    return View(
        _("Round {n}").format(n=scored.number),
        values=[Cell(table.names[p], f"{said[p][0]}: {points[p]}") for p in scored.seats],
        footer=(on_turn_mend(), hold_hint),
        lit=table.lights(paid),
        layout=draw,
    )


def _is_far(table: Table, player: PlayerId) -> bool:
    return table.standing.players[player].button in table.settings.display.far_side
