"""Entry by cards: who voted for each card number, and then whose each of those cards was."""

from typing import Literal

from dixit_scorekeeper.game.entry.half import Draft, HalfRound, Need
from dixit_scorekeeper.game.round import ImpossibleRound, PlayerId

Change = Literal["voted", "taken back", "second vote", "moved"]


def needs(half: HalfRound) -> Need | None:
    if half.missing:
        return Need("votes")
    if half.rules.mode == "party":
        return Need("red card") if half.round.red_card is None else None
    unclaimed = half.round.unclaimed_cards
    return Need("owner", card=unclaimed[0]) if unclaimed else None


def vote(half: HalfRound, voter: PlayerId, card: int | None) -> tuple[Draft, Change]:
    """A press on a card, or on "no vote" (None). The same press again takes the vote back."""
    entered, before = half.round, half.round.votes.get(voter)
    here = () if card is None else (card,)
    if before is None:
        return half.changed(entered.with_vote(voter, here)), "voted"
    if before == here or card in before:
        others = tuple(chosen for chosen in before if chosen != card)
        left = entered.with_vote(voter, others) if others else entered.without_vote(voter)
        return half.changed(left), "taken back"
    if before and here and half.two_votes:
        return half.changed(entered.with_vote(voter, before + here)), "second vote"
    return half.changed(entered.with_vote(voter, here)), "moved"


def claim(half: HalfRound, card: int, owner: PlayerId, *, partner: bool = False) -> Draft:
    """Someone with no card to spare who claims another's swaps: they pressed in the wrong order."""
    entered = half.round
    if owner in entered.voters_on(card):
        raise ImpossibleRound("own card", owner)
    if card in entered.owners:
        was, was_partner = entered.owners[card], card == entered.partner_card
        entered = entered.without_owner(card)
        theirs = [
            other
            for other, player in entered.owners.items()
            if player == owner and (other == entered.partner_card) == partner
        ]
        telling = owner == entered.storyteller
        if len(theirs) >= (1 if telling else half.rules.cards_laid(len(half.seats), telling=False)):
            entered = entered.without_owner(theirs[-1])
            if was not in entered.voters_on(theirs[-1]):
                entered = entered.with_owner(theirs[-1], was, partner=was_partner)
    return half.changed(entered.with_owner(card, owner, partner=partner))


def possible_owners(half: HalfRound, card: int) -> list[PlayerId]:
    claims, teller = [*half.round.owners.values()], half.round.storyteller
    rules, seats, voters = half.rules, half.seats, half.round.voters_on(card)
    return [
        player
        for player in seats
        if player not in voters
        and claims.count(player) < rules.cards_laid(len(seats), telling=player == teller)
    ]
