"""Builders who slip, and parts that misbehave."""

from dataclasses import replace

import pytest

from dixit_scorekeeper.config.loader import parse_settings
from dixit_scorekeeper.config.settings import EncoderSettings
from dixit_scorekeeper.setup.session import GIVE_UP_SECONDS
from dixit_scorekeeper.setup.wizard import UNPROVEN_SECONDS
from tests.support.bench import Bench
from tests.support.builder import random_wiring, ready_config

BREADBOARD = ready_config("breadboard")
PINS = [player.pin for player in BREADBOARD.players]


def at_the_buttons(wired=BREADBOARD, **options):
    bench = Bench(wired, **options)
    bench.builder.teach_the_control()
    bench.builder.choose_the_language()
    bench.builder.confirm_the_picture()
    assert bench.step == "Buttons"
    return bench, bench.builder


def pins_of(settings):
    return [player.pin for player in settings.players]


def test_a_button_that_is_pressed_twice_counts_once():
    bench, builder = at_the_buttons()
    for pin in (5, 6, 5):
        builder.press(pin)
    assert bench.text == "That is button 1"
    builder.press(13)
    builder.save()
    assert pins_of(bench.written) == [5, 6, 13]


def test_a_hold_takes_the_last_button_back():
    bench, builder = at_the_buttons()
    for pin in (5, 13):
        builder.press(pin)
    builder.hold()
    for pin in (6, 13):
        builder.press(pin)
    builder.save()
    assert pins_of(bench.written) == [5, 6, 13]


def test_holds_lead_all_the_way_back():
    bench, builder = at_the_buttons()
    seen = []
    for _ in range(3):
        builder.hold()
        seen.append(bench.step)
    assert seen == ["Picture", "Language", "FindControl"]
    builder.set_up()
    assert bench.written == BREADBOARD


def test_two_buttons_are_too_few_and_thirteen_too_many():
    bench, builder = at_the_buttons()
    for pin in PINS[:2]:
        builder.press(pin)
    builder.click()
    assert bench.text == "Three buttons or more, or none"
    for pin in (*PINS[2:], 4, 7, 8, 9, 10):
        builder.press(pin)
    assert bench.text == "Twelve buttons at most"
    builder.save()
    assert pins_of(bench.written) == [*PINS, 4, 7, 8, 9]


def test_pins_that_stick_or_flicker_are_no_buttons_and_take_no_piezo():
    bench, builder = at_the_buttons(stuck=[12])
    bench.drive(18, True)
    builder.press(23, seconds=0.002)
    bench.wait(6)
    builder.teach_the_buttons()
    builder.click()
    assert "Piezo" not in bench.text.replace("Lights and piezo", "")
    builder.click()
    builder.click()
    assert bench.written == BREADBOARD


@pytest.mark.parametrize("wired", [BREADBOARD, ready_config("hat-adafruit")])
def test_a_pin_that_chatters_all_along_changes_nothing(wired):
    bench = Bench(wired)

    def pause(seconds):
        for _ in range(int(seconds / 0.02)):
            for closed in (True, False):
                bench.drive(9, closed)
                bench.wait(0.01)
        bench.wait(seconds % 0.02)

    bench.builder.pause = pause
    pause(2)
    bench.builder.set_up()
    assert bench.written == wired


def test_a_double_click_answers_one_question():
    bench = Bench(BREADBOARD)
    bench.builder.turn(3)
    for step in ("Language", "Picture"):
        bench.builder.click(0.06, then=0.08)
        bench.builder.click(0.06)
        assert bench.step == step


@pytest.mark.parametrize("edges", [4, 2, 1])
def test_spinning_and_rocking_the_knob_teach_nothing_wrong(edges):
    wired = replace(BREADBOARD, encoder=EncoderSettings(edges_per_detent=edges))
    bench = Bench(wired)
    builder = bench.builder
    for notches in (8, 12, 16):
        builder.turn(notches, then=0)
        bench.wait(1)
    for way in (1, -1, 1, -1):
        builder.turn(way)
    assert bench.step == "FindControl"
    builder.set_up()
    assert bench.written == wired


