"""In a Python of its own, because this one has long since loaded Pillow."""

import subprocess
import sys

SCRIPT = """
import sys
from dixit_scorekeeper.device.deferred import defer_pillow
defer_pillow()

import luma.core.interface.serial
from dixit_scorekeeper.device.display.controller import controller_for
for driver in ("ssd1306", "ssd1309", "sh1106"):
    controller_for(driver)
print("PIL._imaging" in sys.modules)

from PIL import Image
print(Image.new("1", (3, 2)).size, "PIL._imaging" in sys.modules)
"""


def test_a_panel_is_set_up_without_pillow_which_still_works_when_it_is_used():
    done = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True)
    assert done.stdout.splitlines() == ["False", "(3, 2) True"], done.stderr
