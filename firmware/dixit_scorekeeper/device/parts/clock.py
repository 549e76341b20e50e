"""Where a true date can come from: a DS3231 clock chip, or the system's own time."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

from dixit_scorekeeper.config.settings import CLOCK_ADDRESS, Settings
from dixit_scorekeeper.device.parts.i2c import registers_of

BOARD_MODEL = Path("/sys/firmware/devicetree/base/model")
RASPBERRY_PI_OS = Path("/etc/rpi-issue")
# systemd-timesyncd makes this once a server has answered. The service's sandbox bars asking the
# kernel instead, because the same call can set the clock.
SYNCHRONISED = Path("/run/systemd/timesync/synchronized")

# The chip counts from 2000 when it first gets power, and has two digits for the year.
YEARS = range(2020, 2100)

_TIME, _CONTROL, _STATUS = 0x00, 0x0E, 0x0F
_STOPS_ON_BATTERY = 0x80  # EOSC, in the control register
_HAS_STOPPED = 0x80  # OSF, in the status register
_TWELVE_HOURS, _AFTERNOON = 0x40, 0x20
_CENTURY = 0x80  # in the month; programs disagree about its meaning


class Clock:
    """A DS3231 that keeps UTC. A call takes about a millisecond, and never raises."""

    def __init__(self, i2c_bus: int) -> None:
        self._i2c_bus = i2c_bus

    def answers(self) -> bool:
        return self._registers() is not None

    def read(self) -> datetime | None:
        """None if the chip is missing, was never set, or has been without any power since."""
        registers = self._registers()
        if registers is None or registers[_STATUS] & _HAS_STOPPED:
            return None
        try:
            time = _decoded(registers)
        except ValueError:
            return None
        return time if time.year in YEARS else None

    def write(self, time: datetime) -> bool:
        """Sets the chip, and returns whether that worked. A time with no zone is local."""
        if time.year not in YEARS or (time := time.astimezone(UTC)).year not in YEARS:
            return False
        try:
            with registers_of(self._i2c_bus, CLOCK_ADDRESS) as chip:
                control, status = chip.read(_CONTROL, 2)
                chip.write(_TIME, _encoded(time))
                # Clear "has stopped" last, so that a write that breaks off leaves the time unknown.
                chip.write(_CONTROL, bytes([control & ~_STOPS_ON_BATTERY, status & ~_HAS_STOPPED]))
        except OSError:
            return False
        kept = self.read()
        return kept is not None and abs(kept - time) < timedelta(seconds=5)

    def _registers(self) -> bytes | None:
        try:
            with registers_of(self._i2c_bus, CLOCK_ADDRESS) as chip:
                # In one transfer, during which the chip holds the time still.
                return chip.read(_TIME, _STATUS + 1)
        except OSError:
            return None


def open_clock(settings: Settings) -> Clock | None:
    return None if settings.clock.chip == "none" else Clock(settings.display.i2c_bus)


def system_time_is_true() -> bool:
    """A Pi starts from the time it last ran, until a network corrects it. Ask again each time."""
    return not _is_a_pi() or SYNCHRONISED.exists()


def _is_a_pi() -> bool:
    try:
        return RASPBERRY_PI_OS.exists() or BOARD_MODEL.read_bytes().startswith(b"Raspberry Pi")
    except OSError:
        return False


def _decoded(registers: bytes) -> datetime:
    second, minute, hour, _weekday, day, month, year = registers[:7]
    if hour & _TWELVE_HOURS:
        hours = _digits(hour & 0x1F) % 12 + (12 if hour & _AFTERNOON else 0)
    else:
        hours = _digits(hour)
    date = 2000 + _digits(year), _digits(month & ~_CENTURY), _digits(day)
    return datetime(*date, hours, _digits(minute), _digits(second), tzinfo=UTC)


def _encoded(time: datetime) -> bytes:
    return bytes.fromhex(f"{time:%S%M%H}0{time.isoweekday()}{time:%d%m%y}")


def _digits(register: int) -> int:
    """Each half of a register is one decimal digit. Anything else is a ValueError."""
    return int(f"{register:x}")
