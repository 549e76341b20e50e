"""The answers that a draft takes, in any order. Each stands until it is answered anew."""

from collections.abc import Sequence
from contextlib import suppress

from dixit_scorekeeper.frozen import replace
from dixit_scorekeeper.game.entry.half import Draft, HalfRound
from dixit_scorekeeper.game.round import ImpossibleRound, PlayerId, Round, check_whole

Vote = int | None  # a card, or None if the vote is void


def given(half: HalfRound, voter: PlayerId) -> list[Vote]:
    """Those of the voter's votes that are known."""
    return [*half.known_votes.get(voter, ())]


def votes_left(half: HalfRound) -> int:
    """Votes that nobody has answered for. Below zero, too many were counted."""
    return len(half.to_place) - sum(half.round.drawn.values())


def is_find(half: HalfRound, vote: Vote) -> bool:
    return vote is not None and vote == half.round.story_card


def with_votes(half: HalfRound, voter: PlayerId, votes: Sequence[Vote], cast: int) -> Draft:
    """The voter cast so many votes, and these are known."""
    if voter == half.round.storyteller:
        raise ImpossibleRound("storyteller votes", voter)
    cards = tuple(vote for vote in votes if vote is not None)
    entered = half.round.with_vote(voter, cards) if votes else half.round.without_vote(voter)
    if len(votes) == 2 and None in votes and (cards or not half.rules.two_dials):
        entered = entered.with_void_second(voter)
    seconds, twice = half.draft.seconds, cast == 2 and half.two_votes
    if twice != (voter in seconds):
        seconds = (*seconds, voter) if twice else tuple(p for p in seconds if p != voter)
    return half.changed(entered, seconds=seconds)


def card_of(half: HalfRound, owner: PlayerId, *, partner: bool = False) -> tuple[HalfRound, int]:
    """The owner's card. One that has drawn no vote yet gets a made-up number."""
    entered, card = half.round.with_card_of(owner, partner=partner)
    return half.after(replace(half.draft, round=entered)), card


def chose(
    half: HalfRound,
    voter: PlayerId,
    owner: PlayerId | None,
    *,
    partner: bool = False,
    instead_of: int | None = None,
) -> Draft:
    """The voter chose this owner's card: the storyteller's is a find, and None is a void vote.

    `instead_of` is the place in `given` of an answer that this one replaces.
    """
    cast, votes = max(1, half.votes_cast[voter]), given(half, voter)
    if instead_of is not None:
        del votes[instead_of : instead_of + 1]
    if len(votes) >= cast:
        raise ImpossibleRound("too many votes", voter)
    if owner is None:
        return with_votes(half, voter, [*votes, None], cast)
    half, card = card_of(half, owner, partner=partner)
    return with_votes(half, voter, [*votes, card], cast)


def away(half: HalfRound, voter: PlayerId) -> Draft:
    """Whatever they answered before is dropped. Any later answer brings them back."""
    seconds = tuple(other for other in half.draft.seconds if other != voter)
    return half.changed(half.round.with_away(voter), seconds=seconds)


def may_be_away(half: HalfRound) -> list[PlayerId]:
    """Someone who found the card or voted twice is at the table, and so is the last voter."""
    here = [voter for voter in half.voters if voter not in half.round.away]
    answered = (*half.round.finders, *half.draft.seconds)
    return [voter for voter in here if voter not in answered] if here[1:] else []


def toggle_finder(half: HalfRound, player: PlayerId) -> Draft:
    """With two dials, a second press adds the other dial, and a third takes both back."""
    finds = (half.round.finds.count(player) + 1) % (3 if half.rules.two_dials else 2)
    cast = max(1 + half.rules.two_dials, half.votes_cast[player])
    others = [vote for vote in given(half, player) if not is_find(half, vote)]
    half, story = card_of(half, half.round.storyteller)
    return with_votes(half, player, [*[story] * finds, *others][:cast], cast)


def toggle_twice(half: HalfRound, player: PlayerId) -> Draft:
    cast = 1 if half.votes_cast[player] == 2 else 2
    finds_first = sorted(given(half, player), key=lambda vote: not is_find(half, vote))
    return with_votes(half, player, finds_first[:cast], cast)


def count(half: HalfRound, owner: PlayerId, more: int = 1) -> Draft:
    """Votes on this player's decoys, from nobody in particular. Too many are taken too."""
    if not half.has_a_decoy(owner):
        raise ImpossibleRound("no decoy", owner)
    drawn = {**half.round.drawn, owner: half.round.drawn.get(owner, 0) + more}
    return half.changed(replace(half.round, drawn={p: n for p, n in drawn.items() if n}))


def void_before(half: HalfRound) -> int:
    """How many votes of a past round the table has already said are void."""
    if half.draft.corrects is None:
        return 0
    scored = half.standing.rounds[half.draft.corrects - 1].round
    return scored.votes_left if scored.storyteller == half.round.storyteller else 0


def whole(half: HalfRound, *, rest_void: bool = False) -> Round:
    """The round to score. Raises ImpossibleRound until the votes add up."""
    left = votes_left(half)
    if left < 0:
        raise ImpossibleRound("no votes left")
    if left > void_before(half) and not rest_void:
        raise ImpossibleRound("votes missing")
    half = _deduced(half)
    entered = _counted(half) if half.to_place else half.round
    stands = tuple(v for v in entered.half_void if entered.voted(v))
    return check_whole(replace(entered, half_void=stands), half.rules, half.seats)


def adds_up(half: HalfRound) -> bool:
    try:
        whole(half)
    except ImpossibleRound:
        return False
    return True


def _deduced(half: HalfRound) -> HalfRound:
    """A mended round still knows who fooled whom, if its counts can be dealt out only one way."""
    entered, voters = half.round, half.to_place
    owners = [owner for owner, votes in entered.drawn.items() for _ in range(votes)]
    one_way = len(voters) == len(owners) and 1 in (len(set(voters)), len(set(owners)))
    if one_way and set(entered.owners) - {entered.story_card}:
        with suppress(ImpossibleRound):
            placed = half.after(half.changed(replace(entered, drawn={})))
            for voter, owner in zip(voters, owners, strict=True):
                draft = chose(placed, voter, owner, partner=half.tells_as_pair(owner))
                placed = placed.after(draft)
            return placed
    return half


def _counted(half: HalfRound) -> Round:
    """As a round in which nobody knows who fooled whom."""
    entered = half.round
    finds = {voter: entered.finds.count(voter) for voter in half.voters}
    void = {voter: given(half, voter).count(None) for voter in half.voters}
    missed = {voter: half.votes_cast[voter] - finds[voter] - void[voter] for voter in half.voters}
    return Round(
        entered.storyteller,
        {voter: (1,) * finds[voter] for voter in half.voters},
        {1: entered.storyteller} if entered.finders else {},
        numbered=False,
        half_void=tuple(voter for voter in half.voters if void[voter]),
        away=entered.away,
        unplaced={voter: votes for voter, votes in missed.items() if votes},
        drawn={p: votes for p in half.seats if (votes := entered.votes_drawn(p))},
    )
