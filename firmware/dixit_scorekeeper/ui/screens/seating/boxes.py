"""Choosing the edition, and checking the points of one that we know only second-hand."""

from collections.abc import Sequence

from dixit_scorekeeper.game.rules import EDITIONS, SECOND_HAND, Rules
from dixit_scorekeeper.ui.drawing.canvas import Box, Canvas
from dixit_scorekeeper.ui.drawing.faces import MEDIUM, SMALL
from dixit_scorekeeper.ui.drawing.lists import mark_arrows
from dixit_scorekeeper.ui.drawing.sprites import LEFT, RIGHT
from dixit_scorekeeper.ui.engine.screen import Go, Screen
from dixit_scorekeeper.ui.engine.who import Turning
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.screens import routes
from dixit_scorekeeper.ui.state.changes import Change, Choose
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.view import Picker, wordings
from dixit_scorekeeper.ui.wording.words import box_names, ending_words, house_points_mark


def offered(table: Table) -> Sequence[str]:
    """The editions that the picker turns through, in order."""
    return table.settings.game.boxes or tuple(EDITIONS)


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


def as_a_row(table: Table) -> Turning:
    """For a list of seats. A name that filled a whole row would double the list's pages."""
    rules = table.next_rules
    names = box_names(rules.edition)

    ending, detail = ending_words(rules.ending), house_points_mark(rules) or sizes(rules)
    label = (*names, names[-1].partition(",")[0])
    return Turning(label, Picker(names), (f"{ending}\n{detail}", ending))


def sizes(rules: Rules) -> str:
    wording = _("{fewest}-{most} pairs") if rules.mode == "team" else _("{fewest}-{most} players")
    return wording.format(fewest=rules.fewest, most=rules.most)


def once_checked(table: Table, back: Screen, then: Go) -> Go:
    """Does `then`, but first shows the points of a second-hand box that is new to the table."""
    edition = table.settings.game.edition
    if edition in SECOND_HAND and edition not in table.sitting.checked_boxes:
        return Go(routes.check_points(table, back, then))
    return then
