"""What one tap on a touch screen opens, where the knob goes through menus."""

from dataclasses import replace
from functools import partial

from dixit_scorekeeper.game.events import Rename
from dixit_scorekeeper.ui.engine.screen import Go, Screen
from dixit_scorekeeper.ui.screens.happen import happen
from dixit_scorekeeper.ui.screens.seating.naming import name_menu
from dixit_scorekeeper.ui.screens.seating.seating import Seating
from dixit_scorekeeper.ui.state.changes import NameSeat
from dixit_scorekeeper.ui.state.table import Table


def name_at(table: Table, here: Screen, *, button: int) -> Go:
    """Asks for the name at a button. In Seating, whoever has not sat down there does so."""
    if table.sitting.pending:
        return Go(here)
    if not table.seating:
        player = table.standing.at_button(button)
        if player is None:
            return Go(here)
        return name_menu(here, table.standing.players, player, partial(happen, back=here))
    if any(player.button == button for player in table.next_players):
        return _in_seating(table, button)
    sits = Seating().press(table, button)
    if sits.change is None:
        return sits
    return replace(_in_seating(sits.change.on(table), button), change=sits.change)


def _in_seating(table: Table, button: int, *, partner: bool = False) -> Go:
    def named(table: Table, chosen: Rename) -> Go:
        change = NameSeat(chosen)
        if partner or table.next_rules.mode != "team":
            return Go(Seating(), change)
        return replace(_in_seating(change.on(table), button, partner=True), change=change)

    lineup = table.next_players
    seat = [player.button for player in lineup].index(button)
    return name_menu(Seating(), lineup, seat, named, partner=partner)
