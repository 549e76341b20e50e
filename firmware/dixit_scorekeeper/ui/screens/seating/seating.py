"""Sitting down, and finding the first storyteller."""

from collections.abc import Sequence
from dataclasses import replace

from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.game.events import ChooseStoryteller, Player
from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.game.people import keys_at, people_at, person_key
from dixit_scorekeeper.ui.drawing.canvas import Box, Canvas
from dixit_scorekeeper.ui.drawing.faces import SMALL
from dixit_scorekeeper.ui.drawing.grid import grid
from dixit_scorekeeper.ui.drawing.layout import PLAIN, STRONG, paragraph
from dixit_scorekeeper.ui.drawing.panel import frame
from dixit_scorekeeper.ui.drawing.sprites import ARROW
from dixit_scorekeeper.ui.engine.screen import Go, Notice, Refused, Screen
from dixit_scorekeeper.ui.engine.who import Answer, Who, every_seat
from dixit_scorekeeper.ui.language import _, ngettext
from dixit_scorekeeper.ui.screens import routes
from dixit_scorekeeper.ui.screens.seating import boxes
from dixit_scorekeeper.ui.state.changes import (
    Begin,
    Choose,
    Deal,
    Happen,
    Seat,
    SitDown,
    StandUp,
    Undeal,
    several,
)
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.timer import Timer
from dixit_scorekeeper.ui.view import Cell, Offer, Picker, Text, View
from dixit_scorekeeper.ui.wording.names import fill, joined, names_of
from dixit_scorekeeper.ui.wording.people import first_few
from dixit_scorekeeper.ui.wording.words import (
    box_names,
    edition_name,
    on_click,
    on_hold_back,
    on_hold_menu,
    on_hold_names,
    on_turn,
    table_size,
)


@frozen
class Seating(Screen):
    offered: str = ""  # an edition that takes this table, after a click on one that does not

    one_at_a_time = True

    @property
    def guards_taps(self) -> bool:
        return bool(self.offered)

    def who(self, table: Table) -> Who:
        lineup = table.sitting.lineup or ()
        label = _("regulars") if table.game and not lineup else _("start")
        start = Answer(self._take_the_offer() if self.offered else label, lambda: self.click(table))
        own = (start, boxes.as_a_row(table))
        order = {player.button: str(place) for place, player in enumerate(lineup, 1)}
        # The edition's row may be on another page, and nobody should start without seeing it.
        note: Text = boxes.labels(table) if len(lineup) >= table.next_rules.fewest else ""
        if self.offered:
            note = (self._offer_takes(len(lineup)), box_names(self.offered)[-1])
        return Who(_("Who plays? Clockwise"), every_seat(table), own, order, note)

    def press(self, table: Table, button: int) -> Go:
        lineup = table.sitting.lineup or ()
        buttons = [player.button for player in lineup]
        if button in buttons:
            name = names_of(lineup)[buttons.index(button)]
            return Go(Seating(), StandUp(button), Notice(fill(_("{name} left"), name=name)))
        newcomer = _back_again(table, button) or table.newcomer_at(button, lineup)
        return Go(Seating(), SitDown(newcomer), _namesake_warning(newcomer, lineup))

    def turn(self, table: Table, steps: int) -> Go:
        return Go(Seating(), boxes.turned(table, steps))

    def click(self, table: Table) -> Go:
        if self.offered:
            chosen = Choose("game.edition", self.offered)
            go = Seating().click(chosen.on(table))
            return replace(go, change=several(chosen, go.change) if go.change else chosen)
        try:
            check_the_deal(table)
        except Refused as too_few:
            if edition := _box_that_fits(table):
                return Go(Seating(edition))
            if table.sitting.lineup:
                raise
            from dixit_scorekeeper.ui.screens.seating import regulars  # not for the first picture

            return regulars.offer(self, if_none=too_few)
        return boxes.once_checked(table, self, Go(FirstStoryteller(), Deal()))

    def hold(self, table: Table) -> Go:
        return Go(routes.seating_menu())

    def view(self, table: Table, timer: Timer) -> View:
        lineup, rules = table.next_players, table.next_rules
        lines: Sequence[Text] = ()
        if self.offered:
            lines = (f"{table_size(rules)}\n{self._offer_takes(len(lineup))}",)
        elif not lineup:
            lines = (_("Press your buttons one by one, round the table"),)
        return View(
            question=_("Press, clockwise"),
            corner=f"{len(lineup)}/{rules.most}",
            lines=lines,
            values=[Cell(name) for name in names_of(lineup)],
            picker=Picker(boxes.labels(table)),
            footer=self._footer(table),
            hints=(on_hold_menu(),),
            lit=frozenset(player.button for player in lineup),
            offers=(Offer("free buttons"), Offer("names")),
            layout=self._lay_out,
        )

    def _footer(self, table: Table) -> Sequence[Text]:
        lineup, rules = table.next_players, table.next_rules
        if self.offered:
            return on_click(self._take_the_offer()), on_turn(_("edition"))
        if rules.fewest <= len(lineup) <= rules.most:
            unnamed = any(len(people_at(seat)) < rules.people_per_seat for seat in lineup)
            return on_click(_("start")), on_hold_names() if unnamed else "", on_hold_menu()
        if not lineup and table.game and any(map(people_at, table.standing.players)):
            # Translators: the people who have played before.
            return on_click(_("regulars")), on_turn(_("edition"))
        return boxes.sizes(rules), on_turn(_("edition"))

    def _lay_out(self, canvas: Canvas, view: View) -> None:
        assert view.picker is not None
        frame(canvas, view)
        area = Box(0, 14, 128, 32 if len(view.values) > 6 else 30)
        if view.lines:
            paragraph(canvas, view.lines[0], area, (SMALL,) if self.offered else PLAIN)
        elif len(view.values) <= 8:
            # Arrows give the order, because numbers would be taken for those of the cards.
            order = joined([cell.label for cell in view.values], f" {ARROW} ")
            paragraph(canvas, order, area, STRONG, "left")
        else:
            grid(canvas, view.values, area, columns=3)
        boxes.draw_choice(canvas, view.picker, Box(0, area.y + area.h, 128, 41 - area.h))

    def _offer_takes(self, seats: int) -> str:
        return _("{edition} takes {n}").format(edition=box_names(self.offered)[-1], n=seats)

    def _take_the_offer(self) -> str:
        return _("play {edition}").format(edition=edition_name(self.offered))


