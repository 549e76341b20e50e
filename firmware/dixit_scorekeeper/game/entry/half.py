"""A half-entered round, seen against the table that is playing it."""

from collections.abc import Mapping
from dataclasses import field
from typing import Any, Literal, Self

from dixit_scorekeeper.frozen import derived, frozen, replace
from dixit_scorekeeper.game.round import PlayerId, Round, check_so_far, voters
from dixit_scorekeeper.game.rules import Rules
from dixit_scorekeeper.game.standing import Standing

BY_NUMBER = ("cards", "secret")  # the ways that ask for card numbers


@frozen
class Draft:
    """What is saved of a round that is being entered. Its fields are part of the save format."""

    # Its `drawn` holds the votes that were only counted. Until it is scored there may be too many.
    round: Round
    entry: str
    seconds: tuple[PlayerId, ...] = ()  # who voted twice. In `secret`, who has been asked that
    corrects: int | None = None  # the number of a past round
    closed: int = 0  # how many of the opening questions the table has ended with a click
    # In `secret`, the votes as the table first saw them.
    shown: Mapping[PlayerId, tuple[int, ...]] = field(default_factory=dict)


@frozen
class Need:
    """The next thing to ask the table."""

    what: Literal[
        "votes", "red card", "owner", "vote", "second votes", "secret vote",
        "finders", "twice", "fooled", "counts", "listed vote",
    ]  # fmt: skip
    voter: PlayerId | None = None
    card: int | None = None


@frozen
class HalfRound:
    draft: Draft
    standing: Standing

    @derived
    def round(self) -> Round:
        return self.draft.round

    @derived
    def rules(self) -> Rules:
        past = self.draft.corrects
        return self.standing.rules if past is None else self.standing.rounds[past - 1].rules

    @derived
    def seats(self) -> tuple[PlayerId, ...]:
        past = self.draft.corrects
        return self.standing.seats if past is None else self.standing.rounds[past - 1].seats

    @derived
    def voters(self) -> list[PlayerId]:
        return voters(self.rules, self.seats, self.round.storyteller)

    @derived
    def missing(self) -> list[PlayerId]:
        votes = self.round.votes
        return [voter for voter in self.voters if voter not in votes]

    @derived
    def known_votes(self) -> dict[PlayerId, tuple[int | None, ...]]:
        """By voter. Each is a card, or None if the vote is void."""
        entered, known = self.round, {}
        for voter, cards in entered.votes.items():
            no_vote = not cards and voter not in entered.unplaced
            void = no_vote * (1 + self.rules.two_dials) + (voter in entered.half_void)
            known[voter] = () if voter in entered.away else (*cards, *[None] * void)
        return known

    @derived
    def votes_cast(self) -> dict[PlayerId, int]:
        """By seat, known or not."""
        entered, known = self.round, self.known_votes
        twice = () if self.draft.entry in BY_NUMBER else self.draft.seconds
        cast = dict.fromkeys(self.seats, 1 + self.rules.two_dials)
        if not self.rules.two_dials:
            for voter in {*known, *entered.unplaced}:
                cast[voter] = len(known.get(voter, ())) + entered.unplaced.get(voter, 0) or 1
        return cast | dict.fromkeys(twice, 2) | dict.fromkeys(entered.away, 0)

    @derived
    def to_place(self) -> list[PlayerId]:
        """The voter of each vote that is not known, clockwise."""
        cast, known = self.votes_cast, self.known_votes
        return [
            v for voter in self.voters for v in [voter] * (cast[voter] - len(known.get(voter, ())))
        ]

    @property
    def cards(self) -> int:
        return self.rules.cards_on_table(len(self.seats))

    @property
    def two_votes(self) -> bool:
        """Whether a voter may choose to add a second. Two dials are always both set."""
        return self.rules.offers_second_vote(len(self.seats))

    @property
    def opening(self) -> int:
        """How many questions everyone answers at once: who found it, and who voted twice."""
        return 1 + self.two_votes

    def tells_as_pair(self, player: PlayerId) -> bool:
        return self.rules.mode == "team" and player == self.round.storyteller

    def has_a_decoy(self, player: PlayerId) -> bool:
        return player != self.round.storyteller or self.tells_as_pair(player)

    def changed(self, entered: Round, **changes: Any) -> Draft:
        """Raises ImpossibleRound if a vote now breaks a rule. Counts are checked at the end."""
        counted = entered.drawn or entered.unplaced
        check_so_far(
            replace(entered, drawn={}, unplaced={}) if counted else entered, self.rules, self.seats
        )
        return replace(self.draft, round=entered, **changes)

    def after(self, draft: Draft) -> Self:
        return replace(self, draft=draft)
