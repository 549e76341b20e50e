"""In a Python of its own, because only the owner of a process pauses the collector."""

import subprocess
import sys

import pytest

# Says whether the collector is on when the first picture is awaited, in play, and at the end.
SCRIPT = """
import gc, smbus2
from dixit_scorekeeper.app.runtime.loop import Loop
from dixit_scorekeeper.cli import main
from dixit_scorekeeper.device.display.panel_thread import PanelThread
from tests.support.bus import Wire

smbus2.SMBus = Wire().SMBus
PanelThread.flush = Loop.run = lambda *_: print(gc.isenabled())
main()
print(gc.isenabled())
"""


@pytest.mark.parametrize(
    ("command", "states"), [("run", ["False", "True", "True"]), ("status", ["True"])]
)
def test_the_collector_rests_only_during_the_start(tmp_path, command, states):
    config = tmp_path / "config.yaml"
    config.write_text("gpio: {pin_factory: mock}\n")
    flags = ["--config", config, "--data", tmp_path]
    done = subprocess.run(
        [sys.executable, "-c", SCRIPT, command, *flags], capture_output=True, text=True
    )
    said = [line for line in done.stdout.splitlines() if line in ("True", "False")]
    assert said == states, done.stderr
