"""The menus behind a hold, with the common things first."""

from dixit_scorekeeper.game.events import EndNow
from dixit_scorekeeper.ui.drawing.sprites import GLOBE
from dixit_scorekeeper.ui.engine.screen import Go, PowerOff, Screen
from dixit_scorekeeper.ui.language import _, current_language
from dixit_scorekeeper.ui.screens import routes
from dixit_scorekeeper.ui.screens.happen import (
    describe_last,
    happen,
    minding_votes,
)
from dixit_scorekeeper.ui.screens.menus import (
    corrections,
    house_rules,
    how_to_play,
    players,
    settings,
)
from dixit_scorekeeper.ui.screens.past import statistics
from dixit_scorekeeper.ui.screens.seating.naming import lineup_menu
from dixit_scorekeeper.ui.screens.widgets import Confirm, Menu, Row
from dixit_scorekeeper.ui.state.changes import Seat, Undo
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.wording.names import either, fill


def main_menu(table: Table) -> Screen:
    return Menu(routes.at_rest(table), _("Menu"), _main_rows)


def seating_menu(back: Screen) -> Screen:
    return Menu(back, _("Menu"), _seating_rows)


def _main_rows(table: Table) -> list[Row]:
    game, rows = table.playing, []
    if game.events:
        last = describe_last(game)
        rows.append(Row(either(fill(_("Undo: {what}"), what=last), _("Undo")), _undo))
    return [
        *rows,
        Row(_("Players"), lambda t, here: Go(players.menu(here))),
        Row(_("Corrections"), lambda t, here: Go(corrections.menu(here))),
        Row(_("Game"), lambda t, here: Go(Menu(here, _("Game"), _game_rows))),
        *_common_rows(),
    ]


def _game_rows(table: Table) -> list[Row]:
    end = Row(_("End game now"), _end_now)
    if table.standing.over:
        end = Row(_("Play on"), lambda t, here: Go(house_rules.ending_menu(here)))
    return [*_rules_rows(), end, Row(_("New game"), _new_game)]


def _rules_rows() -> list[Row]:
    return [
        Row(_("How to play"), lambda t, here: Go(how_to_play.pages(t, here))),
        Row(_("House rules"), lambda t, here: Go(house_rules.menu(here))),
    ]


def _seating_rows(table: Table) -> list[Row]:
    rows = []
    if table.sitting.lineup:
        rows.append(Row(_("Names"), lambda t, here: Go(lineup_menu(here))))
    rows += _rules_rows()
    if table.game:
        rows.append(Row(_("Back to last game"), _back_to_game))
    return rows + _common_rows()


def _common_rows() -> list[Row]:
    label = f"{GLOBE} {_('Settings')}"
    # The way out for someone who cannot read the current language.
    foreign = () if current_language() == "en" else (f"{label} / Language", f"{label} / Lang.")
    return [
        Row(_("Statistics"), lambda t, here: Go(statistics.menu(here))),
        Row((*foreign, label), lambda t, here: Go(settings.menu(here))),
        Row(_("Power off"), _power_off),
    ]


def _undo(table: Table, here: Screen) -> Go:
    last = describe_last(table.playing)
    said = either(fill(_("Undone: {what}"), what=last), _("Undo"))

    def undo(table: Table) -> Go:
        return minding_votes(table, Undo(), lambda game: said, here)

    return Go(Confirm(here, _("Undo this?"), last, undo))


def _end_now(table: Table, here: Screen) -> Go:
    def end(table: Table) -> Go:
        return happen(table, EndNow(), here)

    return Go(Confirm(here, _("End the game?"), _("The highest score wins"), end))


def _new_game(table: Table, here: Screen) -> Go:
    def seat(table: Table) -> Go:
        return Go(routes.at_rest, Seat(()))

    if table.standing.over:
        return seat(table)
    return Go(Confirm(here, _("New game?"), _("This one stays unfinished"), seat))


def _back_to_game(table: Table, here: Screen) -> Go:
    return Go(routes.at_rest, Seat(None))


def _power_off(table: Table, here: Screen) -> Go:
    def off(table: Table) -> Go:
        return Go(routes.at_rest(table), wish=PowerOff())

    return Go(Confirm(here, _("Power off?"), _("The game will wait for you"), off))
