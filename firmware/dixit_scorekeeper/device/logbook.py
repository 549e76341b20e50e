"""Why the gadget last powered off, and its last fault. A Pi's journal does not outlive a restart.

Each is a small text file in the data folder: the time on its first line, and then what happened.
"""

import contextlib
import os
import sys
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from dixit_scorekeeper.device.parts.clock import system_time_is_true

POWER_OFF = "last-power-off.txt"
FAULT = "last-fault.txt"

_LONGEST = 8000


class Entry(NamedTuple):
    when: str
    what: str


def note_power_off(folder: Path, reason: str, when: datetime | None = None) -> None:
    """The note is on the card when this returns, if the card can be written. Never raises."""
    _write(folder / POWER_OFF, reason, when)


def note_fault(folder: Path, fault: BaseException | str, when: datetime | None = None) -> None:
    if isinstance(fault, BaseException):
        import traceback

        fault = "".join(traceback.format_exception(fault))
    last = read(folder / FAULT)
    # A fault that comes at every start would otherwise be written every two seconds.
    if last is None or last.what != fault[-_LONGEST:].strip():
        _write(folder / FAULT, fault, when)


def read(path: Path) -> Entry | None:
    try:
        when, _, what = path.read_text("utf-8", "replace").partition("\n")
    except OSError:
        return None
    return Entry(when, what.strip()) if what.strip() else None


def _write(path: Path, what: str, when: datetime | None) -> None:
    if when is None and system_time_is_true():
        when = datetime.now().astimezone()
    heading = when.isoformat(" ", "seconds") if when else "date unknown"
    draft = path.with_suffix(".new")
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("w", encoding="utf-8", errors="replace") as file:
            file.write(f"{heading}\n{what[-_LONGEST:].strip()}\n")
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


if __name__ == "__main__":
    # The service's unit runs this for the faults that give the program no time to write.
    note_fault(Path(sys.argv[1]), sys.argv[2])
