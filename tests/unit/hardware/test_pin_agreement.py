"""Every file that names a pin of a hand-wired build names the same one."""

import pytest
from gpiozero.pins.mock import MockFactory

from dixit_scorekeeper.config.loader import load_settings
from dixit_scorekeeper.device.input.edges import wiring
from hardware.checks.board import BOARD_CONFIGS
from hardware.checks.pins import DRAWN_CONFIGS, pin_problems
from hardware.design.header import SIGNALS
from tests.support.paths import PROJECT

HAT_LINES = ("up", "down", "left", "right", "switch", "ok", "back")
HATS = {"hat-waveshare": (6, 19, 5, 26, 13, 21, 16, 20), "hat-adafruit": (17, 22, 27, 23, 4, 6, 5)}
DEFAULT = "config/default.yaml"
LIGHTS = "config/breadboard-lights.yaml"
I2C, SPI, BREADBOARD = (f"hardware/wiring-{name}.svg" for name in ("i2c", "spi", "breadboard"))


def test_the_committed_files_agree():
    assert pin_problems(PROJECT) == []


def test_the_header_table_matches_gpiozero():
    pins = MockFactory(revision="902120").board_info.headers["J8"].pins
    assert {number: pin.name for number, pin in pins.items()} == SIGNALS


def test_every_shipped_config_is_checked():
    shipped = {path.stem for path in (PROJECT / "config").glob("*.yaml")}
    assert shipped == {"default", *DRAWN_CONFIGS, *BOARD_CONFIGS, *HATS}


@pytest.mark.parametrize("name", HATS)
def test_a_hats_config_has_its_makers_pins_and_twelve_seats_with_no_button(name):
    settings = load_settings(PROJECT / "config" / f"{name}.yaml")
    assert wiring(settings) == dict(zip((*HAT_LINES, "done"), HATS[name], strict=False))
    assert [player.pin for player in settings.players] == [None] * 12


@pytest.mark.parametrize("name", [*DRAWN_CONFIGS, *BOARD_CONFIGS])
def test_the_firmware_takes_each_build_config(name):
    settings = load_settings(PROJECT / "config" / f"{name}.yaml")
    assert len(settings.players) == (12 if "12" in name else 8)
    assert settings.game.entry == "auto"


def test_a_changed_default_is_reported_against_every_file(planted):
    problems = pin_problems(planted(DEFAULT, "Red, pin: 5", "Red, pin: 7"))
    assert sorted(problems) == [
        f"{name}: Button 1 is on GPIO5, but default.yaml needs GPIO7"
        for name in ("pins.md", "wiring-i2c.svg", "wiring-spi.svg")
    ]


@pytest.mark.parametrize(
    ("name", "old", "new", "report"),
    [
        (DEFAULT, "a: 17", "a: 9", "pins.md: Knob CLK is on GPIO17"),
        (DEFAULT, "dc: 24", "dc: 9", "wiring-spi.svg: Panel DC is on GPIO24"),
        (DEFAULT, "reset: 25", "reset: off", "pins.md: Panel RES is on GPIO25"),
        (DEFAULT, "spi_device: 0", "spi_device: 1", "pins.md: Panel CS is on GPIO8"),
        ("config/breadboard.yaml", "pin: 13", "pin: 12", "breadboard.yaml needs GPIO12"),
        (LIGHTS, "light: 23", "light: 7", "Light 1 is on GPIO23"),
        (LIGHTS, "  pin: 18", "  pin: off", "Piezo + is on GPIO18"),
        ("hardware/pins.md", "| 26 | 37 |", "| 26 | 36 |", "pins.md: Button 5 is on GPIO16"),
        ("hardware/pins.md", "| 27 | 13 |", "| 28 | 13 |", "pin 13 is GPIO27, not GPIO28"),
        (I2C, ">Panel SDA<", ">Panel SCL<", "i2c.svg: Panel SDA is on nothing"),
        (SPI, ">GPIO10<", ">GPIO19<", "spi.svg: header pin 19 is GPIO10, not GPIO19"),
        (BREADBOARD, '"pin">17<', '"pin">2<', "breadboard.svg: Knob + is on 5V"),
    ],
)
def test_a_planted_mistake_is_reported(planted, name, old, new, report):
    assert report in "\n".join(pin_problems(planted(name, old, new)))
