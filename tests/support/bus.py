"""An I2C bus with a panel on it, to stand in for `smbus2.SMBus`.

wire = Wire(EmulatedOled("ssd1309", 0))
monkeypatch.setattr(smbus2, "SMBus", wire.SMBus)
"""

import errno
import os
from functools import partial

from dixit_scorekeeper.sim.oled import EmulatedOled


class Wire:
    def __init__(self, oled=None, address=0x3C):
        self.oled = oled or EmulatedOled()
        self.address = address
        self.plugged = True
        self.bytes = 0  # as on the wire: the address byte of each transfer counts
        self.transfers = 0
        self.open_handles = 0
        self.fail_after = None  # this many more bytes arrive, then one transfer breaks off
        self.registers = {}  # of other chips: {address: {register: bytes}}
        self.SMBus = partial(StandInSMBus, self)

    def unplug(self):
        self.plugged = False
        self.oled.lose_power()

    def plug(self):
        self.plugged = True

    def write(self, address, message):
        self.transfers += 1
        self.bytes += 1
        if address in self.registers:  # another chip takes it
            self.bytes += len(message)
            return
        if address != self.address or not self.plugged:
            raise no_answer()
        arrived = message[: self.fail_after]
        self.bytes += len(arrived)
        self.oled.i2c(arrived)
        if len(arrived) < len(message):
            self.fail_after = None
            raise no_answer()
        if self.fail_after is not None:
            self.fail_after -= len(arrived)


class StandInSMBus:
    def __init__(self, wire, bus=None):
        self._wire = wire
        wire.open_handles += 1

    def write_i2c_block_data(self, address, register, data):
        if len(data) > 32:
            raise ValueError("Data length cannot exceed 32 bytes")
        self._wire.write(address, bytes([register, *data]))

    def i2c_rdwr(self, *messages):
        for message in messages:
            self._wire.write(message.addr, bytes(message))

    def read_i2c_block_data(self, address, register, length):
        if address not in self._wire.registers:
            raise no_answer()
        return list(self._wire.registers[address][register][:length])

    def read_byte_data(self, address, register):
        return self.read_i2c_block_data(address, register, 1)[0]

    def close(self):
        self._wire.open_handles -= 1


def no_answer():
    return OSError(errno.EIO, os.strerror(errno.EIO))
