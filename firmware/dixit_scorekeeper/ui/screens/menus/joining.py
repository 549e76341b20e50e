"""Someone arrives in the middle of a game, or comes back to it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.game import events as ev
from dixit_scorekeeper.game.people import keys_at, person_key
from dixit_scorekeeper.game.round import PlayerId
from dixit_scorekeeper.game.rules import EDITIONS, MOST_PLAYERS, Rules
from dixit_scorekeeper.ui.engine.screen import Go, Refused, Screen
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.screens.happen import happen
from dixit_scorekeeper.ui.screens.menus.free_button import (
    FreeButton,
    Joining,
    free_seats,
    to_button,
)
from dixit_scorekeeper.ui.screens.seating import newcomers
from dixit_scorekeeper.ui.screens.seating.naming import new_name
from dixit_scorekeeper.ui.screens.seating.starting import boxes_for, once_checked, same_rules
from dixit_scorekeeper.ui.screens.waiting import ask
from dixit_scorekeeper.ui.screens.widgets import Action, Menu, Row
from dixit_scorekeeper.ui.state.changes import Change, Happen
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.view import Text
from dixit_scorekeeper.ui.wording.names import fill, names_of
from dixit_scorekeeper.ui.wording.people import people_names
from dixit_scorekeeper.ui.wording.words import box_names


def join(table: Table, here: Screen) -> Go:
    return _making_room(table, here, lambda back, first: Arrival(first).ask_who(back))


def come_back(table: Table, here: Screen, player: PlayerId) -> Go:
    def go_on(back: Screen, first: Sequence[Change]) -> Go:
        def on_another(table: Table, button: int, asked: Screen) -> Go:
            moves = *newcomers.adding(table, button), Happen(to_button(table, player, button))
            return happen(table, ev.ComeBack(player), asked, first=(*first, *moves))

        if table.standing.at_button(table.standing.players[player].button) is None:
            return happen(table, ev.ComeBack(player), back, first=first)
        if not free_seats(table):
            return on_another(table, newcomers.colour_seats(table, _seated(table))[-1], back)
        return Go(FreeButton(back, _("Change button"), on_another))

    return _making_room(table, here, go_on)


def neighbours(back: Screen, others: Sequence[PlayerId], then: Callable[[PlayerId], Action]) -> Go:
    def rows(table: Table) -> list[Row]:
        return [
            Row(table.names[p], then(p), button=table.standing.players[p].button) for p in others
        ]

    return Go(Menu(back, _("Who is on your right?"), rows))


def _making_room(table: Table, here: Screen, then: Callable[[Screen, Sequence[Change]], Go]) -> Go:
    """A table that outgrows its box chooses its rules. They change only if someone does join."""
    rules, seats = table.standing.rules, len(table.standing.present) + 1
    if seats > MOST_PLAYERS:
        raise Refused(_("The table is full"), _("Twelve is the most"))
    if seats <= rules.most:
        return then(here, ())

    def row(label: Text, larger: Rules) -> Row:
        def choose(table: Table, menu: Screen) -> Go:
            go_on = partial(then, menu, [Happen(ev.ChangeRules(larger))])
            return once_checked(table, larger, seats, menu, go_on)

        return Row(label, choose)

    boxes = boxes_for(table, seats) if rules.mode == "classic" else []
    rows = [row(same_rules(), rules.for_any_table())]
    rows += [row(box_names(box), rules.moved_to(EDITIONS[box])) for box in boxes]
    return Go(Menu(here, _("Which rules for {n}?").format(n=seats), lambda table: rows))


@frozen
class Arrival:
    """The questions for a newcomer: who they are, where they sit, and their score."""

    first: Sequence[Change]

    def ask_who(self, back: Screen) -> Go:
        def offer(table: Table, known: Sequence[str]) -> Go:
            taken = keys_at(table.standing.players)
            people = newcomers.known_people(table, known)
            free = tuple(name for name in people if person_key(name) not in taken)
            seats = free_seats(table)
            if not seats or not table.settings.buttons.issuperset(seats):
                rows = self._people(table, free, known)
                return Go(PeopleToJoin(back, _("Someone joins"), lambda t: rows, then=self._at))
            if free:
                return Go(Joining(back, _("Someone joins"), self._at, free))
            return Go(FreeButton(back, _("Someone joins"), self._at))

        return ask(back, lambda archive: list(archive.names()), offer, if_unreadable=list[str]())

    def _people(self, table: Table, free: Sequence[str], known: Sequence[str]) -> list[Row]:
        """For a seat with no button: regulars, then a new name or a colour."""
        seated = _seated(table)

        def by_name(table: Table, name: str, here: Screen) -> Go:
            newcomer = newcomers.seat_for(table, name, seated)
            assert newcomer is not None, "there is room"
            return self._seat(table, newcomer, here)

        def spell(table: Table, here: Screen) -> Go:
            return new_name(here, table.standing.players, known, partial(by_name, here=here))

        def person(name: str, label: Text) -> Row:
            return Row(label, lambda table, here: by_name(table, name, here))

        def colour(seat: int) -> Row:
            guest = newcomers.guest_at(table, seat)
            return Row(names_of([guest])[0], lambda t, here: self._unless_back(t, guest, here))

        seats = [
            n for n in newcomers.colour_seats(table, seated) if table.standing.at_button(n) is None
        ]
        return [
            *map(person, free, people_names(free)),
            Row(_("New name"), spell),
            *map(colour, seats),
        ]

    def _at(self, table: Table, button: int, asked: Screen) -> Go:
        if isinstance(asked, Joining) and asked.name:
            return self._seat(table, ev.Player(button, asked.name, named=True), asked)
        return self._unless_back(table, table.newcomer_at(button, table.standing.players), asked)

    def _unless_back(self, table: Table, newcomer: ev.Player, asked: Screen) -> Go:
        standing = table.standing

        def is_back(player: PlayerId) -> Row:
            label = fill(_("{name} is back"), name=table.names[player])
            return Row(label, self._event(ev.ComeBack(player)), str(standing.totals[player]))

        had_it = [p for p in sorted(standing.gone) if standing.players[p].button == newcomer.button]
        if not had_it:
            return self._seat(table, newcomer, asked)
        new = Row(_("Someone new"), lambda table, here: self._seat(table, newcomer, here))
        return Go(Menu(asked, _("Someone joins"), lambda table: [*map(is_back, had_it), new]))

    def _seat(self, table: Table, newcomer: ev.Player, asked: Screen) -> Go:
        standing = table.standing
        last = min(standing.totals[player] for player in standing.present)
        event = Arrival((*self.first, *newcomers.adding(table, newcomer.button)))._event

        def score(after: PlayerId) -> Action:
            join = ev.Join(newcomer, after)
            rows = [
                Row(_("From zero"), event(join), "0"),
                Row(_("Level with the last"), event(replace(join, score=last)), str(last)),
            ]
            if not last:
                return event(join)
            return lambda table, here: Go(Menu(here, _("Starting scores"), lambda table: rows))

        return neighbours(asked, standing.present, score)

    def _event(self, event: ev.Event) -> Action:
        return lambda table, here: happen(table, event, here, first=self.first)


@frozen
class PeopleToJoin(Menu):
    """Whoever takes a free button need not look for it in the list."""

    then: Callable[[Table, int, Screen], Go] | None = None

    def press(self, table: Table, button: int) -> Go:
        if self.then and button in free_seats(table):
            return self.then(table, button, self)
        return super().press(table, button)


def _seated(table: Table) -> list[ev.Player]:
    return [table.standing.players[player] for player in table.standing.present]
