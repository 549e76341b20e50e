"""What the service asks of the operating system: readiness, the watchdog and power off."""

import logging
import os
from contextlib import suppress
from pathlib import Path

log = logging.getLogger(__name__)

POWER_OFF_SECONDS = 10


def notify(message: str) -> None:
    """Tell systemd, if it started us."""
    address = os.environ.get("NOTIFY_SOCKET")
    if not address:
        return
    import socket

    with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
        channel.setblocking(False)
        channel.sendto(message.encode(), "\0" + address[1:] if address[0] == "@" else address)


def ask_for_time(seconds: int) -> None:
    """Asks systemd or the supervisor to allow the start at least this many more seconds."""
    notify(f"EXTEND_TIMEOUT_USEC={seconds * 10**6}")


def watchdog_seconds() -> float | None:
    """How often systemd wants to hear from the loop: three times within its limit."""
    microseconds = os.environ.get("WATCHDOG_USEC", "")
    return int(microseconds) / 3e6 if microseconds.isdigit() and int(microseconds) else None


def power_off() -> bool:
    import subprocess

    command = ("systemctl", "poweroff", "--no-ask-password", "--no-wall")
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=POWER_OFF_SECONDS)
    except (OSError, subprocess.TimeoutExpired) as error:
        log.error("Cannot power off: %s", error)
        return False
    # The shutdown that systemctl asked for may end it with a signal before it returns.
    if done.returncode > 0:
        log.error("Cannot power off: %s", done.stderr.strip())
    return done.returncode <= 0


class FailedStarts:
    """Counts starts that never drew a picture, in a folder that systemd keeps over restarts."""

    def __init__(self) -> None:
        folder = os.environ.get("RUNTIME_DIRECTORY")
        self._file = Path(folder, "failed-starts") if folder else None
        self.count = 0
        if self._file:
            with suppress(OSError, ValueError):
                self.count = int(self._file.read_text())
            with suppress(OSError):
                self._file.write_text(str(self.count + 1))

    def forget(self) -> None:
        if self._file:
            with suppress(OSError):
                self._file.unlink()
