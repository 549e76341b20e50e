"""When to read the battery, and when to power off."""

import logging

from dixit_scorekeeper.app.core.effects import OffReason, ReadBattery
from dixit_scorekeeper.config.settings import BatterySettings
from dixit_scorekeeper.device.parts.battery import BatteryWatch, Charge

log = logging.getLogger(__name__)

POWER_OFF_RETRY_SECONDS = 60


class Power:
    def __init__(self, battery: BatterySettings) -> None:
        self.battery = BatteryWatch(battery)
        self.leaving: OffReason | None = None  # set once it is decided to power off
        self.off = False  # the last save has ended too
        self.deadline: float | None = None  # of the next reading
        self._stays_on_until = 0.0

    def took(self, charge: Charge | None, now: float) -> None:
        self.battery.take(charge)
        self.deadline = now + self.battery.next_read_in

    def tick(self, now: float) -> list[ReadBattery]:
        if self.deadline is None or now < self.deadline:
            return []
        self.deadline = None
        return [ReadBattery()]

    def unasked_reason(self, now: float, *, idle: bool) -> OffReason | None:
        if now < self._stays_on_until:
            return None
        return "battery empty" if self.battery.empty else "idle" if idle else None

    def leave(self, reason: OffReason) -> None:
        log.info("Powering off: %s", reason)
        self.leaving = reason

    def halt(self) -> None:
        self.off = True

    def stay_on(self, now: float) -> None:
        self.leaving, self.off = None, False
        self._stays_on_until = now + POWER_OFF_RETRY_SECONDS
