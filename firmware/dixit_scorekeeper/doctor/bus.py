"""The panel's bus, and who answers on it. Safe while the service is drawing."""

import os
from collections.abc import Iterator
from contextlib import closing, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import smbus2

from dixit_scorekeeper.config.clashes import i2c_addresses
from dixit_scorekeeper.config.settings import DisplaySettings, Settings
from dixit_scorekeeper.device.parts.i2c import PANEL_ADDRESSES, answers
from dixit_scorekeeper.doctor import parts
from dixit_scorekeeper.doctor.finding import (
    REINSTALL,
    Finding,
    failed,
    fine,
    join_group,
    noted,
)
from dixit_scorekeeper.doctor.unit import Unit

DEVICES = Path("/dev")
ADAPTERS = Path("/sys/bus/i2c/devices")

_WANTED_HERTZ = 400_000


def check(settings: Settings, service: Unit | None) -> Iterator[Finding]:
    display = settings.display
    if display.interface == "spi":
        yield _spi(display, service)
    if i2c_addresses(settings):
        path = DEVICES / f"i2c-{display.i2c_bus}"
        try:
            bus = smbus2.SMBus(display.i2c_bus)
        except PermissionError:
            yield _no_permission(path, "i2c", service)
            return
        except OSError as error:
            fix = f"{REINSTALL} turns I2C on; then reboot"
            yield failed("bus", f"cannot open {path}: {error.strerror}", fix)
            return
        with closing(bus):
            yield _speed(path)
            if display.interface == "i2c":
                yield _panel(bus, display)
    yield from parts.check_on_the_bus(settings)


def look_for_a_panel() -> Finding:
    """With no config, the panel may be at either address, or on SPI."""
    usual = DisplaySettings().i2c_bus
    try:
        with closing(smbus2.SMBus(usual)) as bus:
            found = [address for address in PANEL_ADDRESSES if answers(bus, address)]
    except OSError as error:
        path = DEVICES / f"i2c-{usual}"
        return failed("bus", f"cannot open {path}: {error.strerror}", "flash the card again")
    if found:
        return fine("panel", f"answers at {found[0]:#04x}")
    fix = "if it is dark, push a HAT onto all 40 pins, or check a panel's wires"
    return noted("panel", "none answers on I2C, so the picture goes to SPI", fix)


def _no_permission(path: Path, group: str, service: Unit | None) -> Finding:
    if service:  # the service has the group, even if this user has not
        return noted("bus", f"not checked: no permission to open {path}", join_group(group))
    return failed("bus", f"no permission to open {path}", join_group(group))


def _spi(display: DisplaySettings, service: Unit | None) -> Finding:
    path = DEVICES / f"spidev0.{display.spi_device}"
    if not path.exists():
        return failed("bus", f"there is no {path}", f"{REINSTALL} --spi; then reboot")
    if find_spec("spidev") is None:
        return failed("bus", "the Python module spidev is not installed", f"{REINSTALL} --spi")
    if not os.access(path, os.R_OK | os.W_OK):
        return _no_permission(path, "spi", service)
    return fine("bus", f"{path}; an SPI panel cannot answer, so try the wiring test")


def _speed(path: Path) -> Finding:
    with suppress(OSError):
        hertz = int.from_bytes((ADAPTERS / path.name / "of_node/clock-frequency").read_bytes())
        seen = f"{path} at up to {hertz // 1000} kHz"
        if hertz < _WANTED_HERTZ:
            return noted("bus", f"{seen}, which is slow", f"{REINSTALL} sets 400 kHz; then reboot")
        return fine("bus", seen)
    return fine("bus", str(path))


def _panel(bus: Any, display: DisplaySettings) -> Finding:
    if answers(bus, display.address):
        return fine("panel", f"answers at {display.address:#04x}")
    seen = f"nothing answers at {display.address:#04x}"
    for other in PANEL_ADDRESSES:
        if answers(bus, other):
            fix = f"set `address: {other:#04x}` under `display`"
            return failed("panel", f"{seen}, but something does at {other:#04x}", fix)
    return failed(
        "panel",
        seen,
        "push a HAT onto all 40 pins; "
        "on wires, check 3.3 V, ground, SDA on GPIO 2, SCL on GPIO 3 and any reset wire; "
        "many 2.42-inch modules come set for SPI",
    )
