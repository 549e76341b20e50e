"""What can happen in a game. Class and field names are part of the save format."""

from collections.abc import Mapping
from dataclasses import dataclass

from dixit_scorekeeper.game.round import PlayerId, Round
from dixit_scorekeeper.game.rules import Ending


@dataclass(frozen=True)
class Player:
    """A person, or a pair in Team mode."""

    button: int
    name: str
    # False for a colour, which is translated and counts within its game only.
    named: bool = False


@dataclass(frozen=True)
class Correction:
    """Stands in for an earlier round, so that it can be undone like anything else."""

    number: int  # of the round, from 1
    round: Round


@dataclass(frozen=True)
class ChooseStoryteller:
    player: PlayerId


@dataclass(frozen=True)
class SkipStoryteller:
    player: PlayerId


@dataclass(frozen=True)
class PointsByHand:
    points: Mapping[PlayerId, int]
    starting: bool = False  # the scores of a game begun on the board


@dataclass(frozen=True)
class Join:
    """The newcomer takes the next free player id."""

    newcomer: Player
    after: PlayerId
    score: int = 0


@dataclass(frozen=True)
class Leave:
    player: PlayerId


@dataclass(frozen=True)
class SitOut:
    player: PlayerId


@dataclass(frozen=True)
class ComeBack:
    """After sitting out or leaving, with the score they had."""

    player: PlayerId


@dataclass(frozen=True)
class ChangeSeat:
    player: PlayerId
    after: PlayerId


@dataclass(frozen=True)
class ChangeButton:
    player: PlayerId
    button: int
    colour: str  # the new button's, which an unnamed player takes as their name


@dataclass(frozen=True)
class Rename:
    player: PlayerId
    name: str
    named: bool = True


@dataclass(frozen=True)
class SetRoundsLeft:
    """The table counted the pile."""

    rounds: int


@dataclass(frozen=True)
class ChangeEnding:
    ending: Ending


@dataclass(frozen=True)
class EndNow:
    pass


Event = (
    Round
    | Correction
    | ChooseStoryteller
    | SkipStoryteller
    | PointsByHand
    | Join
    | Leave
    | SitOut
    | ComeBack
    | ChangeSeat
    | ChangeButton
    | Rename
    | SetRoundsLeft
    | ChangeEnding
    | EndNow
)
