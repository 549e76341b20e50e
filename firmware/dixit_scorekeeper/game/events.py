"""What can happen in a game. Class and field names are part of the save format."""

from collections.abc import Mapping

from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.game.round import PlayerId, Round
from dixit_scorekeeper.game.rules import Ending, Rules


@frozen
class Player:
    """A person, or a pair in Team mode."""

    button: int
    name: str
    # False for a colour, which is translated and stays out of the hall of fame.
    named: bool = False
    partner: str = ""  # the second person of a pair, if they gave a name


@frozen
class Correction:
    """Replaces an earlier round. It is an event of its own so that it can be undone."""

    number: int  # of the round, from 1
    round: Round


@frozen
class ChooseStoryteller:
    player: PlayerId


@frozen
class SkipStoryteller:
    player: PlayerId


@frozen
class PointsByHand:
    points: Mapping[PlayerId, int]
    starting: bool = False  # the scores of a game begun on the board


@frozen
class Join:
    """The newcomer takes the next free player id."""

    newcomer: Player
    after: PlayerId
    score: int = 0
    # Whoever was about to tell still does, though the new seat comes before theirs.
    storyteller_stays: bool = False


@frozen
class Leave:
    player: PlayerId


@frozen
class SitOut:
    player: PlayerId


@frozen
class ComeBack:
    """After sitting out or leaving, with the score they had."""

    player: PlayerId
    storyteller_stays: bool = False


@frozen
class ChangeSeat:
    player: PlayerId
    after: PlayerId
    storyteller_stays: bool = False


@frozen
class ChangeButton:
    player: PlayerId
    button: int
    colour: str  # the new button's, which an unnamed player takes as their name


@frozen
class Rename:
    player: PlayerId
    name: str
    named: bool = True
    partner: bool = False  # names the second person of a pair; an empty name removes them


@frozen
class SetRoundsLeft:
    """The players counted the draw pile, and corrected how many rounds it will last."""

    rounds: int


@frozen
class ChangeEnding:
    ending: Ending


@frozen
class ChangeRules:
    """The table has outgrown its box. Rounds that were played keep their points."""

    rules: Rules


@frozen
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
    | ChangeRules
    | EndNow
)
