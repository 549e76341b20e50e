"""The check of a box whose points we know only second-hand."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.game.rules import Rules
from dixit_scorekeeper.ui.engine.screen import Go, Screen
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.screens.menus.how_to_play import points_pages
from dixit_scorekeeper.ui.screens.widgets import Pages, text_page
from dixit_scorekeeper.ui.state.changes import BoxChecked, several
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.wording.words import (
    edition_name,
    ending_words,
    on_click,
    on_hold_back,
)


@frozen
class CheckPoints(Pages):
    """Only a click on the last page counts as having checked."""

    edition: str = ""
    then: Callable[[], Go] | None = None

    def click(self, table: Table) -> Go:
        if self.then is None or self.page + 1 < len(self.pages):
            return super().click(table)
        go = self.then()
        return replace(go, change=several(*filter(None, (BoxChecked(self.edition), go.change))))


def check_points(rules: Rules, seats: int, back: Screen, then: Callable[[], Go]) -> Screen:
    go_on = on_click(_("go on")), on_hold_back()
    page = partial(text_page, footer=go_on)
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
    return CheckPoints(back, pages, edition=rules.edition, then=then)
