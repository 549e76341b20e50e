"""From starting the process to Home, with a saved game."""

import subprocess
import sys
import time

from tests.benchmarks import parts
from tests.benchmarks.report import compared
from tests.support import recorded_game

IMPORTS = ["-c", "import gpiozero, luma.oled.device, yaml"]


def measure(scratch, short):
    with recorded_game.metered(scratch) as device:
        device.play(*recorded_game.SEATING)
        for words in recorded_game.rounds()[:8]:
            device.play(*words, "click")
    run = ["-m", "tests.benchmarks.first_picture", "run", *flags(scratch)]
    imports, sim, run = in_turn([IMPORTS, sim_start(scratch), run], 7 if short else 25)
    goal = {"ratio_at_most": 1.5, "against": "for the imports"}
    yield compared("start of `sim --script` to its end", sim, imports, "ms", **goal)
    yield compared("start of `run` to its first picture", run, imports, "ms", **goal)


def flags(folder):
    config = folder / "start.yaml"
    config.write_text(parts.CONFIG)
    return ["--config", config, "--data", folder]


def sim_start(folder):
    return ["-m", "dixit_scorekeeper", "sim", "--script", "-", *flags(folder)]


def seconds_of(arguments):
    began = time.perf_counter()
    done = subprocess.run([sys.executable, *arguments], input=b"", capture_output=True)
    if done.returncode or b"Traceback" in done.stderr:  # a thread can fail and leave 0
        raise SystemExit(done.stderr.decode())
    return time.perf_counter() - began


def in_turn(commands, times):
    """The best milliseconds of each, since other load only adds. A first lap fills the caches."""
    laps = [[seconds_of(command) for command in commands] for _ in range(1 + times)]
    return [1000 * min(each) for each in zip(*laps[1:], strict=True)]
