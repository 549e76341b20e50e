"""Four directions, and a clumsy thumb, from a HAT's pins to its panel."""

import pytest

from dixit_scorekeeper.app.core.messages import Act
from dixit_scorekeeper.config.loader import parse_settings
from dixit_scorekeeper.config.settings import HAT_STICKS
from dixit_scorekeeper.sim.moves import moves_to
from dixit_scorekeeper.ui.engine.screen import Go
from dixit_scorekeeper.ui.engine.steering import steps_for
from dixit_scorekeeper.ui.screens.seating.spelling import spell
from dixit_scorekeeper.ui.screens.widgets import Confirm, Menu, Row
from dixit_scorekeeper.ui.view import Cell, Grid, View
from tests.support.lone import HATS, hat_config

HAT = hat_config()


def on_a_menu(switch_on, config=HAT):
    """Rows A to C and Back. Returns the device, and the rows that are then taken."""
    taken = []
    rows = [Row(name, lambda t, here, name=name: taken.append(name) or Go(here)) for name in "ABC"]
    show = Act(lambda table, here: Go(Menu(here, "Menu", lambda table: rows)))
    return switch_on(config).send(show), taken


def on_the_letters(switch_on, config=HAT):
    names = []
    show = Act(lambda table, here: spell(here, lambda t, name: names.append(name) or Go(here)))
    return switch_on(config).send(show), names


@pytest.mark.parametrize("way", ["up", "down", "left", "right"])
@pytest.mark.parametrize(
    "push",
    [
        "down:{0} wait:0.01 down:knob wait:0.1 up:knob up:{0}",
        "down:{0} wait:0.1 down:knob wait:0.1 up:{0} up:knob",
        "down:knob wait:0.1 up:knob wait:0.02 down:{0} wait:0.7 up:{0}",
    ],
)
def test_a_tilt_just_before_or_after_a_push_is_part_of_it(switch_on, push, way):
    device, _names = on_the_letters(switch_on)
    device.play(push.format(way) + " wait:1")
    assert (device.reading.title, device.selected) == ("A_", "a")


def test_a_held_key_stops_at_the_end_and_a_fresh_press_wraps(switch_on):
    device, _taken = on_a_menu(switch_on)
    assert device.play("down:down wait:3 up:down").selected.endswith("Back")
    assert device.play("cw").selected == "A"
    assert device.play("ccw").selected.endswith("Back")
    assert device.play("down:up wait:3 up:up").selected == "A"


def test_left_and_right_do_not_move_in_one_column(switch_on):
    device, _taken = on_a_menu(switch_on)
    assert device.play("right").selected == device.play("left").selected == "A"


def test_yes_is_to_the_right_of_no(switch_on):
    device = switch_on(HAT).send(Act(lambda table, here: Go(Confirm(here, "Sure?", "", None))))
    assert [device.play(word).selected for word in ("right", "left", "cw")] == ["Yes", "No", "Yes"]


def test_the_letters_lie_in_four_directions_and_a_knob_reads_them_in_order(switch_on):
    stick, _names = on_the_letters(switch_on)
    moves = "right", "cw", "left", "ccw", "ccw"
    assert [stick.play(word).selected for word in moves] == list("BJIAY")
    knob, _names = on_the_letters(switch_on, "")
    assert [knob.play(word).selected for word in moves[:3]] == list("BCB")


@pytest.mark.parametrize("config", [*map(hat_config, HATS), ""])
def test_done_ends_a_name_wherever_the_cursor_is(switch_on, config):
    device, names = on_the_letters(switch_on, config)
    device.play("pick:t pick:o pick:m done")
    assert names == ["Tom"]


def test_a_stick_with_no_left_and_right_reaches_every_letter(switch_on):
    device, names = on_the_letters(switch_on, "keys: {up: 6, down: 19, click: 13}")
    device.play("pick:b pick:o done")
    assert names == ["Bo"]


@pytest.mark.parametrize("across", [False, True])
def test_every_row_of_any_grid_can_be_reached_and_a_held_stick_comes_to_rest(across):
    for count, length in ((c, n) for c in range(1, 15) for n in range(1, 6)):
        view = View(rows=[Cell("")] * count, grid=Grid(length, across))
        assert all(moves_to(view, row, four_ways=True) for row in range(count))
        for way, sideways in ((1, True), (1, False), (-1, True), (-1, False)):
            at = count // 2
            for _repeat in range(count):
                steps = steps_for(view._replace(cursor=at), way, sideways=sideways, held=True)
                at += steps
                assert steps * way >= 0 and 0 <= at < count
            assert steps == 0


@pytest.mark.parametrize(
    "waking",
    [
        "down:down wait:3 up:down",
        "down:knob wait:3 up:knob",
        "down:ok wait:3 up:ok",
        "down:down wait:0.3 down:knob wait:0.1 up:knob up:down",
        "down:down wait:0.3 down:right wait:2 up:down up:right",
    ],
)
def test_whatever_wakes_a_dark_panel_does_nothing_else(switch_on, waking):
    device, names = on_the_letters(switch_on)
    assert not device.play("wait:901").oled.on
    assert device.play(waking + " wait:1").oled.on
    assert (device.selected, device.reading.title, names) == ("A", "Spell a name", [])
    assert device.play("cw").selected == "I"


@pytest.mark.parametrize(
    "config",
    [HAT.replace("rotate: 180", "rotate: 0"), hat_config("hat-adafruit") + "  rotate: 180\n"],
)
def test_the_stick_turns_with_the_picture(switch_on, config):
    device, _names = on_the_letters(switch_on, config)
    assert device.play("down:up wait:0.1 up:up down:left wait:0.1 up:left").selected == "J"
    assert device.play("cw right").selected == "S"


@pytest.mark.parametrize("hat", HATS)
def test_each_hats_stick_is_known_and_upright_as_it_comes(hat):
    settings = parse_settings(hat_config(hat).encode(), hat)
    panel, keys = settings.display, settings.keys
    stick = panel.driver, panel.interface, keys.up, keys.down, keys.left, keys.right
    assert HAT_STICKS[stick] == settings.display.rotate


@pytest.mark.parametrize("back", ["back: 16", "back: off"])
def test_an_ok_key_stands_in_for_a_broken_push(switch_on, back):
    config = HAT.replace("click: 13", "click: off").replace("back: 16", back)
    device, taken = on_a_menu(switch_on, config)
    assert device.play("pick:b hold").screen != "Menu" and taken == ["B"]


@pytest.mark.parametrize("config", [HAT, ""])
def test_a_menu_wraps_on_a_knob_as_on_a_stick(switch_on, config):
    device, _taken = on_a_menu(switch_on, config)
    assert device.play("ccw").selected.endswith("Back")
    assert device.play("cw").selected == "A"


def test_a_held_stick_takes_one_step_on_a_dial_that_has_no_end(switch_on):
    device = switch_on(HAT).play("pick:dixit")
    once = device.play("cw").reading.picker
    for seconds in (0.8, 2, 3):
        assert device.play(f"ccw down:down wait:{seconds} up:down").reading.picker == once


def test_a_stick_on_a_hats_pins_beside_another_panel_stays_as_it_was_learned(switch_on):
    config = "keys: {up: 6, down: 19, left: 5, right: 26, click: 13}\ndisplay: {driver: sh1106}"
    device, _names = on_the_letters(switch_on, config)
    assert device.play("down:right wait:0.1 up:right").selected == "B"
