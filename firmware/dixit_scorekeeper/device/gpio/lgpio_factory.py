"""gpiozero's lgpio factory, on a chip of our choosing."""

from pathlib import Path

import lgpio
from gpiozero.pins.lgpio import LGPIOFactory, LGPIOPin
from gpiozero.pins.local import LocalPiFactory

from dixit_scorekeeper.device.gpio.chip import board_revision


class LgpioFactory(LGPIOFactory):  # type: ignore[misc]
    def __init__(self, chip: Path) -> None:
        # Skips the parent's set-up, which in some gpiozero releases guesses the chip from the
        # model even when it is given one.
        LocalPiFactory.__init__(self)
        self._chip = int(chip.name.removeprefix("gpiochip"))
        self._handle = lgpio.gpiochip_open(self._chip)
        self.pin_class = LGPIOPin

    def close(self) -> None:
        # Closing each pin would take the pull-up off the panel's reset line, and with it the
        # last picture. Closing the chip frees them all.
        self.pins.clear()
        super().close()

    def _get_revision(self) -> int:
        return board_revision()
