"""`doctor`'s report for a builder with no shell, and the blink code that sums it up."""

import logging
import subprocess
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from dixit_scorekeeper import __version__
from dixit_scorekeeper.appliance import places
from dixit_scorekeeper.appliance.caretaker import card
from dixit_scorekeeper.appliance.messages import State, message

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
# image/init/init knows a report by its first word.
_TITLE = f"Dixit scorekeeper {__version__}"


@message
class Report:
    text: str
    code: int  # 0 when nothing is wrong


NO_REPORT = Report(
    f"{_TITLE}\n1 to fix. Blink code 5.\n\nFAIL  doctor   the check itself failed\n", 5
)


def examine(state: State) -> Report:
    """Run it as the program's user, so that it sees what the program sees."""
    logging.disable(logging.WARNING)  # the findings say the same
    return summarise([*_findings(state)])


def with_linux(report: Report) -> Report:
    """Adds the board, the kernel and its log, which only root may read."""
    about = subprocess.run(["about-linux"], stdout=subprocess.PIPE, text=True, errors="replace")
    return Report(f"{report.text}\n{about.stdout}", report.code)


def _findings(state: State) -> Iterator["Finding"]:
    from dixit_scorekeeper.config.last_good import settings_despite_mistakes
    from dixit_scorekeeper.doctor.examine import examine, examine_without_a_config
    from dixit_scorekeeper.doctor.finding import failed, fine
    from dixit_scorekeeper.doctor.unit import Unit

    service = Unit(True, "active" if state.active else "failed", state.restarts, state.status)
    if places.BOOT.is_mount() and not (places.CONFIG.exists() or places.WITHOUT_CONFIG.exists()):
        yield from examine_without_a_config(places.GAMES, service)
        return
    settings, mistake = settings_despite_mistakes(places.CONFIG, places.GAMES)
    if mistake:
        cause = str(mistake).replace(f"{places.BOOT}/", "")
        yield failed("config", cause, "correct it, or delete the file to set the gadget up again")
    else:
        yield fine("config", places.CONFIG.name)
    yield from examine(settings, places.GAMES, service)


def summarise(findings: list["Finding"]) -> Report:
    codes = [_CODES.get(each.subject, _ANOTHER_PART) for each in findings if each.verdict == "FAIL"]
    verdict = f"{len(codes)} to fix. Blink code {min(codes)}." if codes else "Nothing to fix."
    lines = [_TITLE, f"{verdict} {_how_far(findings)}", ""]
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


def _how_far(findings: list["Finding"]) -> str:
    faults = {each.subject for each in findings if each.verdict == "FAIL"}
    if "service" in faults:
        return "Linux has started, but the program does not run."
    if any(each.subject == "set-up" for each in findings):
        return "The program runs, and its set-up is not finished."
    if faults & {"panel", "bus"}:
        return "The program runs, but it cannot reach the panel."
    return "The program runs, and has sent its picture to the panel."


def is_news(report: Report, on_the_card: bytes | None) -> bool:
    """The boot partition has no journal, so only another verdict or fault is worth a write."""
    return _gist(report.text) != _gist((on_the_card or b"").decode(errors="replace"))


def _gist(text: str) -> list[str]:
    lines = text.splitlines()
    return [*lines[1:2], *(line for line in lines if line.startswith("FAIL"))]
