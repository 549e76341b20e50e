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


def test_a_stray_notch_at_the_last_question_changes_nothing():
    bench, builder = at_the_buttons()
    builder.teach_the_buttons()
    for act in (builder.click, builder.click, builder.turn, builder.click):
        act()
    assert bench.written == BREADBOARD


def test_the_window_that_play_left_does_not_spoil_the_first_picture():
    hat = ready_config("hat-adafruit")
    bench = Bench(hat)
    whole = bench.oled.pixels()
    bench.session.close()
    bench.oled.command(bytes.fromhex("20 00  21 10 20"))
    bench.switch_on()
    assert bench.oled.pixels() == whole


@pytest.mark.parametrize("row", [1, 3])
def test_a_forgotten_button_among_the_piezos_pins_moves_the_cursor_to_neither(row):
    bench, builder = at_the_buttons()
    for pin in (5, 6, 19):
        builder.press(pin)
    builder.click()
    builder.turn(row)
    builder.press(12)
    assert "GPIO 12" not in bench.text and "GPIO 13" in bench.text
    builder.click()
    builder.click()
    assert bench.written.sound.pin is None


def test_the_touch_that_wakes_the_panel_answers_nothing():
    bench, builder = at_the_buttons()
    bench.now += 20 * 60
    bench.wait(0)
    assert not bench.oled.on
    builder.click(then=2)
    assert bench.oled.on and bench.step == "Buttons"
    builder.press(5)
    assert "1: done" in bench.text


def test_a_rolled_tilt_leaves_the_stick_in_view():
    hat = ready_config("hat-adafruit")
    bench = Bench(hat)
    stick = bench.oled.image().crop((66, 0, 128, 64))
    for closed in (True, False):
        for pin in (hat.keys.down, hat.keys.right):
            bench.drive(pin, closed)
            bench.wait(0.05)
    bench.wait(1)
    assert bench.oled.image().crop((66, 0, 128, 64)) == stick
    bench.builder.set_up()
    assert bench.written == hat


def test_a_knob_that_never_rests_is_told_to_pause():
    bench = Bench(BREADBOARD)
    bench.builder.turn(4, then=0.1)
    assert bench.session.wizard.scene.spun
    assert bench.oled.image().getpixel((16, 32))


def test_turning_right_after_all_mends_a_knob_that_was_turned_left():
    bench = Bench(BREADBOARD)
    bench.builder.turn(-3)
    assert bench.step == "ClickKnob"
    bench.builder.turn(2)
    assert bench.step == "FindControl"
    bench.builder.set_up()
    assert bench.written == BREADBOARD


def test_turning_on_at_the_click_changes_nothing():
    wired = replace(BREADBOARD, encoder=EncoderSettings(edges_per_detent=1))
    bench = Bench(wired)
    bench.builder.turn(5)
    for _ in range(4):
        bench.builder.turn(2, then=0)
        bench.wait(0.5)
    assert bench.step == "ClickKnob"
    assert bench.session.wizard.step.plan.settings.encoder == wired.encoder


def test_a_knob_that_is_being_turned_as_the_set_up_starts_is_learned_right():
    knob = BREADBOARD.encoder
    bench = Bench(BREADBOARD, stuck=[knob.a, knob.b])
    for pin in (knob.a, knob.b):
        bench.wait(0.02)
        bench.drive(pin, False)
    bench.wait(0.5)
    bench.builder.set_up()
    assert bench.written == BREADBOARD


def test_a_piezo_that_reads_low_until_it_has_charged_is_offered():
    bench = Bench(BREADBOARD, stuck=[18])
    bench.wait(0.002)
    bench.drive(18, False)
    builder = bench.builder
    for act in (builder.teach_the_control, builder.click, builder.click, builder.click):
        act()
    assert "Piezo on GPIO 18" in bench.text


def test_a_switch_on_the_piezos_pin_is_noticed_at_the_last_question_too():
    bench, builder = at_the_buttons()
    for pin in (5, 6, 19):
        builder.press(pin)
    for act in (builder.click, builder.turn, builder.click):
        act()
    assert bench.step == "Save" and bench.session.wizard.step.plan.settings.sound.pin == 12
    builder.press(12)
    assert bench.step == "Outputs" and "GPIO 12" not in bench.text


@pytest.mark.parametrize(
    ("edges", "moves"),
    [
        (2, (2, 4, 4, 4)),
        (2, (4, 2, 4, 4)),
        (2, (6, 4, 4)),
        (4, (2, 2, 4, 4, 4)),
        (4, (4, 2, 2, 4, 4, 4)),
    ],
)
def test_where_a_knob_rests_tells_its_steps_when_the_moves_are_uneven(edges, moves):
    bench = Bench(BREADBOARD)
    bench.wait(1)
    for move in moves:
        for _ in range(move):
            bench.builder.edge()
            bench.wait(0.01)
        bench.wait(0.5)
    assert bench.step == "ClickKnob"
    assert bench.session.wizard.step.plan.settings.encoder.edges_per_detent == edges


def test_setting_up_the_same_wiring_again_keeps_the_lights_and_the_piezo():
    wired = ready_config("breadboard-lights")
    bench, builder = at_the_buttons(wired, before=wired)
    builder.teach_the_buttons()
    for _ in range(3):
        builder.click()
    assert bench.written == wired


def test_a_button_that_has_moved_keeps_its_light_if_the_builder_says_so():
    before = ready_config("breadboard-lights")
    first, second, *others = before.players
    wired = replace(before, players=(second, *others, replace(first, pin=7)))
    bench, builder = at_the_buttons(wired, before=before)
    builder.teach_the_buttons()
    builder.save(output_row=1)
    lights = [[(each.pin, each.light) for each in s.players] for s in (bench.written, wired)]
    assert lights[0] == lights[1]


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
