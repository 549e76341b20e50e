"""What the guest did to its hardware, in order, decoded from QEMU's trace."""

import re
from pathlib import Path

from dixit_scorekeeper.sim.oled import EmulatedOled
from tests.system.image import header
from tests.system.image.chips import PANEL

# Where guest/qemu.dts puts the watchdog and the piezo.
POWER, _PWM = 0x3F203000, 0x3F214000
_SPI_FIFO = 0x3F204004
_RESET_STATUS, _WATCHDOG = POWER + 0x20, POWER + 0x24
_SPI_CONTROL, _SPI_ACTIVE = 0x3F204000, 0x80
_HALT = 0x555
_DC = 24
_EVENT = re.compile(
    rb"memory_region_ops_write .* addr 0x(3f(?:200|980|203|204|214)\w+) value 0x(\w+)"
    rb"|i2c_send \w+\(addr:0x(\w+)\) data:0x(\w+)"
    rb"|i2c_event (\w+)"
    rb"|sdcard_(read|write)_block addr 0x(\w+)"
    rb"|(WRITE_(?:MULTIPLE|SINGLE)?_?BLOCK)/"
)


class Wires:
    def __init__(self, trace: Path, gpio_block: int):
        self.oled, self.header, self._gpio_block = EmulatedOled(), header.Header(), gpio_block
        self.panel_address = PANEL
        # Each picture that the panel showed, and how many sectors were written by then.
        self.frames: list[tuple[bytes, int]] = []
        self.bytes_read = 0
        self.written: list[int] = []  # the address of each sector
        self.write_starts: list[int] = []  # where in `written` each write command began
        self.outputs: list[tuple[int, bool, int]] = []  # pin, level, sectors written by then
        self.messages: list[tuple[int, bytes]] = []  # on I2C, to anything but the panel
        self.pwm: list[tuple[int, int]] = []  # register and value
        self.feeds = 0
        self.ending: str | None = None
        self._trace, self._position = trace, 0
        # The lights on I2C can be set while a picture is on its way over SPI.
        self._on_i2c, self._on_spi, self._address = bytearray(), bytearray(), 0
        self._halting = False

    def follow(self) -> "Wires":
        with self._trace.open("rb") as file:
            file.seek(self._position)
            text = file.read()
        text = text[: text.rfind(b"\n") + 1]
        self._position += len(text)
        for register, value, address, byte, event, way, sector, write in _EVENT.findall(text):
            if register:
                self._register(int(register, 16), int(value, 16))
            elif address:
                self._address = int(address, 16)
                self._on_i2c.append(int(byte, 16))
            elif event:
                self._end_message()
            elif write:
                self.write_starts.append(len(self.written))
            elif way == b"read":
                self.bytes_read += 512
            else:
                self.written.append(int(sector, 16))
        return self

    def _end_message(self):
        message, self._on_i2c = bytes(self._on_i2c), bytearray()
        assert self.header.has_i2c(), "GPIO 2 and 3 are not set for I2C"
        if message and self._address == self.panel_address:
            self.oled.i2c(message)
            self._note_frame()
        elif message:
            self.messages.append((self._address, message))

    def _note_frame(self):
        pixels = self.oled.pixels()
        if not self.frames or self.frames[-1][0] != pixels:
            self.frames.append((pixels, len(self.written)))

    def _register(self, register, value):
        if 0 <= (offset := register - self._gpio_block) < header.SIZE:
            self.header.write(offset, value)
            if offset in (header.SET, header.CLEAR):
                pin = value.bit_length() - 1
                self.outputs.append((pin, offset == header.SET, len(self.written)))
        elif register == _SPI_FIFO and self.header.selects_an_spi_panel():
            self._on_spi.append(value & 0xFF)
        elif register == _SPI_CONTROL and not value & _SPI_ACTIVE and self._on_spi:
            is_data = self.header.drives(_DC, high=True)
            (self.oled.data if is_data else self.oled.command)(self._on_spi)
            self._on_spi = bytearray()
            self._note_frame()
        elif register == _RESET_STATUS:
            self._halting = value & _HALT == _HALT
        elif register == _WATCHDOG:
            # The driver restarts or halts the Pi by letting the watchdog run out in 10 ticks.
            if value & 0xFFFFF == 10:
                self.ending = "halt" if self._halting else "restart"
            else:
                self.feeds += 1
        elif register & ~0xFF == _PWM:
            self.pwm.append((register & 0xFF, value))
