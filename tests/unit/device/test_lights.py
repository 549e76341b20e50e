"""Buttons in, current through the LEDs out."""

import threading

import pytest
import smbus2
from gpiozero.pins.mock import MockFactory

from dixit_scorekeeper.config.loader import parse_settings
from dixit_scorekeeper.device.parts import lights as driver
from dixit_scorekeeper.device.parts.aw9523 import Aw9523
from tests.support.bus import no_answer
from tests.unit.device.chips import Aw9523Chip, PartsWire, eventually

AW9523 = "lights: {driver: aw9523}\n"
# Bytes on the wire: the address, a register and its value. A new chip has 19 registers to set.
WRITE = 3
SET_UP = 19 * WRITE
ON_PINS = "lights: {driver: gpio}\nplayers: [{light: 7}, Bo, {light: 9}]"


@pytest.fixture
def wire(monkeypatch):
    wire = PartsWire({0x58: Aw9523Chip()})
    monkeypatch.setattr(smbus2, "SMBus", wire.SMBus)
    return wire


@pytest.fixture
def open_lights(wire):
    opened = []

    def start(config, factory=None):
        opened.append(driver.open_lights(parse_settings(config.encode(), "test"), factory))
        return opened[-1]

    yield start
    for lights in opened:
        lights.close()
    assert wire.open_handles == 0


def test_the_glow_of_a_new_chip_is_put_out_and_stays_out_after_the_end(wire, open_lights):
    chip = wire.chips[0x58]
    assert len(chip.milliamps()) == 16
    lights = open_lights(AW9523)
    eventually(lambda: chip.milliamps() == {})
    lights.show(frozenset({1, 12, 13}))
    eventually(lambda: chip.milliamps() == {0: 2.32, 11: 2.32})
    lights.close()
    assert chip.milliamps() == {}


@pytest.mark.parametrize("output", range(16))
def test_each_output_has_its_own_register(wire, open_lights, output):
    chip = wire.chips[0x5B] = wire.chips.pop(0x58)
    brightest = "lights: {driver: aw9523, address: 0x5B, brightness: 100}"
    open_lights(f"players: [{{light: {output}}}]\n{brightest}").show(frozenset({1}))
    eventually(lambda: chip.milliamps() == {output: 9.25})


def test_only_the_lights_that_change_are_written(wire, open_lights):
    lights, chip = open_lights(AW9523), wire.chips[0x58]
    eventually(lambda: wire.bytes == SET_UP)
    lights.show(frozenset({2, 3}))
    eventually(lambda: chip.milliamps().keys() == {1, 2})
    assert wire.bytes == SET_UP + 2 * WRITE
    lights.show(frozenset({2, 3}))
    lights.show(frozenset({2}))
    eventually(lambda: chip.milliamps().keys() == {1})
    lights.close()
    assert wire.bytes == SET_UP + 4 * WRITE


def test_a_write_that_took_effect_but_failed_is_not_trusted(wire):
    chip, write = Aw9523(parse_settings(AW9523.encode(), "test").lights, 1), wire.write
    chip.light({0})

    def unacknowledged(*message):
        write(*message)
        raise no_answer()

    wire.write = unacknowledged
    with pytest.raises(OSError):
        chip.light({1})
    wire.write = write
    chip.light({0})
    assert wire.chips[0x58].milliamps() == {0: 2.32}


def test_a_chip_that_reset_unseen_is_right_at_the_next_change(wire, open_lights):
    lights, chip = open_lights(AW9523), wire.chips[0x58]
    lights.show(frozenset({1}))
    eventually(lambda: chip.milliamps() == {0: 2.32} and not wire.open_handles)
    chip.lose_power()
    lights.show(frozenset({1, 3}))
    eventually(lambda: chip.milliamps() == {0: 2.32, 2: 2.32})


def test_a_chip_that_comes_back_soon_is_lit_unasked(wire, open_lights, monkeypatch, caplog):
    monkeypatch.setattr(driver, "RETRY_SECONDS", (0.001,) * 100_000)
    chip = wire.chips.pop(0x58)
    open_lights(AW9523).show(frozenset({1}))
    eventually(lambda: wire.attempts > 5)
    wire.chips[0x58] = chip
    eventually(lambda: chip.milliamps() == {0: 2.32})
    assert caplog.text.count("without the lights") == 1


def test_a_chip_that_stays_away_is_left_alone_until_the_next_show(wire, open_lights, monkeypatch):
    monkeypatch.setattr(driver, "RETRY_SECONDS", (0.001, 0.001))
    chip = wire.chips.pop(0x58)
    lights = open_lights(AW9523)
    eventually(lambda: wire.attempts == 3)
    threading.Event().wait(0.05)
    assert wire.attempts == 3
    wire.chips[0x58] = chip
    lights.show(frozenset())
    eventually(lambda: chip.milliamps() == {})


def test_another_chip_at_that_address_is_never_written_to(wire, open_lights, caplog):
    wire.chips[0x58].registers[0x10] = 0x00
    open_lights(AW9523).close()
    assert wire.bytes == 0 and "is not an AW9523" in caplog.text


def test_a_bus_that_hangs_holds_nobody_up_and_stale_lights_are_skipped(wire, open_lights):
    hanging, free, write = threading.Event(), threading.Event(), wire.write
    wire.write = lambda *message: (hanging.set(), free.wait(), write(*message))
    lights = open_lights(AW9523)
    hanging.wait()
    for button in range(1, 13):
        lights.show(frozenset({button}))
    free.set()
    eventually(lambda: wire.chips[0x58].milliamps() == {11: 2.32})
    assert wire.bytes == SET_UP + WRITE


def test_leds_on_pins(open_lights):
    factory = MockFactory()
    lights = open_lights(ON_PINS, factory)
    lights.show(frozenset({2, 3}))
    assert [factory.pin(n).function for n in (7, 9)] == ["output", "output"]
    assert [factory.pin(n).state for n in (7, 9)] == [False, True]
    lights.close()
    assert not factory.pin(9).state


def test_a_busy_pin_leaves_the_others_working_and_is_taken_when_it_is_free(open_lights, caplog):
    factory = MockFactory()
    factory.pin(7).output_with_state = lambda state: 1 / 0
    lights = open_lights(ON_PINS, factory)
    lights.show(frozenset({1, 3}))
    assert factory.pin(9).state and caplog.text.count("cannot drive GPIO 7") == 1
    del factory.pin(7).output_with_state
    lights.show(frozenset({1, 3}))
    assert (factory.pin(7).function, factory.pin(7).state) == ("output", True)


def test_with_no_lights_nothing_is_touched(wire, open_lights):
    open_lights("players: [{light: 7}]").show(frozenset({1}))
    assert wire.attempts == 0
