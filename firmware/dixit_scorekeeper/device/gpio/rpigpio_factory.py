"""gpiozero's RPi.GPIO factory, for both of the libraries that go by that name.

The original finds edges through sysfs, which fails from kernel 6.6 and in the service's sandbox,
so its inputs are polled. rpi-lgpio, which Raspberry Pi OS ships, gets them from the kernel.
"""

import logging
import sys
import threading
import time
from typing import Any

from gpiozero.pins.local import LocalPiPin
from gpiozero.pins.rpigpio import RPiGPIOFactory, RPiGPIOPin
from RPi import GPIO

from dixit_scorekeeper.device.gpio.chip import board_revision

log = logging.getLogger(__name__)

# A knob that is spun hard has an edge about every 5 ms.
_POLL_SECONDS = 0.001


class RpigpioFactory(RPiGPIOFactory):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.lgpio_handle = getattr(GPIO, "_chip", None)
        self.pin_class = _PolledPin if self.lgpio_handle is None else _ReportedPin
        # Replaced and never changed, so that the thread needs no lock.
        self._polled: tuple[_PolledPin, ...] = ()
        self._closed = False
        if self.lgpio_handle is None:
            # Python would otherwise let a thread that is drawing keep the poller waiting for 5 ms.
            sys.setswitchinterval(_POLL_SECONDS)
            threading.Thread(target=self._poll, name="pins", daemon=True).start()

    def close(self) -> None:
        # GPIO.cleanup() would take the pull-up off the panel's reset line, and with it the last
        # picture. rpi-lgpio's lines are freed when the program ends.
        self._closed = True
        while self.pins:
            self.pins.popitem()[1].when_changed = None

    def start_polling(self, pin: "_PolledPin") -> None:
        self._polled += (pin,)

    def stop_polling(self, pin: "_PolledPin") -> None:
        self._polled = tuple(each for each in self._polled if each is not pin)

    def _get_revision(self) -> int:
        return board_revision()

    def _poll(self) -> None:
        while not self._closed:
            for pin in self._polled:
                try:
                    pin.look()
                except Exception:
                    # One bad callback must not end all input.
                    log.exception("An edge on %r was lost", pin)
            time.sleep(_POLL_SECONDS)


class _PolledPin(RPiGPIOPin):  # type: ignore[misc]
    def look(self) -> None:
        high = bool(GPIO.input(self._number))
        if high != self._high:
            self._high: bool = high
            if callback := self.when_changed:
                callback(time.monotonic(), high)

    def _enable_event_detect(self) -> None:
        self._high = bool(GPIO.input(self._number))
        self.factory.start_polling(self)

    def _disable_event_detect(self) -> None:
        self.factory.stop_polling(self)


class _ReportedPin(RPiGPIOPin):  # type: ignore[misc]
    def _enable_event_detect(self) -> None:
        GPIO.add_event_detect(self._number, GPIO.BOTH)
        # RPi.GPIO's callbacks carry neither level nor time. Reading the level afterwards loses
        # the order of the knob's edges, so both come from the lgpio underneath.
        self._reports = GPIO.lgpio.callback(
            self.factory.lgpio_handle, self._number, func=self._report
        )

    def _disable_event_detect(self) -> None:
        self._reports.cancel()
        GPIO.remove_event_detect(self._number)

    def _report(self, _chip: Any, _number: int, level: int, nanoseconds: int) -> None:
        LocalPiPin._call_when_changed(self, nanoseconds / 1e9, bool(level))
