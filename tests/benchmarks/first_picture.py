"""`run` on a stand-in bus. It ends the process the moment the panel is lit."""

import os
import sys
import threading
import time

import smbus2

from dixit_scorekeeper.cli import main
from tests.benchmarks import parts

_CONTRAST, _ON = 0x81, 0xAF
_WIRE = threading.Lock()


def _carry(count):
    with _WIRE:  # the panel and the lights take turns
        time.sleep(9 * count / 400_000)


class Bus:
    """Not the benchmark's usual one, whose imports would be counted as the scorekeeper's."""

    def __init__(self, _number):
        pass

    def write_i2c_block_data(self, _address, _control, data):
        _carry(2 + len(data))
        if data[-3:][::2] == [_CONTRAST, _ON]:
            os._exit(0)

    def read_byte_data(self, _address, register):
        _carry(4)
        return parts.LIGHTS_ID[register][0]

    def close(self):
        pass

    def i2c_rdwr(self, message):
        _carry(1 + len(message))


if __name__ == "__main__":
    smbus2.SMBus = Bus
    parts.fit_piezo()
    sys.exit(main())
