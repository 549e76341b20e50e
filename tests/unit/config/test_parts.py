"""The keys of the optional parts: lights, sound, the clock chip and the power switch."""

import random

import pytest

from dixit_scorekeeper.config.clashes import find_clashes
from dixit_scorekeeper.config.loader import (
    ConfigError,
    load_settings,
    parse_settings,
    salvage_settings,
)
from dixit_scorekeeper.config.overlays import boot_lines
from dixit_scorekeeper.config.remarks import namesakes, remarks

THREE = "players: [Ana, Bo, Cy]\n"
EVERYTHING = """
players:
  - {name: Ana, pin: 7, light: 15}
  - name: Bo
    pin: 5
    light: 0
  - Cy
display: {interface: spi, far_side: [2, 3]}
lights: {driver: AW9523, address: 5B, brightness: 40%}
sound: {pin: GPIO18, enabled: no}
clock: {chip: DS3231}
power: {off_pin: 9}
"""


def parse(text):
    return parse_settings(text.encode(), "test.yaml")


def test_every_part_at_once():
    settings = parse(EVERYTHING)
    assert settings.light_outputs == {1: 15, 2: 0, 3: 2}
    assert (settings.lights.address, settings.lights.brightness) == (0x5B, 40)
    assert (settings.sound.pin, settings.sound.enabled) == (18, False)
    assert (settings.clock.chip, settings.power.off_pin) == ("ds3231", 9)
    assert (settings.players[0].pin, settings.display.far_side) == (7, (2, 3))


@pytest.mark.parametrize(("driver", "outputs"), [("gpio", {2: 7}), ("none", {}), ("off", {})])
def test_only_the_aw9523_has_usual_outputs(driver, outputs):
    text = f"players: [Ana, {{light: 7}}]\nlights: {{driver: {driver}}}"
    assert parse(text).light_outputs == outputs


@pytest.mark.parametrize(
    "typed",
    ["[5, 6, 7]", "7, 5, 6", "5 6 7", "5-7", "[5 – 6, 7,]", "５，６、７", "\n  - 5\n  - 6\n  - 7"],
)
def test_ways_to_list_the_far_side(typed):
    assert parse(f"display:\n  far_side: {typed}").display.far_side == (5, 6, 7)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("sound:\n  pin: 17", 2, "must be 12, 13, 18, 19 or off"),
        ("sound:\n  pin: 18", 2, "GPIO 18 is used twice: player 11 and sound.pin"),
        (THREE + "power:\n  off_pin: 4", 3, "high while the Pi starts"),
        (THREE + "power:\n  off_pin: 17", 3, "used twice: encoder.a and power.off_pin"),
        (THREE + "power:\n  off_pin: 14", 3, "taken by the serial console"),
        ("lights: {driver: gpio}\nplayers:\n- {light: 5}", 3, "player 1 and player 1's light"),
        ("lights: {driver: gpio}\nplayers:\n- {light: 0}", 3, "GPIO 0 is taken"),
        ("lights:\n  driver: gpio", 2, "no player has one"),
        ("lights: {driver: aw9523}\nplayers:\n- {light: 16}", 3, "0 to 15, not 16"),
        ("lights: {driver: aw9523}\nplayers:\n- {light: 1}\n- Bo", 3, "light 1 is used twice"),
        ("players:\n- {light: red}", 2, "player 1's light must be a number"),
        ("lights:\n  address: 0x3c", 2, "0x58, 0x59, 0x5a or 0x5b"),
        ("lights: {driver: aw9523}\ndisplay:\n  address: 0x58", 3, "also the display's"),
        ("clock: {chip: ds3231}\nbattery: {gauge: ina219, address: 0x68}", 2, "also the gauge's"),
        ("battery: {gauge: ina219, address: 0x3c}", 1, "also the display's"),
        ("clock:\n  chip: ds1307", 2, "none or ds3231"),
        (THREE + "display:\n  far_side: [3, 4]", 3, "button 4, but there are only 3"),
        ("display:\n  far_side: [Red]", 2, "buttons from 1 to 12"),
        ("display:\n  far_side: [[5]]", 2, "a plain list"),
        ("players:\n- name: Ana\npin: 5", 3, "belongs under a player or sound"),
        ("encoder: {a: 7}\ndisplay: {interface: spi, spi_device: 1}", 1, "taken by the SPI bus"),
    ],
)
def test_a_mistake_gets_its_line_and_its_cause(text, line, cause):
    with pytest.raises(ConfigError) as caught:
        parse(text)
    assert cause in str(caught.value) and caught.value.line == line


