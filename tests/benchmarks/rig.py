"""The real `run` command on mock pins, with a second thread for the players' hands."""

import logging
import os
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import smbus2

from dixit_scorekeeper.app.runtime import play as program
from dixit_scorekeeper.cli import main
from dixit_scorekeeper.sim.hands import Hands
from tests.benchmarks import parts

STARTED_SECONDS = 1.5


class Pace:
    """A `pause` for Hands that keeps to a timetable, and knows when the last pause began."""

    def __init__(self):
        self.speed = 1.0
        self.restart()

    def restart(self):
        self._due = self.last = time.monotonic()

    def __call__(self, seconds):
        self.last = time.monotonic()
        self._due += seconds / self.speed
        time.sleep(max(0.0, self._due - self.last))


class TimedHands(Hands):
    """`gesture` returns the time of the edge that the device should act on."""

    def _move(self, line, closed):
        self.moved.append(time.monotonic())
        if line == "a":
            self.a_moved = self.moved[-1]
        super()._move(line, closed)

    def gesture(self, word):
        self.moved = []
        if word == "click":
            self.click()
        elif word in ("cw", "ccw"):
            self.turn(1 if word == "cw" else -1)
        else:
            self.press(int(word[1:]))
            return self.moved[0]
        return self.moved[-1]


def while_running(folder, config, wire, act):
    """Calls `act(loop, hands_with)` beside `run`, and returns its result."""
    from gpiozero import Device

    folder.mkdir(parents=True, exist_ok=True)
    (folder / "config.yaml").write_text(parts.CONFIG + config)
    parts.fit_piezo()
    wire.registers[parts.LIGHTS_ADDRESS] = parts.LIGHTS_ID
    smbus2.SMBus = wire.SMBus
    os.environ["WATCHDOG_USEC"] = "30000000"  # as in the service
    logging.disable(logging.WARNING)
    plain_serve, results = program.serve, []

    def players(loop):
        def hands_with(pause, **options):
            settings = loop.scorekeeper.stage.table.settings
            return TimedHands(settings, Device.pin_factory, pause, **options)

        try:
            time.sleep(STARTED_SECONDS)
            return act(loop, hands_with)
        finally:
            loop.stop()

    with ThreadPoolExecutor(1, "hands") as thread:

        def serve(loop, panel):
            results.append(thread.submit(players, loop))
            plain_serve(loop, panel)

        program.serve = serve
        sys.argv[1:] = ["run", "--config", str(folder / "config.yaml"), "--data", str(folder)]
        status = main()
    assert status == 0
    return results[0].result()


def cpu_of(name):
    (thread,) = (thread for thread in threading.enumerate() if thread.name == name)
    return time.clock_gettime(time.pthread_getcpuclockid(thread.ident))


def from_proc(file, key):
    lines = Path("/proc/self", file).read_text().splitlines()
    return next((int(line.split()[1]) for line in lines if line.startswith(f"{key}:")), 0)


def wake_ups():
    """So far, of every thread but the caller's."""
    others = {path.name for path in Path("/proc/self/task").iterdir()}
    others.remove(str(threading.get_native_id()))
    return sum(from_proc(f"task/{task}/status", "voluntary_ctxt_switches") for task in others)
