"""What a game says about each player, and the awards that it supports."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.game.round import PlayerId
from dixit_scorekeeper.game.scoring import Gain, Reason
from dixit_scorekeeper.game.standing import Standing

# One lucky guess is no evidence of anything.
LEAST_EVIDENCE = 2

Title = Literal["storyteller", "finder", "bluffer", "open book", "riddler", "crowd", "big round"]


@dataclass
class Tally:
    reasons: Counter[Reason] = field(default_factory=Counter)
    guesses: int = 0
    votes_drawn: int = 0
    best_round: int = 0
    # By storyteller: how many of their clues this player heard, and how many they read right.
    heard: Counter[PlayerId] = field(default_factory=Counter)
    read: Counter[PlayerId] = field(default_factory=Counter)

    def count(self, gain: Gain, storyteller: PlayerId, *, voted: bool) -> None:
        self.best_round = max(self.best_round, gain.total) if self.reasons else gain.total
        self.reasons[gain.reason] += 1
        self.votes_drawn += gain.votes_drawn
        if voted:
            self.guesses += 1
            self.heard[storyteller] += 1
        if gain.reason == "found":
            self.read[storyteller] += 1

    @property
    def reads_best(self) -> list[PlayerId]:
        """The storytellers with the highest share of clues found, and then the most found."""
        shares = {p: (found / self.heard[p], found) for p, found in self.read.items()}
        return sorted(p for p, share in shares.items() if share == max(shares.values()))


def tallies(now: Standing) -> dict[PlayerId, Tally]:
    counted = {player: Tally() for player in now.ring}
    for scored in now.rounds:
        teller = scored.round.storyteller
        for player, gain in scored.gains.items():
            counted[player].count(gain, teller, voted=scored.round.voted(player))
    return counted


@frozen
class Award:
    title: Title
    winners: tuple[PlayerId, ...]
    count: int


def awards(now: Standing) -> list[Award]:
    counted = {player: tally for player, tally in tallies(now).items() if player in now.present}

    def by_reason(reason: Reason) -> dict[PlayerId, int]:
        return {player: tally.reasons[reason] for player, tally in counted.items()}

    measures: Mapping[Title, Mapping[PlayerId, int]] = {
        "storyteller": by_reason("just right"),
        "finder": by_reason("found"),
        "bluffer": {player: tally.votes_drawn for player, tally in counted.items()},
        "crowd": by_reason("matched"),
        "big round": {player: tally.best_round for player, tally in counted.items()},
        "open book": by_reason("too easy"),
        "riddler": by_reason("too hard"),
    }
    earned = []
    for title, counts in measures.items():
        best = max(counts.values())
        winners = tuple(player for player, count in counts.items() if count == best)
        # An award that every player would share is not given.
        if best >= LEAST_EVIDENCE and len(winners) < len(counts):
            earned.append(Award(title, winners, best))
    return earned
