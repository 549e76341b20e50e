"""One line of the doctor's report."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Finding:
    verdict: Literal["ok", "note", "FAIL"]
    subject: str
    seen: str
    fix: str = ""

    def __str__(self) -> str:
        line = f"{self.verdict:<5} {self.subject:<8} {self.seen}"
        return f"{line}\n{'':15}fix: {self.fix}" if self.fix else line


def fine(subject: str, seen: str) -> Finding:
    return Finding("ok", subject, seen)


def noted(subject: str, seen: str, fix: str) -> Finding:
    """Worth knowing, and no obstacle to play."""
    return Finding("note", subject, seen, fix)


def failed(subject: str, seen: str, fix: str) -> Finding:
    return Finding("FAIL", subject, seen, fix)


def join_group(group: str) -> str:
    return f"sudo adduser $USER {group}, and log in again; or run this with sudo"


REINSTALL = "sudo systemd/install.sh"
