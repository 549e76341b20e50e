"""Learning the knob or the stick from hands that spin, rock and press too soon."""

from dataclasses import replace

import pytest

from dixit_scorekeeper.config.settings import EncoderSettings
from dixit_scorekeeper.setup.wizard import UNPROVEN_SECONDS
from tests.support.bench import BREADBOARD, Bench
from tests.support.builder import ready_config

PINS = [player.pin for player in BREADBOARD.players]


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
