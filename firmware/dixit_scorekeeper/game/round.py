"""One round as the table entered it, and what makes a round impossible."""

from collections.abc import Mapping
from dataclasses import field
from itertools import chain, combinations
from typing import Literal

from dixit_scorekeeper.frozen import derived, frozen, replace
from dixit_scorekeeper.game.rules import Rules

# A player's number within one game. It stays the same whatever seat or button they move to.
PlayerId = int

Fault = Literal[
    "not playing",
    "storyteller votes",
    "own card",
    "too many cards",
    "too many votes",
    "same card twice",
    "no such card",
    "one story",
    "votes missing",
    "owners missing",
    "no decoy",
    "has voted",
    "all away",
    "no votes left",
    "too few voters",
]


class ImpossibleRound(ValueError):
    def __init__(self, fault: Fault, player: PlayerId | None = None) -> None:
        super().__init__(fault if player is None else f"{fault} (player {player})")
        self.fault = fault
        self.player = player


@frozen
class Round:
    """Votes and owners, whole or half entered. Both mappings keep the order of entry."""

    storyteller: PlayerId
    # The cards that each voter is known to have chosen. An empty tuple is "no vote", unless the
    # voter is in `away` or `unplaced`.
    votes: Mapping[PlayerId, tuple[int, ...]] = field(default_factory=dict)
    owners: Mapping[int, PlayerId] = field(default_factory=dict)
    partner_card: int | None = None  # Team: the decoy from the storyteller's partner
    red_card: int | None = None  # Party
    # False where only owners were entered, so that the card numbers are made up.
    numbered: bool = True
    # Voters who cast two votes, of which one was void. They get no point for a single vote.
    half_void: tuple[PlayerId, ...] = ()
    # Not counted as voters this round. Their own cards can still draw votes.
    away: tuple[PlayerId, ...] = ()
    # Where the votes on the decoys were only counted, nobody knows who fooled whom. `unplaced` is
    # how many of each voter's votes missed the storyteller's card, and `drawn` how many lay on
    # each player's decoys. Votes that are in the first and not in the second were void.
    unplaced: Mapping[PlayerId, int] = field(default_factory=dict)
    drawn: Mapping[PlayerId, int] = field(default_factory=dict)

    @property
    def counted(self) -> bool:
        """Whether some votes are known only by their number."""
        return bool(self.unplaced)

    @property
    def votes_left(self) -> int:
        """Unplaced votes that no decoy has drawn. In a whole round they are void."""
        return sum(self.unplaced.values()) - sum(self.drawn.values())

    @property
    def present_voters(self) -> list[PlayerId]:
        return [voter for voter in self.votes if voter not in self.away]

    def voted(self, player: PlayerId) -> bool:
        return bool(self.votes.get(player)) or player in self.unplaced

    @property
    def voted_cards(self) -> list[int]:
        return sorted(set(chain(*self.votes.values())))

    @property
    def unclaimed_cards(self) -> list[int]:
        return [card for card in self.voted_cards if card not in self.owners]

    @derived
    def story_card(self) -> int | None:
        """The storyteller's card, if it drew a vote."""
        return self.card_of(self.storyteller)

    @derived
    def finders(self) -> list[PlayerId]:
        story = self.story_card
        return [] if story is None else self.voters_on(story)

    @derived
    def finds(self) -> list[PlayerId]:
        """The voter of each vote on the storyteller's card. With two dials, some come twice."""
        story = self.story_card
        return [voter for voter, cards in self.votes.items() for card in cards if card == story]

    def card_of(self, owner: PlayerId) -> int | None:
        for card, player in self.owners.items():
            if player == owner and card != self.partner_card:
                return card
        return None

    def voters_on(self, card: int) -> list[PlayerId]:
        return [voter for voter, cards in self.votes.items() if card in cards]

    def votes_drawn(self, owner: PlayerId) -> int:
        """Votes on this player's decoys."""
        return self._votes_on_decoys.get(owner, 0)

    @derived
    def _votes_on_decoys(self) -> dict[PlayerId, int]:
        drawn, story = dict(self.drawn), self.story_card
        for card in chain(*self.votes.values()):
            if card != story and (owner := self.owners.get(card)) is not None:
                drawn[owner] = drawn.get(owner, 0) + 1
        return drawn

    def with_vote(self, voter: PlayerId, cards: tuple[int, ...]) -> "Round":
        return self._with_votes({**self.votes, voter: cards}, voter)

    def with_void_vote(self, voter: PlayerId, card: int) -> "Round":
        """Strike out one vote. The voter's other vote, if any, stands."""
        others = tuple(other for other in self.votes[voter] if other != card)
        entered = self.with_vote(voter, others)
        return entered.with_void_second(voter) if others else entered

    def with_void_second(self, voter: PlayerId) -> "Round":
        return replace(self, half_void=(*self.half_void, voter))

    def votes_cast(self, voter: PlayerId) -> int:
        known = len(self.votes.get(voter, ()))
        return known + (voter in self.half_void) + self.unplaced.get(voter, 0)

    def with_away(self, voter: PlayerId) -> "Round":
        """Any later vote of theirs, or `without_vote`, brings them back."""
        entered = self.with_vote(voter, ())
        return replace(entered, away=(*entered.away, voter))

    def without_vote(self, voter: PlayerId) -> "Round":
        votes = {other: cards for other, cards in self.votes.items() if other != voter}
        return self._with_votes(votes, voter)

    def with_owner(self, card: int, owner: PlayerId, *, partner: bool = False) -> "Round":
        unmarked = None if self.partner_card == card else self.partner_card
        if partner and unmarked is not None:
            raise ImpossibleRound("too many cards", owner)
        owners = {**self.owners, card: owner}
        return replace(self, owners=owners, partner_card=card if partner else unmarked)

    def without_owner(self, card: int) -> "Round":
        owners = {other: owner for other, owner in self.owners.items() if other != card}
        partner_card = None if self.partner_card == card else self.partner_card
        return replace(self, owners=owners, partner_card=partner_card)

    def with_card_of(self, owner: PlayerId, *, partner: bool = False) -> tuple["Round", int]:
        """The owner's card, with a made-up number if it has none yet."""
        card = self.partner_card if partner else self.card_of(owner)
        if card is not None:
            return self, card
        taken = {*self.owners, *self.voted_cards}
        card = min(set(range(1, len(taken) + 2)) - taken)
        return replace(self.with_owner(card, owner, partner=partner), numbered=False), card

    def with_vote_for(self, voter: PlayerId, owner: PlayerId, *, partner: bool = False) -> "Round":
        """Add a vote that is known only by whose card it went to."""
        entered, card = self.with_card_of(owner, partner=partner)
        return entered.with_vote(voter, (*self.votes.get(voter, ()), card))

    def _with_votes(self, votes: Mapping[PlayerId, tuple[int, ...]], changed: PlayerId) -> "Round":
        half_void = tuple(voter for voter in self.half_void if voter != changed)
        away = tuple(voter for voter in self.away if voter != changed)
        unplaced = {voter: count for voter, count in self.unplaced.items() if voter != changed}
        entered = replace(self, votes=votes, half_void=half_void, away=away, unplaced=unplaced)
        for card in set(self.owners) - set(entered.voted_cards):
            entered = entered.without_owner(card)
        return entered


