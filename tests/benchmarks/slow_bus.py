"""A bus that takes as long as I2C, and leaves the decoding for later so that it costs no CPU."""

import sys
import threading
import time
from types import SimpleNamespace

from dixit_scorekeeper.sim.oled import EmulatedOled
from tests.support.bus import Wire

FAST, STANDARD = 400_000, 100_000
SPI_HERTZ = 4_000_000


def seconds_on_the_bus(count, hertz=FAST):
    return 9 * count / hertz  # eight bits and an acknowledgement


class SlowWire(Wire):
    def __init__(self, hertz=FAST):
        """With no `hertz` it takes no time."""
        super().__init__()
        self.hertz, self._bus = hertz, threading.Lock()
        self.log = []  # when each transfer ended, and what it held

    def write(self, address, message):
        self.transfers += 1
        self.bytes += 1 + len(message)
        if self.hertz:
            with self._bus:  # the panel and the lights take turns
                time.sleep(seconds_on_the_bus(1 + len(message), self.hertz))
        if address == self.address:
            self.log.append((time.monotonic(), message))

    def pictures(self):
        """Each time the panel changed, and what it then showed."""
        oled, changes = EmulatedOled(), [(0.0, b"")]
        for at, message in self.log:
            oled.i2c(message)
            if (pixels := oled.pixels()) != changes[-1][1]:
                changes.append((at, pixels))
        return changes


class SlowSpi(SlowWire):
    """The panel is on SPI, and only the lights on I2C. Its log reads as if all were I2C."""

    def __init__(self, dc):
        """`dc` gives the level of the data/command pin."""
        super().__init__()
        self._dc = dc
        sys.modules["spidev"] = SimpleNamespace(SpiDev=lambda: self)

    def writebytes(self, data):
        control = b"\x40" if self._dc() else b"\x00"
        time.sleep(8 * len(data) / SPI_HERTZ)
        self.log.append((time.monotonic(), control + bytes(data)))

    def open(self, port, device):
        pass

    def close(self):
        pass
