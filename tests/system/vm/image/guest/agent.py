"""The tests' hands inside the VM: a line of JSON in, a line of JSON out."""

import json
import os
import subprocess
import time
from pathlib import Path

# Where the original RPi.GPIO reads the pins, if a test has made this file.
REGISTERS, GPLEV0 = Path("/dev/gpiomem"), 0x34


def shell(command):
    done = subprocess.run(
        ["bash", "-c", command],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    )
    return done.returncode, done.stdout


def put(path_and_text):
    Path(path_and_text[0]).write_text(path_and_text[1])


def edges(steps):
    for pin, closed, pause in steps:
        Path(f"/run/pins/sim_gpio{pin}/pull").write_text("pull-down" if closed else "pull-up")
        if REGISTERS.exists():
            set_level(pin, closed)
        time.sleep(pause)


def set_level(pin, closed):
    with REGISTERS.open("r+b", buffering=0) as registers:
        levels = int.from_bytes(os.pread(registers.fileno(), 4, GPLEV0), "little")
        levels = levels & ~(1 << pin) | (not closed) << pin
        os.pwrite(registers.fileno(), levels.to_bytes(4, "little"), GPLEV0)


def main():
    # Ahead of the service, so that a click is not stretched into a hold while that draws.
    os.sched_setscheduler(0, os.SCHED_FIFO | os.SCHED_RESET_ON_FORK, os.sched_param(1))
    port = os.open(next(Path("/dev").glob("vport*")), os.O_RDWR)
    with os.fdopen(port, "rb") as requests, os.fdopen(port, "wb", closefd=False) as replies:
        reply = "ready"
        while True:
            replies.write(json.dumps(reply).encode() + b"\n")
            replies.flush()
            action, argument = json.loads(requests.readline())
            reply = {"shell": shell, "put": put, "edges": edges}[action](argument)


main()
