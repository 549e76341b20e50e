"""Turning through the editions."""

from collections.abc import Sequence

from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.game.rules import EDITIONS, Rules
from dixit_scorekeeper.ui.drawing.canvas import Box, Canvas
from dixit_scorekeeper.ui.drawing.faces import MEDIUM, SMALL
from dixit_scorekeeper.ui.drawing.lists import mark_arrows
from dixit_scorekeeper.ui.drawing.sprites import LEFT, RIGHT
from dixit_scorekeeper.ui.engine.screen import Go
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.screens.widgets import Nested, picker_above_a_line
from dixit_scorekeeper.ui.state.changes import Change, Choose
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.timer import Timer
from dixit_scorekeeper.ui.view import Picker, View, wordings
from dixit_scorekeeper.ui.wording.words import (
    box_names,
    ending_words,
    house_points_mark,
    on_click,
    on_hold_back,
)


def owned(table: Table) -> Sequence[str]:
    return table.settings.game.boxes or tuple(EDITIONS)


def offered(table: Table) -> Sequence[str]:
    """Those that can seat the table. While too few sit for any game, more are sure to come."""
    seats = len(table.next_players)
    return [each for each in owned(table) if EDITIONS[each].takes(seats)] or owned(table)


def turned(table: Table, steps: int) -> Change:
    """From a box that is not offered, one step leads to the first or to the last that is."""
    editions, chosen = offered(table), table.settings.game.edition
    at = editions.index(chosen) if chosen in editions else -(steps > 0)
    return Choose("game.edition", editions[(at + steps) % len(editions)])


def labels(table: Table) -> tuple[str, ...]:
    rules = table.next_rules
    names, detail = box_names(rules.edition), house_points_mark(rules) or ending_words(rules.ending)
    return (*(f"{name}, {detail}" for name in names), *names)


def draw_choice(canvas: Canvas, picker: Picker, box: Box) -> None:
    choice = tuple(f"{LEFT} {label} {RIGHT}" for label in wordings(picker.text))
    width = canvas.text(choice, box, (MEDIUM, SMALL), "centre")
    mark_arrows(canvas, picker, box.inset(max(0, (box.w - width) // 2 - 12)))


@frozen
class Edition(Nested):
    """For a Seating whose knob is busy with a list of people."""

    def turn(self, table: Table, steps: int) -> Go:
        return Go(self, turned(table, steps))

    def click(self, table: Table) -> Go:
        return Go(self.back)

    def view(self, table: Table, timer: Timer) -> View:
        rules = table.next_rules
        ending, detail = ending_words(rules.ending), house_points_mark(rules) or sizes(rules)
        return View(
            _("edition").capitalize(),
            picker=Picker(box_names(rules.edition)),
            endless=True,
            lines=((f"{detail}, {ending}", detail),),
            footer=(on_click(_("keep")), on_hold_back()),
            layout=picker_above_a_line(Box(0, 16, 128, 24), Box(0, 42, 128, 11)),
        )


def sizes(rules: Rules) -> str:
    wording = _("{fewest}-{most} pairs") if rules.mode == "team" else _("{fewest}-{most} players")
    return wording.format(fewest=rules.fewest, most=rules.most)
