"""A game: its first seats, its own copy of the rules, and what happened, in order."""

from collections.abc import Mapping
from dataclasses import field, replace

from dixit_scorekeeper.frozen import derived, frozen
from dixit_scorekeeper.game.events import (
    ChangeButton,
    ChangeRules,
    ComeBack,
    Event,
    Join,
    Player,
    Rename,
)
from dixit_scorekeeper.game.replay import replay
from dixit_scorekeeper.game.round import PlayerId
from dixit_scorekeeper.game.rules import Rules
from dixit_scorekeeper.game.standing import Standing


@frozen
class Trail:
    """How one part of a game came to be as it is. `versions.py` writes and reads these."""

    steps: tuple[int, ...] = ()  # one for each change, lowest first
    left: tuple[int, ...] = ()  # fingerprints of what was undone or replaced


@frozen
class Game:
    id: str
    # ISO 8601, for people to read. A Pi has no clock battery, so nothing is ordered by it.
    started: str
    rules: Rules
    players: tuple[Player, ...]  # clockwise; a player's id is their index
    first_storyteller: PlayerId | None = None
    events: tuple[Event, ...] = ()
    undone: tuple[Event, ...] = ()  # the next to redo comes first
    # By part. Two games are equal if they are the same now, however each came to be so.
    versions: Mapping[str, Trail] = field(default_factory=dict, compare=False)

    @derived
    def standing(self) -> Standing:
        """Raises ImpossibleGame if the events contradict each other."""
        return replay(self.rules, self.players, self.first_storyteller, self.events)

    def after(self, event: Event) -> "Game":
        """A new event clears the redo list. A rename keeps it: no event depends on a name."""
        undone = self.undone if isinstance(event, Rename) else ()
        return replace(self, events=(*self.events, event), undone=undone)

    def undo(self) -> "Game":
        count = next((n for n in _ARRIVAL_LENGTHS if _is_one_arrival(self.events[-n:])), 1)
        undone = (*self.events[-count:], *self.undone)
        return replace(self, events=self.events[:-count], undone=undone)

    @property
    def to_redo(self) -> tuple[Event, ...]:
        count = next((n for n in _ARRIVAL_LENGTHS if _is_one_arrival(self.undone[:n])), 1)
        return self.undone[:count]

    def redo(self) -> "Game":
        again = self.to_redo
        return replace(self, events=(*self.events, *again), undone=self.undone[len(again) :])


_ARRIVAL_LENGTHS = 2, 3


def _is_one_arrival(events: tuple[Event, ...]) -> bool:
    """Rules that changed to make room for a guest come and go with that guest."""
    match events:
        case (ChangeRules(), Join() | ComeBack()) | (ChangeRules(), ChangeButton(), ComeBack()):
            return True
    return False
