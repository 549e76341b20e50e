"""`doctor`'s report for a builder with no shell, and the blink code that sums it up."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from dixit_scorekeeper import __version__
from dixit_scorekeeper.appliance import places
from dixit_scorekeeper.appliance.caretaker import card
from dixit_scorekeeper.appliance.messages import message

if TYPE_CHECKING:
    from dixit_scorekeeper.doctor.finding import Finding

# The number of short flashes. When several things are wrong, the lowest is shown.
_CODES = {"config": 1, "panel": 2, "bus": 2, "pins": 3, "data": 4, "service": 5}
_ANOTHER_PART = 6
_WORDS_OF_A_SHELL = ("sudo", "raspi-config", "`export`", "gpioinfo", "run this", "/var/lib")
_WITHOUT_A_SHELL = {
    "data": "copy backup.json from the USB drive; then flash a new card, and put the backup back",
    "service": "the program's last words are below",
    "fault": "if it comes again, please report it with this file",
}
_OTHERWISE = "check the config and the wires, and switch off and on"
_LOG_LINES = 40


@message
class Report:
    text: str
    code: int  # 0 when nothing is wrong


def examine(state: str, restarts: int, backend: str) -> Report:
    """Run it as the program's user, so that it sees what the program sees."""
    logging.disable(logging.WARNING)  # the findings say the same
    return summarise([*_findings(state, restarts, backend)])


def _findings(state: str, restarts: int, backend: str) -> Iterator["Finding"]:
    from dixit_scorekeeper.config.last_good import settings_despite_mistakes
    from dixit_scorekeeper.doctor.examine import examine
    from dixit_scorekeeper.doctor.finding import failed, fine
    from dixit_scorekeeper.doctor.unit import Unit

    settings, mistake = settings_despite_mistakes(places.CONFIG, places.GAMES)
    if mistake:
        cause = str(mistake).replace(f"{places.BOOT}/", "")
        yield failed("config", cause, "correct it, or copy one from the folder ready-configs")
    else:
        yield fine("config", places.CONFIG.name)
    yield from examine(settings, places.GAMES, Unit(True, state, restarts, backend))


def summarise(findings: list["Finding"]) -> Report:
    codes = [_CODES.get(each.subject, _ANOTHER_PART) for each in findings if each.verdict == "FAIL"]
    verdict = f"{len(codes)} to fix. Blink code {min(codes)}." if codes else "Nothing to fix."
    lines = [f"Dixit scorekeeper {__version__}", verdict, ""]
    for finding in findings:
        if any(word in finding.fix for word in _WORDS_OF_A_SHELL):
            finding = replace(finding, fix=_WITHOUT_A_SHELL.get(finding.subject, _OTHERWISE))
        lines.append(str(finding))
    for title, path in (
        ("The program's last words", places.LOG),
        ("The last fault", places.GAMES / "last-fault.txt"),
        ("The check of the games' partition", places.GAMES_CHECK),
    ):
        if said := (card.read(path) or b"").decode(errors="replace").splitlines():
            lines += ["", f"{title}:", *(f"  {line}" for line in said[-_LOG_LINES:])]
    return Report("\n".join(lines) + "\n", min(codes, default=0))


def is_news(report: Report, on_the_card: bytes | None) -> bool:
    """Whether to write the report to the card: only if its faults differ, or the file is gone."""
    if on_the_card is None:
        return True
    return _faults(report.text) != _faults(on_the_card.decode(errors="replace"))


def _faults(text: str) -> list[str]:
    return [line for line in text.splitlines() if line.startswith("FAIL")]
