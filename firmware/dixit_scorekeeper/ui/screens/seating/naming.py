"""Giving a seat a name: that of someone who has played before, or a new one."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.game.events import Player, Rename
from dixit_scorekeeper.game.people import person_key
from dixit_scorekeeper.ui.engine.screen import Go, Refused, Screen
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.screens.seating import regulars
from dixit_scorekeeper.ui.screens.seating.seating import Seating
from dixit_scorekeeper.ui.screens.seating.spelling import spell, take_typed
from dixit_scorekeeper.ui.screens.waiting import ask
from dixit_scorekeeper.ui.screens.widgets import Action, Menu, Row
from dixit_scorekeeper.ui.state.changes import NameSeat
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.view import Text
from dixit_scorekeeper.ui.wording.names import fill, names_of
from dixit_scorekeeper.ui.wording.people import people_names, person_name

MOST_NAMES_OFFERED = 60

Named = Callable[[Table, Rename], Go]


@frozen
class NameMenu(Menu):
    """Where there is a keyboard, a name can be typed here without choosing "Spell a name"."""

    give: Callable[[Table, str], Go] | None = None

    takes_text = True

    def typed(self, table: Table, text: str) -> Go:
        assert self.give is not None
        return take_typed(self, table, text, self.give)

    def press(self, table: Table, button: int) -> Go:
        """A name that was tapped in Seating does not keep the others from sitting down."""
        if isinstance(self.back, Seating):
            return self.back.press(table, button)
        return super().press(table, button)


def lineup_menu(back: Screen) -> Screen:
    def name_seat(seat: int, *, partner: bool = False) -> Action:
        def open_menu(table: Table, here: Screen) -> Go:
            def named(table: Table, chosen: Rename) -> Go:
                return Go(here, NameSeat(chosen))

            return name_menu(here, table.sitting.lineup or (), seat, named, partner=partner)

        return open_menu

    def rows(table: Table) -> list[Row]:
        lineup = table.next_players
        names = names_of(lineup)
        seats = [Row(names[n], name_seat(n), button=p.button) for n, p in enumerate(lineup)]
        if table.next_rules.mode == "team":
            labels = partner_labels(lineup)
            seats += [Row(label, name_seat(n, partner=True)) for n, label in enumerate(labels)]
        return [*seats, Row(_("Regulars"), lambda table, here: regulars.offer(here))]

    return Menu(back, _("Names"), rows)


def partner_labels(players: Sequence[Player]) -> list[Text]:
    firsts = names_of([replace(player, partner="") for player in players])
    return [fill(_("Partner of {name}"), name=first) for first in firsts]


def name_menu(
    back: Screen, players: Sequence[Player], who: int, then: Named, *, partner: bool = False
) -> Go:
    """`partner` names the second person of a pair."""

    def show(table: Table, known: Sequence[str]) -> Go:
        title = (partner_labels(players) if partner else names_of(players))[who]
        rows, give = _choices(players, who, then, known, partner=partner)
        if partner and players[who].partner:
            rows.append(_row(_("No partner"), then, Rename(who, "", partner=True)))
        elif not partner and players[who].named:
            colour = table.settings.colour_of(players[who].button)
            rows.append(_row(_(colour), then, Rename(who, colour, named=False)))
        return Go(NameMenu(back, title, lambda table: rows, give=give))

    # A name can still be spelled when the card cannot be read.
    return ask(back, lambda archive: list(archive.names()), show, if_unreadable=list[str]())


def _choices(
    players: Sequence[Player], who: int, then: Named, known: Sequence[str], *, partner: bool
) -> tuple[list[Row], Callable[[Table, str], Go]]:
    """The rows, and what takes a name that is spelled or typed."""
    taken = {
        person_key(name)
        for seat, player in enumerate(players)
        for name, second in ((player.name * player.named, False), (player.partner, True))
        if name and (seat, second) != (who, partner)
    }
    free = [name for name in known if person_key(name) not in taken][:MOST_NAMES_OFFERED]

    def give(table: Table, name: str) -> Go:
        if person_key(name) in taken:
            raise Refused(person_name(name), _("Someone here has that name"))
        # The knob cannot spell McKay, but it should find them.
        name = next((each for each in known if person_key(each) == person_key(name)), name)
        return then(table, Rename(who, name, partner=partner))

    return [
        Row(_("Spell a name"), lambda table, here: spell(here, give)),
        *(
            _row(label, then, Rename(who, name, partner=partner))
            for name, label in zip(free, people_names(free), strict=True)
        ),
    ], give


def _row(label: Text, then: Named, chosen: Rename) -> Row:
    return Row(label, lambda table, here: then(table, chosen))
