"""The part of gpiozero's pin factory that the scorekeeper uses. Any backend must give this much."""

from collections.abc import Callable
from typing import Protocol


class Pin(Protocol):
    state: bool  # True is high. Only an output's may be set
    pull: str  # "up", "down" or "floating"
    edges: str  # only ever set to "both"
    # Called on the backend's thread, with the time of the edge and the new level.
    # gpiozero holds it weakly, so its owner must stay alive.
    when_changed: Callable[[float, bool], None] | None

    def input_with_pull(self, pull: str) -> None: ...

    def output_with_state(self, state: bool) -> None: ...


class PinFactory(Protocol):
    def pin(self, number: int, /) -> Pin:
        """The pin with this BCM number. It is the same object each time, open until `close`."""

    def close(self) -> None: ...
