"""The line in which the running program tells `doctor` of the pins that it holds."""

import re
from collections.abc import Iterable


def status_of(backend: str, stuck_pins: Iterable[int] = ()) -> str:
    stuck = "".join(f"GPIO {pin} is stuck. " for pin in sorted(stuck_pins))
    return f"{stuck}Reading the pins through {backend}"


def backend_in(status: str) -> str:
    return status.rpartition(" ")[2]


def stuck_pins_in(status: str) -> set[int]:
    return {int(pin) for pin in re.findall(r"GPIO (\d+) is stuck", status)}
