"""Reads a battery gauge, and turns its jumpy readings into something to act on."""

from collections import deque
from collections.abc import Callable
from itertools import pairwise
from typing import TypeVar

from dixit_scorekeeper.config.settings import GAUGE_ADDRESSES, BatterySettings
from dixit_scorekeeper.device.parts.i2c import registers_of
from dixit_scorekeeper.frozen import frozen

T = TypeVar("T")

# The resistor that an INA219 measures the current with, as on Waveshare's UPS HAT (C).
SHUNT_MILLIOHMS = 10
# The INA219's own offset can read as this much.
_NO_CURRENT_MILLIAMPS = 10
# One lithium cell. Outside this a gauge has no cell, or the bus has garbled the reading.
_PLAUSIBLE_MILLIVOLTS = range(2500, 4601)
# No cell above this is nearly empty, whatever a gauge that has just started says.
_SURELY_NOT_EMPTY_MILLIVOLTS = 3800
# A typical lithium cell under a light load, as (millivolts, percent). An estimate.
_DISCHARGE = ((3300, 0), (3500, 5), (3650, 15), (3750, 40), (3850, 60), (4000, 85), (4150, 100))


@frozen
class Charge:
    percent: int
    millivolts: int | None = None
    charging: bool = False  # only ever True for a cell that is otherwise empty


@frozen
class Flow:
    """The flow of charge into the cell, which is negative while it drains."""

    charging: bool
    milliamps: int | None = None
    percent_an_hour: float | None = None


# Reads a big-endian number: (register, length in bytes).
_Read = Callable[[int, int], int]


def _pisugar3(read: _Read) -> Charge | None:
    percent = read(0x2A, 1)
    return Charge(percent, read(0x22, 1) << 8 | read(0x23, 1)) if percent <= 100 else None


def _ina219(read: _Read) -> Charge | None:
    # Bus voltage is in bits 15-3, at 4 mV, and is measured from power-on with no set-up.
    millivolts = (read(0x02, 2) >> 3) * 4
    return Charge(_percent_at(millivolts), millivolts)


