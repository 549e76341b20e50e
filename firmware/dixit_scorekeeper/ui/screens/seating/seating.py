"""Sitting down where every seat has a button."""

from collections.abc import Sequence

from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.game.events import Player
from dixit_scorekeeper.game.people import keys_at, people_at, person_key
from dixit_scorekeeper.ui.drawing.canvas import Box, Canvas
from dixit_scorekeeper.ui.drawing.grid import grid
from dixit_scorekeeper.ui.drawing.layout import STRONG, paragraph
from dixit_scorekeeper.ui.drawing.panel import frame
from dixit_scorekeeper.ui.drawing.sprites import ARROW
from dixit_scorekeeper.ui.engine.screen import Go, Notice, Screen
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.screens import routes
from dixit_scorekeeper.ui.screens.seating import boxes
from dixit_scorekeeper.ui.screens.seating.starting import FEWEST_SEATS, start
from dixit_scorekeeper.ui.state.changes import (
    SitDown,
    StandUp,
)
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.timer import Timer
from dixit_scorekeeper.ui.view import Cell, Offer, Picker, Text, View
from dixit_scorekeeper.ui.wording.names import fill, joined, names_of
from dixit_scorekeeper.ui.wording.words import (
    on_click,
    on_hold_menu,
    on_hold_names,
    on_turn,
)


@frozen
class Seating(Screen):
    one_at_a_time = True

    def press(self, table: Table, button: int) -> Go:
        return sit_or_stand(table, button)

    def turn(self, table: Table, steps: int) -> Go:
        return Go(self, boxes.turned(table, steps))

    def click(self, table: Table) -> Go:
        if len(table.next_players) >= FEWEST_SEATS:
            return start(table, self)
        from_a_list = Go(routes.picking(table))
        if table.sitting.lineup:
            return from_a_list
        from dixit_scorekeeper.ui.screens.seating import regulars  # not for the first picture

        return regulars.offer(self, if_none=from_a_list)

    def hold(self, table: Table) -> Go:
        return Go(routes.seating_menu(self))

    def view(self, table: Table, timer: Timer) -> View:
        lineup = table.next_players
        return View(
            question=_("Press, clockwise"),
            corner=str(len(lineup) or ""),
            lines=() if lineup else (_("Press your buttons one by one, round the table"),),
            values=[
                Cell(n, button=p.button) for n, p in zip(names_of(lineup), lineup, strict=True)
            ],
            picker=Picker(boxes.labels(table)),
            endless=True,
            footer=self._footer(table),
            hints=(on_hold_menu(), on_turn(_("edition"))),
            lit=frozenset(player.button for player in lineup),
            offers=(Offer("free buttons"), Offer("names")),
            layout=self._lay_out,
        )

    def _footer(self, table: Table) -> Sequence[Text]:
        lineup, rules = table.next_players, table.next_rules
        if len(lineup) >= FEWEST_SEATS:
            unnamed = any(len(people_at(seat)) < rules.people_per_seat for seat in lineup)
            return on_click(_("start")), on_hold_names() if unnamed else "", on_hold_menu()
        if lineup:
            return boxes.sizes(rules), on_hold_menu()
        if table.game and any(map(people_at, table.standing.players)):
            # Translators: the people who have played before.
            return on_click(_("regulars")), on_hold_menu()
        return on_hold_menu(), on_turn(_("edition"))

    def _lay_out(self, canvas: Canvas, view: View) -> None:
        assert view.picker is not None
        frame(canvas, view)
        area = Box(0, 14, 128, 32 if len(view.values) > 6 else 30)
        if view.lines:
            paragraph(canvas, view.lines[0], area)
        elif len(view.values) <= 8:
            # Arrows give the order, because numbers would be taken for those of the cards.
            order = joined([cell.label for cell in view.values], f" {ARROW} ")
            paragraph(canvas, order, area, STRONG, "left")
        else:
            grid(canvas, view.values, area, columns=3)
        boxes.draw_choice(canvas, view.picker, Box(0, area.y + area.h, 128, 41 - area.h))


def sit_or_stand(table: Table, button: int) -> Go:
    lineup = table.sitting.lineup or ()
    buttons = [player.button for player in lineup]
    if button in buttons:
        name = names_of(lineup)[buttons.index(button)]
        return Go(routes.at_rest, StandUp(button), Notice(fill(_("{name} left"), name=name)))
    newcomer = _back_again(table, button) or table.newcomer_at(button, lineup)
    return Go(routes.at_rest, SitDown(newcomer), _namesake_warning(newcomer, lineup))


def _back_again(table: Table, button: int) -> Player | None:
    """Whoever stood up from this button, unless their name has gone to another seat."""
    taken = keys_at(table.sitting.lineup or ())
    was_here = (player for player in table.stood_up if player.button == button)
    return next((player for player in was_here if not taken & keys_at([player])), None)


def _namesake_warning(newcomer: Player, others: Sequence[Player]) -> Notice | None:
    """The config may give two buttons one name. Both count, told apart only by their order."""
    if newcomer.named and person_key(newcomer.name) in keys_at(others):
        return Notice(_("Same name twice. Hold: names"))
    return None
