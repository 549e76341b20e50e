"""The registers of one chip on the I2C bus."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

PANEL_ADDRESSES = (0x3C, 0x3D)


class Registers:
    """Every failure is an OSError. Not every chip steps through its registers in one transfer."""

    def __init__(self, bus: Any, address: int) -> None:
        self._bus, self._address = bus, address

    def read(self, first: int, length: int = 1) -> bytes:
        if length == 1:
            return bytes([self._bus.read_byte_data(self._address, first)])
        return bytes(self._bus.read_i2c_block_data(self._address, first, length))

    def write(self, first: int, values: bytes) -> None:
        self._bus.write_i2c_block_data(self._address, first, list(values))


@contextmanager
def registers_of(i2c_bus: int, address: int) -> Iterator[Registers]:
    """Opens the bus each time, so that one that appears late is found."""
    import smbus2

    with closing(smbus2.SMBus(i2c_bus)) as bus:
        yield Registers(bus, address)


def answers(bus: Any, address: int) -> bool:
    """Changes nothing. A panel reads "commands follow", and other chips a register's number."""
    import smbus2

    try:
        # As an empty SMBus block, this would fail on a real kernel.
        bus.i2c_rdwr(smbus2.i2c_msg.write(address, b"\0"))
    except OSError:
        return False
    return True