def test_a_mistake_elsewhere_leaves_the_parts_working(tmp_path):
    (tmp_path / "config").write_text(EVERYTHING + "game: {target: [}\n")
    settings, whole = salvage_settings(tmp_path / "config"), parse(EVERYTHING)
    for section in ("players", "lights", "sound", "clock", "power"):
        assert getattr(settings, section) == getattr(whole, section)


def test_with_the_players_unreadable_no_button_pulls_up_the_off_pin(tmp_path):
    (tmp_path / "config").write_text("players: [Ana, Bo\npower: {off_pin: 26}")
    settings = salvage_settings(tmp_path / "config")
    assert settings.power.off_pin == 26 and 26 not in [each.pin for each in settings.players]


def test_whatever_clashes_no_output_is_driven_against_a_switch(tmp_path):
    dice = random.Random(2)
    for _ in range(60):
        pins = [(dice.randrange(28), dice.randrange(28)) for _ in range(dice.randint(1, 12))]
        (tmp_path / "config").write_text(
            "players:\n"
            + "".join(f"- {{pin: {pin}, light: {light}}}\n" for pin, light in pins)
            + f"lights: {{driver: {dice.choice(['gpio', 'aw9523'])}}}\n"
            + f"display: {{interface: {dice.choice(['i2c', 'spi'])}, far_side: 1-12}}\n"
            + f"sound: {{pin: 12}}\npower: {{off_pin: {dice.randint(9, 27)}}}\n"
        )
        settings = salvage_settings(tmp_path / "config")
        assert not list(find_clashes(settings, {}))
        outputs = {settings.sound.pin, settings.power.off_pin}
        if settings.lights.driver == "gpio":
            outputs |= set(settings.light_outputs.values())
        assert not outputs & {pin for pin, _ in pins}


@pytest.mark.parametrize(
    ("config", "overlays"),
    [
        ("sound: {pin: 12}", ["pwm,pin=12,func=4"]),
        (
            "sound: {pin: 19}\npower: {off_pin: 26}",
            ["pwm,pin=19,func=2", "gpio-poweroff,gpiopin=26"],
        ),
        ("display: {interface: spi}", []),
        ("display: {interface: spi}\nencoder: {a: 7}", ["spi0-1cs,no_miso"]),
        ("display: {interface: spi, spi_device: 1}\nencoder: {a: 9}", ["spi0-2cs,no_miso"]),
        ("encoder: {a: 7}", []),
    ],
)
def test_the_overlays_that_a_config_needs(config, overlays):
    settings = parse_settings(f"players: [Ana]\n{config}".encode(), "test")
    assert boot_lines(settings) == [f"dtoverlay={overlay}" for overlay in overlays]


def test_two_players_of_one_name_load_and_are_pointed_out(tmp_path, caplog):
    (tmp_path / "config").write_text(r'players: ["Zo\u00eb", Sam, " sam", Cy, Zoe, "ZOE\u0308"]')
    settings = load_settings(tmp_path / "config")
    assert namesakes(settings) == [(2, 3), (1, 6)]
    assert "players 2 and 3 are both called 'Sam'" in caplog.text


def test_too_few_buttons_for_a_game_are_pointed_out():
    assert [each.seen for each in remarks(parse("players: [Ana Bo Cy]"))] == [
        "a game needs 3 players, and this lists 1"
    ]
    assert not list(remarks(parse(THREE)))
