"""Who is who: one person, however their name was typed."""

import itertools
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from dixit_scorekeeper.game.events import ComeBack, Event, Join, Leave, Player, Rename
from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.game.replay import replay
from dixit_scorekeeper.game.round import PlayerId
from dixit_scorekeeper.game.standing import Standing

# Phones type a curly apostrophe, and may follow an emoji with a mark that only picks its style.
_KEYBOARD_HABITS = str.maketrans("’‘ʼ", "'''", "\ufe0e\ufe0f")
# Invisible, but part of the spelling: the two joiners of Persian, Indic scripts and emoji,
# Mongolian's vowel separator, and the tags that make a black flag Scotland's.
_JOINERS = "\u200c\u200d\u180e"
_FLAG_TAGS = range(0xE0020, 0xE0080)


class Seated(NamedTuple):
    name: str
    player: PlayerId
    partner: bool  # the second person of a pair


def tidy(name: str) -> str:
    """The name with composed accents and no stray spaces."""
    return " ".join(unicodedata.normalize("NFC", name).split())


def is_harmless(char: str) -> bool:
    """Whether it belongs in a name, and can neither command a terminal nor reorder a line."""
    # An unassigned character is most likely an emoji that is newer than this Python.
    harmful = unicodedata.category(char) in ("Cc", "Cf", "Cs", "Zl", "Zp")
    return not harmful or char in _JOINERS or ord(char) in _FLAG_TAGS


def typed_name(text: str) -> str:
    """What a keyboard or a paste gave, as a name to keep."""
    return tidy("".join(char for char in text if is_harmless(char) or char.isspace()))


@lru_cache(maxsize=1024)
def person_key(name: str) -> str:
    """Equal for all spellings of one person's name. Accents count, so Rene is not René.

    Joiners do not: many keyboards lack them, and the panel could not show the difference.
    """
    letters = unicodedata.normalize("NFKD", name).translate(_KEYBOARD_HABITS)
    visible = "".join(char for char in letters if unicodedata.category(char) != "Cf")
    # Going through capitals, and dropping the dot of İ, makes Turkish names match in any case.
    return tidy(visible.upper().casefold().replace("i\u0307", "i"))


def people_at(player: Player) -> tuple[str, ...]:
    return tuple(name for name, _ in _places_at(player))


def keys_at(players: Iterable[Player]) -> set[str]:
    return {person_key(name) for player in players for name in people_at(player)}


def people_in(standing: Standing) -> list[Seated]:
    """Everyone who has a name. If two people are called Sam, the second becomes "Sam (2)"."""
    return _people_among(standing.players, standing.gone)


def sit_together(players: Sequence[Player], one: str, other: str) -> bool:
    """Whether the two names are different people who both have a seat among `players`."""
    keys = {person_key(one), person_key(other)}
    return len(keys) == 2 and keys <= {person_key(each.name) for each in _people_among(players)}


def _people_among(players: Sequence[Player], gone: Collection[PlayerId] = ()) -> list[Seated]:
    everyone = [
        Seated(name, player, partner)
        for player in sorted(range(len(players)), key=lambda player: player in gone)
        for name, partner in _places_at(players[player])
    ]
    typed = {person_key(each.name) for each in everyone}
    found: dict[str, Seated] = {}
    for each in everyone:
        name = each.name
        if person_key(name) in found:
            if each.player in gone:
                continue  # they left, and joined again as a new player
            numbered = (f"{each.name} ({number})" for number in itertools.count(2))
            name = next(n for n in numbered if person_key(n) not in typed | found.keys())
        found[person_key(name)] = each._replace(name=name)
    return list(found.values())


def seats_renamed(players: Sequence[Player], old: str, new: str) -> tuple[Player, ...]:
    """The seats with a person renamed, by the same rule as `with_person_renamed`."""
    is_theirs = _places_of(old, new, [(players, ())])
    return tuple(_renamed(player, n, is_theirs, new) for n, player in enumerate(players))


def with_person_renamed(game: Game, old: str, new: str) -> Game:
    """Renames a person throughout a game, so that Undo and Redo cannot bring the old name back.

    A game in which both names sat is returned as it is: there they are two people.
    """
    is_theirs, ids = _places_of(old, new, _every_table(game)), itertools.count()

    def renamed_player(player: Player) -> Player:
        return _renamed(player, next(ids), is_theirs, new)

    def renamed_event(event: Event) -> Event:
        match event:
            case Join(newcomer):
                return replace(event, newcomer=renamed_player(newcomer))
            case Rename(player, name, named, partner) if named or partner:
                theirs = is_theirs(Seated(name, player, partner))
                return replace(event, name=tidy(new)) if theirs else event
        return event

    renamed = replace(
        game,
        players=tuple(map(renamed_player, game.players)),
        events=tuple(map(renamed_event, game.events)),
        undone=tuple(map(renamed_event, game.undone)),
    )
    return game if renamed == game else renamed


# Everyone by their id, and the ids of those who have left.
_Table = tuple[Sequence[Player], Collection[PlayerId]]


def _every_table(game: Game) -> Iterator[_Table]:
    """The table as it is, and then each other one that Undo or Redo can reach."""
    yield game.standing.players, game.standing.gone
    events = (*game.events, *game.undone)
    moves = [n for n, e in enumerate(events) if isinstance(e, Join | Rename | Leave | ComeBack)]
    for count in (*moves, len(events)) if moves else ():
        then = replay(game.rules, game.players, game.first_storyteller, events[:count])
        yield then.players, then.gone


def _places_of(old: str, new: str, tables: Iterable[_Table]) -> Callable[[Seated], bool]:
    """A test for whether a seated name is the person `old`.

    The test always fails if `old` and `new` ever sat together, because they are then two people.
    """
    typed = None
    theirs, others = set[tuple[PlayerId, bool]](), set[tuple[PlayerId, bool]]()
    for players, gone in tables:
        if sit_together(players, old, new):
            return lambda place: False
        seated = {person_key(each.name): each for each in _people_among(players, gone)}
        if typed is None and (person := seated.get(person_key(old))):
            typed = _typed_key(players, person)  # "Sam (2)" was typed as Sam
        namesakes = {each[1:] for each in seated.values() if _typed_key(players, each) == typed}
        # Prefer a seat already known to be theirs, since who is "Sam (2)" can change.
        if not namesakes & theirs and (person := seated.get(person_key(old))):
            theirs |= {person[1:]} - others
        others |= namesakes - theirs
    return lambda place: person_key(place.name) == typed and place[1:] not in others


def _typed_key(players: Sequence[Player], person: Seated) -> str:
    seat = players[person.player]
    return person_key(seat.partner if person.partner else seat.name)


def _renamed(player: Player, at: PlayerId, is_theirs: Callable[[Seated], bool], new: str) -> Player:
    for name, partner in _places_at(player):
        if is_theirs(Seated(name, at, partner)):
            player = _with_name(player, tidy(new), partner=partner)
    return player


def _places_at(player: Player) -> list[tuple[str, bool]]:
    """Each name on a seat, and whether it is the partner's."""
    places = ((player.name if player.named else "", False), (player.partner, True))
    return [(tidy(name), partner) for name, partner in places if person_key(name)]


def _with_name(player: Player, name: str, *, partner: bool) -> Player:
    return replace(player, partner=name) if partner else replace(player, name=name)
