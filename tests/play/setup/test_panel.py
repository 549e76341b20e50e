"""What the panel shows while its controller is unknown, and when it is loose or left alone."""

from dataclasses import replace

import pytest

from tests.support.bench import BREADBOARD, Bench, at_the_buttons
from tests.support.builder import random_wiring, ready_config


@pytest.mark.parametrize("seed", range(12))
def test_only_one_of_the_four_pictures_shows_the_question_whole(seed):
    bench = Bench(replace(random_wiring(seed), language="en"))
    bench.builder.teach_the_control()
    bench.builder.choose_the_language()
    seen = []
    for _ in range(4):
        seen.append(bench.oled.pixels())
        bench.builder.turn()
    assert seen.count(bench.session.canvas.pixels()) == 1 and len(set(seen)) == 4


def test_an_sh1106_that_is_taken_for_an_ssd_asks_no_question():
    bench = Bench(BREADBOARD)
    bench.builder.teach_the_control()
    bench.builder.choose_the_language()
    bench.builder.turn(2)
    bench.wait(10)
    assert bench.session.wizard.step.in_use.display.driver != BREADBOARD.display.driver
    picture = bench.oled.image()
    assert not picture.crop((0, 10, 14, 50)).getbbox(), "the frame and its rabbit are there"
    assert picture.crop((14, 10, 128, 50)).getbbox()


def test_the_window_that_play_left_does_not_spoil_the_first_picture():
    hat = ready_config("hat-adafruit")
    bench = Bench(hat)
    whole = bench.oled.pixels()
    bench.session.close()
    bench.oled.command(bytes.fromhex("20 00  21 10 20"))
    bench.switch_on()
    assert bench.oled.pixels() == whole


def test_the_touch_that_wakes_the_panel_answers_nothing():
    bench, builder = at_the_buttons()
    bench.now += 20 * 60
    bench.wait(0)
    assert not bench.oled.on
    builder.click(then=2)
    assert bench.oled.on and bench.step == "Buttons"
    builder.press(5)
    assert "1: done" in bench.text


@pytest.mark.parametrize("seed", range(6))
def test_the_first_picture_is_whole_on_every_controller_and_bus(seed):
    wired = random_wiring(seed)
    bench = Bench(replace(wired, display=replace(wired.display, rotate=0)))
    seen, drawn = bench.oled.pixels(), bench.session.canvas.pixels()
    assert any(drawn) and seen in (drawn, bytes(2) + drawn[:-2], drawn[2:] + bytes(2))


def test_a_panel_that_lost_power_gets_its_picture_back():
    bench = Bench(BREADBOARD)
    picture = bench.oled.pixels()
    bench.oled.lose_power()
    bench.wait(3)
    assert bench.oled.pixels() == picture


def test_an_i2c_panel_whose_wire_is_mended_is_noticed():
    bench = Bench(BREADBOARD, dead=[0x3C])
    assert bench.session.found.display.interface == "spi"
    bench.i2c.chips.add(0x3C)
    bench.wait(3)
    assert bench.session.ending == "look again"


def test_left_alone_it_goes_dark_and_the_table_board_switches_off():
    bench = Bench(ready_config("table-8"))
    bench.now += 16 * 60
    bench.wait(0)
    assert not bench.oled.on and not bench.session.ending
    bench.now += 45 * 60
    bench.wait(0)
    assert bench.session.ending == "abandoned"
