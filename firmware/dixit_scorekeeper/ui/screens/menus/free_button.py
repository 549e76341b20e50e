"""Asking for a button that nobody uses."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.game import events as ev
from dixit_scorekeeper.game.round import PlayerId
from dixit_scorekeeper.ui.drawing.canvas import Box, Canvas
from dixit_scorekeeper.ui.drawing.faces import MEDIUM, SMALL
from dixit_scorekeeper.ui.drawing.layout import paragraph
from dixit_scorekeeper.ui.drawing.lists import draw_picker
from dixit_scorekeeper.ui.drawing.panel import frame
from dixit_scorekeeper.ui.engine.screen import Go, Refused, Screen
from dixit_scorekeeper.ui.engine.who import Who, every_seat
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.screens.widgets import Menu, Nested, Row
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.timer import Timer
from dixit_scorekeeper.ui.view import Offer, Picker, Text, View, wordings
from dixit_scorekeeper.ui.wording.people import first_few, people_names, person_name
from dixit_scorekeeper.ui.wording.words import on_hold_back, on_turn


@frozen
class FreeButton(Nested):
    title: Text
    then: Callable[[Table, int, Screen], Go]

    def who(self, table: Table) -> Who:
        return Who(self.title, {seat: table.name_at(seat) for seat in free_seats(table)}, marks={})

    def press(self, table: Table, button: int) -> Go:
        holder = table.standing.at_button(button)
        if holder is not None:
            raise Refused(table.names[holder], _("That button is taken"))
        return self.then(table, button, self)

    def click(self, table: Table) -> Go:
        def row(seat: int) -> Row:
            return Row(table.name_at(seat), lambda t, here: self.press(t, seat), button=seat)

        return Go(Menu(self, self.title, lambda table: [row(n) for n in free_seats(table)]))

    def view(self, table: Table, timer: Timer) -> View:
        return View(
            question=self.title,
            lines=(_("Press a button that nobody uses"),),
            footer=(on_hold_back(),),
            offers=(Offer("free buttons"),),
        )


@frozen
class Joining(FreeButton):
    """The knob picks who it is, from those who have played before. Then they press."""

    regulars: Sequence[str]
    at: int = 0  # 0 is a guest, who goes by the button's name

    @property
    def name(self) -> str:
        return self.regulars[self.at - 1] if self.at else ""

    def turn(self, table: Table, steps: int) -> Go:
        return Go(replace(self, at=(self.at + steps) % (len(self.regulars) + 1)))

    def view(self, table: Table, timer: Timer) -> View:
        names = wordings(first_few(people_names(self.regulars)))
        return FreeButton.view(self, table, timer)._replace(
            picker=Picker(self._label()),
            endless=True,
            footer=(tuple(on_turn(each) for each in names), on_hold_back()),
            hints=(on_turn(_("regulars")),),
            layout=self._lay_out,
        )

    @staticmethod
    def _lay_out(canvas: Canvas, view: View) -> None:
        assert view.picker is not None
        frame(canvas, view)
        draw_picker(canvas, view.picker, Box(0, 14, 128, 20))
        paragraph(canvas, view.lines[0], Box(0, 35, 128, 19), (MEDIUM, SMALL))

    def _label(self) -> Text:
        return person_name(self.name) if self.at else _("A guest")


def free_seats(table: Table) -> list[int]:
    return [seat for seat in every_seat(table) if table.standing.at_button(seat) is None]


def to_button(table: Table, player: PlayerId, button: int) -> ev.ChangeButton:
    return ev.ChangeButton(player, button, table.settings.colour_of(button))
