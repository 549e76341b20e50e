"""What a pin reports: a contact closed or opened, and when."""

from typing import Literal, NamedTuple

from dixit_scorekeeper.config.settings import Settings

# A player's button by its number from 1, or one of the knob's three contacts.
Line = int | Literal["a", "b", "switch"]


class Edge(NamedTuple):
    line: Line
    closed: bool
    at: float  # monotonic seconds


def wiring(settings: Settings) -> dict[Line, int]:
    """The BCM pin of every input."""
    knob = settings.encoder
    pins: dict[Line, int] = {"a": knob.a, "b": knob.b, "switch": knob.switch}
    for number, player in enumerate(settings.players, 1):
        pins[number] = player.pin
    return pins
