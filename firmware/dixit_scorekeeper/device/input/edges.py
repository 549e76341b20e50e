"""What a pin reports: a contact closed or opened, and when."""

from typing import Literal, NamedTuple, cast

from dixit_scorekeeper.config.settings import Settings

Key = Literal["up", "down", "left", "right", "ok", "done", "back"]
# A player's button by its number from 1, one of the knob's three contacts, or a key.
# A stick's push is "switch", like the knob's.
Line = int | Literal["a", "b", "switch"] | Key


class Edge(NamedTuple):
    line: Line
    closed: bool
    at: float  # monotonic seconds


def wiring(settings: Settings) -> dict[Line, int]:
    """The BCM pin of every input."""
    knob = settings.encoder
    pins: dict[Line, int] = {"a": knob.a, "b": knob.b, "switch": knob.switch}
    if settings.keys.replace_the_knob:
        pins.clear()
    for key, pin in settings.keys.pins.items():
        pins[cast(Line, settings.keys.line_of(key))] = pin
    for number, player in enumerate(settings.players, 1):
        if player.pin is not None:
            pins[number] = player.pin
    return pins
