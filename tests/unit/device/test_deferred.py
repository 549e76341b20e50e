"""In a Python of its own, because this one has long since loaded them all."""

import subprocess
import sys

SCRIPT = """
import sys
AT_FIRST = set(sys.modules)
from dixit_scorekeeper.device.deferred import defer_unused_imports
defer_unused_imports()

import gpiozero.pins.pi, luma.core.interface.serial
from dixit_scorekeeper.device.display.controller import controller_for
for driver in ("ssd1306", "ssd1309", "sh1106"):
    controller_for(driver)
HEAVY = {"PIL._imaging", "colorzero", "fractions", "zipfile"}
print(sorted(HEAVY & sys.modules.keys() - AT_FIRST))

from PIL import Image
from gpiozero import Button
from gpiozero.pins.mock import MockFactory
from statistics import median
from importlib.metadata import entry_points
print(Image.new("1", (3, 2)).size, Button(5, pin_factory=MockFactory()).value, median([1, 2, 9]))
print("mock" in entry_points(group="gpiozero_pin_factories").names)
"""


def test_pins_and_a_panel_open_without_them_and_they_still_work_when_they_are_used():
    done = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True)
    assert done.stdout.splitlines() == ["[]", "(3, 2) 0 2", "True"], done.stderr
