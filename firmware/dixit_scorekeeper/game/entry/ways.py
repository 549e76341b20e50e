"""The ways of entry, by their names in the config. Each is an order of questions."""

from dixit_scorekeeper.frozen import replace
from dixit_scorekeeper.game.entry import cards, secret
from dixit_scorekeeper.game.entry.half import BY_NUMBER, Draft, HalfRound, Need
from dixit_scorekeeper.game.round import PlayerId, Round
from dixit_scorekeeper.game.rules import Rules

# These end in Review. In the others the last answer scores the round.
REVIEWED = ("cards", "quick", "secret")


def way_for(rules: Rules, seats: int, chosen: str, *, buttons: bool = True) -> str:
    """What the setting means at this table. `buttons` is whether anyone there has one."""
    if rules.mode == "party":
        return "cards"  # the cards have no owners, so only their numbers can be entered
    if chosen == "auto" and not buttons:
        return "listed"
    if rules.two_dials:
        return "together"  # the other ways take one vote a card
    if chosen == "auto":
        return "together" if rules.votes_each(seats) == 2 else "reveal"
    return chosen


def new_draft(way: str, storyteller: PlayerId, corrects: int | None = None) -> Draft:
    """`way` comes from `way_for`."""
    return Draft(Round(storyteller, numbered=way in BY_NUMBER), way, corrects=corrects)


def close(half: HalfRound) -> Draft:
    """Ends a question that everyone answers at once."""
    return replace(half.draft, closed=half.draft.closed + 1)


def reopen(half: HalfRound) -> Draft | None:
    """Back to the question before, with every answer kept. None at the first."""
    closed = min(half.draft.closed, half.opening)
    return replace(half.draft, closed=closed - 1) if closed else None


def needs(half: HalfRound) -> Need | None:
    """None once nothing is left to ask."""
    way, closed = half.draft.entry, half.draft.closed
    if way in BY_NUMBER:
        return cards.needs(half) if way == "cards" else secret.needs(half)
    voters = half.to_place
    if way == "quick":
        # Second votes are optional, so only the table can say that there are no more.
        last = Need("second votes") if half.two_votes else None
        return Need("vote", voters[0]) if voters else last
    if way == "listed":
        if half.two_votes and not closed:
            return Need("twice")
        return Need("listed vote", voters[0]) if voters else None
    if closed < half.opening:
        return Need("twice") if closed else Need("finders")
    if way == "reveal":
        return Need("fooled", voters[0]) if voters else None
    # Only the table can say that the counts are right, so they are needed until it is scored.
    return Need("counts") if voters or half.round.drawn else None
