"""Pictures for a panel whose controller is not known yet."""

from contextlib import suppress

from dixit_scorekeeper.config.settings import DisplaySettings
from dixit_scorekeeper.device.display.controller import (
    CONTRAST,
    OFF,
    ON,
    SH1106_MARGIN,
    controller_for,
    page_start,
)
from dixit_scorekeeper.device.display.link import Link
from dixit_scorekeeper.device.display.spans import PAGES, WIDTH, Span, upside_down

# luma's set-up for the SSD1306 and SSD1309, but for page addressing, which all three have.
# The SH1106 lacks 0x20 and 0x8D, and the SSD1309 lacks 0x8D. They then take the argument for
# half a column address, which is set again before each page.
SET_UP = bytes.fromhex(
    "e3 e3"  # does nothing, but ends a command that a bus error cut short
    "d5 80  a8 3f  d3 00  40"  # the clock, 64 rows, no offset, from the top row
    "8d 14"  # the SSD1306's charge pump. The SH1106's is on after a reset
    "20 02"  # page addressing
    "a1 c8  da 12"  # the way up, and how the rows are wired
    "d9 f1  db 40"  # precharge and deselect levels
    "a4 a6"  # show the memory, and not inverted
)
# Play's driver leaves a narrow window, in which an SSD1306 wraps round even by pages. To an
# SH1106 the 7f is a start line, which 40 takes back.
_WHOLE_WINDOW = bytes.fromhex("e3 e3  20 00  21 00 7f  22 00 07  40")


class AnyPanel:
    """Sends each picture whole, with the set-up, so a wire that was loose only needs the next."""

    def __init__(self, link: Link) -> None:
        self._link = link
        link.reset()
        with suppress(OSError):
            link.command(_WHOLE_WINDOW)

    def show(self, pixels: bytes, display: DisplaySettings, contrast: int, *, exact: bool) -> None:
        """A wrong driver only loses two columns. With `exact` it fails as it would in play."""
        frame = upside_down(pixels) if display.rotate else pixels
        controller = controller_for(display.driver)
        with suppress(OSError):
            self._link.command(controller.set_up if exact else SET_UP)
            for page in range(PAGES):
                span = Span(0, WIDTH, page, page + 1)
                row = span.cut(frame)
                if not exact:
                    # The last two columns fill the SH1106's glass. On the others they wrap round.
                    two = SH1106_MARGIN
                    row = row + row[:two] if controller.windows else bytes(two) + row
                self._link.command(controller.aim(span) if exact else page_start(page, 0))
                self._link.data(row)
            if exact and controller.windows:
                self._link.command(_WHOLE_WINDOW)
            self._link.command((CONTRAST, contrast, ON) if contrast else (OFF,))

    def close(self) -> None:
        self._link.close()
