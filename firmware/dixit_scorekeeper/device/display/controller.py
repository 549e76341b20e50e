"""What to say to each display controller. The set-up comes from luma.oled's drivers."""

from functools import cache

from dixit_scorekeeper.device.display.spans import Span
from dixit_scorekeeper.frozen import frozen

OFF, ON, CONTRAST = 0xAE, 0xAF, 0x81
# A command that a bus error cut short still waits for up to two arguments. 0xE3 does nothing.
OFF_AFTER_AN_ERROR = (0xE3, 0xE3, OFF)

_COLUMNS, _PAGES = 0x21, 0x22
_PAGE, _COLUMN_LOW, _COLUMN_HIGH = 0xB0, 0x00, 0x10
# The SH1106 has 132 columns, and the panel shows the middle 128.
SH1106_MARGIN = 2


@frozen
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
        return page_start(span.top, span.left + SH1106_MARGIN)


def page_start(page: int, column: int) -> tuple[int, ...]:
    """Aims a controller that is addressed by pages."""
    high, low = divmod(column, 16)
    return (_PAGE | page, _COLUMN_LOW | low, _COLUMN_HIGH | high)


@cache
def controller_for(driver: str) -> Controller:
    """Runs luma's driver once and records the set-up commands that it sends.

    Making a new luma device for each reconnection would leak: atexit holds every one for good.
    """
    import luma.oled.device

    said: list[int] = []

    class Listener:
        def command(self, *command: int) -> None:
            said.extend(command)

    def skip(*_: object) -> None:
        pass

    # `Panel` sends the first frame, the contrast and the last picture itself.
    quiet = dict.fromkeys(("clear", "contrast", "show", "cleanup"), skip)
    device = type(driver, (getattr(luma.oled.device, driver),), quiet)(Listener())
    vars(device).clear()  # lets go of luma's packing tables, a third of a megabyte
    return Controller(tuple(said[1:] if said[0] == OFF else said), windows=driver != "sh1106")