def voters(rules: Rules, seats: tuple[PlayerId, ...], storyteller: PlayerId) -> list[PlayerId]:
    """Who votes, clockwise from the storyteller's left."""
    at = seats.index(storyteller)
    return [*seats[at + 1 :], *seats[: at + (rules.mode == "party")]]


def check_so_far(entered: Round, rules: Rules, seats: tuple[PlayerId, ...]) -> Round:
    """Return a half-entered round if nothing in it breaks a rule."""
    for player in (entered.storyteller, *entered.votes, *entered.owners.values()):
        if player not in seats:
            raise ImpossibleRound("not playing", player)
    on_table = set(range(1, rules.cards_on_table(len(seats)) + 1))
    red = [] if entered.red_card is None else [entered.red_card]
    if not on_table.issuperset(chain(*entered.votes.values(), entered.owners, red)):
        raise ImpossibleRound("no such card")
    votes_each = rules.votes_each(len(seats))
    for voter, cards in entered.votes.items():
        if voter == entered.storyteller and rules.mode != "party":
            raise ImpossibleRound("storyteller votes", voter)
        if len(set(cards)) < len(cards) and not rules.two_dials:
            raise ImpossibleRound("same card twice", voter)
        if len(cards) > votes_each:
            raise ImpossibleRound("too many votes", voter)
        if voter in map(entered.owners.get, cards):
            raise ImpossibleRound("own card", voter)
    _check_claims(entered, rules, len(seats))
    if entered.away:
        _check_away(entered, voters(rules, seats, entered.storyteller))
    if entered.unplaced or entered.drawn:
        _check_counts(entered, rules, seats)
    return entered


