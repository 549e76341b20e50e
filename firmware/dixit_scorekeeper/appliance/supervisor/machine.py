"""The hardware watchdog, and the last steps of powering off."""

import os
import time
from contextlib import suppress

from dixit_scorekeeper.appliance import places
from dixit_scorekeeper.appliance.supervisor.header import command

# A latching switch needs a long pulse. If the Pi is still on after it, it has another supply.
_OFF_PULSE_SECONDS = 2.0


class Watchdog:
    def __init__(self) -> None:
        self._device = os.open("/dev/watchdog", os.O_WRONLY)

    def feed(self) -> None:
        os.write(self._device, b".")

    def close(self) -> None:
        """The letter V tells the driver that this is no crash, and it stops the watchdog."""
        os.write(self._device, b"V")
        os.close(self._device)


def power_off(off_pin: int | None, watchdog: Watchdog) -> None:
    """Call once nothing else is running. The card is unmounted before the power is cut."""
    os.sync()
    for partition in (places.GAMES.parent, places.BOOT):
        watchdog.feed()
        command("umount", "-r", partition)
    print("dixit: the card is unmounted", flush=True)
    watchdog.feed()
    if off_pin is not None:
        with suppress(OSError):
            _pulse(off_pin)
    command("poweroff", "-f")


def _pulse(pin: int) -> None:
    import gpiod
    from gpiod.line import Direction, Value

    from dixit_scorekeeper.device.gpio.chip import find_chip

    high = gpiod.LineSettings(direction=Direction.OUTPUT, output_value=Value.ACTIVE)
    with gpiod.request_lines(str(find_chip()), config={pin: high}, consumer="power-off"):
        time.sleep(_OFF_PULSE_SECONDS)
