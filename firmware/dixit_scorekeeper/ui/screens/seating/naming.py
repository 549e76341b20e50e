"""Giving a seat a name: that of someone who has played before, or a new one."""

import unicodedata
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.game.events import Player, Rename
from dixit_scorekeeper.game.people import keys_at, person_key
from dixit_scorekeeper.game.rules import MOST_PLAYERS
from dixit_scorekeeper.ui.engine.screen import Go, Refused, Screen
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.screens.seating import regulars
from dixit_scorekeeper.ui.screens.seating.newcomers import MOST_NAMES_OFFERED
from dixit_scorekeeper.ui.screens.seating.picking import NEW, Picking
from dixit_scorekeeper.ui.screens.seating.seating import Seating
from dixit_scorekeeper.ui.screens.seating.spelling import spell, take_typed
from dixit_scorekeeper.ui.screens.waiting import ask
from dixit_scorekeeper.ui.screens.widgets import Action, Menu, Row
from dixit_scorekeeper.ui.state.changes import NameSeat
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.view import Text
from dixit_scorekeeper.ui.wording.names import fill, names_of
from dixit_scorekeeper.ui.wording.people import people_names, person_name

Give = Callable[[Table, str], Go]
Named = Callable[[Table, Rename], Go]


@frozen
class NameMenu(Menu):
    """Where there is a keyboard, a name can be typed here without choosing "Spell a name"."""

    give: Give | None = None

    takes_text = True

    def typed(self, table: Table, text: str) -> Go:
        assert self.give is not None
        return take_typed(self, table, text, self.give)

    def press(self, table: Table, button: int) -> Go:
        """A name that was tapped in Seating does not keep the others from sitting down."""
        if isinstance(self.back, Seating | Picking):
            return self.back.press(table, button)
        return super().press(table, button)


def lineup_menu(back: Screen) -> Screen:
    def name_seat(seat: int, *, partner: bool = False) -> Action:
        def open_menu(table: Table, here: Screen) -> Go:
            def named(table: Table, chosen: Rename) -> Go:
                return Go(here, NameSeat(chosen))

            return name_menu(here, table.next_players, seat, named, partner=partner)

        return open_menu

    def rows(table: Table) -> list[Row]:
        lineup = table.next_players
        names = names_of(lineup)
        seats = [Row(names[n], name_seat(n), button=p.button) for n, p in enumerate(lineup)]
        if table.next_rules.mode == "team":
            labels = partner_labels(lineup)
            seats += [Row(label, name_seat(n, partner=True)) for n, label in enumerate(labels)]
        if table.picks_people:
            return seats  # its Seating lists the regulars, and guests
        seats.append(Row(_("Regulars"), lambda table, here: regulars.offer(here)))
        if len(lineup) == len(table.settings.players) < MOST_PLAYERS:
            seats.append(Row(_("A guest"), lambda table, here: Go(Picking(NEW))))
        return seats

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
        rows, give = _choices(back, players, who, then, known, partner=partner)
        if partner and players[who].partner:
            rows.append(_row(_("No partner"), then, Rename(who, "", partner=True)))
        elif not partner and players[who].named:
            colour = table.settings.colour_of(players[who].button)
            rows.append(_row(_(colour), then, Rename(who, colour, named=False)))
        return Go(NameMenu(back, title, lambda table: rows, give=give))

    # A name can still be spelled when the card cannot be read.
    return ask(back, lambda archive: list(archive.names()), show, if_unreadable=list[str]())


def _choices(
    back: Screen,
    players: Sequence[Player],
    who: int,
    then: Named,
    known: Sequence[str],
    *,
    partner: bool,
) -> tuple[list[Row], Give]:
    """The rows, and what takes a name that is spelled or typed."""
    taken = {
        person_key(name)
        for seat, player in enumerate(players)
        for name, second in ((player.name * player.named, False), (player.partner, True))
        if name and (seat, second) != (who, partner)
    }
    free = [name for name in known if person_key(name) not in taken][:MOST_NAMES_OFFERED]

    give = _giving(back, taken, known, lambda t, name: then(t, Rename(who, name, partner=partner)))

    return [
        Row(_("Spell a name"), lambda table, here: spell(here, give)),
        *(
            _row(label, then, Rename(who, name, partner=partner))
            for name, label in zip(free, people_names(free), strict=True)
        ),
    ], give


def new_name(back: Screen, seated: Sequence[Player], known: Sequence[str], then: Give) -> Go:
    return spell(back, _giving(back, keys_at(seated), known, then))


def _giving(back: Screen, taken: Collection[str], known: Sequence[str], then: Give) -> Give:
    def give(table: Table, name: str) -> Go:
        if person_key(name) in taken:
            raise Refused(person_name(name), _("Someone here has that name"))
        alike = [each for each in known if _without_accents(each) == _without_accents(name)]
        # The knob cannot spell McKay, but it should find them.
        same = next((each for each in alike if person_key(each) == person_key(name)), None)
        names = [*(each for each in alike if person_key(each) not in taken), name]
        if same or not names[1:]:
            return then(table, same or name)

        def row(name: str, label: Text, mark: str) -> Row:
            return Row(label, lambda table, here: then(table, name), mark)

        marks = [""] * (len(names) - 1) + [_("New name")]
        rows = list(map(row, names, people_names(names), marks))
        return Go(Menu(back, _("Who is it?"), lambda table: rows))

    return give


def _without_accents(name: str) -> str:
    letters = unicodedata.normalize("NFKD", person_key(name))
    return "".join(each for each in letters if not unicodedata.combining(each))


def _row(label: Text, then: Named, chosen: Rename) -> Row:
    return Row(label, lambda table, here: then(table, chosen))
