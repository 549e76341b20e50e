"""A build on the bench, as the set-up meets it: mock pins, two buses and a panel on one of them."""

import errno
import time
from collections.abc import Callable, Collection, Iterable
from typing import Any

from gpiozero.pins.mock import MockFactory

from dixit_scorekeeper.config.clashes import i2c_addresses
from dixit_scorekeeper.config.settings import DisplaySettings, Settings
from dixit_scorekeeper.device.gpio.pins import Pins
from dixit_scorekeeper.setup.session import Header, Session
from dixit_scorekeeper.sim.oled import EmulatedOled, StandInBus


class _I2c(StandInBus):
    """The other chips only answer. A panel is silent while its reset pin is low."""

    def __init__(
        self, display: DisplaySettings, oled: EmulatedOled, factory: Any, chips: Collection[int]
    ) -> None:
        super().__init__(display, oled, factory)
        self.chips = set(chips)

    def _write(self, address: int, message: bytes) -> None:
        is_the_panel = address == self._address
        if address not in self.chips or (is_the_panel and self._reset and not self._reset.state):
            raise OSError(errno.EIO, "no acknowledgement")
        if is_the_panel:
            super()._write(address, message)


class _Nowhere(StandInBus):
    def writebytes(self, data: Iterable[int]) -> None:
        pass


class Workbench:
    """`wired` says how it is built. The set-up is told nothing of that."""

    def __init__(
        self,
        wired: Settings,
        clock: Callable[[], float] = time.monotonic,
        pause: Callable[[float], None] = time.sleep,
    ) -> None:
        display, self.factory = wired.display, MockFactory()
        self.oled = EmulatedOled(display.driver, display.rotate)
        self.i2c = _I2c(display, self.oled, self.factory, i2c_addresses(wired).values())
        spi = (StandInBus if display.interface == "spi" else _Nowhere)(
            display, self.oled, self.factory
        )
        self.header = Header(
            Pins(self.factory, "mock", owned=False),
            self.i2c,
            lambda guess: spi if guess.interface == "spi" else self.i2c,
            clock,
            pause,
        )


class VirtualWorkbench(Workbench):
    """On a clock that moves only in `wait`."""

    session: Session

    def __init__(self, wired: Settings) -> None:
        self.now = 0.0
        super().__init__(wired, lambda: self.now, lambda seconds: None)

    def switch_on(self, before: Settings | None = None) -> None:
        self.session = Session(self.header, before)
        self.wait(0)

    def wait(self, seconds: float) -> None:
        end = self.now + seconds
        while not self.session.ending and (due := self.session.step()) <= end:
            self.now = max(self.now, due)
        self.now = end
