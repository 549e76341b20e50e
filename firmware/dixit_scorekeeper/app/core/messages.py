"""Everything that can reach the core. `Loop.send` takes these from any thread."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any

from dixit_scorekeeper.app.core.effects import Fetch, Save
from dixit_scorekeeper.device.input.edges import Edge
from dixit_scorekeeper.device.input.gestures import Gesture
from dixit_scorekeeper.device.parts.battery import Charge
from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.store.faults import NotSaved
from dixit_scorekeeper.ui.engine.screen import Go, Notice, Screen
from dixit_scorekeeper.ui.state.table import Table


@frozen
class Tick:
    """Time has passed. Timers run, and the picture is drawn, only on this message."""


@frozen
class Deliberate:
    """The next input comes from a script, so it is never the second half of a double tap."""


@frozen
class Timed:
    """A gesture and when it was made, since a slow page may deliver a double tap far apart."""

    gesture: Gesture
    at: float


@frozen
class Typed:
    """A name from a keyboard."""

    text: str


@frozen
class Pick:
    """A finger chose the row that is this many steps from the one picked out."""

    steps: int


@frozen
class Act:
    """Does what a screen's own action could: it is given the table and the current screen."""

    action: Callable[[Table, Screen], Go]


@frozen
class Tell:
    """Shows a notice. It is worded inside the core, so that it is in the table's language."""

    notice: Callable[[], Notice]


@frozen
class BatteryRead:
    charge: Charge | None


@frozen
class TimeRead:
    """The true time, with its zone if that is known. None if no clock can be trusted."""

    time: datetime | None


@frozen
class SaveEnded:
    save: Save
    error: NotSaved | None
    in_memory: bool = False  # in spite of the error: a page's store has it, and its browser not


@frozen
class Answered:
    fetch: Fetch
    answer: object  # None if the card could not be read


@frozen
class LoadBackup:
    """Takes in a backup during play. Only for a card with an `Inline` worker, as on the page."""

    games: Sequence[Any]  # as `sheets.backup.read` gives them
    tell: Callable[[Any], None]  # is given the store's `Taken`, or `NotSaved`


@frozen
class BackupLoaded:
    games: Sequence[Game]  # those that the core holds, as the backup has changed them


@frozen
class Flush:
    """The program is about to end, so whatever is unsaved is saved now."""


@frozen
class Retreat:
    """The program keeps failing at its start. One step leads to Home, and two to Seating."""

    steps: int


@frozen
class HaltFailed:
    """The machine would not power off."""


Message = (
    Edge
    | Gesture
    | Tick
    | Deliberate
    | Timed
    | Typed
    | Pick
    | Act
    | Tell
    | BatteryRead
    | TimeRead
    | SaveEnded
    | Answered
    | LoadBackup
    | BackupLoaded
    | Flush
    | Retreat
    | HaltFailed
)
