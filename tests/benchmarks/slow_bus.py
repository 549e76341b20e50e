"""A bus that takes as long as I2C, and leaves the decoding for later so that it costs no CPU."""

import time

from dixit_scorekeeper.sim.glass import Glass
from tests.support.bus import Wire

FAST, STANDARD = 400_000, 100_000


def seconds_on_the_bus(count, hertz=FAST):
    return 9 * count / hertz  # eight bits and an acknowledgement


class SlowWire(Wire):
    def __init__(self, hertz=FAST):
        """With no `hertz` it takes no time."""
        super().__init__()
        self.hertz = hertz
        self.log = []  # when each transfer ended, and what it held

    def write(self, address, message):
        self.transfers += 1
        self.bytes += 1 + len(message)
        if self.hertz:
            time.sleep(seconds_on_the_bus(1 + len(message), self.hertz))
        self.log.append((time.monotonic(), message))

    def pictures(self):
        """Each time the panel changed, and what it then showed."""
        glass, changes = Glass(), [(0.0, b"")]
        for at, message in self.log:
            glass.i2c(message)
            if (pixels := glass.pixels()) != changes[-1][1]:
                changes.append((at, pixels))
        return changes
