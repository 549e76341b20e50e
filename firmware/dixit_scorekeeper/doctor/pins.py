"""The pin library, and whether every input is at rest."""

import time
from collections.abc import Iterator
from contextlib import closing

from dixit_scorekeeper.config.settings import Settings
from dixit_scorekeeper.device.absent import NoHardware
from dixit_scorekeeper.device.gpio.pins import open_pins
from dixit_scorekeeper.device.gpio.status import backend_in, stuck_pins_in
from dixit_scorekeeper.device.input.edges import Line, wiring
from dixit_scorekeeper.doctor.finding import (
    REINSTALL,
    Finding,
    failed,
    fine,
    join_group,
    noted,
)
from dixit_scorekeeper.doctor.unit import Unit

# The first of these that the cause mentions is the one to mend.
_FIXES = {
    "no permission": join_group("gpio"),
    "busy": "stop the program that `gpioinfo` names, or give that input another pin",
    "Raspberry Pi 5": "set `pin_factory: auto`, or `pip uninstall RPi.GPIO` to uncover rpi-lgpio",
    "Raspberry Pi": "run this on the Pi; `dixit-scorekeeper sim` plays anywhere",
}
_DRAWBACKS = {
    "lgpio": "it polls, which shortens the battery's life",
    "rpigpio": "it polls, which shortens the battery's life",
    "mock": "no real button is read",
}


def check(settings: Settings, service: Unit | None) -> Iterator[Finding]:
    if service and service.running:
        backend, stuck = backend_in(service.status), stuck_pins_in(service.status)
        yield _judge(backend, f"held by the service, through {backend}")
        for line, pin in wiring(settings).items():
            if pin in stuck:
                yield _fault(line, settings, "is stuck, or chatters")
        return
    try:
        pins = open_pins(settings, lambda edge: None, clock=time.monotonic)
    except NoHardware as absent:
        fixes = (fix for sign, fix in _FIXES.items() if sign in absent.cause)
        yield failed("pins", absent.cause, next(fixes, f"{REINSTALL} installs a pin library"))
        return
    with closing(pins):
        yield _judge(pins.backend, f"{len(wiring(settings))} inputs, through {pins.backend}")
    for line in wiring(settings):
        # A knob may well rest with A or B closed.
        if line in pins.closed_at_start and line not in ("a", "b"):
            yield _fault(line, settings, "is closed")


def _fault(line: Line, settings: Settings, what: str) -> Finding:
    return failed(
        "pins",
        f"{_name_of(line, settings)} (GPIO {wiring(settings)[line]}) {what}",
        "if nobody is pressing it, look for a short, or use two diagonal legs of four",
    )


def _name_of(line: Line, settings: Settings) -> str:
    if isinstance(line, int):
        return f"button {line}"
    if line != "switch":
        return f"the key '{line}'"
    return "the key 'click'" if settings.keys.replace_the_knob else "the knob's switch"


def _judge(backend: str, seen: str) -> Finding:
    if backend not in _DRAWBACKS:
        return fine("pins", seen)
    fix = f"set `pin_factory: auto`; {REINSTALL} adds gpiod 2 where it can"
    return noted("pins", f"{seen}: {_DRAWBACKS[backend]}", fix)
