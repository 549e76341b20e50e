"""What the panel does while nobody touches the gadget."""

import pytest

from dixit_scorekeeper.app.core.effects import Show


def brightness_after(device, *waits):
    shown = device.listen(Show)
    device.play("cw")
    return [device.play(f"wait:{seconds}") and shown[-1].picture.brightness for seconds in waits]


def test_the_standings_stay_bright_through_a_slow_round_and_then_dim_and_go_dark(switch_on):
    assert brightness_after(switch_on().sit(3), 130, 460, 20, 300) == [80, 80, 10, 0]


def test_a_still_picture_dims_soon(switch_on):
    assert brightness_after(switch_on().sit(3).play("hold"), 110, 20) == [80, 10]


def test_minutes_in_the_config_hold_for_the_standings_too(switch_on):
    device = switch_on("power: {dim_after_minutes: 1}").sit(3)
    assert brightness_after(device, 50, 20) == [80, 10]


@pytest.mark.parametrize("dark", ["15", "off"])
def test_a_gadget_that_cannot_cut_its_power_is_left_dark(switch_on, dark):
    device = switch_on(f"power: {{dark_after_minutes: {dark}}}").play("wait:3601")
    assert device.status["off"] and not device.oled.on
