"""Makes the gpiozero pin factory of a given name, or raises with the cause.

Each library is imported only when it is tried.
"""

import contextlib
import os
from collections.abc import Callable, Iterator
from typing import Any

from dixit_scorekeeper.device.gpio.chip import board_revision, find_chip
from dixit_scorekeeper.device.gpio.factory import PinFactory

# gpiod sleeps between edges; lgpio polls; RPi.GPIO is lgpio again, or is polled in Python.
AUTO = ("gpiod", "lgpio", "rpigpio")


def _gpiod() -> PinFactory:
    chip = find_chip()
    import gpiod

    if not hasattr(gpiod, "request_lines"):
        raise ImportError("version 1 is installed, and 2 is needed")
    from dixit_scorekeeper.device.gpio.gpiod_factory import GpiodFactory

    return GpiodFactory(chip)


def _lgpio() -> PinFactory:
    chip = find_chip()
    with _room_for_lgpio():
        import lgpio
    # PyPI has an empty module of this name, which pip picks where the real one has no wheel.
    if not hasattr(lgpio, "gpiochip_open"):
        raise ImportError("the lgpio that is installed is an empty module; use python3-lgpio")
    from dixit_scorekeeper.device.gpio.lgpio_factory import LgpioFactory

    return LgpioFactory(chip)


def _rpigpio() -> PinFactory:
    # On Raspberry Pi OS, RPi.GPIO is rpi-lgpio. Left to itself it guesses the chip from the model.
    with contextlib.suppress(OSError):
        os.environ.setdefault("RPI_LGPIO_CHIP", find_chip().name.removeprefix("gpiochip"))
        os.environ.setdefault("RPI_LGPIO_REVISION", f"{board_revision():x}")
    with _room_for_lgpio():
        from dixit_scorekeeper.device.gpio.rpigpio_factory import RpigpioFactory

    return RpigpioFactory()


def _mock() -> PinFactory:
    from gpiozero.devices import Device
    from gpiozero.pins.mock import MockFactory

    # Shared, so that whoever else is in this process can drive the pins.
    if not isinstance(Device.pin_factory, MockFactory):
        Device.pin_factory = MockFactory()
    shared: PinFactory = Device.pin_factory
    return shared


FACTORIES: dict[str, Callable[[], PinFactory]] = {
    "gpiod": _gpiod,
    "lgpio": _lgpio,
    "rpigpio": _rpigpio,
    "mock": _mock,
}


@contextlib.contextmanager
def _room_for_lgpio() -> Iterator[None]:
    """Gives lgpio a writable folder: its import makes a FIFO in $LG_WD and changes into it."""
    import tempfile

    with contextlib.ExitStack() as stack:
        stack.enter_context(contextlib.chdir("."))
        if "LG_WD" not in os.environ:
            # Both ends of the FIFO are open after the import, so its folder can go.
            folder = tempfile.TemporaryDirectory(dir=os.environ.get("RUNTIME_DIRECTORY"))
            os.environ["LG_WD"] = stack.enter_context(folder)
            stack.callback(os.environ.pop, "LG_WD")
        yield


def forget_history(pin: Any) -> None:
    """A mock pin remembers every change. Keep only the latest, so that memory stays flat."""
    states = getattr(pin, "states", ())
    if len(states) > 128:
        del pin.states[:-64]
