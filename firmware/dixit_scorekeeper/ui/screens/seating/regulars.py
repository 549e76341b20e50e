"""Seating a group that has played before: on their old buttons, or each where they press."""

from collections.abc import Sequence
from dataclasses import replace

from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.game.events import Player
from dixit_scorekeeper.game.people import keys_at, people_at, person_key
from dixit_scorekeeper.ui.drawing.canvas import Box
from dixit_scorekeeper.ui.engine.screen import Go, Refused, Screen
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.screens import routes
from dixit_scorekeeper.ui.screens.waiting import ask
from dixit_scorekeeper.ui.screens.widgets import (
    Action,
    Confirm,
    Menu,
    Nested,
    Row,
    picker_above_a_line,
)
from dixit_scorekeeper.ui.state.changes import Change, Choose, Seat, several
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.timer import Timer
from dixit_scorekeeper.ui.view import Offer, Picker, Text, View
from dixit_scorekeeper.ui.wording.names import names_of
from dixit_scorekeeper.ui.wording.people import first_few, people_names
from dixit_scorekeeper.ui.wording.words import edition_name, on_click, on_hold_back

GROUPS_OFFERED = 8

Lineup = tuple[Player, ...]


def offer(back: Screen, if_none: Go | None = None) -> Go:
    def call(group: Lineup) -> Action:
        def begin(table: Table, here: Screen) -> Go:
            roll = RollCall(here, group, table.sitting.lineup or ())
            return Go(roll if roll.waiting(table) else routes.at_rest(table))

        return begin

    def show(table: Table, groups: Sequence[Lineup]) -> Go:
        if not groups and if_none:
            return if_none
        if not groups:
            raise Refused(_("Nobody yet"), _("Finish a game with named players"))
        rows = [Row(first_few(people_names(_people(group))), call(group)) for group in groups]
        return Go(Groups(back, _("Regulars"), lambda table: rows))

    return ask(back, lambda archive: list(archive.lineups(GROUPS_OFFERED)), show, list[Lineup]())


def on_the_same_buttons(table: Table, group: Sequence[Player]) -> Lineup:
    """People keep their names. A colour becomes whatever the config now calls its button."""
    wired = [player for player in group if player.button <= len(table.settings.players)]
    return tuple(
        player
        if player.named
        else replace(table.newcomer_at(player.button, wired), partner=player.partner)
        for player in wired
    )


def seat_all(lineup: Lineup) -> Change:
    """Only Team mode has room for partners, so the edition follows a group that has any."""
    if any(player.partner for player in lineup):
        return several(Seat(lineup), Choose("game.edition", "team"))
    return Seat(lineup)


@frozen
class Groups(Menu):
    def press(self, table: Table, button: int) -> Go:
        """Someone who clicked too soon sits down all the same, and takes nobody's name."""
        return self.back.press(table, button)


@frozen
class RollCall(Nested):
    """Shows one name at a time. Whoever presses takes it, and sits down if they have not."""

    group: Lineup
    before: Lineup  # what a hold puts back
    called: tuple[int, ...] = ()  # the buttons that have answered
    at: int = 0

    one_at_a_time = True

    def waiting(self, table: Table) -> list[str]:
        seated = keys_at(table.next_players)
        return [name for name in _people(self.group) if person_key(name) not in seated]

    def turn(self, table: Table, steps: int) -> Go:
        return Go(replace(self, at=(self.at + steps) % (len(self.waiting(table)) + 1)))

    def press(self, table: Table, button: int) -> Go:
        lineup, waiting = table.next_players, self.waiting(table)
        name = waiting[self.at] if self.at < len(waiting) else None
        seats = {player.button: player for player in lineup}
        if button in self.called:
            if name and table.next_rules.mode != "team" and any(p.partner for p in self.group):
                return self._offer_teams(button)
            if table.next_rules.mode != "team" or seats[button].partner or name is None:
                taken_by = names_of(lineup)[list(seats).index(button)]
                raise Refused(taken_by, _("That button is taken"))
            seats[button] = replace(seats[button], partner=name)
        elif name is None:
            seats.setdefault(button, Player(button, table.settings.colour_of(button)))
        else:
            seats[button] = Player(button, name, named=True)
        seated = Seat(tuple(seats.values()))
        left = len(self.waiting(seated.on(table)))
        if not left:
            return Go(routes.at_rest, seated)
        at = self.at if self.at < left else 0
        return Go(RollCall(self, self.group, lineup, (*self.called, button), at), seated)

    def _offer_teams(self, button: int) -> Go:
        def in_pairs(table: Table) -> Go:
            teams = Choose("game.edition", "team")
            go = self.press(teams.on(table), button)
            return replace(go, change=several(*filter(None, (teams, go.change))))

        question = _("Play {edition}?").format(edition=edition_name("team"))
        return Go(Confirm(self, question, _("A pair shares one button"), in_pairs, yes=True))

    def click(self, table: Table) -> Go:
        return Go(routes.at_rest, None if self.called else seat_all(self._as_last_time(table)))

    def hold(self, table: Table) -> Go:
        return Go(self.back, Seat(self.before))

    def view(self, table: Table, timer: Timer) -> View:
        names: list[Text] = [*people_names(self.waiting(table)), _("A guest")]
        everyone = len(_people(self.group))
        # Translators: in Team mode. One short line.
        pairs = _("A pair shares one button")
        # Translators: everyone takes the button that they had last time.
        as_before = _("all as last time")
        return View(
            question=_("Who sits next?") if self.called else _("Press, clockwise"),
            corner=f"{everyone + 1 - len(names)}/{everyone}",
            picker=Picker(names[self.at]),
            endless=True,
            lines=(pairs if table.next_rules.mode == "team" else _("Press your button"),),
            footer=(on_click(_("done") if self.called else as_before), on_hold_back()),
            lit=frozenset(self.called),
            offers=(Offer("free buttons"),),
            layout=picker_above_a_line(Box(0, 15, 128, 25), Box(0, 41, 128, 12)),
        )

    def _as_last_time(self, table: Table) -> Lineup:
        """Those who have sat down already keep their order, and any name that they have."""
        usual = on_the_same_buttons(table, self.group)
        if not self.before:
            return usual
        waiting = set(self.waiting(table))
        free = {seat.button: seat for seat in usual if waiting.issuperset(people_at(seat))}
        return tuple(
            seat if people_at(seat) else free.get(seat.button, seat) for seat in self.before
        )


def _people(lineup: Sequence[Player]) -> list[str]:
    """Two of one name are called once, and the second sits down as a guest."""
    return list({person_key(n): n for seat in lineup for n in people_at(seat)}.values())
