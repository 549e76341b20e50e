"""Two copies of one game, such as the gadget's and a phone's: joining them, or keeping both."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from dixit_scorekeeper.game import parts
from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.game.parts import DATE, PLAY
from dixit_scorekeeper.game.versions import came_from, knowing, trail_of, with_its_old_undo

# Part of the save format. It begins a parted copy's id, so that the index of ids finds the copies.
COPY_MARK = "+copy-"
_A_DAY = len("2026-03-01")


class Twin(NamedTuple):
    """What is said of a game for as long as a copy that has parted from it is kept too."""

    number: int
    other: int  # the number of that copy
    counts: bool  # towards wins and points, which only one of them does


class Clash(NamedTuple):
    """A name or the date, which each copy had changed in its own way."""

    part: str
    kept: str
    dropped: str


class Joined(NamedTuple):
    game: Game
    clashes: list[Clash]


def first_id(game_id: str) -> str:
    """The same for every copy of a game."""
    return game_id.split("+", 2)[-1] if game_id.startswith(COPY_MARK) else game_id


def id_of_copy(game_id: str, number: int) -> str:
    return f"{COPY_MARK}{number}+{first_id(game_id)}"


def twins_among(copies: Sequence[tuple[int, Game]]) -> dict[str, Twin]:
    """For the numbered copies of one game. The first that was played to its end counts."""
    counted = next((number for number, game in copies if _has_a_result(game)), copies[0][0])
    another = next(number for number, _ in copies if number != counted)
    return {
        game.id: Twin(number, another if number == counted else counted, number == counted)
        for number, game in copies
    }


def joined(ours: Game, theirs: Game) -> Joined | None:
    """One game under our id, with the later version of each part. None if the play differs."""
    ours = with_its_old_undo(ours)
    if (lead := _with_the_play(ours, theirs)) is None:
        return None
    other = theirs if lead is ours else ours
    game, clashes = lead, []
    labels, others = parts.labels_of(lead), parts.labels_of(other)
    for part, label in others.items():
        if part not in labels:  # the seat's Join was undone
            if label and not came_from(lead, other, part):
                clashes.append(Clash(part, "", label))
        elif label != labels[part]:
            later = _later(ours, theirs, part)
            if (later or _preferred(ours, theirs, part)) is other:
                game = parts.with_label_of(game, other, part)
            if later is None:
                kept = parts.labels_of(game)[part]
                clashes.append(Clash(part, kept, labels[part] if kept == label else label))
    return Joined(knowing(replace(game, id=ours.id, versions=ours.versions), theirs), clashes)


def distance(ours: Game, theirs: Game) -> tuple[bool, ...]:
    """Lowest for the copy that theirs belongs with, where it could be joined to several."""
    return (
        parts.course_of(ours) != parts.course_of(theirs),
        not came_from(ours, theirs, PLAY),
        not came_from(theirs, ours, PLAY),
    )


def _with_the_play(ours: Game, theirs: Game) -> Game | None:
    """The copy whose play stands for both."""
    played, theirs_played = parts.course_of(ours), parts.course_of(theirs)
    same = parts.in_common(played, theirs_played)
    if same == len(played) == len(theirs_played):
        # Only the redo list and the order of renames are at stake. Both sides must pick alike.
        steps, their_steps = (
            {step for trail in game.versions.values() for step in trail.steps}
            for game in (ours, theirs)
        )
        return theirs if max(steps ^ their_steps, default=None) in their_steps else ours
    if later := _later(ours, theirs, PLAY):
        return later
    if same < min(len(played), len(theirs_played)):
        return None
    # One has simply got further, unless the other has undone some of that.
    behind, ahead = (ours, theirs) if same == len(played) else (theirs, ours)
    further = parts.fingerprints(parts.course_of(ahead))[same:]
    return ahead if set(trail_of(behind, PLAY).left).isdisjoint(further) else None


def _later(ours: Game, theirs: Game, part: str) -> Game | None:
    """The copy in which this part came from the other's, if either did."""
    we_did, they_did = came_from(ours, theirs, part), came_from(theirs, ours, part)
    if we_did and they_did:  # a copy with no versions never brings back what was undone here
        return None if trail_of(theirs, part).steps else ours
    return ours if we_did else theirs if they_did else None


def _preferred(ours: Game, theirs: Game, part: str) -> Game:
    """The one with the highest step, so that every device settles a clash the same way."""

    def rank(game: Game) -> tuple[list[int], bool]:
        # A clock stamps the time too, so a bare day was set by a person.
        by_hand = part == DATE and len(game.started) == _A_DAY
        return sorted(trail_of(game, part).steps, reverse=True), by_hand

    return max(ours, theirs, key=rank)


def _has_a_result(game: Game) -> bool:
    return game.standing.over and bool(game.standing.rounds)
