"""Setting up a card that already has a config."""

from dataclasses import replace

from dixit_scorekeeper.config.loader import parse_settings
from dixit_scorekeeper.config.settings import EncoderSettings
from dixit_scorekeeper.setup.session import GIVE_UP_SECONDS
from tests.support.bench import BREADBOARD, Bench, at_the_buttons
from tests.support.builder import ready_config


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