@pytest.mark.parametrize("edges", [4, 2])
def test_someone_who_only_ever_spins_the_knob_gets_there_too(edges):
    wired = replace(BREADBOARD, encoder=EncoderSettings(edges_per_detent=edges))
    bench = Bench(wired)
    for notches in (6, 3, 8, 5, 4, 7):
        assert bench.step == "FindControl"
        bench.builder.turn(notches, then=0)
        bench.wait(0.5)
    assert bench.session.wizard.step.plan.settings.encoder == wired.encoder
    assert bench.step == "ClickKnob"


def test_a_contact_that_switches_on_the_detent_still_makes_four_edges():
    bench = Bench(BREADBOARD)
    for edges in (3, 5, 4):
        for _ in range(edges):
            bench.builder.edge()
            bench.wait(0.01)
        bench.wait(0.5)
    assert bench.step == "ClickKnob"
    assert bench.session.wizard.step.plan.settings.encoder == BREADBOARD.encoder


def test_buttons_pressed_before_the_knob_is_turned_do_no_harm():
    bench = Bench(BREADBOARD)
    for pin in PINS[:3]:
        bench.builder.press(pin)
    bench.builder.set_up()
    assert bench.written == BREADBOARD


@pytest.mark.parametrize("remedy", ["wait", "click on"])
def test_a_button_that_was_taken_for_the_click_is_forgotten(remedy):
    bench = Bench(BREADBOARD)
    bench.builder.turn(3)
    bench.builder.press(PINS[0])
    if remedy == "wait":
        bench.wait(UNPROVEN_SECONDS)
    else:
        for _ in range(3):
            bench.builder.click()
    bench.builder.set_up()
    assert bench.written == BREADBOARD


def test_a_stick_that_tilts_as_it_is_pushed_is_asked_again():
    hat = ready_config("hat-adafruit")
    bench = Bench(hat)
    bench.builder.turn(1)
    bench.builder.turn(-1)
    bench.drive(hat.keys.left, True)
    bench.builder.click(then=0)
    bench.drive(hat.keys.left, False)
    bench.wait(0.5)
    assert bench.step == "FindControl"
    bench.builder.click()
    assert bench.step == "Language"


def test_a_wrong_yes_to_the_frame_shows_as_noise_and_a_turn_mends_it():
    bench = Bench(BREADBOARD)
    builder = bench.builder
    builder.teach_the_control()
    builder.choose_the_language()
    builder.turn(2)
    assert not builder.sees_the_frame_upright()
    for _ in range(3):
        builder.click()
    assert bench.step == "Save" and bench.oled.pixels() != bench.session.canvas.pixels()
    builder.turn()
    assert bench.oled.pixels() == bench.session.canvas.pixels()
    builder.click()
    assert bench.written.display == BREADBOARD.display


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


def test_a_piezo_is_driven_only_where_the_builder_says():
    bench, builder = at_the_buttons()
    for pin in (5, 6, 12):
        builder.press(pin)
    builder.save(output_row=2)
    assert bench.written.sound.pin == 18 and bench.written.lights.driver == "none"


EDITED = """
language: de
game: {edition: odyssey, boxes: [odyssey, party], target: 40, bonus_cap: off, points: {clue: 4}}
players: [{name: "Jo, \\"the\\" #1", pin: 5}, {name: Łucja, pin: 6}, {pin: 13}]
display: {driver: sh1106, brightness: 40, far_side: [2]}
power: {dim_after_minutes: 0.5, off_after_minutes: off, off_pin: 26}
battery: {gauge: ina219, address: 0x41}
""".encode()


def test_setting_up_again_keeps_all_that_it_does_not_ask():
    before = parse_settings(EDITED, "edited")
    wired = replace(before, encoder=EncoderSettings(20, 21, 16, 2), language="en")
    bench, builder = at_the_buttons(wired, before=before)
    builder.teach_the_buttons()
    builder.save()
    assert bench.written == replace(wired, language="de")
    assert 26 not in bench.pulled_up


def test_setting_up_again_gives_up_if_nobody_begins():
    bench = Bench(BREADBOARD, before=BREADBOARD)
    bench.wait(GIVE_UP_SECONDS + 3)
    assert bench.session.ending == "given up"
