"""The keys of a stick, and seats with no button."""

import pytest

from dixit_scorekeeper.config.loader import ConfigError, parse_settings, salvage_settings
from dixit_scorekeeper.device.input.edges import wiring
from tests.support.lone import hat_config

STICK = "keys: {up: 17, down: 27, click: 22}\n"


def parse(text):
    return parse_settings(text.encode(), "test")


@pytest.mark.parametrize("word", ["none", "None", "off", "no"])
def test_a_seat_may_have_no_pin_and_its_usual_one_is_then_free(word):
    settings = parse(f"players: [{{pin: {word}}}, {{pin: 5}}, Cy]")
    assert [player.pin for player in settings.players] == [None, 5, 13]
    assert settings.buttons == {2, 3}


@pytest.mark.parametrize("order", [1, -1])
def test_with_a_stick_a_player_has_only_a_pin_that_is_written(order):
    settings = parse("".join([STICK, "players: [Ana, {name: Bo, pin: 5}, Cy]\n"][::order]))
    assert wiring(settings) == {"up": 17, "down": 27, "switch": 22, 2: 5}


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("keys:\n  up: 7\n  down: 8", 2, "keys has no pin for 'click'"),
        ("keys:\n  left: 7", 2, "keys has no pin for 'up'"),
        ("keys:\n  back: 17", 2, "GPIO 17 is used twice: encoder.a and keys.back"),
        (STICK + "players: [{pin: 22}]", 2, "GPIO 22 is used twice: keys.click and player 1"),
        ("keys:\n  ok: 2", 2, "GPIO 2 is taken by the I2C bus"),
        ("keys:\n  back_label: the left one", 2, "1 to 4 letters or digits"),
    ],
)
def test_a_mistake_is_named(text, line, cause):
    with pytest.raises(ConfigError, match=f"line {line}: .*{cause}"):
        parse(text)


@pytest.mark.parametrize(("good", "bad"), [("entry:", "entyr:"), ("game:", "game: [")])
def test_a_hat_keeps_its_stick_and_panel_when_its_config_is_broken(tmp_path, good, bad):
    (tmp_path / "c.yaml").write_text(hat_config().replace(good, bad))
    salvaged, whole = salvage_settings(tmp_path / "c.yaml"), parse(hat_config())
    assert (wiring(salvaged), salvaged.display) == (wiring(whole), whole.display)
