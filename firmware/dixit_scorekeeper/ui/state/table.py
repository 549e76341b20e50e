"""Everything that screens can see: the game, what is half entered, the settings."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import field
from typing import Any, Literal

from dixit_scorekeeper.config.settings import Settings
from dixit_scorekeeper.frozen import derived, frozen, replace
from dixit_scorekeeper.game.entry.half import Draft
from dixit_scorekeeper.game.events import Player
from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.game.people import keys_at, person_key
from dixit_scorekeeper.game.round import PlayerId
from dixit_scorekeeper.game.rules import EDITIONS, HouseRules, Rules
from dixit_scorekeeper.game.standing import Standing
from dixit_scorekeeper.ui.state.choices import (
    Choice,
    chosen_over,
    still_standing,
    value_of,
    with_choices,
)
from dixit_scorekeeper.ui.state.evening import Evening, Tonight
from dixit_scorekeeper.ui.view import Text
from dixit_scorekeeper.ui.wording.names import names_of

# These words are saved. "reveal" is the screen that shows all secret votes.
Step = Literal[
    "votes", "owners", "red card", "quick", "seconds", "secret", "reveal", "review",
    "finders", "twice", "fooled", "counts", "listed",
]  # fmt: skip


@frozen
class Bookmark:
    step: Step
    card: int = 1


@frozen
class Sitting:
    """What is saved beside the game, so that power on returns to where the table was.

    Its JSON is what `store` calls the session. Saves hold this class's name, so it must stay.
    """

    lineup: tuple[Player, ...] | None = None  # Seating is under way
    pending: Game | None = None  # dealt, and waiting for its first storyteller
    draft: Draft | None = None
    correction: Draft | None = None
    bookmark: Bookmark | None = None
    choices: Mapping[str, Choice] = field(default_factory=dict)
    tonight: Tonight = field(default_factory=Tonight)
    checked_boxes: tuple[str, ...] = ()  # picked as the table's own, with any check of points done

    def without_its_game(self) -> "Sitting":
        """What outlives the game at hand."""
        return Sitting(choices=self.choices, tonight=self.tonight, checked_boxes=self.checked_boxes)


@frozen
class Table:
    in_file: Settings
    game: Game | None = None
    sitting: Sitting = field(default_factory=Sitting)
    salt: int = 0  # hides where the dial starts in a secret vote
    evening: Evening = field(default_factory=Evening)
    stood_up: tuple[Player, ...] = ()  # from Seating. Their buttons bring them back by name
    before_the_event: Game | None = None  # lets `TakeBack` restore the redo list
    last_draft: Draft | None = None  # as it was when its round was scored
    touch_screen: bool = False  # it has no wires, and may be held upright
    real_type: bool = False  # the page shows views as text and buttons, and has no knob
    can_set_up: bool = False  # it runs from the card image, which can learn its wiring again
    regulars: Sequence[str] = ()  # everyone who has played, latest first, while people are picked

    @property
    def picks_people(self) -> bool:
        """Whether some seat has no button, so that people sit down from a list."""
        return len(self.settings.buttons) < len(self.settings.players)

    @property
    def has_far_side(self) -> bool:
        return bool(self.settings.display.far_side)

    def lights(self, players: Iterable[int]) -> frozenset[int]:
        return frozenset(self.buttons(players))

    @property
    def upright(self) -> bool:
        """Whether the screen is held by one person, so that nobody sees it upside down."""
        in_hand = self.settings.keys.replace_the_knob and not self.settings.buttons
        return (self.touch_screen or in_hand) and not self.settings.display.far_side

    @derived
    def settings(self) -> Settings:
        return with_choices(self.in_file, self.sitting.choices)

    @property
    def playing(self) -> Game:
        assert self.game is not None, "only Seating and its menu come before the first game"
        return self.game

    @property
    def standing(self) -> Standing:
        return self.playing.standing

    @property
    def names(self) -> tuple[Text, ...]:
        return names_of(self.standing.players)

    @property
    def next_rules(self) -> Rules:
        """For a game that starts now."""
        chosen = dict(vars(self.settings.game))
        chosen["points"] = vars(chosen["points"])
        edition = EDITIONS[chosen.pop("edition")]
        del chosen["entry"], chosen["boxes"]
        return HouseRules(**chosen).over(edition)

    def is_at(self, game_id: str) -> bool:
        return self.game is not None and self.game.id == game_id

    def buttons(self, players: Iterable[PlayerId]) -> list[int]:
        seated = self.standing.players
        return [seated[player].button for player in players]

    @property
    def seating(self) -> bool:
        """The next game has not begun."""
        return self.game is None or self.sitting.lineup is not None

    def name_at(self, button: int) -> Text:
        """Whoever sits at a button, or else the config's name for it."""
        if self.seating:
            lineup = self.sitting.lineup or ()
            seat = next((n for n, player in enumerate(lineup) if player.button == button), None)
        else:
            lineup, seat = self.standing.players, self.standing.at_button(button)
        return names_of([self.at(button)])[0] if seat is None else names_of(lineup)[seat]

    @property
    def next_players(self) -> tuple[Player, ...]:
        """Those who have sat down. Partners count in Team mode, unless they sit elsewhere now."""
        lineup = self.sitting.lineup or ()
        alone = tuple(replace(player, partner="") for player in lineup)
        if EDITIONS[self.settings.game.edition].mode != "team":
            return alone
        return tuple(
            single if person_key(pair.partner) in keys_at(alone) else pair
            for pair, single in zip(lineup, alone, strict=True)
        )

    def at(self, button: int) -> Player:
        """Whoever the config puts at a button."""
        configured = self.settings.players[button - 1]
        return Player(button, configured.name, configured.named)

    def newcomer_at(self, button: int, others: Sequence[Player]) -> Player:
        """The button's colour, if the config's name for it is already someone else's."""
        newcomer = self.at(button)
        key = person_key(newcomer.name)
        taken = key in keys_at(others)
        given_twice = sum(person_key(each.name) == key for each in self.settings.players) > 1
        colour = Player(button, self.settings.colour_of(button))
        return colour if taken and not given_twice else newcomer

    def with_sitting(self, **changes: Any) -> "Table":
        return replace(self, sitting=replace(self.sitting, **changes))

    def choosing(self, key: str, value: object) -> "Table":
        others = {other: each for other, each in self.sitting.choices.items() if other != key}
        if value != value_of(self.in_file, key):
            others[key] = chosen_over(self.in_file, key, value)
        return self.with_sitting(choices=others)

    def with_game(self, game: Game) -> "Table":
        """A half-entered round stays only if it is still the same round at the same table."""
        same = self.game is not None and _round_at_hand(game) == _round_at_hand(self.game)
        draft = self.sitting.draft if same else None
        sitting = replace(self.sitting.without_its_game(), draft=draft)
        return replace(self, game=game, sitting=sitting, stood_up=(), before_the_event=None)

    @property
    def has_votes(self) -> bool:
        draft = self.sitting.draft
        return draft is not None and bool(draft.round.votes or draft.round.drawn or draft.seconds)


def fitted_to_config(table: Table) -> Table:
    """The config may have been edited since the table was saved."""
    lineup, buttons = table.sitting.lineup, len(table.settings.players)
    pending = table.sitting.pending
    seats_wired = pending and all(player.button <= buttons for player in pending.players)
    return table.with_sitting(
        pending=pending if seats_wired else None,
        lineup=lineup and tuple(player for player in lineup if player.button <= buttons),
        choices=still_standing(table.sitting.choices, table.in_file),
    )


def _round_at_hand(game: Game) -> object:
    """Equal for two games if a half-entered round fits both."""
    standing = game.standing
    table = standing.storyteller, set(standing.seats), standing.rules.edition
    return game.id, len(standing.rounds), table, standing.over
