"""Editions as data, and the house rules that a table lays over them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.game.points import POINT_RANGES, Points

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
    points: Points = Points()
    two_dials: bool = False  # everyone votes twice, and may put both votes on one card

    @property
    def point_keys(self) -> list[str]:
        """Those of `points` that these rules can ever pay."""
        used = {
            "lone_finder": self.four_point_rule != "off",
            "single_vote": self.second_vote_from is not None,
        }
        party = self.mode == "party"
        return [k for k in POINT_RANGES if k.startswith("party_") == party and used.get(k, True)]

    @property
    def house_points(self) -> dict[str, int]:
        """The points that are not the edition's. Empty in a game that is scored as printed."""
        printed = EDITIONS[self.edition].points if self.edition in EDITIONS else Points()
        paid = {} if self.points == printed else vars(self.points)
        return {k: paid[k] for k in paid if k in self.point_keys and paid[k] != getattr(printed, k)}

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
        return 2 if self.two_dials or self.offers_second_vote(seats) else 1

    def offers_second_vote(self, seats: int) -> bool:
        return self.second_vote_from is not None and seats >= self.second_vote_from

    def rewards_lone_finder(self, seats: int) -> bool:
        if self.four_point_rule == "three":
            return self.is_three_player(seats)
        return self.four_point_rule == "all"

    def takes(self, seats: int) -> bool:
        return self.fewest <= seats <= self.most

    def for_any_table(self) -> "Rules":
        """The same rules, for more players than the box is for."""
        return replace(self, most=MOST_PLAYERS)

    def moved_to(self, box: "Rules") -> "Rules":
        """Another box's rules for the rest of a game. Its ending, deck and house rules stay."""
        printed = EDITIONS[self.edition]
        house = {
            key: getattr(self, key)
            for key in ("bonus_cap", "four_point_rule", "play_on_after_tie")
            if getattr(self, key) != getattr(printed, key)
        }
        points = replace(box.points, **self.house_points)
        return replace(box, ending=self.ending, deck=self.deck, points=points, **house)

    def deck_serves(self, seats: int) -> bool:
        """Whether a card is left to draw once every hand is dealt."""
        return self.deck > seats * self.people_per_seat * self.hand_size(seats)


_TO_30, _ONE_LAP, _LAST_CARD = Ending(target=30), Ending(laps=1), Ending(last_card=True)
_TO_30_OR_LAST_CARD = Ending(target=30, last_card=True)
_DIXIT, _ODYSSEY = 39856, 92828

# Each edition, with the number of its box on BoardGameGeek.
_FROM_RULEBOOKS = (
    (Rules("dixit", 3, 8, _TO_30), _DIXIT),
    (Rules("original", 3, 6, _LAST_CARD, four_point_rule="three"), _DIXIT),
    (Rules("reprint", 3, 6, _TO_30_OR_LAST_CARD), _DIXIT),
    (Rules("odyssey", 3, 12, _TO_30, bonus_cap=3, second_vote_from=7), _ODYSSEY),
    (Rules("party", 6, 12, _ONE_LAP, mode="party", hand=5), _ODYSSEY),
    (Rules("team", 3, 6, _ONE_LAP, mode="team", hand=4, bonus_cap=3), _ODYSSEY),
)
# We had no rulebook for these, so a table is asked to check their points.
_SECOND_HAND = (
    (Rules("odyssey-2024", 3, 12, _TO_30, two_dials=True, points=Points(all_found=4)), _ODYSSEY),
    (Rules("disney", 3, 6, _TO_30), 381308),
    (Rules("journey", 3, 6, _TO_30_OR_LAST_CARD), 121288),
)
EDITIONS = {rules.edition: rules for rules, _id in (*_FROM_RULEBOOKS, *_SECOND_HAND)}
BGG_IDS = {rules.edition: number for rules, number in (*_FROM_RULEBOOKS, *_SECOND_HAND)}
SECOND_HAND = {rules.edition for rules, _id in _SECOND_HAND}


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
    points: Mapping[str, int | None] | None = None  # by the names in `Points`

    def over(self, edition: Rules) -> Rules:
        rules = replace(
            edition,
            ending=self._ending(edition.ending),
            deck=self.deck or BOX_OF_CARDS * (1 + self.expansions),
            bonus_cap=edition.bonus_cap if self.bonus_cap is None else self.bonus_cap or None,
            four_point_rule=self.four_point_rule or edition.four_point_rule,
            play_on_after_tie=self.play_on_after_tie,
        )
        given = {key: number for key, number in (self.points or {}).items() if number is not None}
        paid = {key: given[key] for key in rules.point_keys if key in given}
        return replace(rules, points=replace(edition.points, **paid))

    def _ending(self, printed: Ending) -> Ending:
        if self.rounds or self.laps:
            return Ending(self.target, self.rounds, self.laps)
        if self.target and printed.target:
            return replace(printed, target=self.target)
        return Ending(self.target) if self.target else printed
