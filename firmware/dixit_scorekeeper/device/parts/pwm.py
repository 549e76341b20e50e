"""One channel of the Pi's hardware PWM, through /sys/class/pwm."""

import contextlib
import errno
import os
from pathlib import Path

CHIPS = Path("/sys/class/pwm")

# A chip's number differs between models and kernels, so it is known by the end of its address.
# That also tells it from the Pi 4's second chip, for audio, and from the Pi 5's, for the fan.
_CHANNELS = {
    "20c000.pwm": {12: 0, 13: 1, 18: 0, 19: 1},  # up to the Pi 4
    "98000.pwm": {12: 0, 13: 1, 18: 2, 19: 3},  # the Pi 5's RP1
}


def find_channel(pin: int) -> tuple[Path, int]:
    """The chip's folder and the channel's number. Raises OSError if there is none."""
    for chip in sorted(CHIPS.glob("pwmchip*")):
        device = (chip / "device").resolve().name
        for address, channels in _CHANNELS.items():
            if device.endswith(address):
                return chip, channels[pin]
    raise OSError(errno.ENODEV, "the Pi's hardware PWM is not turned on")


class Channel:
    """Every failure is an OSError. The kernel refuses a duty cycle longer than the period."""

    def __init__(self, pin: int) -> None:
        chip, number = find_channel(pin)
        self._folder = chip / f"pwm{number}"
        self._period, self._duty_cycle, self._enable = (
            self._folder / name for name in ("period", "duty_cycle", "enable")
        )
        self._last_period = 0
        if not self._folder.exists():
            _write(chip / "export", number)
        # A crash may have left a note sounding. A new channel has no period, and refuses this.
        with contextlib.suppress(OSError):
            self.silence()

    def sound(self, hertz: int) -> None:
        period = round(1e9 / hertz)
        # The duty cycle is zero between notes, so any period fits.
        if period != self._last_period:
            _write(self._period, period)
            self._last_period = period
        _write(self._duty_cycle, period // 2)
        _write(self._enable, 1)

    def silence(self) -> None:
        # Low first: a channel that is only disabled may keep its last level.
        _write(self._duty_cycle, 0)
        _write(self._enable, 0)


def _write(attribute: Path, value: int) -> None:
    file = os.open(attribute, os.O_WRONLY | os.O_TRUNC)
    try:
        os.write(file, b"%d\n" % value)
    finally:
        os.close(file)
