"""A date is true or it is unknown."""

from datetime import UTC, datetime, timedelta, timezone

import pytest
import smbus2

from dixit_scorekeeper.config.settings import ClockSettings, Settings
from dixit_scorekeeper.device import logbook
from dixit_scorekeeper.device.parts import clock as driver
from tests.support.bus import no_answer
from tests.unit.device.chips import Ds3231Chip, PartsWire

SUNDAY = datetime(2026, 3, 1, 19, 45, 7, tzinfo=UTC)


@pytest.fixture
def wire(monkeypatch):
    wire = PartsWire({0x68: Ds3231Chip()})
    monkeypatch.setattr(smbus2, "SMBus", wire.SMBus)
    yield wire
    assert wire.open_handles == 0


@pytest.fixture
def chip(wire):
    return wire.chips[0x68]


@pytest.fixture
def clock(wire):
    return driver.open_clock(Settings(clock=ClockSettings("ds3231")))


def test_it_is_unknown_until_set_and_again_after_losing_all_power(clock, chip):
    assert clock.answers() and clock.read() is None
    assert clock.write(SUNDAY.astimezone(timezone(timedelta(hours=9))))
    assert chip.registers[:7].hex(" ") == "07 45 19 07 01 03 26"
    chip.run_on_battery(days=730, hours=5)
    assert clock.read() == datetime(2028, 3, 1, 0, 45, 7, tzinfo=UTC)
    chip.lose_power()
    assert clock.read() is None


def test_a_clock_that_stopped_for_a_while_is_unknown_and_is_then_made_to_run(clock, chip):
    clock.write(SUNDAY)
    chip.registers[0x0E] |= 0x80  # as another program may have left it
    chip.run_on_battery(days=7)
    assert clock.read() is None
    clock.write(SUNDAY)
    chip.run_on_battery(days=7)
    assert clock.read() == SUNDAY + timedelta(days=7)


@pytest.mark.parametrize(
    ("registers", "time"),
    [
        ("07 45 67 07 01 03 26", SUNDAY),  # 7 PM, in the 12-hour mode
        ("07 45 52 07 01 03 26", SUNDAY.replace(hour=0)),
        ("07 45 72 07 01 03 26", SUNDAY.replace(hour=12)),
        ("07 45 19 07 01 83 26", SUNDAY),  # the century bit
        ("07 45 19 07 30 02 26", None),
        ("0a 45 19 07 01 03 26", None),
        ("00 00 00 01 01 01 00", None),
        ("00 00 00 00 00 00 00", None),
        ("ff ff ff ff ff ff ff", None),
    ],
)
def test_registers_as_other_programs_or_a_bad_bus_leave_them(clock, chip, registers, time):
    chip.registers[:7], chip.registers[0x0F] = bytes.fromhex(registers), 0x08
    assert clock.read() == time


@pytest.mark.parametrize("year", [1, 1999, 2100, 9999])
def test_a_year_that_it_cannot_keep_is_refused(clock, year):
    clock.write(SUNDAY)
    assert not clock.write(SUNDAY.replace(year=year))
    assert clock.read() == SUNDAY


@pytest.mark.parametrize("bytes_taken", range(9))
def test_a_first_setting_that_breaks_off_stays_unknown(clock, chip, bytes_taken):
    write, left = chip.write, iter(range(bytes_taken))

    def until_the_wire_breaks(register, value):
        if next(left, None) is None:
            raise no_answer()
        write(register, value)

    chip.write = until_the_wire_breaks
    assert not clock.write(SUNDAY)
    assert clock.read() is None


def test_a_missing_chip_and_none_in_the_config(clock, wire):
    wire.chips.clear()
    assert (clock.answers(), clock.read(), clock.write(SUNDAY)) == (False, None, False)
    assert driver.open_clock(Settings()) is None


@pytest.fixture
def system(tmp_path, monkeypatch):
    for name in ("BOARD_MODEL", "RASPBERRY_PI_OS", "SYNCHRONISED"):
        monkeypatch.setattr(driver, name, tmp_path / name)
    return tmp_path


@pytest.mark.parametrize(
    ("files", "true"),
    [
        ({}, True),
        ({"BOARD_MODEL": "Apple MacBook Air (M1, 2020)\0"}, True),
        ({"BOARD_MODEL": "Raspberry Pi Zero 2 W Rev 1.0\0"}, False),
        ({"RASPBERRY_PI_OS": ""}, False),
        ({"BOARD_MODEL": "Raspberry Pi 5 Model B\0", "SYNCHRONISED": ""}, True),
    ],
)
def test_a_pis_own_time_is_true_only_once_synchronised(system, files, true):
    for name, text in files.items():
        (system / name).write_text(text)
    assert driver.system_time_is_true() == true


def test_the_logbook_never_gives_a_wrong_date(system):
    (system / "RASPBERRY_PI_OS").touch()
    logbook.note_power_off(system, "idle")
    assert logbook.read(system / logbook.POWER_OFF) == ("date unknown", "idle")
    logbook.note_power_off(system, "asked", SUNDAY)
    assert logbook.read(system / logbook.POWER_OFF) == ("2026-03-01 19:45:07+00:00", "asked")


def test_the_same_fault_is_written_once_and_a_bad_folder_raises_nothing(system):
    logbook.note_fault(system, ValueError("no such seat"), SUNDAY)
    logbook.note_fault(system, ValueError("no such seat"))
    when, what = logbook.read(system / logbook.FAULT)
    assert (when[:10], what) == ("2026-03-01", "ValueError: no such seat")
    logbook.note_fault(system / logbook.FAULT, "a file is no folder")
