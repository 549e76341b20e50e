"""Sitting down from a list, clockwise: regulars, then a new name or a colour."""

from dataclasses import replace
from functools import partial
from typing import Literal, NamedTuple

from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.game.events import Player
from dixit_scorekeeper.game.people import keys_at, people_at, person_key
from dixit_scorekeeper.ui.drawing.canvas import Canvas
from dixit_scorekeeper.ui.drawing.layout import footer, header
from dixit_scorekeeper.ui.drawing.lists import draw_rows, in_columns
from dixit_scorekeeper.ui.drawing.sprites import LEFT, RIGHT
from dixit_scorekeeper.ui.engine.screen import Go, Notice, Refused, Screen
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.screens import routes
from dixit_scorekeeper.ui.screens.seating import boxes, newcomers
from dixit_scorekeeper.ui.screens.seating.seating import sit_or_stand
from dixit_scorekeeper.ui.screens.seating.starting import FEWEST_SEATS, start
from dixit_scorekeeper.ui.state.changes import SitDown, several
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.timer import Timer
from dixit_scorekeeper.ui.view import Cell, Offer, Text, View
from dixit_scorekeeper.ui.wording.names import fill, names_of
from dixit_scorekeeper.ui.wording.people import people_names
from dixit_scorekeeper.ui.wording.words import box_names, on_click, on_done, on_hold_menu


class Choice(NamedTuple):
    kind: Literal["start", "person", "new", "colour", "edition"]
    name: str = ""  # of a person
    seat: int = 0  # of a colour


START, NEW = Choice("start"), Choice("new")


@frozen
class Picking(Screen):
    """Names keep their places and are numbered as they sit down. A second click stands one up."""

    # A choice and not a number, because the regulars may arrive from the card after the list.
    at: Choice | None = None  # None is the likeliest next step

    one_at_a_time = True
    guards_taps = True  # a double click would seat the next name too

    def turn(self, table: Table, steps: int) -> Go:
        choices = _choices(table)
        return Go(Picking(choices[(choices.index(self._at(table)) + steps) % len(choices)]))

    def click(self, table: Table) -> Go:
        choice = self._at(table)
        if choice == START:
            return self.start(table)
        if choice == NEW:
            from dixit_scorekeeper.ui.screens.seating.naming import (
                new_name,  # not for the first picture
            )

            known = newcomers.known_people(table, table.regulars)
            return new_name(self, table.next_players, known, partial(_seat_person, then=NEW))
        if choice.kind == "edition":
            return Go(boxes.Edition(Picking()))
        if seated := _seated_as(table, choice):
            return replace(sit_or_stand(table, seated.button), screen=Picking(choice))
        if choice.kind == "person":
            return _seat_person(table, choice.name)
        return _sit(table, newcomers.guest_at(table, choice.seat))

    def start(self, table: Table) -> Go:
        if len(table.next_players) < FEWEST_SEATS:
            return Go(Picking(), notice=Notice(_("Who sits next?")))
        return start(table, self)

    def hold(self, table: Table) -> Go:
        return Go(routes.seating_menu(self if table.picks_people else routes.at_rest(table)))

    def press(self, table: Table, button: int) -> Go:
        return sit_or_stand(table, button)

    def view(self, table: Table, timer: Timer) -> View:
        choices, at, lineup = _choices(table), self._at(table), table.next_players
        click = on_click(_("start") if at == START else _("choose"))
        said: tuple[Text, ...] = click, on_hold_menu()
        if at == START and len(lineup) >= FEWEST_SEATS:
            said = boxes.labels(table), click  # nobody should start without seeing the edition
        elif table.settings.buttons and not lineup:
            said = click, _("or press"), on_hold_menu()
        elif len(lineup) >= FEWEST_SEATS:
            said = click, on_done(table.settings), on_hold_menu()
        rows = _rows(table, choices)
        return View(
            question=_("Who sits next?") if lineup else _("Who plays? Clockwise"),
            rows=rows,
            cursor=choices.index(at),
            grid=in_columns(rows),
            done=choices.index(START),
            footer=said,
            hints=(click, on_hold_menu()),
            lit=frozenset(player.button for player in lineup),
            offers=(Offer("free buttons"), Offer("names")),
            layout=_lay_out,
        )

    def _at(self, table: Table) -> Choice:
        choices = _choices(table)
        return self.at if self.at and self.at in choices else _likeliest(table, choices)


