"""The points for one round, each with its reason."""

from typing import Literal, NamedTuple

from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.game.points import Points
from dixit_scorekeeper.game.round import PlayerId, Round
from dixit_scorekeeper.game.rules import Rules

Clue = Literal["too easy", "too hard", "just right"]
# The storyteller's reason is the verdict on their clue.
Reason = Clue | Literal["found", "missed", "no vote", "away", "matched", "alone", "red card"]


class Part(NamedTuple):
    """Some of a player's points in a round, and what they were for."""

    why: Reason | Literal["single vote", "fooled"]
    points: int
    votes: int = 0  # the votes on the player's decoys, whatever they paid


@frozen
class Gain:
    reason: Reason
    base: int
    single_vote: int = 0
    bonus: int = 0
    votes_drawn: int = 0  # not the bonus, if that is capped or a vote does not pay 1

    @property
    def parts(self) -> list[Part]:
        """The main reason, even if it earned nothing, and then each extra."""
        parts = [Part(self.reason, self.base)]
        if self.single_vote:
            parts.append(Part("single vote", self.single_vote))
        if self.votes_drawn or self.bonus:
            parts.append(Part("fooled", self.bonus, self.votes_drawn))
        return parts

    @property
    def total(self) -> int:
        return self.base + self.single_vote + self.bonus


def judge_clue(played: Round, rules: Rules) -> Clue:
    """The rules matter only with two dials, where a clue is too easy if every dial found it."""
    if not played.finders:
        return "too hard"
    dials = 2 if rules.two_dials else 1
    return "too easy" if len(played.finds) == dials * len(played.present_voters) else "just right"


def score_round(played: Round, rules: Rules, seats: tuple[PlayerId, ...]) -> dict[PlayerId, Gain]:
    points = rules.points
    if rules.mode == "party":
        return {player: _party_gain(played, player, points) for player in seats}
    clue, finders, finds = judge_clue(played, rules), played.finders, played.finds
    lone = points.lone_finder * (len(finders) == 1 and rules.rewards_lone_finder(len(seats)))
    for_the_teller, for_the_others = {
        "just right": (points.clue + points.clue_per_finder * len(finders) + lone, 0),
        "too easy": (points.all_found_clue, points.all_found),
        "too hard": (points.none_found_clue, points.none_found),
    }[clue]
    gains = {}
    for player in seats:
        reason: Reason
        if player == played.storyteller:
            reason, base = clue, for_the_teller
        elif player in played.away:
            reason, base = "away", 0
        elif player not in finders:
            reason, base = "missed" if played.voted(player) else "no vote", for_the_others
        elif clue == "just right":
            reason, base = "found", points.found * finds.count(player) + lone
        else:
            reason, base = "found", for_the_others
        staked_all = (
            reason == "found"
            and rules.offers_second_vote(len(seats))
            and played.votes_cast(player) == 1
        )
        drawn = played.votes_drawn(player)
        bonus = _capped(points.decoy * drawn, rules.bonus_cap)
        gains[player] = Gain(reason, base, points.single_vote * staked_all, bonus, drawn)
    return gains


def _capped(bonus: int, cap: int | None) -> int:
    """Where a vote on a decoy costs points, the cap limits the loss."""
    return bonus if cap is None else max(-cap, min(bonus, cap))


def _party_gain(played: Round, player: PlayerId, points: Points) -> Gain:
    if not played.votes[player]:
        return Gain("away" if player in played.away else "no vote", 0)
    card = played.votes[player][0]
    if card == played.red_card:
        return Gain("red card", points.party_red)
    crowd = len(played.voters_on(card))
    if crowd == 1:
        return Gain("alone", points.party_alone)
    return Gain("matched", points.party_vote * min(crowd, points.party_most))
