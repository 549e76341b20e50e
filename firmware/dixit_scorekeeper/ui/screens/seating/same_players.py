"""Playing again with the table of the last game, and perhaps a guest."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.game.events import Player
from dixit_scorekeeper.ui.drawing.canvas import Box, Canvas
from dixit_scorekeeper.ui.drawing.faces import MEDIUM, SMALL
from dixit_scorekeeper.ui.drawing.layout import PLAIN, paragraph
from dixit_scorekeeper.ui.drawing.lists import draw_buttons
from dixit_scorekeeper.ui.drawing.panel import frame
from dixit_scorekeeper.ui.engine.screen import Go, Refused, Screen
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.screens import routes
from dixit_scorekeeper.ui.screens.seating.regulars import on_the_same_buttons, seat_all
from dixit_scorekeeper.ui.screens.seating.starting import FEWEST_SEATS, start
from dixit_scorekeeper.ui.screens.widgets import Menu, Row
from dixit_scorekeeper.ui.state.changes import Seat, several
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.timer import Timer
from dixit_scorekeeper.ui.view import Cell, Offer, Text, View
from dixit_scorekeeper.ui.wording.names import names_of
from dixit_scorekeeper.ui.wording.people import first_few
from dixit_scorekeeper.ui.wording.words import (
    edition_name,
    ending_words,
    house_points_mark,
    on_click,
    on_hold_back,
)

GUEST_HINT_AFTER = 1.5


@frozen
class SamePlayers(Screen):
    """It names them, so that another group does not play on under their names."""

    back: Screen
    same: bool = True

    def turn(self, table: Table, steps: int) -> Go:
        return Go(replace(self, same=self.same ^ bool(steps % 2)))

    def click(self, table: Table) -> Go:
        if not self.same:
            return Go(routes.at_rest, Seat(()))
        seated = seat_all(_same_players(table))
        after = seated.on(table)
        if len(after.next_players) < FEWEST_SEATS:
            return Go(routes.at_rest, seated)
        try:
            go = start(after, routes.at_rest(after))
        except Refused as refusal:
            return Go(routes.at_rest, seated, refusal.notice)
        return replace(go, change=several(*filter(None, (seated, go.change))))

    def hold(self, table: Table) -> Go:
        return Go(self.back)

    def press(self, table: Table, button: int) -> Go:
        lineup = _same_players(table)
        if not lineup or any(player.button == button for player in lineup):
            return super().press(table, button)

        def sit_after(seat: int, table: Table, here: Screen) -> Go:
            same = _same_players(table)
            guest = table.newcomer_at(button, same)
            return Go(routes.at_rest, seat_all((*same[: seat + 1], guest, *same[seat + 1 :])))

        names = names_of(lineup)
        rows = [Row(names[n], partial(sit_after, n), button=p.button) for n, p in enumerate(lineup)]
        return Go(Menu(self, _("Who is on your right?"), lambda table: rows))

    def view(self, table: Table, timer: Timer) -> View:
        lineup, choose = _same_players(table), on_click(_("choose"))
        lit = frozenset(player.button for player in lineup)
        hints: Sequence[Text] = (_("A guest? Press your button"),)
        if not (timer.has_passed(GUEST_HINT_AFTER) and table.settings.buttons - lit):
            rules = seat_all(lineup).on(table).next_rules
            edition, mark = edition_name(rules.edition), house_points_mark(rules)
            detailed = f"{edition}, {mark or ending_words(rules.ending)}"
            hints = choose, tuple(filter(None, (detailed, mark, edition)))
        return View(
            question=_("Same players?"),
            lines=(first_few(names_of(lineup)),) if lineup else (),
            rows=(Cell(_("Yes, start")), Cell(_("New seating"))),
            cursor=not self.same,
            footer=hints,
            hints=(choose, on_hold_back()),
            lit=lit,
            offers=(Offer("free buttons"),),
            layout=self._lay_out,
        )

    @staticmethod
    def _lay_out(canvas: Canvas, view: View) -> None:
        frame(canvas, view)
        for names in view.lines:
            paragraph(canvas, names, Box(0, 14, 128, 17), (MEDIUM, SMALL))
        draw_buttons(canvas, view, (Box(0, 31, 128, 12), Box(0, 43, 128, 12)), PLAIN, margin=0)


def _same_players(table: Table) -> tuple[Player, ...]:
    standing = table.standing
    return on_the_same_buttons(table, [standing.players[player] for player in standing.present])
