"""Builders who slip at the questions, the buttons and the outputs."""

import pytest

from tests.support.bench import BREADBOARD, Bench, at_the_buttons
from tests.support.builder import ready_config

PINS = [player.pin for player in BREADBOARD.players]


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


def test_a_stray_notch_at_the_last_question_changes_nothing():
    bench, builder = at_the_buttons()
    builder.teach_the_buttons()
    for act in (builder.click, builder.click, builder.turn, builder.click):
        act()
    assert bench.written == BREADBOARD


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


def test_a_piezo_is_driven_only_where_the_builder_says():
    bench, builder = at_the_buttons()
    for pin in (5, 6, 12):
        builder.press(pin)
    builder.save(output_row=2)
    assert bench.written.sound.pin == 18 and bench.written.lights.driver == "none"
