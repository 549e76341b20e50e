import pytest
import smbus2

from dixit_scorekeeper.config.settings import BatterySettings
from dixit_scorekeeper.device.parts.battery import BatteryWatch, Charge, open_gauge
from tests.support.bus import Wire


@pytest.mark.parametrize(
    ("gauge", "address", "registers", "charge"),
    [
        ("pisugar3", 0x57, {0x22: "0e", 0x23: "ba", 0x2A: "49"}, Charge(73, 3770)),
        # The voltage is the worked example in PiSugar's datasheet.
        ("pisugar3", 0x57, {0x22: "10", 0x23: "1f", 0x2A: "62"}, Charge(98, 4127)),
        ("pisugar3", 0x57, {0x22: "00", 0x23: "00", 0x2A: "49"}, Charge(73, None)),
        ("pisugar3", 0x57, {0x22: "00", 0x23: "00", 0x2A: "00"}, None),
        ("pisugar3", 0x57, {0x22: "ff", 0x23: "ff", 0x2A: "ff"}, None),
        ("ina219", 0x43, {0x02: "1f42"}, Charge(85, 4000)),
        ("ina219", 0x43, {0x02: "1902", 0x01: "ff38"}, Charge(0, 3200)),
        ("ina219", 0x43, {0x02: "0000"}, None),
        ("ina219", 0x43, {0x02: "ffff"}, None),
        ("ina219", 0x40, {0x02: "1f42"}, None),
        ("max17040", 0x36, {0x02: "c800", 0x04: "5040"}, Charge(80, 4000)),
        ("max17048", 0x36, {0x02: "d20d", 0x04: "6700"}, Charge(100, 4201)),
        ("max17048", 0x36, {0x02: "ffff", 0x04: "ffff"}, None),
    ],
)
def test_registers_are_decoded(monkeypatch, gauge, address, registers, charge):
    wire = Wire()
    wire.registers[address] = {key: bytes.fromhex(value) for key, value in registers.items()}
    monkeypatch.setattr(smbus2, "SMBus", wire.SMBus)
    assert open_gauge(BatterySettings(gauge), 1).read() == charge
    assert wire.open_handles == 0


def test_no_gauge_and_another_address():
    assert open_gauge(BatterySettings(), 1) is None
    assert open_gauge(BatterySettings("ina219", 0x40), 1).address == 0x40


def watched(*percents, millivolts=None):
    watch = BatteryWatch(BatterySettings())
    for percent in percents:
        watch.take(None if percent is None else Charge(percent, millivolts))
    return watch


def test_the_figure_ignores_jitter_and_follows_a_charge():
    readings = [50, 50, 50, 49, 51, 52, 0, 51, 52, 100, 51]
    assert {watched(*readings[:n]).percent for n in range(1, 12)} == {50}
    assert watched(*readings, 60, 60, 60).percent == 60


@pytest.mark.parametrize("readings", [(0,), (0, 60), (60, 60, 0), (60, 0, 60, 0, 60)])
def test_a_bad_reading_is_neither_low_nor_empty(readings):
    watch = watched(*readings)
    assert (watch.low, watch.empty) == (False, False)


def test_low_then_empty_with_quicker_readings_to_be_sure():
    assert (watched(15, 15, 15).low, watched(16, 16, 16).low) == (True, False)
    assert watched(5, 5, 5, 3).next_read_in < watched(5, 5, 5).next_read_in
    assert (watched(3, 3).empty, watched(3, 3, 3).empty) == (False, True)


def test_a_cell_with_a_healthy_voltage_is_not_empty():
    assert not watched(0, 0, 0, millivolts=4100).empty


@pytest.mark.parametrize(
    ("gauge", "address", "empty", "register", "draining", "charging"),
    [
        ("pisugar3", 0x57, {0x22: "0d", 0x23: "48", 0x2A: "02"}, 0x02, "6c", "ec"),
        ("ina219", 0x43, {0x02: "1a2a"}, 0x01, "ff38", "01f4"),
        ("max17048", 0x36, {0x02: "aa00", 0x04: "0200"}, 0x16, "ffd8", "0060"),
    ],
)
def test_an_empty_cell_is_not_empty_while_the_gauge_says_it_charges(
    monkeypatch, gauge, address, empty, register, draining, charging
):
    wire, settings = Wire(), BatterySettings(gauge)
    monkeypatch.setattr(smbus2, "SMBus", wire.SMBus)
    watch, verdicts = BatteryWatch(settings), []
    for flow in [charging] * 40 + [draining] * 3:
        registers = empty | {register: flow}
        wire.registers[address] = {key: bytes.fromhex(value) for key, value in registers.items()}
        watch.take(open_gauge(settings, 1).read())
        verdicts.append(watch.empty)
    assert verdicts == [False] * 42 + [True]


def readings_until_empty(voltages):
    watch = BatteryWatch(BatterySettings())
    for count, millivolts in enumerate(voltages, 1):
        watch.take(Charge(2, millivolts))
        if watch.empty:
            return count
    return None


@pytest.mark.parametrize(
    ("voltages", "readings"),
    [
        (range(3400, 3700, 10), None),
        (range(3400, 3700), None),
        ([3400, 3399, *(3480 + n // 6 + (0, 3, -3)[n % 3] for n in range(300))], None),
        ([3400] * 9, 3),
        (range(3400, 3300, -1), 3),
        # The panel goes dark and the cell recovers a little: that only puts it off.
        ([3400, 3399, *range(3430, 3300, -1)], 28),
    ],
    ids=["rising", "rising slowly", "plugged in", "level", "falling", "less load"],
)
def test_a_rising_voltage_means_charging(voltages, readings):
    assert readings_until_empty(voltages) == readings


def test_failed_reads_mean_unknown():
    assert watched(40, None).percent == 40
    assert [watched(40, 40, 40, *[None] * n).next_read_in for n in range(4)] == [60, 5, 5, 60]
    assert not watched(2, 2, None, 2).empty
    watch = watched(2, 2, None, None, None)
    assert (watch.percent, watch.low, watch.empty) == (None, False, False)
