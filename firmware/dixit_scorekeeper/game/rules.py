"""Editions as data, and the house rules that a table lays over them."""

from dataclasses import replace
from typing import Literal

from dixit_scorekeeper.frozen import frozen

BOX_OF_CARDS = 84
MOST_PLAYERS = 12

Mode = Literal["classic", "party", "team"]
FourPointRule = Literal["off", "three", "all"]

# The lowest and highest value of each numeric house rule, in the config and on the knob alike.
HOUSE_RULE_RANGES = {
    "target": (1, 999),
    "rounds": (1, 999),
    "laps": (1, 99),
    "expansions": (0, 20),
    "deck": (24, 2000),
    "bonus_cap": (0, 22),
}


@frozen
class Ending:
    """The game ends on whichever of these comes first."""

    target: int | None = None
    rounds: int | None = None
    laps: int | None = None
    last_card: bool = False


@frozen
class Rules:
    """Everything that decides a game. Each game keeps its own copy."""

    edition: str
    fewest: int
    most: int
    ending: Ending
    mode: Mode = "classic"
    hand: int = 6
    deck: int = BOX_OF_CARDS
    bonus_cap: int | None = None
    four_point_rule: FourPointRule = "off"
    second_vote_from: int | None = None
    play_on_after_tie: bool = False

    @property
    def people_per_seat(self) -> int:
        return 2 if self.mode == "team" else 1

    def is_three_player(self, seats: int) -> bool:
        return self.mode == "classic" and seats == 3

    def hand_size(self, seats: int) -> int:
        """Cards in one person's hand."""
        return self.hand + self.is_three_player(seats)

    def cards_laid(self, seats: int, *, telling: bool) -> int:
        """Cards that one seat puts on the table in a round."""
        if telling:
            return self.people_per_seat
        return 2 if self.is_three_player(seats) else 1

    def cards_on_table(self, seats: int) -> int:
        others = (seats - 1) * self.cards_laid(seats, telling=False)
        return self.cards_laid(seats, telling=True) + others

    def votes_each(self, seats: int) -> int:
        return 2 if self.second_vote_from is not None and seats >= self.second_vote_from else 1

    def deck_serves(self, seats: int) -> bool:
        """Whether a card is left to draw once every hand is dealt."""
        return self.deck > seats * self.people_per_seat * self.hand_size(seats)


EDITIONS = {
    rules.edition: rules
    for rules in (
        Rules("dixit", 3, 8, Ending(target=30)),
        Rules("original", 3, 6, Ending(last_card=True), four_point_rule="three"),
        Rules("reprint", 3, 6, Ending(target=30, last_card=True)),
        Rules("odyssey", 3, 12, Ending(target=30), bonus_cap=3, second_vote_from=7),
        Rules("party", 6, 12, Ending(laps=1), mode="party", hand=5),
        Rules("team", 3, 6, Ending(laps=1), mode="team", hand=4, bonus_cap=3),
    )
}


@frozen
class HouseRules:
    """None leaves a matter to the edition."""

    target: int | None = None
    rounds: int | None = None
    laps: int | None = None
    expansions: int = 0
    deck: int | None = None
    bonus_cap: int | None = None  # 0 lifts the edition's cap
    four_point_rule: FourPointRule | None = None
    play_on_after_tie: bool = False

    def over(self, edition: Rules) -> Rules:
        return replace(
            edition,
            ending=self._ending(edition.ending),
            deck=self.deck or BOX_OF_CARDS * (1 + self.expansions),
            bonus_cap=edition.bonus_cap if self.bonus_cap is None else self.bonus_cap or None,
            four_point_rule=self.four_point_rule or edition.four_point_rule,
            play_on_after_tie=self.play_on_after_tie,
        )

    def _ending(self, printed: Ending) -> Ending:
        if self.rounds or self.laps:
            return Ending(self.target, self.rounds, self.laps)
        if self.target and printed.target:
            return replace(printed, target=self.target)
        return Ending(self.target) if self.target else printed
