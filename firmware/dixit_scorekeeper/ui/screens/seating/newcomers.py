"""Who could sit down from a list, and which seat each would take."""

from collections.abc import Sequence
from dataclasses import replace

from dixit_scorekeeper.game.events import Player
from dixit_scorekeeper.game.people import keys_at, person_key
from dixit_scorekeeper.game.rules import MOST_PLAYERS
from dixit_scorekeeper.ui.state.changes import Change, Choose
from dixit_scorekeeper.ui.state.table import Table

MOST_NAMES_OFFERED = 60


def last_table(table: Table) -> list[Player]:
    """Whoever played the latest game by name, clockwise."""
    if table.game is None:
        return []
    standing = table.standing
    return [standing.players[each] for each in standing.present if standing.players[each].named]


def in_the_config(table: Table) -> list[Player]:
    return [table.at(n) for n, each in enumerate(table.settings.players, 1) if each.named]


def known_people(table: Table, regulars: Sequence[str]) -> list[str]:
    """The latest table comes first, as they are the likeliest to be here."""
    latest = last_table(table)
    names = [
        *(each.name for each in (*latest, *in_the_config(table))),
        *(each.partner for each in latest if each.partner),
        *regulars,
    ]
    by_key: dict[str, str] = {}
    for name in names:
        by_key.setdefault(person_key(name), name)
    return list(by_key.values())[:MOST_NAMES_OFFERED]


def colour_seats(table: Table, seated: Sequence[Player]) -> list[int]:
    """Those that belong to nobody in the config. If all are taken, one more is added."""
    listed = table.settings.players
    seats = [n for n, each in enumerate(listed, 1) if not each.named]
    taken = {player.button for player in seated}
    if not taken.issuperset(seats):
        return seats
    free = [n for n in range(1, MOST_PLAYERS + 1) if n not in taken]
    return seats + ([n for n in free if n > len(listed)] or free)[:1]


def guest_at(table: Table, seat: int) -> Player:
    return Player(seat, table.settings.colour_of(seat))


def seat_for(table: Table, name: str, seated: Sequence[Player]) -> Player | None:
    """Their own seat if it is free. Whoever is picked from a list is given no stranger's button."""
    taken, buttons = {player.button for player in seated}, table.settings.buttons
    spare = [n for n in colour_seats(table, seated) if n not in taken]
    theirs = [p for p in last_table(table) if p.button in spare and p.button not in buttons]
    for usual in (*in_the_config(table), *theirs):
        if person_key(usual.name) == person_key(name) and usual.button not in taken:
            return replace(usual, partner="")
    spare.sort(key=lambda seat: seat in buttons)
    return Player(spare[0], name, named=True) if spare else None


def with_their_partner(table: Table, player: Player, seated: Sequence[Player]) -> Player:
    """In Team mode, the latest game's pairs sit down together."""
    partners = {person_key(each.name): each.partner for each in last_table(table)}
    partner = partners.get(person_key(player.name), "")
    stays = table.next_rules.mode == "team" and person_key(partner) not in keys_at(seated)
    return replace(player, partner=partner) if stays else player


def adding(table: Table, seat: int) -> list[Change]:
    """A seat beyond those in the config has no button."""
    added = range(len(table.settings.players) + 1, seat + 1)
    return [Choose("no_button", (*table.settings.no_button, *added))] if added else []
