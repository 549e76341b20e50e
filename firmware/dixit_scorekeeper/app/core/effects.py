"""Everything that the core asks for or tells. `Loop.subscribe` listens to these."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from typing import Any, Literal

from dixit_scorekeeper.app.core.shown import TableShown
from dixit_scorekeeper.device.display.panel import Picture
from dixit_scorekeeper.device.input.edges import Line
from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.game.standing import ScoredRound
from dixit_scorekeeper.ui.drawing.canvas import Target
from dixit_scorekeeper.ui.engine.screen import Ask, Notice
from dixit_scorekeeper.ui.state.archive import Archive
from dixit_scorekeeper.ui.state.changes import RenamePerson
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.timer import Cue
from dixit_scorekeeper.ui.view import View

# Games that differ from the card's copy, by id. None marks one that is to be deleted.
Unsaved = Mapping[str, Game | None]
OffReason = Literal["asked", "battery empty", "idle"]


@frozen
class Show:
    picture: Picture
    view: View
    targets: Sequence[Target] = ()  # where the picture has what a finger could tap


@frozen
class Light:
    """Light these buttons and no others."""

    buttons: frozenset[int]


@frozen
class Sound:
    """Never sent while sound is turned off. The notes are in `tunes.py`."""

    name: Cue


@frozen
class Save:
    """To be answered with `SaveEnded`."""

    table: Table
    games: Unsaved
    rename: RenamePerson | None = None  # for the card's other games; already applied to these


@frozen
class Load:
    """A `LoadBackup` for the card. If it changes the core's games, `BackupLoaded` says so."""

    save: Save  # goes first, so that the backup is joined to the games as they stand
    games: Sequence[Any]
    tell: Callable[[Any], None]


@frozen
class GamesChanged:
    """Told when the save of a change to any game has ended, and when a failed one succeeds."""

    unsaved: Unsaved  # empty unless the card is failing
    current: str | None = None  # the id of the game on the table


@frozen
class Query:
    """The core's own question to the archive. Unlike a screen's `Ask`, input never cancels it."""

    question: Callable[[Archive], Any]
    then: Callable[[Any, float], Notice | None]  # given the answer and the time


@frozen
class Fetch:
    """To be answered with `Answered`."""

    ask: Ask | Query
    unsaved: Unsaved


@frozen
class ReadBattery:
    """To be answered with `BatteryRead`."""


@frozen
class ReadClock:
    """To be answered with `TimeRead`."""


@frozen
class SetClock:
    time: datetime  # local time, with no zone


@frozen
class InputRefused:
    notice: Notice


@frozen
class InputsStuck:
    """These lines are stuck, and no others."""

    lines: frozenset[Line]


@frozen
class RoundScored:
    """Sent once the round's save has ended, and not for a round that Redo brings back."""

    game: Game
    scored: ScoredRound


@frozen
class GameWon:
    """Sent once the game's save has ended. The winners are `game.standing.winners`."""

    game: Game


@frozen
class ScreenFailed:
    screen: str
    error: Exception


@frozen
class SetUpWanted:
    """Settings asks for the program to end, and for the set-up to take its place."""


@frozen
class Halt:
    """Power off now, as saving is over. If the machine stays on, answer with `HaltFailed`."""

    reason: OffReason
    saved: bool  # whether everything reached the card


Effect = (
    Show
    | Light
    | Sound
    | Save
    | Load
    | GamesChanged
    | Fetch
    | TableShown
    | ReadBattery
    | ReadClock
    | SetClock
    | InputRefused
    | InputsStuck
    | RoundScored
    | GameWon
    | ScreenFailed
    | SetUpWanted
    | Halt
)
