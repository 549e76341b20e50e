"""The wires to the panel: luma's I2C or SPI interface, with reset and DC through gpiozero."""

import contextlib
import errno
from collections.abc import Callable, Sequence
from typing import Any

from dixit_scorekeeper.config.settings import DisplaySettings
from dixit_scorekeeper.device.absent import NoHardware
from dixit_scorekeeper.device.display.spans import FRAME_BYTES
from dixit_scorekeeper.device.gpio.backends import forget_history
from dixit_scorekeeper.device.gpio.factory import Pin, PinFactory

_I2C_DATA = b"\x40"
_SPI_HERTZ = 4_000_000  # the SH1106's limit, and the slowest of the three
# How many unchanged bytes are worth sending to save a span, which costs two system calls and two
# wake-ups. On I2C this halves the transfers of a round for 5% more bytes. SPI's bytes cost less.
_I2C_SPAN_BYTES, _SPI_SPAN_BYTES = 40, 160
# The controllers need microseconds; the rest is for a capacitor on the module's reset line.
_RESET_LOW_SECONDS = 0.002
_RESET_RECOVERY_SECONDS = 0.005


class _Outputs:
    """gpiozero pins behind the part of RPi.GPIO's interface that luma uses."""

    LOW, HIGH, OUT = False, True, "output"

    def __init__(self, factory: PinFactory) -> None:
        self._factory = factory
        self._pins: dict[int, Pin] = {}

    def setup(self, number: int, _function: str = OUT) -> None:
        try:
            pin = self._factory.pin(number)
            # The pull-up outlasts the output, so the line stays high even if the program dies.
            pin.input_with_pull("up")
            pin.output_with_state(True)
        except Exception as error:  # each pin library has errors of its own
            raise NoHardware(f"Cannot drive GPIO {number} for the panel: {error}") from error
        self._pins[number] = pin

    def output(self, number: int, high: bool) -> None:
        self._pins[number].state = high
        forget_history(self._pins[number])

    def release(self) -> None:
        # Pulled up, because a reset line left to drift would wipe the last picture.
        while self._pins:
            self._pins.popitem()[1].input_with_pull("up")


class Link:
    """Every failure to send is an OSError."""

    def __init__(
        self,
        display: DisplaySettings,
        factory: PinFactory,
        bus: Any,
        pause: Callable[[float], None],
    ) -> None:
        self._display, self._pause = display, pause
        self._outputs = _Outputs(factory)
        self._i2c = display.interface == "i2c"
        self.span_cost = _I2C_SPAN_BYTES if self._i2c else _SPI_SPAN_BYTES
        if self._i2c:
            self.name = f"address {display.address:#04x} of I2C bus {display.i2c_bus}"
        else:
            self.name = f"SPI device {display.spi_device}"
        self._bus = self._open_bus() if bus is None else bus
        with contextlib.ExitStack() as on_failure:
            on_failure.callback(self.close)
            self._serial = self._open_serial()
            if display.reset is not None:
                self._outputs.setup(display.reset)
            on_failure.pop_all()

    def reset(self) -> None:
        if self._display.reset is not None:
            self._outputs.output(self._display.reset, False)
            self._pause(_RESET_LOW_SECONDS)
            self._outputs.output(self._display.reset, True)
            self._pause(_RESET_RECOVERY_SECONDS)

    def command(self, command: Sequence[int]) -> None:
        try:
            for start in range(0, len(command), 32):  # the most that SMBus takes at once
                self._serial.command(*command[start : start + 32])
        except self._no_answer as error:
            raise OSError(errno.EIO, "no acknowledgement") from error

    def data(self, data: bytes) -> None:
        if self._i2c:
            from smbus2 import i2c_msg

            # On a bus that it did not open, luma would cut this into 32-byte transfers.
            # Padded to one size, because ctypes builds a new class for each length of buffer.
            message = i2c_msg.write(self._display.address, _I2C_DATA + data.ljust(FRAME_BYTES))
            message.len = len(_I2C_DATA) + len(data)
            self._bus.i2c_rdwr(message)
        else:
            self._serial.data(list(data))

    def close(self) -> None:
        self._outputs.release()
        with contextlib.suppress(OSError):
            self._bus.close()

    def _open_bus(self) -> Any:
        try:
            if self._i2c:
                import smbus2

                return smbus2.SMBus(self._display.i2c_bus)
            import spidev

            return spidev.SpiDev()
        except (OSError, ImportError) as error:
            raise self._no_bus(error) from error

    def _open_serial(self) -> Any:
        from luma.core.error import DeviceNotFoundError, Error
        from luma.core.interface.serial import i2c, spi

        self._no_answer: type[Exception] = DeviceNotFoundError
        if self._i2c:
            return i2c(bus=self._bus, address=self._display.address)
        try:
            return spi(
                spi=self._bus,
                gpio=self._outputs,
                device=self._display.spi_device,
                bus_speed_hz=_SPI_HERTZ,
                gpio_DC=self._display.dc,
                gpio_RST=None,
            )
        except Error as error:
            raise self._no_bus(FileNotFoundError()) from error
        except OSError as error:
            raise self._no_bus(error) from error

    def _no_bus(self, error: Exception) -> NoHardware:
        kind, display = self._display.interface, self._display
        path = f"/dev/i2c-{display.i2c_bus}" if self._i2c else f"/dev/spidev0.{display.spi_device}"
        if isinstance(error, ImportError):
            cause = f"the Python module {error.name} is not installed"
        elif isinstance(error, FileNotFoundError):
            fix = f"sudo raspi-config nonint do_{kind} 0"
            cause = f"there is no {path}; on a Raspberry Pi, turn it on with `{fix}`"
        elif isinstance(error, PermissionError):
            cause = f"no permission to open {path}; add this user to the group {kind}"
        else:
            cause = f"{path}: {error}"
        return NoHardware(f"Cannot open the {kind.upper()} bus: {cause}")
