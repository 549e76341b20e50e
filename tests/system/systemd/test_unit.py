"""The unit file agrees with the program, and its sandbox is tight."""

import shutil
import subprocess

import pytest

from dixit_scorekeeper.cli.arguments import make_parser
from dixit_scorekeeper.config import installed
from tests.system.systemd.scratch import NAME, PROJECT

UNIT = PROJECT / "systemd" / f"{NAME}.service"


def test_the_service_uses_the_files_that_the_commands_find():
    start = next(line for line in UNIT.read_text().splitlines() if line.startswith("ExecStart="))
    arguments = make_parser().parse_args(start.split()[1:])
    assert (arguments.config, arguments.data) == (installed.SERVICE_CONFIG, installed.SERVICE_DATA)
    assert arguments.command == "run" and arguments.may_power_off


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd-analyze")
def test_systemd_rates_its_exposure_at_2_5_or_less():
    command = ["systemd-analyze", "security", "--offline=true", "--threshold=25", UNIT]
    rated = subprocess.run(command, capture_output=True, text=True)
    assert rated.returncode == 0, rated.stdout + rated.stderr
