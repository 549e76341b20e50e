"""Whole set-ups, from the edges on the pins to the config that the next start reads."""

import random
from dataclasses import replace

import pytest

from dixit_scorekeeper.config.loader import parse_settings
from dixit_scorekeeper.config.settings import COLOURS, ButtonSettings, EncoderSettings
from dixit_scorekeeper.device.display.controller import controller_for
from dixit_scorekeeper.device.input.edges import wiring
from dixit_scorekeeper.setup import any_panel
from dixit_scorekeeper.setup.config_text import config_text
from tests.support.bench import Bench
from tests.support.builder import free_pins, random_wiring, ready_config

LATCH, GAUGE, LIGHTS, CLOCK = 26, 0x36, 0x58, 0x68


def same_bytes(settings):
    """No eye can tell an SSD1306 from an SSD1309, and none needs to."""
    driver = settings.display.driver.replace("1309", "1306")
    return replace(settings, display=replace(settings.display, driver=driver))


def test_the_two_ssd_controllers_are_sent_the_same_bytes():
    assert controller_for("ssd1306") == controller_for("ssd1309")


def test_the_first_picture_is_set_up_as_luma_does_but_for_page_addressing():
    lumas = bytes(controller_for("ssd1306").set_up)
    assert b"\xe3\xe3" + lumas.replace(b"\x20\x00", b"\x20\x02") == any_panel.SET_UP


@pytest.mark.parametrize("seed", range(200))
def test_any_wiring_is_learned(seed):
    wired, chance = random_wiring(seed), random.Random(seed)
    switches = set(wiring(wired).values())
    spare = [pin for pin in free_pins(wired.display) if pin not in switches and pin != 25]
    bench = Bench(wired, stuck=spare[: seed % 4 == 3], bounce=chance)
    bench.builder.set_up()
    assert same_bytes(bench.written) == same_bytes(wired)
    assert not bench.driven & switches


@pytest.mark.parametrize(
    ("name", "inputs"),
    [
        ("hat-waveshare", 6),
        ("hat-adafruit", 6),
        ("table-8", 7),
        ("table-8-usb", 7),
        ("table-12", 8),
        ("table-12-usb", 8),
        ("breadboard", 17),
        ("breadboard-lights", 18),
    ],
)
def test_each_of_our_builds_gets_its_ready_config(name, inputs):
    wired = ready_config(name)
    bench = Bench(wired)
    assert bench.builder.set_up().inputs == inputs
    assert bench.written == wired
    assert bench.driven == ({24, 25} if wired.display.interface == "spi" else set())
    assert (LATCH in bench.pulled_up) == (not name.startswith("table"))


@pytest.mark.parametrize("name", ["table-8", "table-12-usb"])
@pytest.mark.parametrize("dead", [LIGHTS, CLOCK])
def test_the_table_board_is_known_with_a_dead_chip(name, dead):
    bench = Bench(ready_config(name), dead=[dead])
    bench.builder.set_up()
    assert bench.written == ready_config(name) and LATCH not in bench.pulled_up


@pytest.mark.parametrize(
    "knob", [EncoderSettings(edges_per_detent=2), EncoderSettings(reverse=True)]
)
def test_the_table_board_takes_the_knob_that_was_fitted(knob):
    wired = replace(ready_config("table-8"), encoder=knob)
    bench = Bench(wired)
    bench.builder.set_up()
    assert bench.written == wired


@pytest.mark.parametrize("presses", ["knob 5 5", "22 5 6 6"])
def test_with_one_chip_left_the_wrong_buttons_do_not_rule_the_table_board_out(presses):
    bench = Bench(ready_config("table-8-usb"), dead=[CLOCK])
    for word in presses.split():
        bench.builder.turn(3) if word == "knob" else bench.builder.press(int(word))
    assert "Table, 8 buttons" in bench.text and LATCH not in bench.pulled_up


def test_a_players_button_is_not_the_table_boards_click():
    wired = ready_config("table-8")
    bench = Bench(wired)
    bench.builder.turn(3)
    bench.builder.press(wired.players[0].pin)
    assert bench.step == "ClickKnob"


@pytest.mark.parametrize("seed", range(10))
def test_no_mashing_of_the_table_board_pulls_its_latch_up(seed):
    wired, chance = ready_config("table-12"), random.Random(seed)
    bench = Bench(wired)
    builder, buttons = bench.builder, [player.pin for player in wired.players]
    moves = [lambda: builder.press(chance.choice(buttons)), builder.click, builder.hold]
    moves += [lambda: builder.turn(chance.choice((-1, 1, 3)))] * 2
    for _ in range(60):
        chance.choice(moves)()
    assert LATCH not in bench.pulled_up


def test_a_battery_hats_clock_does_not_make_a_hat_the_table_board():
    wired = ready_config("hat-waveshare")
    bench = Bench(wired, more_chips=[0x57, CLOCK])
    bench.builder.set_up()
    assert bench.written == wired


def test_the_latchs_pin_can_be_a_button_once_the_table_board_is_ruled_out():
    wired = replace(ready_config("breadboard"), display=random_wiring(5).display)
    bench = Bench(wired, more_chips=[GAUGE])
    bench.builder.teach_the_control()
    bench.builder.choose_the_language()
    assert "Table, 8 buttons" in bench.text and LATCH not in bench.pulled_up
    bench.builder.say_it_is_another_build()
    bench.builder.confirm_the_picture()
    bench.builder.teach_the_buttons()
    bench.builder.save()
    assert bench.written == wired


def test_keys_on_a_hats_pins_need_not_be_that_hat():
    hat = ready_config("hat-adafruit")
    keys = replace(type(hat.keys)(), up=hat.keys.up, down=hat.keys.down, click=hat.keys.click)
    wired = replace(hat, keys=keys, players=tuple(map(ButtonSettings, COLOURS, (5, 6, 27))))
    bench = Bench(wired)
    bench.builder.set_up()
    assert bench.written == wired


def test_a_hat_with_another_controller_is_put_right_by_eye():
    hat = ready_config("hat-adafruit")
    wired = replace(hat, display=replace(hat.display, driver="sh1106"))
    bench = Bench(wired)
    bench.builder.set_up()
    assert bench.written == wired


def test_a_keys_label_is_written_as_text():
    hat = ready_config("hat-waveshare")
    settings = replace(hat, keys=replace(hat.keys, back_label="#5", done_label="#6"))
    assert parse_settings(config_text(settings).encode(), "written") == settings