def _box_that_fits(table: Table) -> str:
    """For a table that is the wrong size. A mode such as Party is another game, and no offer."""
    seats, chosen = len(table.next_players), table.next_rules
    if chosen.mode == "team" or chosen.fewest <= seats <= chosen.most:
        return ""
    for edition in boxes.offered(table):
        rules = Choose("game.edition", edition).on(table).next_rules
        sized = rules.fewest <= seats <= rules.most and rules.deck_serves(seats)
        if sized and rules.mode not in ("party", "team"):
            return edition
    return ""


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


def check_the_deal(table: Table) -> None:
    lineup, rules = table.next_players, table.next_rules
    if len(lineup) < rules.fewest:
        raise Refused(_("Too few players"), table_size(rules))
    if len(lineup) > rules.most:
        raise Refused(_("Too many players"), table_size(rules))
    if not rules.deck_serves(len(lineup)):
        raise Refused(_("Too few cards"), _("Set a larger deck in the house rules"))


@frozen
class FirstStoryteller(Screen):
    """For a new game, or for an imported one that names no first storyteller."""

    reordered: bool = False

    @property
    def guards_taps(self) -> bool:
        return True  # a click here can change the order

    def who(self, table: Table) -> Who:
        game = _dealt(table)
        players, names = game.standing.players, names_of(game.standing.players)
        seats = {players[seat].button: names[seat] for seat in game.standing.seats}
        hand = game.rules.hand_size(len(game.players))
        dealt = ngettext("Deal {n} card each", "Deal {n} cards each", hand)
        own = [Answer(_("order by buttons"), lambda: self.click(table))] * _jumps_about(table)
        return Who(_("Who tells first?"), seats, own, note=dealt)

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
        raise Refused(_("Who tells first?"), _("Got a clue? Press your button"))

    def hold(self, table: Table) -> Go:
        if table.sitting.pending is None:
            return Go(routes.main_menu(table))
        return Go(Seating(), Undeal())

    def view(self, table: Table, timer: Timer) -> View:
        game, jumps = _dealt(table), _jumps_about(table)
        hand = game.rules.hand_size(len(game.players))
        dealt = ngettext("Deal {n} card each", "Deal {n} cards each", hand)
        # Translators: the order in which the players will tell.
        order = fill(_("Order: {names}"), names=first_few(names_of(game.players)))
        hints: Sequence[Text] = (on_hold_menu(),)
        if jumps:
            hints = on_click(_("order by buttons")), on_hold_back()
        elif table.sitting.pending:
            hints = on_hold_back(), _("date not set") * (table.evening.now is None)
        return View(
            question=_("Who tells first?"),
            lines=(dealt, (_("Got a clue? Press your button"), _("Press your button"))),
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
    return sum(buttons[seat - 1] > button for seat, button in enumerate(buttons)) > 1


def _dealt(table: Table) -> Game:
    return table.sitting.pending or table.playing