def _check_away(entered: Round, everyone: list[PlayerId]) -> None:
    for voter in entered.away:
        if voter not in entered.votes:
            raise ImpossibleRound("votes missing", voter)
        if entered.votes_cast(voter):
            raise ImpossibleRound("has voted", voter)
    if set(everyone) <= set(entered.away):
        raise ImpossibleRound("all away", entered.away[-1])


def _check_counts(entered: Round, rules: Rules, seats: tuple[PlayerId, ...]) -> None:
    """Refuse counts that no legal voting could give."""
    unplaced, drawn = entered.unplaced, entered.drawn
    placed_too = set(entered.owners) - {entered.story_card}
    if rules.mode == "party" or placed_too or min([*unplaced.values(), *drawn.values()]) < 1:
        raise ImpossibleRound("no such card")
    for voter in unplaced:
        if voter not in entered.votes:
            raise ImpossibleRound("votes missing", voter)
        if entered.votes_cast(voter) > rules.votes_each(len(seats)):
            raise ImpossibleRound("too many votes", voter)
    room = {owner: _room_for_one_voter(entered, rules, len(seats), owner) for owner in drawn}
    for owner in drawn:
        if owner not in seats:
            raise ImpossibleRound("not playing", owner)
        if not room[owner]:
            raise ImpossibleRound("no decoy", owner)
    if entered.votes_left < 0:
        raise ImpossibleRound("no votes left")
    # The votes can be dealt out if no group of owners has drawn more than the voters can give it.
    # Nobody has over two votes, so three owners can take them all, and the total settles those.
    for owner, count in drawn.items():
        if count > sum(min(n, room[owner]) for voter, n in unplaced.items() if voter != owner):
            raise ImpossibleRound("too few voters", owner)
    total = sum(unplaced.values())
    for one, other in combinations(drawn, 2):
        elsewhere = sum(
            max(0, unplaced.get(voter, 0) - room[owner])
            for voter, owner in ((one, other), (other, one))
        )
        if drawn[one] + drawn[other] > total - elsewhere:
            raise ImpossibleRound("too few voters", other)


def _room_for_one_voter(entered: Round, rules: Rules, seats: int, owner: PlayerId) -> int:
    """The most votes that one voter can give this player: one for each decoy, or both dials."""
    telling = owner == entered.storyteller
    decoys = rules.cards_laid(seats, telling=telling) - telling
    return 2 if decoys and rules.two_dials else decoys


def _check_claims(entered: Round, rules: Rules, seats: int) -> None:
    claims = [*entered.owners.values()]
    for owner in claims:
        if claims.count(owner) > rules.cards_laid(seats, telling=owner == entered.storyteller):
            raise ImpossibleRound("too many cards", owner)
    has_partner_card = entered.partner_card is not None
    if entered.partner_card is not None and (
        rules.mode != "team" or entered.owners.get(entered.partner_card) != entered.storyteller
    ):
        raise ImpossibleRound("no such card")
    if claims.count(entered.storyteller) - has_partner_card > 1:
        raise ImpossibleRound("one story", entered.storyteller)


def check_whole(entered: Round, rules: Rules, seats: tuple[PlayerId, ...]) -> Round:
    """Return the round if it can be scored."""
    check_so_far(entered, rules, seats)
    for voter in voters(rules, seats, entered.storyteller):
        if voter not in entered.votes:
            raise ImpossibleRound("votes missing", voter)
    red_card_missing = rules.mode == "party" and entered.red_card is None
    owner_missing = rules.mode != "party" and entered.unclaimed_cards
    if red_card_missing or owner_missing:
        raise ImpossibleRound("owners missing")
    return entered
