"""The Statistics menu, and the hall of fame."""

from collections.abc import Sequence

from dixit_scorekeeper.ui.engine.screen import Go, Refused, Screen
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.screens.past import past_games, people, tonight
from dixit_scorekeeper.ui.screens.past.game_pages import game_rows
from dixit_scorekeeper.ui.screens.waiting import ask
from dixit_scorekeeper.ui.screens.widgets import Menu, Pages, Row, table_pages
from dixit_scorekeeper.ui.state.archive import Record
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.view import Cell
from dixit_scorekeeper.ui.wording.people import people_names


def menu(back: Screen) -> Screen:
    return Menu(back, _("Statistics"), _rows)


def _rows(table: Table) -> list[Row]:
    return [
        *(game_rows(table.game) if table.game else []),
        Row(_("Hall of fame"), _ask_for_the_hall),
        Row(_("Past games"), lambda table, here: past_games.menu(here)),
        Row(_("People"), lambda table, here: people.menu(here)),
        Row(_("Tonight"), tonight.show),
    ]


def _ask_for_the_hall(table: Table, here: Screen) -> Go:
    return ask(
        here,
        lambda archive: archive.people(),
        lambda table, records: _hall_of_fame(records, here),
    )


def _hall_of_fame(records: Sequence[Record], here: Screen) -> Go:
    if not records:
        raise Refused(_("Nobody yet"), _("Finish a game with named players"))
    names = people_names([person.name for person in records])
    lines = [
        Cell(name, f"{person.wins}/{person.games}")
        for person, name in zip(records, names, strict=True)
    ]
    return Go(Pages(here, table_pages(_("Wins / games"), lines)))
