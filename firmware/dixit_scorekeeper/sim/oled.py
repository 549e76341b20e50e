"""An OLED module, emulated from the bytes that reach it, and the buses that lead there."""

import errno
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from dixit_scorekeeper.config.settings import DisplaySettings

if TYPE_CHECKING:
    from PIL import Image

WIDTH, HEIGHT, PAGES = 128, 64, 8

_HORIZONTAL, _VERTICAL, _PAGED = 0, 1, 2
# How many bytes follow each command that takes any.
_SHARED = dict.fromkeys((0x81, 0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1)
_SSD = _SHARED | {0x20: 1, 0x21: 2, 0x22: 2, 0xA3: 2}
_ARGUMENTS = {
    "ssd1306": _SSD | {0x8D: 1},
    "ssd1309": _SSD | {0xFD: 1},  # it has no charge pump
    "sh1106": _SHARED | {0xAD: 1},
}
_FLIPPED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))
_INVERTED = bytes(range(255, -1, -1))


class EmulatedOled:
    """`rotate` is how the module is mounted. Upright is the way up that luma assumes."""

    def __init__(self, driver: str = "ssd1309", rotate: int = 0) -> None:
        self.on_change: Callable[[], None] | None = None
        self._driver, self._rotate = driver, rotate
        self._columns = 132 if driver == "sh1106" else WIDTH
        self.lose_power()

    def watch(self, on_change: Callable[[], None] | None) -> Callable[[], None] | None:
        """Returns the watcher that this one replaces."""
        before, self.on_change = self.on_change, on_change
        return before

    def lose_power(self) -> None:
        """Resets the module and fills its memory with noise, as a real power cut does."""
        self._ram = bytearray((n * n * 31 + n * 7) % 251 + 1 for n in range(self._columns * PAGES))
        self.reset()

    def reset(self) -> None:
        """Registers go back to their defaults; memory stays."""
        self.on = False
        self.contrast = 0x80 if self._driver == "sh1106" else 0x7F
        self._powered = self._driver != "ssd1306"  # whose charge pump starts off
        self._mode = _PAGED
        self._column = self._page = 0
        self._left, self._right, self._top, self._bottom = 0, WIDTH - 1, 0, PAGES - 1
        self._remapped = self._scans_down = self._inverse = self._all_lit = False
        self._start_line = self._offset = 0
        self._unfinished: list[int] = []
        self._notify()

    def command(self, sent: Iterable[int]) -> None:
        arguments = _ARGUMENTS[self._driver]
        for byte in sent:
            self._unfinished.append(byte)
            if len(self._unfinished) > arguments.get(self._unfinished[0], 0):
                (code, *values), self._unfinished = self._unfinished, []
                if values:
                    self._set(code, values)
                else:
                    self._switch(code)
        self._notify()

    def data(self, sent: Iterable[int]) -> None:
        for byte in sent:
            if self._column < self._columns:
                self._ram[self._page * self._columns + self._column] = byte
            if self._mode == _HORIZONTAL:
                if self._next_column():
                    self._next_page()
            elif self._mode == _VERTICAL:
                if self._next_page():
                    self._next_column()
            elif self._driver == "sh1106":
                self._column += 1
            else:
                self._next_column()
        self._notify()

    def i2c(self, message: bytes) -> None:
        """One write. Bit 6 of a control byte means data, and bit 7 that just one byte follows."""
        while message:
            end = 2 if message[0] & 0x80 else len(message)
            (self.data if message[0] & 0x40 else self.command)(message[1:end])
            message = message[end:]

    def pixels(self) -> bytes:
        """What a viewer sees: 8 pages of 128 columns, with bit 0 the top row of a page."""
        if not (self.on and self._powered):
            return bytes(WIDTH * PAGES)
        if self._all_lit:
            return b"\xff" * (WIDTH * PAGES)
        margin = (self._columns - WIDTH) // 2
        starts = range(margin, len(self._ram), self._columns)
        pages = self._scrolled([bytes(self._ram[start : start + WIDTH]) for start in starts])
        turned = self._rotate == 180
        if self._remapped == turned:
            pages = [page[::-1] for page in pages]
        if self._scans_down == turned:
            pages = [page.translate(_FLIPPED) for page in reversed(pages)]
        return b"".join(pages).translate(_INVERTED if self._inverse else None)

    def image(self) -> "Image.Image":
        from PIL import Image

        pixels = self.pixels()
        columns = b"".join(pixels[x::WIDTH] for x in range(WIDTH)).translate(_FLIPPED)
        return Image.frombytes("1", (HEIGHT, WIDTH), columns).transpose(Image.Transpose.TRANSPOSE)

    def _scrolled(self, pages: list[bytes]) -> list[bytes]:
        rows = (self._start_line + self._offset) % HEIGHT
        if not rows:
            return pages
        columns = [int.from_bytes(each * 2, "little") for each in zip(*pages, strict=True)]
        return [
            bytes(bits >> (rows + 8 * page) & 0xFF for bits in columns) for page in range(PAGES)
        ]

    def _next_column(self) -> bool:
        wraps = self._column >= self._right
        self._column = self._left if wraps else self._column + 1
        return wraps

    def _next_page(self) -> bool:
        wraps = self._page >= self._bottom
        self._page = self._top if wraps else self._page + 1
        return wraps

    def _set(self, code: int, values: list[int]) -> None:
        if code == 0x81:
            self.contrast = values[0]
        elif code == 0x20:
            self._mode = values[0] & 3
        elif code == 0x21 and self._mode != _PAGED:
            self._left, self._right = (value & 0x7F for value in values)
            self._column = self._left
        elif code == 0x22 and self._mode != _PAGED:
            self._top, self._bottom = (value & 7 for value in values)
            self._page = self._top
        elif code == 0x8D:
            self._powered = bool(values[0] & 4)
        elif code == 0xAD:
            self._powered = bool(values[0] & 1)
        elif code == 0xD3:
            self._offset = values[0]

    def _switch(self, code: int) -> None:
        paged = self._mode == _PAGED
        if code < 0x10 and paged:
            self._column = self._column & 0xF0 | code
        elif code < 0x20 and paged:
            self._column = (code & 0x0F) << 4 | self._column & 0x0F
        elif 0xB0 <= code <= 0xB7 and paged:
            self._page = code & 7
        elif 0x40 <= code <= 0x7F:
            self._start_line = code & 0x3F
        elif code in (0xA0, 0xA1):
            self._remapped = code == 0xA1
        elif code in (0xA4, 0xA5):
            self._all_lit = code == 0xA5
        elif code in (0xA6, 0xA7):
            self._inverse = code == 0xA7
        elif code in (0xAE, 0xAF):
            self.on = code == 0xAF
        elif code in (0xC0, 0xC8):
            self._scans_down = code == 0xC8

    def _notify(self) -> None:
        if self.on_change is not None:
            self.on_change()


