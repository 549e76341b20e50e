"""A game's versions, which tell whether one copy came from another.

Each change adds a step to the trail of the part that it changes. A step is random, since neither
a clock nor a device's name can be trusted: a Pi has no clock, and a data folder can be copied.
"""

import os
from collections.abc import Iterable, Iterator, Mapping
from copy import copy

from dixit_scorekeeper.game import parts
from dixit_scorekeeper.game.game import Game, Trail
from dixit_scorekeeper.game.parts import PLAY

# For each part. A trail forgets its oldest steps, and keeps the first and the last that it left.
MOST_STEPS, MOST_LEFT, _FIRST_LEFT = 128, 64, 8
# The part for any other change, such as to a name that only Redo would bring.
_REST = "rest"
# A step's higher bits count the steps before it, so that a later step is a larger number.
_RANDOM_BITS = 32
_NO_TRAIL = Trail()


def trail_of(game: Game, part: str) -> Trail:
    return game.versions.get(part, _NO_TRAIL)


def next_version(before: Game, after: Game) -> Game:
    """`after`, as a version that came from `before`. A change that has its step gets no other."""
    before = with_its_old_undo(before)
    versions = _united(before.versions, after.versions)
    changed = dict(_changed_parts(before, after))
    if not changed and versions == before.versions and after != before:
        changed[_REST] = []
    for part, left in changed.items():
        trail = versions.get(part, _NO_TRAIL)
        steps = trail.steps
        if steps == trail_of(before, part).steps:
            chance = int.from_bytes(os.urandom(_RANDOM_BITS // 8))
            steps = (*steps, _step_after(max(steps, default=0), chance))
        versions[part] = _bounded(steps, (*trail.left, *left))
    return _with_versions(after, versions)


def knowing(game: Game, *others: Game) -> Game:
    """Unchanged, but with all that these have been through in its trails."""
    for other in others:
        game = _with_versions(game, _united(game.versions, other.versions))
    return game


def chosen_over(kept: Game, deleted: Game) -> Game:
    """The copy that is kept comes after the one that is deleted, here and wherever it is loaded."""
    kept, deleted = with_its_old_undo(kept), with_its_old_undo(deleted)
    return next_version(knowing(deleted, kept), kept)


def with_its_old_undo(game: Game) -> Game:
    """Before format 4, only the redo list shows an Undo. It gets a step, the same anywhere."""
    if not game.undone or PLAY in game.versions or not (undone := parts.play_of(game.undone)):
        return game
    states = parts.fingerprints([*parts.course_of(game), *undone])
    step = _step_after(0, parts.fingerprint(len(undone), states[-1]))
    return _with_versions(game, {**game.versions, PLAY: _bounded([step], states[-len(undone) :])})


def came_from(game: Game, other: Game, part: str) -> bool:
    """Whether this part of `game` has been through all that `other`'s has."""
    ours, theirs = trail_of(game, part), trail_of(other, part)
    unknown = set(theirs.steps).difference(ours.steps)
    if theirs.steps and not unknown:
        return True
    if unknown and not (len(ours.steps) == MOST_STEPS and max(unknown) < ours.steps[0]):
        return False
    # It has no steps, or they are too old to be remembered. What it holds must tell.
    return set(theirs.left) <= set(ours.left) and _now(other, part) in _ever(game, part)


def _now(game: Game, part: str) -> int:
    if part == PLAY:
        return parts.fingerprints(parts.course_of(game))[-1]
    return parts.fingerprint(parts.labels_of(game).get(part, ""))


def _ever(game: Game, part: str) -> set[int]:
    """Fingerprints of all that this part is known to have been."""
    if part == PLAY:
        shown = parts.fingerprints(parts.course_of(game))
    else:
        labels = parts.every_label(game, (*game.events, *game.undone))
        shown = [*map(parts.fingerprint, ["", *(label for key, label in labels if key == part)])]
    return {*shown, *trail_of(game, part).left}


def _changed_parts(before: Game, after: Game) -> Iterator[tuple[str, list[int]]]:
    """Each with the fingerprints of what it has left behind."""
    was, now = parts.course_of(before), parts.course_of(after)
    if (same := parts.in_common(was, now)) < len(was):
        yield PLAY, parts.fingerprints(was)[same:]
    elif same < len(now):
        yield PLAY, []
    old, new = parts.labels_of(before), parts.labels_of(after)
    for part in old | new:
        if (label := old.get(part, "")) != new.get(part, ""):
            yield part, [parts.fingerprint(label)] if label else []


def _step_after(step: int, chance: int) -> int:
    return ((step >> _RANDOM_BITS) + 1) << _RANDOM_BITS | chance


def _united(ours: Mapping[str, Trail], theirs: Mapping[str, Trail]) -> dict[str, Trail]:
    united = dict(ours)
    for part, trail in theirs.items():
        if (known := united.get(part, _NO_TRAIL)) != trail:
            united[part] = _bounded((*known.steps, *trail.steps), (*known.left, *trail.left))
    return united


def _bounded(steps: Iterable[int], left: Iterable[int]) -> Trail:
    once = list(dict.fromkeys(left))
    kept = (*once[:_FIRST_LEFT], *once[_FIRST_LEFT:][_FIRST_LEFT - MOST_LEFT :])
    return Trail(tuple(sorted(set(steps))[-MOST_STEPS:]), kept)


def _with_versions(game: Game, versions: Mapping[str, Trail]) -> Game:
    if versions == game.versions:
        return game
    stamped = copy(game)  # unlike `replace`, this keeps the standing, which is slow to work out
    vars(stamped)["versions"] = versions
    return stamped
