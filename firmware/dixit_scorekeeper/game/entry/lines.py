"""One seat's line in a round: found or missed, and the votes on its card. Its owner may mend it."""

from typing import NamedTuple

from dixit_scorekeeper.frozen import replace
from dixit_scorekeeper.game.entry import answers
from dixit_scorekeeper.game.entry.half import BY_NUMBER, Draft, HalfRound
from dixit_scorekeeper.game.round import ImpossibleRound, PlayerId
from dixit_scorekeeper.game.standing import Standing


class Guess(NamedTuple):
    """What became of a voter's own votes."""

    finds: int = 0
    misses: int = 0
    void: int = 0
    open: int = 0  # not yet known to be a find or a miss
    away: bool = False

    @property
    def settled(self) -> "Guess":
        """As it will be scored if nothing more is said."""
        return self._replace(misses=self.misses + self.open, open=0)


class Line(NamedTuple):
    guess: Guess
    drawn: int = 0  # the votes on this seat's decoys
    tells: bool = False
    chose: tuple[PlayerId, ...] = ()  # the owners of the decoys that it is known to have chosen
    card: int | None = None  # in Party, the card that it voted for


FOUND, MISSED, NO_VOTE, AWAY = Guess(finds=1), Guess(misses=1), Guess(void=1), Guess(away=True)
_BOTH_FOUND, _ONE_OF_EACH, _BOTH_MISSED = Guess(finds=2), Guess(1, 1), Guess(misses=2)
# Where a second vote is allowed: the guesses that a slip most often turns into this one.
_LIKELIEST = {
    MISSED: (FOUND, _BOTH_MISSED, _ONE_OF_EACH),
    FOUND: (MISSED, _ONE_OF_EACH, _BOTH_MISSED),
    _BOTH_MISSED: (FOUND, MISSED, _ONE_OF_EACH),
    _ONE_OF_EACH: (FOUND, _BOTH_MISSED, MISSED),
}


def line_of(half: HalfRound, player: PlayerId) -> Line:
    """Card numbers say nothing until their owners are known, so a secret vote stays secret."""
    entered, votes = half.round, answers.given(half, player)
    if half.rules.mode == "party":
        guess = Guess(void=votes.count(None), open=int(player in half.missing))
        return Line(guess._replace(away=player in entered.away), card=next(iter(votes), None))
    drawn = entered.votes_drawn(player)
    if player == entered.storyteller:
        return Line(Guess(), drawn, tells=True)
    if half.draft.entry == "secret" and not (half.draft.shown or entered.owners):
        return Line(Guess(open=1))
    finds, void = entered.finds.count(player), votes.count(None)
    chose = tuple(entered.owners[card] for card in _decoys(half, player))
    rest = half.votes_cast[player] - finds - void - len(chose)
    open_ = 0 if _finders_are_known(half) else rest
    guess = Guess(finds, len(chose) + rest - open_, void, open_, player in entered.away)
    return Line(guess, drawn, chose=chose)


def guesses(half: HalfRound, player: PlayerId, *, by_cursor: bool = False) -> list[Guess]:
    """The other guesses that this seat could claim, with the likeliest first.

    An answer that was given `by_cursor` is never late or early, so it is only ever one press off.
    """
    line = line_of(half, player)
    if line.tells or half.rules.mode == "party":
        return []
    now, usual = line.guess.settled, list[Guess]((FOUND, MISSED, NO_VOTE))
    if half.rules.two_dials:
        usual = [_ONE_OF_EACH, _BOTH_FOUND, _BOTH_MISSED, Guess(void=2)]
    elif half.two_votes:
        usual = [*_LIKELIEST.get(now, _LIKELIEST)]
        if by_cursor:
            usual.sort(key=lambda guess: guess.finds != now.finds and sum(guess) != sum(now))
        usual += [NO_VOTE, Guess(1, 0, 1), Guess(0, 1, 1)]
    return [guess for guess in (*usual, AWAY) if guess != now]


def can_mend(half: HalfRound) -> bool:
    """By card numbers there is no line until every vote and owner is in."""
    if half.draft.entry not in BY_NUMBER:
        return True
    return half.rules.mode != "party" and not (half.missing or half.round.unclaimed_cards)


def can_count(half: HalfRound) -> bool:
    """Whether a vote may be added to a line. While voters are still being asked, it will come."""
    return half.draft.entry == "together" or not half.to_place


