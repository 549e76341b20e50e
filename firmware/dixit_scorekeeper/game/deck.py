"""The draw pile, counted round by round."""

from collections.abc import Mapping
from dataclasses import field, replace

from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.game.round import PlayerId
from dixit_scorekeeper.game.rules import Rules


@frozen
class Deck:
    pile: int
    hands: Mapping[PlayerId, int] = field(default_factory=dict)
    # The last refill emptied the pile, and the rules end the game on the last card.
    ran_out: bool = False
    # The last refill needed the discards shuffled back in.
    reshuffled: bool = False

    def refilled(self, rules: Rules, seats: tuple[PlayerId, ...]) -> "Deck":
        full = rules.hand_size(len(seats)) * rules.people_per_seat
        hands = {**self.hands, **{seat: max(full, self.hands.get(seat, 0)) for seat in seats}}
        pile = self.pile - (sum(hands.values()) - sum(self.hands.values()))
        # Reshuffle if the last card does not end the game, or if a tie is played on past it.
        if pile < 0 and (self.ran_out or not rules.ending.last_card):
            return replace(self, hands=hands).with_discards(rules)
        return replace(self, pile=max(0, pile), hands=hands)

    def with_discards(self, rules: Rules) -> "Deck":
        return replace(self, pile=max(0, rules.deck - sum(self.hands.values())), reshuffled=True)

    def after_round(
        self, rules: Rules, seats: tuple[PlayerId, ...], storyteller: PlayerId
    ) -> "Deck":
        # Three players get a seventh card only now, because a fourth who got up may come back.
        dealt = self.refilled(rules, seats)
        hands = dict(dealt.hands)
        for seat in seats:
            hands[seat] -= rules.cards_laid(len(seats), telling=seat == storyteller)
        drawn = replace(dealt, hands=hands, reshuffled=False).refilled(rules, seats)
        return replace(drawn, ran_out=rules.ending.last_card and (self.ran_out or not drawn.pile))

    def without_hand_of(self, player: PlayerId) -> "Deck":
        return replace(self, hands={**self.hands, player: 0})

    def lasting(self, rounds: int, rules: Rules, seats: tuple[PlayerId, ...]) -> "Deck":
        """The deck whose last card goes after this many rounds."""
        full = rules.hand_size(len(seats)) * rules.people_per_seat
        hands = {**self.hands, **dict.fromkeys(seats, full)}
        return Deck(rounds * rules.cards_on_table(len(seats)), hands)
