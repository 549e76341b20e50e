"""What the appliance's processes say to each other.

A message travels as JSON and not as a pickle, because root reads what the program's user sends.
"""

import json
from typing import Any, Literal, TypeVar, dataclass_transform

from dixit_scorekeeper.frozen import frozen

T = TypeVar("T")

_KINDS: dict[str, type] = {}

# The notices of ui/screens/drive_news.py.
Topic = Literal[
    "config in use",
    "games taken",
    "no change",
    "unused",
    "bad config",
    "not confirmed",
    "bad backup",
    "unknown file",
    "empty file",
    "one at a time",
    "unreadable",
    "bad update",
    "needs flashing",
    "up to date",
    "older update",
    "cannot write",
    "games repaired",
    "games not found",
    "updating",
    "updated",
    "went back",
]


@dataclass_transform(frozen_default=True)
def message(kind: type[T]) -> type[T]:
    """Its fields may be plain values, tuples, and other messages."""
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
    """A notice for the panel. The program words it, since only it knows the language."""

    topic: Topic
    details: tuple[object, ...] = ()


@message
class Wire:
    """The program asks for the header to be set up. None stands for a part that it lacks."""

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
class State:
    """Of the program, for the caretaker's report."""

    active: bool
    restarts: int
    backend: str


@message
class TryConfig:
    """Starts the program again with this file. A `Verdict` always follows."""

    path: str


@message
class Verdict:
    keep: bool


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


ToProgram = Wired | Say
FromProgram = Wire | PowerOff | Verdict
ToCaretaker = State | Paused | Verdict
FromCaretaker = Say | TryConfig | Pause | Resume | Reboot
