"""The caretaker on the real clock."""

import os
import select
import signal
import sys
import time
from pathlib import Path

from dixit_scorekeeper.appliance.caretaker.caretaker import Caretaker
from dixit_scorekeeper.appliance.caretaker.chores import Chores
from dixit_scorekeeper.appliance.processes import Line
from dixit_scorekeeper.appliance.update.update import Systems


def run(line: Line) -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    os.nice(10)
    running, spare, digest = (os.environ[f"DIXIT_{name}"] for name in ("SYSTEM", "SPARE", "DIGEST"))
    chores = Chores(Systems(Path(running), Path(spare), digest))
    caretaker = Caretaker(line.send, chores)
    try:
        while True:
            due = caretaker.step(time.monotonic())
            wait = None if due is None else max(0.0, due - time.monotonic())
            spoken, _, changed = select.select([line], [], [*filter(None, [chores.port])], wait)
            if spoken:
                if not (message := line.receive()):
                    return
                caretaker.hear(message, time.monotonic())
            for port in changed:
                caretaker.host_changed(port.state())
    finally:
        # At a power off, the program's last words may still be on their way.
        caretaker.rescuer.catch_up()
        chores.led.stop()