def _max1704x(read: _Read) -> Charge | None:
    # The MAX17040 has 1.25 mV in bits 15-4 and the MAX17048 78.125 uV in all 16: the same scale.
    percent = read(0x04, 2) / 256
    # A full cell can read a little over 100.
    return Charge(min(round(percent), 100), read(0x02, 2) * 5 // 64) if percent < 150 else None


def _percent_at(millivolts: int) -> int:
    for (low, at_low), (high, at_high) in pairwise(_DISCHARGE):
        if millivolts < high:
            return max(0, round(at_low + (at_high - at_low) * (millivolts - low) / (high - low)))
    return 100


def _pisugar3_flow(read: _Read) -> Flow:
    return Flow(charging=bool(read(0x02, 1) & 0x80))  # external power is connected


def _ina219_flow(read: _Read) -> Flow:
    # The voltage across the shunt, at 10 uV. Unlike the current register, it needs no set-up.
    milliamps = round(_signed(read(0x01, 2)) * 10 / SHUNT_MILLIOHMS)
    return Flow(charging=milliamps > _NO_CURRENT_MILLIAMPS, milliamps=milliamps)


def _max17048_flow(read: _Read) -> Flow:
    rate = _signed(read(0x16, 2)) * 0.208
    return Flow(charging=rate > 0, percent_an_hour=rate)


def _signed(word: int) -> int:
    return word - 0x10000 if word & 0x8000 else word


_CHARGES = {"pisugar3": _pisugar3, "ina219": _ina219, "max17040": _max1704x, "max17048": _max1704x}
_FLOWS = {"pisugar3": _pisugar3_flow, "ina219": _ina219_flow, "max17048": _max17048_flow}


class Gauge:
    """Only ever reads: a write could switch a power board off."""

    def __init__(self, battery: BatterySettings, i2c_bus: int) -> None:
        self.address = battery.address or GAUGE_ADDRESSES[battery.gauge]
        self._battery, self._i2c_bus = battery, i2c_bus

    def read(self) -> Charge | None:
        """None means unknown, never empty: a board can give power while its I2C wires are loose."""
        charge = self._ask(_CHARGES[self._battery.gauge])
        if charge is not None and charge.millivolts not in _PLAUSIBLE_MILLIVOLTS:
            # A dead bus reads as 0% or 100%, so without a voltage only other values count.
            charge = Charge(charge.percent) if 0 < charge.percent < 100 else None
        # Each register costs wake-ups, so this one is read only when it could stop a power off.
        if charge and charge.percent <= self._battery.empty_percent and (flow := self.flow()):
            return Charge(charge.percent, charge.millivolts, flow.charging)
        return charge

    def flow(self) -> Flow | None:
        """None if the gauge cannot tell, or does not answer."""
        decode = _FLOWS.get(self._battery.gauge)
        return self._ask(decode) if decode else None

    def _ask(self, decode: Callable[[_Read], T]) -> T | None:
        try:
            with registers_of(self._i2c_bus, self.address) as chip:
                return decode(lambda register, length: int.from_bytes(chip.read(register, length)))
        except OSError:
            return None


def open_gauge(battery: BatterySettings, i2c_bus: int) -> Gauge | None:
    return None if battery.gauge == "none" else Gauge(battery, i2c_bus)


class BatteryWatch:
    # A read costs about eight wake-ups, and a percent lasts about five minutes.
    _USUAL_SECONDS = 60.0
    _WORRIED_SECONDS = 5.0
    _IN_A_ROW = 3
    # A cell's voltage recovers a little whenever the load drops; only more than that is charging.
    _RISE = 4
    # Plugging in a charger lifts the voltage by more than this at once.
    _JUMP_MILLIVOLTS = 25
    # Two minutes at the faster pace: long enough for a slow charge to show through the noise.
    _VOLTAGES_KEPT = 24

    def __init__(self, battery: BatterySettings) -> None:
        self.percent: int | None = None
        self._battery = battery
        self._recent: deque[int] = deque(maxlen=5)
        self._failures = 0
        self._empties = 0
        self._drained = False
        self._voltages: deque[int] = deque(maxlen=self._VOLTAGES_KEPT)

    @property
    def low(self) -> bool:
        confirmed = len(self._recent) > 1
        return confirmed and self.percent is not None and self.percent <= self._battery.low_percent

    @property
    def empty(self) -> bool:
        return self._empties >= self._IN_A_ROW

    @property
    def next_read_in(self) -> float:
        runs = (self._failures, len(self._recent))
        unsure = self._drained or any(0 < run < self._IN_A_ROW for run in runs)
        return self._WORRIED_SECONDS if unsure else self._USUAL_SECONDS

    def take(self, charge: Charge | None) -> None:
        if charge is None:
            self._empties, self._drained = 0, False
            self._failures += 1
            if self._failures >= self._IN_A_ROW:
                self.percent = None
                self._recent.clear()
            return
        self._failures = 0
        self._drained = (
            charge.percent <= self._battery.empty_percent
            and (charge.millivolts or 0) < _SURELY_NOT_EMPTY_MILLIVOLTS
        )
        charging = self._voltage_rises(charge.millivolts) or charge.charging
        self._empties = self._empties + 1 if self._drained and not charging else 0
        self._recent.append(charge.percent)
        middle = sorted(self._recent)[len(self._recent) // 2]
        if self.percent is None or middle == 100 or not 0 <= middle - self.percent < self._RISE:
            self.percent = middle

    def _voltage_rises(self, millivolts: int | None) -> bool:
        """Detects charging, which the MAX17040 cannot report and the MAX17048 is slow to."""
        if millivolts is None:
            return False
        self._voltages.append(millivolts)
        jumped = millivolts - min(self._voltages) > self._JUMP_MILLIVOLTS
        return jumped or millivolts > self._voltages[0]
