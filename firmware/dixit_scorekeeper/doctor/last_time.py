"""Why the gadget last powered off, and its last fault."""

from collections.abc import Iterator
from pathlib import Path

from dixit_scorekeeper.config.problems import printable
from dixit_scorekeeper.device import logbook
from dixit_scorekeeper.doctor.finding import Finding, fine, noted


def check(folder: Path) -> Iterator[Finding]:
    if entry := logbook.read(folder / logbook.POWER_OFF):
        yield fine("last off", _summary(entry))
    if entry := logbook.read(folder / logbook.FAULT):
        fix = f"all of it is in {folder / logbook.FAULT}, which may be deleted once it is reported"
        yield noted("fault", _summary(entry), fix)


def _summary(entry: logbook.Entry) -> str:
    # A traceback ends with its error.
    return printable(f"{entry.what.splitlines()[-1][:200]} ({entry.when[:40]})")
