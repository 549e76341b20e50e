"""What one tap on a touch screen opens, where the knob goes through menus."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from dixit_scorekeeper.game.events import Player, Rename
from dixit_scorekeeper.ui.engine.plain_view import words
from dixit_scorekeeper.ui.engine.screen import Go, Screen
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.screens.happen import happen
from dixit_scorekeeper.ui.screens.seating.naming import name_menu, partner_labels
from dixit_scorekeeper.ui.screens.seating.seating import Seating, sit_or_stand
from dixit_scorekeeper.ui.screens.widgets import Menu, Pages, Row
from dixit_scorekeeper.ui.state.changes import NameSeat
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.wording.names import names_of
from dixit_scorekeeper.ui.wording.people import person_name


def name_at(table: Table, here: Screen, *, button: int) -> Go:
    """Asks for the name at a button. In Seating, whoever has not sat down there does so."""
    if table.sitting.pending:
        return Go(here)
    if not table.seating:
        player = table.standing.at_button(button)
        if player is None:
            return Go(here)
        players, named = table.standing.players, partial(happen, back=here)

        def name(table: Table, back: Screen, *, partner: bool) -> Go:
            return name_menu(back, players, player, named, partner=partner)

        if table.standing.rules.mode == "team":
            return _which_partner(here, players, player, name)
        return name(table, here, partner=False)
    for seat, seated in enumerate(table.next_players):
        if seated.button == button and seated.partner:
            return _which_partner(
                Seating(),
                table.next_players,
                seat,
                lambda table, back, partner: _in_seating(table, button, partner=partner),
            )
        if seated.button == button:
            return _in_seating(table, button)
    sits = sit_or_stand(table, button)
    if sits.change is None:
        return sits
    return replace(_in_seating(sits.change.on(table), button), change=sits.change)


def _which_partner(
    back: Screen, players: Sequence[Player], seat: int, name: Callable[..., Go]
) -> Go:
    pair = players[seat]
    first = names_of([replace(pair, partner="")])[0]
    second = person_name(pair.partner) if pair.partner else partner_labels(players)[seat]
    rows = [Row(first, partial(name, partner=False)), Row(second, partial(name, partner=True))]
    return Go(Menu(back, _("Who is it?"), lambda table: rows))


def _in_seating(table: Table, button: int, *, partner: bool = False) -> Go:
    def named(table: Table, chosen: Rename) -> Go:
        change = NameSeat(chosen)
        if partner or lineup[seat].partner or table.next_rules.mode != "team":
            return Go(Seating(), change)
        return replace(_in_seating(change.on(table), button, partner=True), change=change)

    lineup = table.next_players
    seat = [player.button for player in lineup].index(button)
    return name_menu(Seating(), lineup, seat, named, partner=partner)


def mend_at(table: Table, here: Screen, *, button: int) -> Go:
    from dixit_scorekeeper.ui.screens.round import mend

    return Go(mend.own_line(table, here, mend.entry_at(table).player_at(button), pressed=False))


def share(table: Table, here: Screen) -> Go:
    from dixit_scorekeeper.ui.screens.past.results import result_pages

    return Go(Pages(here, [page for page in result_pages(table.playing) if page.code]))


def answer(table: Table, here: Screen, *, label: str) -> Go:
    """Nothing happens if the screen has changed since the answer was offered."""
    offered = (each for each in here.answers(table) or () if words(each.label) == label)
    return next((each.go() for each in offered), Go(here))
