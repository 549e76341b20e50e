"""Playing again with the table of the last game, and perhaps a guest."""

from dataclasses import replace
from functools import partial

from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.game.events import Player
from dixit_scorekeeper.ui.drawing.canvas import Box, Canvas
from dixit_scorekeeper.ui.drawing.faces import MEDIUM, SMALL
from dixit_scorekeeper.ui.drawing.layout import PLAIN, footer, paragraph, question
from dixit_scorekeeper.ui.drawing.said import Offer, Rows
from dixit_scorekeeper.ui.engine.screen import Go, Refused, Screen
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.screens.seating.boxes import once_checked
from dixit_scorekeeper.ui.screens.seating.regulars import on_the_same_buttons, seat_all
from dixit_scorekeeper.ui.screens.seating.seating import FirstStoryteller, Seating, check_the_deal
from dixit_scorekeeper.ui.screens.widgets import Menu, Row
from dixit_scorekeeper.ui.state.changes import Deal, Seat, several
from dixit_scorekeeper.ui.state.table import Table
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
            return Go(Seating(), Seat(()))
        seated = seat_all(_same_players(table))
        try:
            check_the_deal(seated.on(table))
        except Refused as refusal:
            return Go(Seating(), seated, refusal.notice)
        deal = Go(FirstStoryteller(), several(seated, Deal()))
        return once_checked(seated.on(table), self, deal)

    def hold(self, table: Table) -> Go:
        return Go(self.back)

    def press(self, table: Table, button: int) -> Go:
        lineup = _same_players(table)
        if not lineup or any(player.button == button for player in lineup):
            return super().press(table, button)

        def sit_after(seat: int, table: Table, here: Screen) -> Go:
            same = _same_players(table)
            guest = table.newcomer_at(button, same)
            return Go(Seating(), seat_all((*same[: seat + 1], guest, *same[seat + 1 :])))

        names = names_of(lineup)
        rows = [Row(names[n], partial(sit_after, n), button=p.button) for n, p in enumerate(lineup)]
        return Go(Menu(self, _("Who is on your right?"), lambda table: rows))

    def draw(self, canvas: Canvas, table: Table) -> None:
        question(canvas, _("Same players?"))
        if lineup := _same_players(table):
            canvas.light(player.button for player in lineup)
            paragraph(canvas, first_few(names_of(lineup)), Box(0, 14, 128, 17), (MEDIUM, SMALL))
        answers = (_("Yes, start"), _("New seating"))
        canvas.say(Rows([(label, "") for label in answers], not self.same))
        for row, label in enumerate(answers):
            box = Box(0, 31 + 12 * row, 128, 12)
            canvas.letter(label, box.inset(2), PLAIN, "centre")
            if row != self.same:
                canvas.highlight(box)
                canvas.select(label)
        canvas.say(on_hold_back(), Offer("free buttons"))
        rules = seat_all(lineup).on(table).next_rules
        edition = edition_name(rules.edition)
        if canvas.age < GUEST_HINT_AFTER:
            canvas.change_at(GUEST_HINT_AFTER)
        elif table.settings.buttons.difference(player.button for player in lineup):
            canvas.say(on_click(_("choose")))
            footer(canvas, _("A guest? Press your button"))
            return
        mark = house_points_mark(rules)
        detailed = f"{edition}, {mark or ending_words(rules.ending)}"
        footer(canvas, on_click(_("choose")), detailed, mark, edition)


def _same_players(table: Table) -> tuple[Player, ...]:
    standing = table.standing
    return on_the_same_buttons(table, [standing.players[player] for player in standing.present])
