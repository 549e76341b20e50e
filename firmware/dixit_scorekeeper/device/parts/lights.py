"""A light in each button. No call here waits for a bus or raises, whatever the wires do."""

import threading
from collections.abc import Mapping
from queue import Empty, SimpleQueue
from typing import Protocol

from dixit_scorekeeper.config.settings import Settings
from dixit_scorekeeper.device.gpio.backends import forget_history
from dixit_scorekeeper.device.gpio.factory import Pin, PinFactory
from dixit_scorekeeper.device.parts.aw9523 import Aw9523
from dixit_scorekeeper.device.parts.outage import Outage

# The waits between retries. After the last, a missing chip is tried only when there is something to
# show, so that the device can rest.
RETRY_SECONDS = (0.5, 1.0, 2.0, 4.0, 8.0, 16.0)
# A bus that hangs must not hang the exit as well.
_CLOSE_SECONDS = 1.0


class Lights(Protocol):
    def show(self, buttons: frozenset[int]) -> None:
        """Light these buttons and no others. Buttons that have no light are passed over."""

    def close(self) -> None:
        """Turns every light off. Call it before the pins are closed."""


class NoLights:
    def show(self, buttons: frozenset[int]) -> None:
        pass

    def close(self) -> None:
        pass


class PinLights:
    """Each LED goes from its pin through a resistor to ground. Setting a pin takes microseconds."""

    def __init__(self, numbers: Mapping[int, int], factory: PinFactory) -> None:
        self._numbers, self._factory = numbers, factory
        self._pins: dict[int, Pin] = {}
        self._lit: dict[int, bool] = {}
        self._outage = Outage("lights")
        self.show(frozenset())

    def show(self, buttons: frozenset[int]) -> None:
        for button in self._numbers:
            lit = button in buttons
            if self._lit.pop(button, None) == lit or self._set(button, lit):
                self._lit[button] = lit
        if len(self._lit) == len(self._numbers):
            self._outage.ends()

    def close(self) -> None:
        self.show(frozenset())
        self._numbers = {}

    def _set(self, button: int, lit: bool) -> bool:
        try:
            if button not in self._pins:
                pin = self._factory.pin(self._numbers[button])
                pin.output_with_state(False)
                self._pins[button] = pin
            self._pins[button].state = lit
        except Exception as error:  # each pin library has errors of its own
            self._outage.begins(OSError(f"cannot drive GPIO {self._numbers[button]}: {error}"))
            return False
        forget_history(self._pins[button])
        return True


class ChipLights:
    """An AW9523, on a thread of its own because it may share the bus with the panel."""

    def __init__(self, outputs: Mapping[int, int], chip: Aw9523) -> None:
        self._outputs, self._chip = outputs, chip
        self._wishes: SimpleQueue[frozenset[int] | None] = SimpleQueue()
        self._wished: frozenset[int] | None = None
        self._failures = 0
        self._outage = Outage("lights")
        # Turn the lights off at once: the chip starts with its outputs low, which lights them.
        self.show(frozenset())
        self._thread = threading.Thread(target=self._run, name="lights", daemon=True)
        self._thread.start()

    def show(self, buttons: frozenset[int]) -> None:
        if buttons != self._wished or self._failures > len(RETRY_SECONDS):
            self._wished = buttons
            self._wishes.put(buttons)

    def close(self) -> None:
        self._wishes.put(None)
        self._thread.join(_CLOSE_SECONDS)

    def _run(self) -> None:
        wish: frozenset[int] | None = frozenset()
        while wish is not None:
            retrying = 0 < self._failures <= len(RETRY_SECONDS)
            try:
                wish = self._wishes.get(
                    timeout=RETRY_SECONDS[self._failures - 1] if retrying else None
                )
                while wish is not None and not self._wishes.empty():
                    wish = self._wishes.get()
            except Empty:
                pass
            self._send(wish or frozenset())

    def _send(self, buttons: frozenset[int]) -> None:
        try:
            self._chip.light({self._outputs[each] for each in buttons if each in self._outputs})
        except OSError as error:
            self._failures += 1
            self._outage.begins(error)
        else:
            self._failures = 0
            self._outage.ends()


def open_lights(settings: Settings, factory: PinFactory) -> Lights:
    if settings.lights.driver == "aw9523":
        return ChipLights(settings.light_outputs, Aw9523(settings.lights, settings.display.i2c_bus))
    if settings.lights.driver == "gpio":
        return PinLights(settings.light_outputs, factory)
    return NoLights()
