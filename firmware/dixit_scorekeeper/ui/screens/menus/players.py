"""Players who tell out of turn, go, move or take another button in the middle of a game."""

from functools import partial

from dixit_scorekeeper.game import events as ev
from dixit_scorekeeper.game.round import PlayerId
from dixit_scorekeeper.game.rules import MOST_PLAYERS
from dixit_scorekeeper.ui.engine.screen import Go, Refused, Screen
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.screens import routes
from dixit_scorekeeper.ui.screens.happen import happen
from dixit_scorekeeper.ui.screens.menus.free_button import FreeButton, free_seats, to_button
from dixit_scorekeeper.ui.screens.menus.joining import come_back, join, neighbours
from dixit_scorekeeper.ui.screens.seating.naming import name_menu
from dixit_scorekeeper.ui.screens.widgets import Action, Confirm, Menu, Row
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.wording.names import fill


def menu(back: Screen) -> Screen:
    return Menu(back, _("Players"), _rows)


def _rows(table: Table) -> list[Row]:
    standing = table.standing

    def row(player: PlayerId) -> Row:
        def open_menu(table: Table, here: Screen) -> Go:
            return Go(Menu(here, table.names[player], lambda table: _actions(table, player)))

        if player in standing.gone:
            return Row(table.names[player], open_menu, _("gone"))
        state = _("sits out") if player in standing.sitting_out else ""
        return Row(table.names[player], open_menu, state, standing.players[player].button)

    everyone = [row(player) for player in (*standing.present, *sorted(standing.gone))]
    if standing.over:
        return everyone
    rows = [Row(_("Someone joins"), join)] if len(standing.present) < MOST_PLAYERS else []
    if standing.can_play and standing.storyteller is not None:
        rows.append(
            Row(_("Storyteller"), lambda t, here: Go(Menu(here, _("Who tells?"), _tellers)))
        )
    return rows + everyone


def _event(event: ev.Event) -> Action:
    return lambda table, here: happen(table, event, here)


def _actions(table: Table, player: PlayerId) -> list[Row]:
    standing = table.standing

    def naming(*, partner: bool) -> Action:
        return lambda table, here: name_menu(
            here, standing.players, player, partial(happen, back=here), partner=partner
        )

    rows = _comings_and_goings(table, player, Row(_("Name"), naming(partner=False)))
    if standing.rules.mode == "team":
        rows.append(Row(_("Partner"), naming(partner=True)))
    return rows


def _comings_and_goings(table: Table, player: PlayerId, name: Row) -> list[Row]:
    standing = table.standing
    if standing.over:
        return [name]
    if player in standing.gone:
        return [Row(_("Come back"), lambda table, here: come_back(table, here, player)), name]
    away = player in standing.sitting_out
    rows = [
        name,
        Row(_("Come back"), _event(ev.ComeBack(player)))
        if away
        else Row(_("Sit out"), _event(ev.SitOut(player))),
        Row(_("Leave the game"), lambda table, here: _leave(table, here, player)),
        Row(_("Change seat"), lambda table, here: _change_seat(table, here, player)),
    ]
    # Where nobody has a button, a seat is only a colour, and a name hides that.
    if free_seats(table) and (table.settings.buttons or not standing.players[player].named):
        rows.append(Row(_("Change button"), lambda table, here: _change_button(here, player)))
    return rows


def _leave(table: Table, here: Screen, player: PlayerId) -> Go:
    if len(table.standing.present) == 1:
        raise Refused(_("Too few players"), _("End game now"))
    leaves = fill(_("{name} leaves?"), name=table.names[player])
    detail = _("Their score leaves the standings")
    return Go(Confirm(here, leaves, detail, lambda table: happen(table, ev.Leave(player), here)))


def _change_seat(table: Table, here: Screen, player: PlayerId) -> Go:
    others = [other for other in table.standing.present if other != player]
    return neighbours(here, others, lambda after: _event(ev.ChangeSeat(player, after)))


def _tellers(table: Table) -> list[Row]:
    standing = table.standing
    assert standing.storyteller is not None
    skip = ev.SkipStoryteller(standing.storyteller)

    def choose(player: int) -> Action:
        if player == standing.storyteller:
            return lambda table, here: Go(routes.at_rest(table))
        return lambda table, here: happen(table, ev.ChooseStoryteller(player), here)

    rows = [
        Row(table.names[p], choose(p), button=standing.players[p].button) for p in standing.seats
    ]
    label = fill(_("Skip {name}"), name=table.names[standing.storyteller])
    return [*rows, Row(label, lambda table, here: happen(table, skip, here))]


def _change_button(here: Screen, player: PlayerId) -> Go:
    def move(table: Table, button: int, asked: Screen) -> Go:
        return happen(table, to_button(table, player, button), asked)

    return Go(FreeButton(here, _("Change button"), move))
