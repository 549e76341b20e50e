"""Seats that are answered on the knob: one whose button has broken, or one more than there are."""

from functools import partial

from dixit_scorekeeper.config.settings import COLOURS
from dixit_scorekeeper.ui.engine.screen import Go, Refused, Screen
from dixit_scorekeeper.ui.engine.who import every_seat
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.screens.widgets import Menu, Row
from dixit_scorekeeper.ui.state.changes import Choose
from dixit_scorekeeper.ui.state.table import Table


def settings_rows(table: Table) -> list[Row]:
    """None on a gadget where there would be nothing to change."""
    if not table.in_file.buttons:
        return []
    title = _("Seats and buttons")
    return [Row(title, lambda table, here: Go(Menu(here, title, _rows)))]


def _rows(table: Table) -> list[Row]:
    seats = every_seat(table)
    rows = [
        Row(name, partial(_switch, seat), _("no button") * (seat not in table.settings.buttons))
        for seat, name in seats.items()
    ]
    if len(seats) < len(COLOURS):
        rows.append(Row(_("One more seat"), partial(_switch, len(seats) + 1)))
    return rows


def _switch(seat: int, table: Table, here: Screen) -> Go:
    """A seat that was added here goes again, if it is the last and nobody has it."""
    chosen, listed = set(table.settings.no_button), len(table.in_file.players)
    if seat in chosen and seat > listed and (seat < max(chosen) or seat in _taken(table)):
        raise Refused(table.name_at(seat), _("Free the last seat first"))
    if seat <= listed and seat not in table.in_file.buttons:
        return Go(here)
    return Go(here, Choose("no_button", tuple(sorted(chosen ^ {seat}))))


def _taken(table: Table) -> set[int]:
    if table.seating:
        return {player.button for player in table.sitting.lineup or ()}
    return set(table.buttons(table.standing.present))