def other_owners(half: HalfRound, voter: PlayerId) -> list[PlayerId]:
    """Whose decoy a single vote could be moved to, in a round that knows who fooled whom."""
    line = line_of(half, voter)
    if line.tells or half.to_place or half.votes_cast[voter] != 1:
        return []
    return [p for p in half.seats if half.has_a_decoy(p) and p not in (voter, *line.chose)]


def mend(
    half: HalfRound,
    player: PlayerId,
    guess: Guess | None = None,
    drawn: int | None = None,
    chose: PlayerId | None = None,
) -> Draft:
    """Sets the player's own guess, the votes on their card, or both. `chose` moves their vote.

    If the votes then no longer add up, the round goes on by counting, from the lines as they stand.
    """
    if not can_mend(half):
        raise ImpossibleRound("owners missing", player)
    way, counting = half.draft.entry, can_count(half)
    if counting and way != "together":
        half = half.after(_for_counting(half))
    if chose is not None:
        pair = half.tells_as_pair(chose)
        half = half.after(answers.chose(half, player, chose, partner=pair, instead_of=0))
    if drawn is not None:
        half = _with_drawn(half, player, max(0, drawn), counting=counting)
    if guess is not None and guess.settled != line_of(half, player).guess.settled:
        half = _with_guess(half, player, guess.settled, counting=counting)
    if not counting or half.to_place or half.round.drawn:
        return half.draft
    if way in BY_NUMBER:  # made-up card numbers must never be shown
        way = "cards" if half.round.numbered else "quick"
    return replace(half.draft, entry=way)


def reopened(standing: Standing, number: int) -> Draft:
    """A scored round as a draft that corrects it."""
    draft = Draft(standing.rounds[number - 1].round, "cards", corrects=number)
    return draft if standing.rules.mode == "party" else _for_counting(HalfRound(draft, standing))


def _for_counting(half: HalfRound) -> Draft:
    twice = tuple(v for v in half.voters if half.two_votes and half.votes_cast[v] == 2)
    return replace(half.draft, entry="together", seconds=twice, closed=half.opening)


def _finders_are_known(half: HalfRound) -> bool:
    if half.draft.entry in BY_NUMBER:
        return half.round.story_card is not None
    return half.draft.entry in ("reveal", "together") and half.draft.closed > 0


def _decoys(half: HalfRound, voter: PlayerId) -> list[int]:
    entered = half.round
    cards = entered.votes.get(voter, ())
    return [card for card in cards if card in entered.owners and card != entered.story_card]


def _with_drawn(half: HalfRound, owner: PlayerId, drawn: int, *, counting: bool) -> HalfRound:
    entered = half.round
    more = drawn - entered.votes_drawn(owner)
    if more > 0 and not counting:
        raise ImpossibleRound("votes missing", owner)
    if entered.drawn.get(owner, 0) + more < 0:
        # Only its owner's count is known to be wrong, and not which vote. While the questions go
        # round it is the latest, which is asked again. Afterwards all of them become a count.
        votes = [(v, c) for v in entered.votes for c in _decoys(half, v)]
        theirs = [(voter, card) for voter, card in votes if entered.owners[card] == owner]
        for voter, card in theirs[0 if counting else more :]:
            known = answers.given(half, voter)
            known.remove(card)
            half = half.after(answers.with_votes(half, voter, known, half.votes_cast[voter]))
    more = drawn - half.round.votes_drawn(owner)
    return half.after(answers.count(half, owner, more)) if more else half


def _with_guess(half: HalfRound, voter: PlayerId, guess: Guess, *, counting: bool) -> HalfRound:
    decoys = _decoys(half, voter)
    unclaimed = [half.round.owners[card] for card in decoys[guess.misses :]]
    if guess.away:
        half = half.after(answers.away(half, voter))
    else:
        finds: list[answers.Vote] = []
        if guess.finds:
            half, story = answers.card_of(half, half.round.storyteller)
            finds = [story] * guess.finds
        known = [*finds, *decoys[: guess.misses], *[None] * guess.void]
        cast = guess.finds + guess.misses + guess.void
        half = half.after(answers.with_votes(half, voter, known, cast))
    # The answers may have slipped by one place. Then a vote that was not this voter's is still
    # someone's, and its owner need not press again.
    for owner in unclaimed:
        if counting and answers.votes_left(half) > answers.void_before(half):
            half = half.after(answers.count(half, owner))
    return half
