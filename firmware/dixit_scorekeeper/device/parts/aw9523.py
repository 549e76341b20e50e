"""The AW9523B as sixteen constant-current outputs for LEDs."""

import errno
import math
from collections.abc import Collection

from dixit_scorekeeper.config.settings import LightsSettings
from dixit_scorekeeper.device.parts.i2c import Registers, registers_of

_ID, _ITS_ID = 0x10, 0x23
_CONTROL = 0x11
# A quarter of the 37 mA range, and then both ports in LED mode.
_SET_UP = {_CONTROL: 0x03, 0x12: 0x00, 0x13: 0x00}
# The current registers begin with P1_0 to P1_3, and only then come to port 0.
_OUTPUTS_BY_REGISTER = dict(enumerate((*range(8, 12), *range(8), *range(12, 16)), 0x20))


class Aw9523:
    """Every failure is an OSError."""

    def __init__(self, lights: LightsSettings, i2c_bus: int) -> None:
        self._address, self._i2c_bus = lights.address, i2c_bus
        self._level = math.ceil(255 * lights.brightness / 100)
        # What the chip is known to hold. Its currents cannot be read back.
        self._held: dict[int, int] = {}

    def check(self) -> None:
        """Raises OSError unless an AW9523 answers. It writes nothing to the chip."""
        with registers_of(self._i2c_bus, self._address) as chip:
            self._identify(chip)

    def light(self, outputs: Collection[int]) -> None:
        held, self._held = self._held, {}
        wanted = _SET_UP | {
            register: self._level * (output in outputs)
            for register, output in _OUTPUTS_BY_REGISTER.items()
        }
        with registers_of(self._i2c_bus, self._address) as chip:
            if not held:
                self._identify(chip)
            elif chip.read(_CONTROL)[0] != held[_CONTROL]:  # it has lost power meanwhile
                held = {}
            # One register a transfer: the datasheet does not promise to step through them.
            for register, value in wanted.items():
                if held.get(register) != value:
                    chip.write(register, bytes([value]))
        self._held = wanted

    def _identify(self, chip: Registers) -> None:
        if chip.read(_ID)[0] != _ITS_ID:
            raise OSError(errno.ENODEV, f"the chip at {self._address:#04x} is not an AW9523")