def _lay_out(canvas: Canvas, view: View) -> None:
    header(canvas, view.question)
    draw_rows(canvas, view.rows, view.cursor, view.grid)
    footer(canvas, *view.footer)


def _choices(table: Table) -> list[Choice]:
    lineup = table.next_players
    seated = [name for player in lineup for name in people_at(player)]
    people = newcomers.known_people(table, table.regulars)
    known = {person_key(name) for name in people}
    people += [name for name in seated if person_key(name) not in known]
    named = {player.button for player in lineup if player.named}
    colours = {*newcomers.colour_seats(table, lineup), *(player.button for player in lineup)}
    return [
        START,
        *(Choice("person", name) for name in people),
        NEW,
        *(Choice("colour", seat=seat) for seat in sorted(colours - named)),
        Choice("edition"),
    ]


def _rows(table: Table, choices: list[Choice]) -> list[Cell]:
    people = [each.name for each in choices if each.kind == "person"]
    labels = dict(zip(people, people_names(people), strict=True))

    def cell(choice: Choice) -> Cell:
        if choice.kind == "edition":
            return Cell(_label(table, choice), LEFT + RIGHT)
        seated = _seated_as(table, choice)
        place = str(table.next_players.index(seated) + 1) if seated else ""
        return Cell(labels.get(choice.name) or _label(table, choice), place)

    return [cell(choice) for choice in choices]


def _label(table: Table, choice: Choice) -> Text:
    if choice.kind == "colour":
        return names_of([newcomers.guest_at(table, choice.seat)])[0]
    if choice.kind == "edition":
        names = box_names(table.settings.game.edition)
        return *names, names[-1].partition(",")[0]
    # Translators: a row in a list of people. At most 11 letters.
    return _("start") if choice == START else _("New name")


def _seated_as(table: Table, choice: Choice) -> Player | None:
    for player in table.next_players:
        if player.button == choice.seat or person_key(choice.name) in keys_at([player]):
            return player
    return None


def _likeliest(table: Table, choices: list[Choice]) -> Choice:
    """After someone of the latest table, the next of them. After a colour, the next colour."""
    lineup = table.next_players
    free = [each for each in choices if not _seated_as(table, each)]
    expected = keys_at(newcomers.last_table(table) or newcomers.in_the_config(table))
    people = [each for each in free if person_key(each.name) in expected]
    colours = [each for each in free if each.seat]
    if lineup and not lineup[-1].named:
        pressed = lineup[-1].button in table.settings.buttons
        people = [] if pressed else [each for each in colours if each.seat > lineup[-1].button]
    if people:
        latest = next(
            (each for each in choices if lineup[-1:] == (_seated_as(table, each),)), START
        )
        people.sort(key=lambda each: choices.index(each) < choices.index(latest))
        # Once the first of them has been passed over, the old order says nothing.
        reordered = lineup and people[0].name and _seated_as(table, choices[1]) != lineup[0]
        return _amid(table, choices, people) if reordered else people[0]
    if len(lineup) >= FEWEST_SEATS:
        return START
    return next(each for each in free if each.name or each.seat)


def _amid(table: Table, choices: list[Choice], people: list[Choice]) -> Choice:
    """The one from whom the others take the fewest moves."""
    grid = in_columns(_rows(table, choices)) if table.settings.keys.four_ways else None
    height, places = grid.length if grid else len(choices), [*map(choices.index, people)]

    def moves(apart: int) -> int:
        columns, rows = divmod(apart, height)
        return columns + (min(rows, 1 + height - rows) if grid else rows)

    def farthest_first(one: int) -> list[int]:
        return sorted((moves(abs(one - other)) for other in places), reverse=True)

    return choices[min(places, key=farthest_first)]


def _seat_person(table: Table, name: str, then: Choice | None = None) -> Go:
    lineup = table.next_players
    player = newcomers.seat_for(table, name, lineup)
    if player is None:
        raise Refused(_("The table is full"), _("Twelve is the most"))
    return _sit(table, newcomers.with_their_partner(table, player, lineup), then)


def _sit(table: Table, player: Player, then: Choice | None = None) -> Go:
    notice = None
    if player.named and player.button in table.settings.buttons:  # they must learn which is theirs
        colour = _(table.settings.colour_of(player.button))
        notice = Notice(fill("{name}: {colour}", name=names_of([player])[0], colour=colour))
    return Go(
        Picking(then), several(*newcomers.adding(table, player.button), SitDown(player)), notice
    )
