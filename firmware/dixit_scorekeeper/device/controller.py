"""What to say to each display controller.

The set-up is that of luma.oled's drivers, and a test keeps the two alike. Running the drivers
themselves would load Pillow, which delays the first picture and is needed for nothing else.
"""

from dataclasses import dataclass

from luma.oled.const import ssd1306 as luma

from dixit_scorekeeper.device.spans import Span

OFF, ON, CONTRAST = 0xAE, 0xAF, 0x81

_COLUMNS, _PAGES = 0x21, 0x22
_PAGE, _COLUMN_LOW, _COLUMN_HIGH = 0xB0, 0x00, 0x10
# The SH1106 has 132 columns, and the glass shows the middle 128.
_SH1106_MARGIN = 2

_SSD_SET_UP = (
    *(luma.SETDISPLAYCLOCKDIV, 0x80, luma.SETMULTIPLEX, 63),
    *(luma.SETDISPLAYOFFSET, 0, luma.SETSTARTLINE),
    *(luma.CHARGEPUMP, 0x14, luma.MEMORYMODE, 0),
    *(luma.SETSEGMENTREMAP, luma.COMSCANDEC, luma.SETCOMPINS, 0x12),
    *(luma.SETPRECHARGE, 0xF1, luma.SETVCOMDETECT, 0x40),
    *(luma.DISPLAYALLON_RESUME, luma.NORMALDISPLAY),
)
_SH1106_SET_UP = (
    *(luma.MEMORYMODE, _COLUMN_HIGH, _PAGE, luma.COMSCANDEC, _COLUMN_LOW, _COLUMN_HIGH),
    *(luma.SETSTARTLINE, luma.SETSEGMENTREMAP, luma.NORMALDISPLAY, luma.SETMULTIPLEX, 63),
    *(luma.DISPLAYALLON_RESUME, luma.SETDISPLAYOFFSET, 0, luma.SETDISPLAYCLOCKDIV, 0xF0),
    *(luma.SETPRECHARGE, 0x22, luma.SETCOMPINS, 0x12, luma.SETVCOMDETECT, 0x20),
    *(luma.CHARGEPUMP, 0x14),
)


@dataclass(frozen=True)
class Controller:
    # Leaves power and contrast alone, so it can be repeated to a lit panel.
    set_up: tuple[int, ...]
    # Whether it takes a window of several pages. The SH1106 does not.
    windows: bool

    @property
    def overhead(self) -> int:
        """Bytes to start a span: its commands, and an address and a control byte twice."""
        return len(self.aim(Span(0, 1, 0, 1))) + 4

    def aim(self, span: Span) -> tuple[int, ...]:
        if self.windows:
            return (_COLUMNS, span.left, span.right - 1, _PAGES, span.top, span.bottom - 1)
        high, low = divmod(span.left + _SH1106_MARGIN, 16)
        return (_PAGE | span.top, _COLUMN_LOW | low, _COLUMN_HIGH | high)


def controller_for(driver: str) -> Controller:
    if driver == "sh1106":
        return Controller(_SH1106_SET_UP, windows=False)
    return Controller(_SSD_SET_UP, windows=True)