class StandInBus:
    """Both an `smbus2.SMBus` and a `spidev.SpiDev`, with an EmulatedOled at the far end."""

    def __init__(self, display: DisplaySettings, oled: EmulatedOled, factory: Any) -> None:
        self.max_speed_hz = 0
        self._address, self._oled = display.address, oled
        self._dc = factory.pin(display.dc) if display.interface == "spi" else None
        self._reset = None if display.reset is None else factory.pin(display.reset)
        self._reset_seen = self._reset and self._reset.states[-1]

    def write_i2c_block_data(self, address: int, control: int, data: Iterable[int]) -> None:
        self._write(address, bytes((control, *data)))

    def i2c_rdwr(self, *messages: Any) -> None:
        for message in messages:
            self._write(message.addr, bytes(message))

    def writebytes(self, data: Iterable[int]) -> None:
        self._follow_reset()
        (self._oled.data if self._dc and self._dc.state else self._oled.command)(data)

    def open(self, port: int, device: int) -> None:
        pass

    def close(self) -> None:
        pass

    def _write(self, address: int, message: bytes) -> None:
        if address != self._address:
            raise OSError(errno.EIO, "no acknowledgement")
        self._follow_reset()
        self._oled.i2c(message)

    def _follow_reset(self) -> None:
        # A mock output tells nobody when it changes, but it keeps a list.
        if self._reset and self._reset.states[-1] is not self._reset_seen:
            self._reset_seen = self._reset.states[-1]
            self._oled.reset()


def stand_in_bus(display: DisplaySettings, oled: EmulatedOled, factory: Any) -> StandInBus:
    """The `bus` for `open_panel`. The factory's pins must be mock pins."""
    return StandInBus(display, oled, factory)
