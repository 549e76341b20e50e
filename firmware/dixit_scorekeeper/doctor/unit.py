"""The service, as systemd sees it."""

import subprocess
from collections.abc import Iterator
from dataclasses import dataclass

from dixit_scorekeeper.config.installed import SERVICE
from dixit_scorekeeper.doctor.finding import Finding, failed, fine, noted

_PROPERTIES = "LoadState,UnitFileState,ActiveState,NRestarts,StatusText"
_READ_THE_LOG = f"sudo journalctl -b -u {SERVICE}"


@dataclass(frozen=True)
class Unit:
    enabled: bool
    state: str
    restarts: int
    status: str  # as device/gpio/status.py words it

    @property
    def running(self) -> bool:
        return self.state == "active"


def ask_systemd() -> Unit | None:
    """None where the service is not installed."""
    command = ("systemctl", "show", f"--property={_PROPERTIES}", SERVICE)
    try:
        shown = subprocess.run(command, capture_output=True, text=True, timeout=20).stdout
    except (OSError, subprocess.TimeoutExpired):
        return None
    said = dict(line.partition("=")[::2] for line in shown.splitlines())
    if said.get("LoadState") != "loaded":
        return None
    return Unit(
        said["UnitFileState"] == "enabled",
        said["ActiveState"],
        int(said["NRestarts"]),
        said["StatusText"],
    )


def check(unit: Unit) -> Iterator[Finding]:
    if not unit.enabled:
        yield failed("service", "it will not start at boot", f"sudo systemctl enable {SERVICE}")
    if unit.state == "inactive":
        yield noted("service", "stopped", f"sudo systemctl start {SERVICE}")
    elif not unit.running and (unit.restarts or unit.state == "failed"):
        yield failed("service", "it keeps failing to start", f"see below, and {_READ_THE_LOG}")
    elif not unit.running:
        yield noted("service", "starting or stopping", "run this again in a minute")
    elif unit.restarts:
        yield noted("service", f"running; restarts since boot: {unit.restarts}", _READ_THE_LOG)
    else:
        yield fine("service", "running")
