"""Secret entry: each voter dials a card unseen, and then the owners claim their cards."""

from dataclasses import replace

from dixit_scorekeeper.game.entry import cards
from dixit_scorekeeper.game.entry.half import Draft, HalfRound, Need
from dixit_scorekeeper.game.round import PlayerId, Round


def needs(half: HalfRound) -> Need | None:
    """Where second votes are allowed everyone is asked for one, so that asking reveals nothing."""
    for voter in half.voters:
        if voter not in half.round.votes or (half.two_votes and voter not in half.draft.seconds):
            return Need("secret vote", voter)
    return cards.needs(half)


def choices(half: HalfRound, voter: PlayerId) -> list[tuple[int, ...]]:
    """What the voter may dial: each card, and then no card."""
    first = half.round.votes.get(voter)
    if first == ():
        return [()]
    return [*((card,) for card in range(1, half.cards + 1) if (card,) != first), ()]


def vote(half: HalfRound, voter: PlayerId, chosen: tuple[int, ...]) -> Draft:
    first = half.round.votes.get(voter)
    entered = half.round.with_vote(voter, (first or ()) + chosen)
    return _taken(half, entered, half.draft.seconds + (voter,) * (first is not None))


def away(half: HalfRound, voter: PlayerId) -> Draft:
    """They are not asked for a second vote."""
    return _taken(half, half.round.with_away(voter), half.draft.seconds + (voter,) * half.two_votes)


def _taken(half: HalfRound, entered: Round, seconds: tuple[PlayerId, ...]) -> Draft:
    draft = half.changed(entered, seconds=seconds)
    need = needs(HalfRound(draft, half.standing))
    all_voted = need is None or need.what != "secret vote"
    return replace(draft, shown=entered.votes) if all_voted and not draft.shown else draft


def changed_since_shown(half: HalfRound) -> list[PlayerId]:
    """Who has voted differently since the table saw the votes."""
    shown, votes = half.draft.shown, half.round.votes
    return [
        voter for voter in half.voters if set(shown.get(voter, votes[voter])) != {*votes[voter]}
    ]


def without_vote(half: HalfRound, voter: PlayerId) -> Draft:
    """The voter will dial again."""
    seconds = tuple(other for other in half.draft.seconds if other != voter)
    return half.changed(half.round.without_vote(voter), seconds=seconds)
