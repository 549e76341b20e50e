"""The parts of a game that change apart from each other: its play, its date and each name."""

import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import MISSING, fields, is_dataclass, replace
from itertools import accumulate, count

from dixit_scorekeeper.game.events import ChangeButton, Event, Join, Player, Rename
from dixit_scorekeeper.game.game import Game

# These keys, and those of `_part_at`, are part of the save format.
PLAY, DATE = "play", "date"


def play_of(events: Iterable[Event]) -> list[Event]:
    """What happened, whatever anyone was called."""
    return [_nameless(event) for event in events if not isinstance(event, Rename)]


def course_of(game: Game) -> list[object]:
    """The deal, and then the play."""
    deal = game.rules, tuple(player.button for player in game.players), game.first_storyteller
    return [deal, *play_of(game.events)]


def in_common(one: list[object], other: list[object]) -> int:
    """For how long two courses are the same."""
    differ = (
        at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a is not b and a != b
    )
    return next(differ, min(len(one), len(other)))


def labels_of(game: Game) -> dict[str, str]:
    """The date and each seat's names, by part. A colour is no name."""
    return dict(every_label(game, game.events))


def every_label(game: Game, events: Iterable[Event]) -> Iterator[tuple[str, str]]:
    """Each part with each value that it takes, in order."""
    yield DATE, game.started
    seats = count()
    for each in (*game.players, *events):
        if isinstance(each, Rename):
            yield _part_of(each), each.name if each.named or each.partner else ""
        elif isinstance(each, Player | Join):
            seat, player = next(seats), each.newcomer if isinstance(each, Join) else each
            yield _part_at(seat, partner=False), player.name if player.named else ""
            yield _part_at(seat, partner=True), player.partner


def with_label_of(game: Game, source: Game, part: str) -> Game:
    """With the date or one name as `source` has it. Undo then takes a name back as there."""
    if part == DATE:
        return replace(game, started=source.started)
    theirs = [*source.players, *(e.newcomer for e in source.events if isinstance(e, Join))]
    renames = (e for e in source.events if isinstance(e, Rename) and _part_of(e) == part)
    seats = count()

    def seated(player: Player) -> Player:
        seat = next(seats)
        if part == _part_at(seat, partner=False):
            return replace(player, name=theirs[seat].name, named=theirs[seat].named)
        if part == _part_at(seat, partner=True):
            return replace(player, partner=theirs[seat].partner)
        return player

    def happened(event: Event) -> Event | None:
        if isinstance(event, Join):
            return replace(event, newcomer=seated(event.newcomer))
        return (
            next(renames, None) if isinstance(event, Rename) and _part_of(event) == part else event
        )

    players = tuple(map(seated, game.players))
    events = [*filter(None, map(happened, game.events))]
    return replace(game, players=players, events=(*events, *renames))


def fingerprint(value: object, before: int = 0) -> int:
    return zlib.crc32(ascii(_plain(value)).encode(), before)


def fingerprints(course: list[object]) -> list[int]:
    """Of the game after each step of its course."""
    return list(accumulate(course, lambda before, step: fingerprint(step, before), initial=0))[1:]


def _plain(value: object) -> object:
    """Saves hold fingerprints, so a field that a later release adds must not change one."""
    if is_dataclass(value):
        given = {
            each.name: getattr(value, each.name)
            for each in fields(value)
            if getattr(value, each.name)
            != (each.default if each.default_factory is MISSING else each.default_factory())
        }
        return type(value).__name__, _plain(given)
    if isinstance(value, Mapping):
        return [(key, _plain(value[key])) for key in sorted(value)]
    if isinstance(value, frozenset):
        return sorted(value)
    return [*map(_plain, value)] if isinstance(value, tuple) else value


def _part_of(rename: Rename) -> str:
    return _part_at(rename.player, partner=rename.partner)


def _part_at(seat: int, *, partner: bool) -> str:
    return f"partner {seat}" if partner else f"name {seat}"


def _nameless(event: Event) -> Event:
    if isinstance(event, Join):
        return replace(event, newcomer=Player(event.newcomer.button, ""))
    return replace(event, colour="") if isinstance(event, ChangeButton) else event
