"""The boxes that the picker leaves out, and the check of one that we know only second-hand."""

from dataclasses import replace
from functools import partial

from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.game.rules import EDITIONS
from dixit_scorekeeper.ui.engine.screen import Go, Screen
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.screens.menus.how_to_play import points_pages
from dixit_scorekeeper.ui.screens.seating import boxes
from dixit_scorekeeper.ui.screens.seating.seating import Seating
from dixit_scorekeeper.ui.screens.widgets import Action, Menu, Pages, Row, text_page
from dixit_scorekeeper.ui.state.changes import BoxChecked, Choose, several
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.wording.words import (
    box_names,
    edition_name,
    ending_words,
    on_click,
    on_hold_back,
)


def rows(table: Table) -> list[Row]:
    """For the end of Seating's menu."""
    if not _others(table):
        return []
    return [Row(_("Other boxes"), lambda t, here: Go(Menu(here, _("Other boxes"), _others)))]


def _others(table: Table) -> list[Row]:
    def choose(edition: str) -> Action:
        choice = Choose("game.edition", edition)
        return lambda t, here: boxes.once_checked(choice.on(t), here, Go(Seating(), choice))

    offered = boxes.offered(table)
    return [Row(box_names(each), choose(each)) for each in EDITIONS if each not in offered]


@frozen
class CheckPoints(Pages):
    """Only a click on the last page counts as having checked."""

    then: Go | None = None

    def click(self, table: Table) -> Go:
        return self.then if self.then and self.page + 1 == len(self.pages) else super().click(table)


def check_points(table: Table, back: Screen, then: Go) -> Screen:
    rules = table.next_rules
    go_on = on_click(_("go on")), on_hold_back()
    page = partial(text_page, footer=go_on)
    seats = len(table.next_players)
    pages = [
        page(
            edition_name(rules.edition), _("We had no rulebook. Check these points against yours")
        ),
        *points_pages(rules, seats, go_on),
        page(_("Ending"), f"{ending_words(rules.ending)}\n{_('The highest score wins')}"),
        page(
            _("Yours differs?"), _("Before you start, change them in the menu: House rules, Points")
        ),
    ]
    changes = filter(None, (BoxChecked(rules.edition), then.change))
    return CheckPoints(back, pages, then=replace(then, change=several(*changes)))
