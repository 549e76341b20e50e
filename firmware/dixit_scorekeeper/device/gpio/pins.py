"""Opens every input once, through gpiozero, and posts its raw edges."""

import contextlib
import errno
import logging
from collections.abc import Callable

from dixit_scorekeeper.config.settings import Settings
from dixit_scorekeeper.device.absent import NoHardware
from dixit_scorekeeper.device.gpio.backends import AUTO, FACTORIES, forget_history
from dixit_scorekeeper.device.gpio.factory import Pin, PinFactory
from dixit_scorekeeper.device.input.edges import Edge, Line, wiring

log = logging.getLogger(__name__)

_STAMPED = ("gpiod", "lgpio", "rpigpio")
_OLDEST_STAMP_SECONDS = 60


class _Input:
    """Owns the callback, of which gpiozero keeps only a weak reference."""

    def __init__(
        self, line: Line, pin: Pin, post: Callable[[Edge], None], stamp: Callable[[float], float]
    ) -> None:
        self.line, self.pin, self._post, self._stamp = line, pin, post, stamp

    def changed(self, ticks: float, high: bool) -> None:
        self._post(Edge(self.line, not high, self._stamp(ticks)))
        forget_history(self.pin)


class Pins:
    """The open inputs. Edges stop when this is closed or dropped."""

    def __init__(self, factory: PinFactory, backend: str, *, owned: bool) -> None:
        self.factory = factory
        self.backend = backend
        self.closed_at_start: frozenset[Line] = frozenset()
        self._owned = owned
        self._inputs: list[_Input] = []

    def close(self) -> None:
        """Close the panel first: its reset and DC pins belong to the same factory."""
        while self._inputs:
            self._inputs.pop().pin.when_changed = None
        if self._owned:
            self._owned = False
            self.factory.close()

    def listen(
        self, lines: dict[Line, int], post: Callable[[Edge], None], clock: Callable[[], float]
    ) -> None:
        def stamp(ticks: float) -> float:
            now = clock()
            # Old kernels stamp edges with the wall clock, which is of no use.
            usable = self.backend in _STAMPED and 0 <= now - ticks < _OLDEST_STAMP_SECONDS
            return ticks if usable else now

        # Our gpiod factory claims them all at once, which keeps their edges in order.
        if watch := getattr(self.factory, "watch", None):
            watch(lines.values())
        for line, number in lines.items():
            pin = self.factory.pin(number)
            # Pulling up a mock pin again would let go of a button that is being held.
            if self.backend != "mock" or pin.pull != "up":
                pin.input_with_pull("up")
            pin.edges = "both"
            self._inputs.append(_Input(line, pin, post, stamp))
            pin.when_changed = self._inputs[-1].changed
        self.closed_at_start = frozenset(each.line for each in self._inputs if not each.pin.state)


def open_pins(
    settings: Settings,
    post: Callable[[Edge], None],
    *,
    clock: Callable[[], float],
    factory: PinFactory | None = None,
) -> Pins:
    """`post` is called on the backend's thread, and must only put the edge in a queue."""
    if factory is not None:
        name = type(factory).__name__.lower().removesuffix("factory")
        pins = Pins(factory, name, owned=False)
        pins.listen(wiring(settings), post, clock)
        return pins
    choice = settings.gpio.pin_factory
    causes: dict[str, list[str]] = {}
    for name in AUTO if choice == "auto" else (choice,):
        try:
            with contextlib.ExitStack() as on_failure:
                pins = Pins(FACTORIES[name](), name, owned=name != "mock")
                on_failure.callback(pins.close)
                pins.listen(wiring(settings), post, clock)
                on_failure.pop_all()
        except Exception as error:  # each library has errors of its own, even on import
            causes.setdefault(_cause(error), []).append(name)
        else:
            log.info("Pins are read through %s%s", name, f" ({_list(causes)})" if causes else "")
            return pins
    raise NoHardware(f"Cannot open the GPIO pins ({_list(causes)})")


def open_no_pins(backend: str) -> Pins:
    """For the set-up, which must look at the buses before it may pull any pin up."""
    try:
        return Pins(FACTORIES[backend](), backend, owned=backend != "mock")
    except (OSError, ImportError) as error:
        raise NoHardware(f"Cannot open the GPIO pins ({_cause(error)})") from error


def _cause(error: Exception) -> str:
    if isinstance(error, ModuleNotFoundError):
        return f"the Python module {error.name} is not installed"
    if getattr(error, "errno", None) == errno.EBUSY or "GPIO busy" in str(error):
        return "a pin is busy: another program holds it, perhaps the dixit-scorekeeper service"
    if "SOC peripheral base address" in str(error):
        return "the original RPi.GPIO cannot drive a Raspberry Pi 5; use rpi-lgpio in its place"
    return str(error) or type(error).__name__


def _list(causes: dict[str, list[str]]) -> str:
    return "; ".join(f"{' and '.join(names)}: {cause}" for cause, names in causes.items())
