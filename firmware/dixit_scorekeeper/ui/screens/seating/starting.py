"""From a seated table to the deal, by way of the questions about its box."""

from collections.abc import Callable, Sequence

from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.game.rules import EDITIONS, SECOND_HAND, Rules
from dixit_scorekeeper.ui.engine.screen import Go, Refused, Screen
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.screens import routes
from dixit_scorekeeper.ui.screens.seating import boxes
from dixit_scorekeeper.ui.screens.widgets import Menu, Row
from dixit_scorekeeper.ui.state.changes import BoxChecked, Change, Choose, Deal, several
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.timer import Timer
from dixit_scorekeeper.ui.view import Text, View

FEWEST_SEATS = min(rules.fewest for rules in EDITIONS.values())


def start(table: Table, here: Screen) -> Go:
    """Deals, or first asks for a box: once on a new device, and whenever the table does not fit."""
    rules, seats = table.next_rules, len(table.next_players)
    fitting = boxes_for(table, seats)
    never_asked = table.settings.asks_for_the_box and not table.sitting.checked_boxes
    if rules.takes(seats) and not (never_asked and rules.edition in fitting and fitting[1:]):
        return _deal(table, here)

    def row(edition: str) -> Row:
        choice = Choose("game.edition", edition)
        return Row(seen_in(edition), lambda t, menu: _deal(t, menu, choice, BoxChecked(edition)))

    rows = [row(edition) for edition in fitting]
    if seats > rules.most:
        rows.append(Row(same_rules(), _deal))
    cursor = fitting.index(rules.edition) if rules.edition in fitting else 0
    return Go(WhichBox(here, (_("What is in your box?"), _("Which box?")), lambda t: rows, cursor))


@frozen
class WhichBox(Menu):
    guards_taps = True  # a double click on "start" must not answer this

    def view(self, table: Table, timer: Timer) -> View:
        return Menu.view(self, table, timer)._replace(question=self.title)

    def press(self, table: Table, button: int) -> Go:
        """Someone who was late sits down all the same."""
        if any(player.button == button for player in table.next_players):
            return super().press(table, button)
        return self.back.press(table, button)


def boxes_for(table: Table, seats: int) -> list[str]:
    """The household's boxes that seat so many, or else any. Party and Teams are no boxes."""

    def fitting(editions: Sequence[str]) -> list[str]:
        return [e for e in editions if EDITIONS[e].mode == "classic" and EDITIONS[e].takes(seats)]

    return fitting(boxes.owned(table)) or fitting(list(EDITIONS))


def seen_in(edition: str) -> Text:
    """What tells a box from the others. Few lids show a year, and three say only Dixit."""
    # Translators: what the players vote with, or what else can be seen in the box.
    return {
        "dixit": _("One dial each"),
        "original": _("Tiles, track in the box"),
        "reprint": _("Tiles and a board"),
        "odyssey": _("Pegs"),
        "odyssey-2024": _("Two dials each"),
        "disney": _("Disney pictures"),
        "journey": _("Journey on the lid"),
    }[edition]


def same_rules() -> Text:
    return _("Same rules, more players"), _("Same rules")


def once_checked(
    table: Table, rules: Rules, seats: int, back: Screen, then: Callable[[], Go]
) -> Go:
    """Does `then`, but first shows the points of a second-hand box that is new to the table."""
    if rules.edition in SECOND_HAND and rules.edition not in table.sitting.checked_boxes:
        return Go(routes.check_points(rules, seats, back, then))
    return then()


def _deal(table: Table, here: Screen, *first: Change) -> Go:
    ready = several(*first).on(table)
    rules, seats = ready.next_rules, len(ready.next_players)
    if not rules.deck_serves(seats):
        raise Refused(_("Too few cards"), _("Set a larger deck in the house rules"))
    return once_checked(
        table, rules, seats, here, lambda: Go(routes.at_rest, several(*first, Deal()))
    )
