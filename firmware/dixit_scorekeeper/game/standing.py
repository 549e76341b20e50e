"""Where a game stands: totals, places, the next storyteller and the end. Always derived."""

from collections.abc import Mapping
from dataclasses import field, replace

from dixit_scorekeeper.frozen import derived, frozen
from dixit_scorekeeper.game.deck import Deck
from dixit_scorekeeper.game.events import Player
from dixit_scorekeeper.game.round import PlayerId, Round
from dixit_scorekeeper.game.rules import Rules
from dixit_scorekeeper.game.scoring import Gain


@frozen
class ScoredRound:
    number: int
    round: Round
    seats: tuple[PlayerId, ...]
    gains: Mapping[PlayerId, Gain]
    totals: tuple[int, ...]  # by player id, once it was scored
    rules: Rules  # as they were then
    corrected: bool = False


@frozen
class Laps:
    """A lap ends when everyone now playing has told or been skipped."""

    done: int = 0
    turns: Mapping[PlayerId, int] = field(default_factory=dict)

    def after_turn_of(self, player: PlayerId) -> "Laps":
        return Laps(self.done, {**self.turns, player: self.turns.get(player, 0) + 1})

    def turns_left(self, player: PlayerId, rules: Rules) -> int:
        return max(0, rules.people_per_seat - self.turns.get(player, 0))

    def has_told(self, player: PlayerId, rules: Rules) -> bool:
        return not self.turns_left(player, rules)

    def closed_if_complete(self, rules: Rules, seats: tuple[PlayerId, ...]) -> "Laps":
        if seats and all(self.has_told(seat, rules) for seat in seats):
            return Laps(self.done + 1)
        return self


@frozen
class Standing:
    rules: Rules
    players: tuple[Player, ...]  # by id, leavers too
    totals: tuple[int, ...]
    ring: tuple[PlayerId, ...]  # clockwise; leavers keep their place, so the turn can pass them
    deck: Deck
    # This player tells next. If `turn_taken`, they have told, and the next seat does.
    turn_at: PlayerId | None
    turn_taken: bool = False
    sitting_out: frozenset[PlayerId] = frozenset()
    gone: frozenset[PlayerId] = frozenset()
    rounds: tuple[ScoredRound, ...] = ()
    laps: Laps = field(default_factory=Laps)
    ended_by_table: bool = False

    @derived
    def present(self) -> tuple[PlayerId, ...]:
        """Everyone in the standings, clockwise."""
        return tuple(player for player in self.ring if player not in self.gone)

    @derived
    def seats(self) -> tuple[PlayerId, ...]:
        """Everyone who plays the next round, clockwise."""
        return tuple(player for player in self.present if player not in self.sitting_out)

    @derived
    def ranking(self) -> tuple[PlayerId, ...]:
        return tuple(sorted(self.present, key=lambda player: -self.totals[player]))

    def rank(self, player: PlayerId) -> int:
        return 1 + sum(self.totals[other] > self.totals[player] for other in self.present)

    def at_button(self, button: int) -> PlayerId | None:
        return next((p for p in self.present if self.players[p].button == button), None)

    @derived
    def storyteller(self) -> PlayerId | None:
        if self.turn_at is None:
            return None
        start = self.ring.index(self.turn_at) + self.turn_taken
        in_turn = [p for p in self.ring[start:] + self.ring[:start] if p in self.seats]
        chosen = not self.turn_taken and self.turn_at in self.seats
        if self.rules.ending.laps and not chosen:
            in_turn = self._yet_to_tell(in_turn) or in_turn
        return next(iter(in_turn), None)

    def _yet_to_tell(self, in_turn: list[PlayerId]) -> list[PlayerId]:
        """A pair that joined late goes early, or it would have the lap's last two turns."""
        left = {player: self.laps.turns_left(player, self.rules) for player in in_turn}
        waiting = [player for player in in_turn if left[player]]
        return sorted(waiting, key=lambda player: 2 * left[player] <= sum(left.values()))

    @property
    def leaders(self) -> tuple[PlayerId, ...]:
        return tuple(player for player in self.present if self.rank(player) == 1)

    @derived
    def ending_reached(self) -> bool:
        target = self.rules.ending.target
        on_points = target is not None and any(self.totals[p] >= target for p in self.present)
        return on_points or self._out_of_rounds(len(self.rounds))

    @derived
    def over(self) -> bool:
        tie_goes_on = self.rules.play_on_after_tie and len(self.leaders) > 1
        return self.ended_by_table or (self.ending_reached and not tie_goes_on)

    @property
    def winners(self) -> tuple[PlayerId, ...]:
        return self.leaders if self.over else ()

    @property
    def can_play(self) -> bool:
        return len(self.seats) >= self.rules.fewest

    @derived
    def rounds_left(self) -> int | None:
        """The most rounds left, counting this one. None if only points can end the game."""
        ending = self.rules.ending
        if not (ending.rounds or ending.laps or ending.last_card) or not self.can_play:
            return None
        ahead, left = self, 0
        while not ahead._out_of_rounds(len(self.rounds) + left):
            teller = self.seats[0] if ahead.storyteller is None else ahead.storyteller
            ahead = ahead.after_cards_played(teller).after_turn_of(teller)
            left += 1
        return left

    def after_cards_played(self, storyteller: PlayerId) -> "Standing":
        return replace(self, deck=self.deck.after_round(self.rules, self.seats, storyteller))

    def after_turn_of(self, player: PlayerId) -> "Standing":
        laps = self.laps.after_turn_of(player).closed_if_complete(self.rules, self.seats)
        return replace(self, laps=laps, turn_at=player, turn_taken=True)

    def _out_of_rounds(self, played: int) -> bool:
        ending = self.rules.ending
        return (
            (ending.rounds is not None and played >= ending.rounds)
            or (ending.laps is not None and self.laps.done >= ending.laps)
            or (ending.last_card and self.deck.ran_out)
        )
