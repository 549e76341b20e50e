"""What the appliance's processes say to each other.

A message travels as JSON and not as a pickle, because root reads what the program's user sends.
"""

import json
from typing import TYPE_CHECKING, Any, Literal, TypeVar, dataclass_transform, overload

from dixit_scorekeeper.frozen import frozen

T = TypeVar("T")

_KINDS: dict[str, type] = {}

# Each topic has its wording in ui/screens/drive_news.py. These topics carry no details.
PlainTopic = Literal[
    "config in use",
    "no change",
    "not confirmed",
    "one at a time",
    "unreadable",
    "bad update",
    "needs flashing",
    "up to date",
    "older update",
    "cannot write",
    "games not found",
    "updating",
    "went back",
    "edits lost",
    "games unsaved",
    "rescued",
    "not rescued",
]
# These carry one text: a cause, a file's name, a count of games or a version.
TextTopic = Literal[
    "bad backup", "unknown file", "empty file", "games repaired", "rescue loaded", "updated"
]
# The rest each have an overload of their own in `Say`.
Topic = Literal[PlainTopic, TextTopic, "unused", "bad config", "games taken"]
GamesTaken = tuple[
    int,  # how many games were added
    tuple[int, ...],  # the numbers of those updated
    tuple[tuple[int, int], ...],  # the pairs that were both kept
    tuple[tuple[tuple[int, str, str, str], ...], int],  # the first clashes, and how many more
    tuple[str, int, tuple[Any, ...]] | None,  # an unfinished game's id, number and players
]


@dataclass_transform(frozen_default=True)
def message(kind: type[T]) -> type[T]:
    """Declares a message class. Its fields may be plain values, tuples and other messages."""
    _KINDS[kind.__name__] = kind
    return frozen(kind)


def encode(value: object) -> bytes:
    return json.dumps(
        value, default=lambda each: {type(each).__name__: [*vars(each).items()]}
    ).encode()


def decode(data: bytes) -> Any:
    return _revived(json.loads(data))


def _revived(value: Any) -> Any:
    if isinstance(value, dict):
        ((kind, fields),) = value.items()
        return _KINDS[kind](**dict(_revived(fields)))
    return tuple(map(_revived, value)) if isinstance(value, list) else value


@message
class Say:
    """A notice for the panel. The program words it, since only it knows the language.

    Keep the two fields as they are: across an update, one release reads what another has left.
    """

    topic: Topic
    details: tuple[object, ...] = ()

    if TYPE_CHECKING:  # so that mypy refuses details that do not fit the topic

        @overload
        def __init__(self, topic: PlainTopic) -> None: ...
        @overload
        def __init__(self, topic: TextTopic, details: tuple[str]) -> None: ...
        @overload
        def __init__(self, topic: Literal["unused"], details: tuple[str, ...]) -> None: ...
        @overload
        def __init__(
            self, topic: Literal["bad config"], details: tuple[int | None, str]
        ) -> None: ...
        @overload
        def __init__(self, topic: Literal["games taken"], details: GamesTaken) -> None: ...
        def __init__(self, topic: Topic, details: tuple[object, ...] = ()) -> None: ...


@message
class Wire:
    """The program asks for the Pi's pins to be set up. None means that the part is not fitted."""

    chip_select: int | None
    sound_pin: int | None
    off_pin: int | None


@message
class Wired:
    pass


@message
class PowerOff:
    pass


@message
class Restart:
    """The program asks to be started again, with a new config unless this is empty."""

    config: str


@message
class State:
    """How the program is doing, for the caretaker's report."""

    active: bool
    restarts: int
    status: str  # as device/gpio/status.py words it


@message
class TryConfig:
    """Starts the program again with this file. A `Verdict` always follows."""

    path: str


@message
class Verdict:
    keep: bool


@message
class AskToApply:
    """Puts the question about the drive's edits on the panel. With no name, takes it away."""

    name: str | None
    others: int = 0  # how many more files have changed


@message
class Apply:
    """Someone has answered that question with Yes."""


@message
class HandedOver:
    """The program has changed its file of unsaved games."""


@message
class Pause:
    """Stops the program, which saves first. `Paused` follows."""


@message
class Paused:
    pass


@message
class Resume:
    """The program is to run, with the config that is on the card."""


@message
class Reboot:
    pass


ToProgram = Wired | Say | AskToApply
FromProgram = Wire | Restart | PowerOff | Verdict | Apply | HandedOver
ToCaretaker = State | Paused | Verdict | Apply | HandedOver
FromCaretaker = Say | AskToApply | TryConfig | Pause | Resume | Reboot
