"""The optional parts: the gauge, the lights, the clock chip and the piezo. They are only read."""

import os
import pwd
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from dixit_scorekeeper.config.installed import SERVICE
from dixit_scorekeeper.config.settings import AW9523_ADDRESSES, CLOCK_ADDRESS, GAUGES, Settings
from dixit_scorekeeper.device.parts.aw9523 import Aw9523
from dixit_scorekeeper.device.parts.battery import SHUNT_MILLIOHMS, Flow, Gauge
from dixit_scorekeeper.device.parts.clock import open_clock, system_time_is_true
from dixit_scorekeeper.device.parts.pwm import find_channel
from dixit_scorekeeper.doctor.finding import REINSTALL, Finding, failed, fine, noted
from dixit_scorekeeper.doctor.unit import Unit

_NONE = "none in the config"
_CHECK_WIRES = "check 3.3 V, ground, SDA on GPIO 2 and SCL on GPIO 3"


def check_on_the_bus(settings: Settings) -> Iterator[Finding]:
    yield from (_gauge(settings), _lights(settings), _clock(settings))


def check_sound(settings: Settings, service: Unit | None) -> Finding:
    pin = settings.sound.pin
    if pin is None:
        return fine("sound", _NONE)
    try:
        chip, channel = find_channel(pin)
    except OSError as error:
        return failed("sound", str(error.strerror), f"{REINSTALL} turns it on; then reboot")
    period = chip / f"pwm{channel}" / "period"
    needed = period if period.exists() else chip / "export"
    if not _may_write(needed, service):
        fix = f"{REINSTALL} gives it to the group gpio; then reboot"
        return failed("sound", f"no permission to write to {needed}", fix)
    seen = f"GPIO {pin} is channel {channel} of {chip.name}"
    return fine("sound", f"{seen}; a piezo cannot answer, so try the wiring test")


def _may_write(path: Path, service: Unit | None) -> bool:
    """Checks for the service's user, if there is one, since root could write to anything."""
    try:
        user = pwd.getpwnam(SERVICE) if service else None
    except KeyError:
        user = None
    if user is None:
        return os.access(path, os.W_OK)
    status = path.stat()
    in_group = status.st_gid in os.getgrouplist(SERVICE, user.pw_gid)
    permission = 0o200 if status.st_uid == user.pw_uid else 0o020 if in_group else 0o002
    return bool(status.st_mode & permission)


def _gauge(settings: Settings) -> Finding:
    battery, bus = settings.battery, settings.display.i2c_bus
    if battery.gauge == "none":
        return fine("gauge", _NONE)
    gauge = Gauge(battery, bus)
    place = f"{battery.gauge} at {gauge.address:#04x}"
    if charge := gauge.read():
        volts = f", {charge.millivolts / 1000:.2f} V" if charge.millivolts else ""
        flow = gauge.flow()
        return fine("gauge", f"{place}: {charge.percent}%{volts}{_in_words(flow) if flow else ''}")
    fix = "check the cell and the board's contacts, or set `gauge: none`"
    for model in GAUGES:
        if model != "none" and Gauge(replace(battery, gauge=model, address=None), bus).read():
            fix = f"a {model} seems to answer: set `gauge: {model}`, with no `address`"
            break
    return failed("gauge", f"no reading from {place}", fix)


def _in_words(flow: Flow) -> str:
    way = "charging" if flow.charging else "draining"
    if flow.milliamps is not None:
        return f", {way} at {abs(flow.milliamps)} mA if its shunt is {SHUNT_MILLIOHMS / 1000} ohm"
    if flow.percent_an_hour is not None:
        rate = abs(flow.percent_an_hour)
        return f", {way} by {rate:.1f}% an hour, or {rate * 10:.0f} mA for each 1,000 mAh of cell"
    return ", on external power" if flow.charging else ", on the cell"


def _lights(settings: Settings) -> Finding:
    lights, count = settings.lights, len(settings.light_outputs)
    if lights.driver == "none":
        return fine("lights", _NONE)
    if lights.driver == "gpio":
        return fine("lights", f"{count} on pins; an LED cannot answer, so try the wiring test")
    if _is_an_aw9523(settings, lights.address):
        return fine("lights", f"an AW9523 answers at {lights.address:#04x}, for {count} buttons")
    seen = f"no AW9523 answers at {lights.address:#04x}"
    for other in AW9523_ADDRESSES:
        if _is_an_aw9523(settings, other):
            fix = f"set `address: {other:#04x}` under `lights`"
            return failed("lights", f"{seen}, but one does at {other:#04x}", fix)
    return failed("lights", seen, f"{_CHECK_WIRES}, or set `driver: none` under `lights`")


def _is_an_aw9523(settings: Settings, address: int) -> bool:
    try:
        Aw9523(replace(settings.lights, address=address), settings.display.i2c_bus).check()
    except OSError:
        return False
    return True


def _clock(settings: Settings) -> Finding:
    clock = open_clock(settings)
    if clock is None:
        date = "the system knows the date" if system_time_is_true() else "set the date on the knob"
        return fine("clock", f"no chip in the config; {date}")
    place = f"{settings.clock.chip} at {CLOCK_ADDRESS:#04x}"
    if time := clock.read():
        return fine("clock", f"{place}: {time:%Y-%m-%d %H:%M} UTC")
    if clock.answers():
        fix = "set the date on the knob; if it is lost again, replace the chip's coin cell"
        return noted("clock", f"{place} was never set, or has lost power", fix)
    return failed("clock", f"no answer from {place}", f"{_CHECK_WIRES}, or set `chip: none`")
