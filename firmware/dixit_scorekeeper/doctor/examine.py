"""Every check, in the order of the report."""

from collections.abc import Iterator
from pathlib import Path

from dixit_scorekeeper.config.remarks import remarks
from dixit_scorekeeper.config.settings import Settings
from dixit_scorekeeper.doctor import bus, data, last_time, parts, pi_os, pins, unit
from dixit_scorekeeper.doctor.finding import Finding, noted


def examine(settings: Settings, folder: Path, service: unit.Unit | None) -> Iterator[Finding]:
    yield from (noted("config", remark.seen, remark.fix) for remark in remarks(settings))
    if service:
        yield from unit.check(service)
    yield from pi_os.check(settings)
    yield from pins.check(settings, service)
    yield from bus.check(settings, service)
    yield parts.check_sound(settings, service)
    yield from data.check(folder)
    yield from last_time.check(folder)


def examine_without_a_config(folder: Path, service: unit.Unit) -> Iterator[Finding]:
    """It opens no pin: on the table board, a pull-up on the wrong one would cut the power."""
    yield noted("set-up", "there is no config yet", "follow the panel, which writes one")
    yield from unit.check(service)
    yield bus.look_for_a_panel()
    yield from data.check(folder)
    yield from last_time.check(folder)
