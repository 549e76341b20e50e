"""A gpiozero pin factory on gpiod 2. It sleeps until the kernel has an edge.

It does what the scorekeeper needs: pulled-up inputs that report both edges, and plain outputs.
"""

import logging
import os
import select
import threading
import time
from collections.abc import Iterable
from operator import attrgetter
from pathlib import Path
from typing import Any

import gpiod
from gpiod.line import Bias, Direction, Edge, Value
from gpiozero.exc import PinInvalidFunction, PinInvalidPull, PinSetInput
from gpiozero.pins.pi import PiFactory, PiPin

from dixit_scorekeeper.device.gpio.chip import board_revision

log = logging.getLogger(__name__)

CONSUMER = "dixit-scorekeeper"
# The most the kernel will queue: seconds of a bouncing knob, should the reader be held up.
_QUEUED_EVENTS = 1024
_BIASES = {"up": Bias.PULL_UP, "down": Bias.PULL_DOWN}


class GpiodFactory(PiFactory):  # type: ignore[misc]
    def __init__(self, chip: Path) -> None:
        super().__init__()
        self.pin_class = GpiodPin
        self._chip = str(chip)
        self._readers: list[_Reader] = []

    def watch(self, numbers: Iterable[int]) -> None:
        """Claim inputs in one request: they share one kernel queue, so edges keep their order."""
        pins = {number: self.pin(number) for number in numbers}
        for pin in pins.values():
            pin.release()
        settings = gpiod.LineSettings(
            direction=Direction.INPUT, bias=Bias.PULL_UP, edge_detection=Edge.BOTH
        )
        request = self.request(tuple(pins), settings)
        for pin in pins.values():
            pin.share(request)
        self._readers.append(_Reader(request, pins))

    def request(self, numbers: tuple[int, ...], settings: Any) -> Any:
        return gpiod.request_lines(
            self._chip,
            config={numbers: settings},
            consumer=CONSUMER,
            event_buffer_size=_QUEUED_EVENTS,
        )

    def close(self) -> None:
        while self._readers:
            self._readers.pop().stop()
        super().close()

    def ticks(self) -> float:
        return time.monotonic()  # the clock that the kernel stamps edges with

    def ticks_diff(self, later: float, earlier: float) -> float:
        return later - earlier

    def _get_revision(self) -> int:
        return board_revision()


class GpiodPin(PiPin):  # type: ignore[misc]
    def __init__(self, factory: GpiodFactory, info: Any) -> None:
        super().__init__(factory, info)
        self._request: Any = None
        self._watched = False
        self._output = False
        self._pull = "up"

    def share(self, request: Any) -> None:
        self._request, self._watched, self._pull = request, True, "up"

    def report(self, at: float, high: bool) -> None:
        callback = self.when_changed
        if callback is not None:
            callback(at, high)

    def close(self) -> None:
        self.when_changed = None
        self.release()

    def release(self) -> None:
        if self._request is not None and not self._watched:
            self._request.release()
            self._request = None

    def output_with_state(self, state: bool) -> None:
        if self._watched:
            raise PinInvalidFunction(f"{self!r} is a watched input")
        # An input that becomes an output keeps its pull-up, which holds the line when it is freed.
        bias = Bias.PULL_UP if self.pull == "up" else Bias.AS_IS
        self._configure(
            gpiod.LineSettings(direction=Direction.OUTPUT, bias=bias, output_value=_value(state))
        )
        self._output = True

    def input_with_pull(self, pull: str) -> None:
        self._set_pull(pull)

    def _configure(self, settings: Any) -> None:
        if self._request is None:
            self._request = self.factory.request((self._number,), settings)
        else:
            self._request.reconfigure_lines({self._number: settings})

    def _get_function(self) -> str:
        return "output" if self._output else "input"

    def _set_function(self, value: str) -> None:
        if value == "output":
            self.output_with_state(False)
        elif value == "input":
            self._set_pull("up")
        else:
            raise PinInvalidFunction(f"{self!r} can only be an input or an output")

    def _get_pull(self) -> str:
        return "floating" if self._output or self._request is None else self._pull

    def _set_pull(self, value: str) -> None:
        if value not in (("up",) if self._watched else _BIASES):
            raise PinInvalidPull(f"{self!r} cannot be pulled {value}")
        if not self._watched:
            self._configure(gpiod.LineSettings(direction=Direction.INPUT, bias=_BIASES[value]))
            self._output, self._pull = False, value

    def _get_state(self) -> bool:
        if self._request is None:
            self._set_pull("up")
        return bool(self._request.get_value(self._number) == Value.ACTIVE)

    def _set_state(self, value: bool) -> None:
        if not self._output:
            raise PinSetInput(f"cannot set the state of {self!r}")
        self._request.set_value(self._number, _value(value))

    def _get_edges(self) -> str:
        return "both"

    def _set_edges(self, value: str) -> None:
        if value != "both":
            super()._set_edges(value)

    def _enable_event_detect(self) -> None:
        if not self._watched:
            self.factory.watch([self._number])

    def _disable_event_detect(self) -> None:
        pass  # the request is shared; `report` drops what nobody listens for


class _Reader:
    def __init__(self, request: Any, pins: dict[int, GpiodPin]) -> None:
        self._request, self._pins = request, pins
        self._stop_read, self._stop_write = os.pipe()
        self._thread = threading.Thread(target=self._run, name="pins", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        os.close(self._stop_write)
        self._thread.join()
        os.close(self._stop_read)
        self._request.release()

    def _run(self) -> None:
        rising = gpiod.EdgeEvent.Type.RISING_EDGE
        watched = [self._request.fd, self._stop_read]
        while self._stop_read not in select.select(watched, [], [])[0]:
            # Each line is queued by its own interrupt thread, which may run out of turn.
            for event in sorted(self._request.read_edge_events(), key=attrgetter("timestamp_ns")):
                pin = self._pins[event.line_offset]
                try:
                    pin.report(event.timestamp_ns / 1e9, event.event_type == rising)
                except Exception:
                    # One bad callback must not end all input.
                    log.exception("An edge on %r was lost", pin)


def _value(state: bool) -> Any:
    return Value.ACTIVE if state else Value.INACTIVE
