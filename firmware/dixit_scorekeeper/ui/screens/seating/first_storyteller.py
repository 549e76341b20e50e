"""The deal, and finding the first storyteller."""

from collections.abc import Sequence

from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.game.events import ChooseStoryteller
from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.ui.drawing.canvas import Canvas
from dixit_scorekeeper.ui.drawing.layout import STRONG, paragraph
from dixit_scorekeeper.ui.drawing.panel import frame
from dixit_scorekeeper.ui.engine.screen import Go, Refused, Screen
from dixit_scorekeeper.ui.engine.who import Who
from dixit_scorekeeper.ui.language import _, ngettext
from dixit_scorekeeper.ui.screens import routes
from dixit_scorekeeper.ui.screens.widgets import Menu, Row
from dixit_scorekeeper.ui.state.changes import (
    Begin,
    Deal,
    Happen,
    Seat,
    Undeal,
    several,
)
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.timer import Timer
from dixit_scorekeeper.ui.view import Text, View
from dixit_scorekeeper.ui.wording.names import fill, names_of
from dixit_scorekeeper.ui.wording.people import first_few
from dixit_scorekeeper.ui.wording.words import (
    on_click,
    on_hold_back,
    on_hold_menu,
)


@frozen
class FirstStoryteller(Screen):
    """For a new game, or for an imported one that names no first storyteller."""

    reordered: bool = False

    @property
    def guards_taps(self) -> bool:
        return True  # a click here can change the order

    def who(self, table: Table) -> Who:
        return Who(_("Who tells first?"), _seats(table), marks={}, note=_hand_words(table))

    def press(self, table: Table, button: int) -> Go:
        game = _dealt(table)
        player = game.standing.at_button(button)
        if player is None or player not in game.standing.seats:
            raise Refused(_("No seat"), _("Hold the knob to go back and sit down"))
        if table.sitting.pending:
            return Go(routes.at_rest, Begin(player))
        return Go(routes.at_rest, Happen(ChooseStoryteller(player)))

    def click(self, table: Table) -> Go:
        if _jumps_about(table):
            by_button = sorted(_dealt(table).players, key=lambda player: player.button)
            return Go(FirstStoryteller(reordered=True), several(Seat(tuple(by_button)), Deal()))

        def row(button: int, name: Text) -> Row:
            return Row(name, lambda table, here: self.press(table, button), button=button)

        rows = [row(button, name) for button, name in _seats(table).items()]
        return Go(Menu(self, _("Who tells first?"), lambda table: rows))

    def hold(self, table: Table) -> Go:
        if table.sitting.pending is None:
            return Go(routes.main_menu(table))
        return Go(routes.at_rest, Undeal())

    def view(self, table: Table, timer: Timer) -> View:
        game, jumps = _dealt(table), _jumps_about(table)
        # Translators: the order in which the players will tell.
        order = fill(_("Order: {names}"), names=first_few(names_of(game.players)))
        hints: Sequence[Text] = (on_hold_menu(),)
        if jumps:
            hints = on_click(_("order by buttons")), on_hold_back()
        elif table.sitting.pending:
            hints = on_hold_back(), _("date not set") * (table.evening.now is None)
        return View(
            question=_("Who tells first?"),
            lines=(
                _hand_words(table),
                (_("Got a clue? Press your button"), _("Press your button")),
            ),
            echo=order if jumps or self.reordered else "",
            footer=hints,
            lit=frozenset(game.standing.players[player].button for player in game.standing.seats),
            both_ways=table.has_far_side,
            layout=self._lay_out,
        )

    @staticmethod
    def _lay_out(canvas: Canvas, view: View) -> None:
        (dealt, press), body = view.lines, frame(canvas, view)
        top = body._replace(h=15 if body.h > 32 else 13)
        canvas.text(dealt, top, STRONG, "centre")
        paragraph(canvas, press, body._replace(y=top.y + top.h, h=body.h - top.h))


def _jumps_about(table: Table) -> bool:
    """The buttons are numbered clockwise, so seats in their order pass the first one only once."""
    dealt = table.sitting.pending
    buttons = [player.button for player in dealt.players] if dealt else []
    if table.touch_screen or not table.settings.buttons.issuperset(buttons):
        return False  # these seats do not lie round the table in the order of their numbers
    return sum(buttons[seat - 1] > button for seat, button in enumerate(buttons)) > 1


def _dealt(table: Table) -> Game:
    return table.sitting.pending or table.playing


def _seats(table: Table) -> dict[int, Text]:
    standing = _dealt(table).standing
    names = names_of(standing.players)
    return {standing.players[seat].button: names[seat] for seat in standing.seats}


def _hand_words(table: Table) -> str:
    standing = _dealt(table).standing
    hand = standing.rules.hand_size(len(standing.seats))
    return ngettext("Deal {n} card each", "Deal {n} cards each", hand)
