"""Every file that names a pin names the same one."""

from pathlib import Path

import pytest
from gpiozero.pins.mock import MockFactory

from dixit_scorekeeper.config.loader import load_settings
from hardware.checks.pins import BUILD_CONFIGS, pin_problems
from hardware.checks.sources import references
from hardware.design.header import SIGNALS

ROOT = Path(__file__).resolve().parents[2]
DEFAULT = "config/default.yaml"
SCHEMATIC = "hardware/board/carrier.kicad_sch"
BOARD = "hardware/board/carrier.kicad_pcb"
I2C, SPI, BREADBOARD = (f"hardware/wiring-{name}.svg" for name in ("i2c", "spi", "breadboard"))


def test_the_committed_files_agree():
    assert pin_problems(ROOT) == []


def test_the_header_table_matches_gpiozero():
    pins = MockFactory(revision="902120").board_info.headers["J8"].pins
    assert {number: pin.name for number, pin in pins.items()} == SIGNALS


@pytest.mark.parametrize("name", BUILD_CONFIGS)
def test_the_firmware_takes_each_build_config(name):
    settings = load_settings(ROOT / "config" / f"{name}.yaml")
    assert len(settings.players) == (12 if name.endswith("12") else 8)


def test_a_changed_default_is_reported_against_every_file(planted):
    problems = pin_problems(planted(DEFAULT, "Red, pin: 5", "Red, pin: 7"))
    assert sorted(problems) == [
        f"{name}: Button 1 is on GPIO5, but default.yaml needs GPIO7"
        for name in ("board", "pins.md", "schematic", "wiring-i2c.svg", "wiring-spi.svg")
    ]


@pytest.mark.parametrize(
    ("name", "old", "new", "report"),
    [
        (DEFAULT, "a: 17", "a: 9", "board: Knob CLK is on GPIO17"),
        (DEFAULT, "dc: 24", "dc: 9", "wiring-spi.svg: Panel DC is on GPIO24"),
        (DEFAULT, "reset: 25", "reset: off", "schematic: Panel RES is on GPIO25"),
        (DEFAULT, "spi_device: 0", "spi_device: 1", "board: Panel CS is on GPIO8"),
        (DEFAULT, "address: 0x3C", "address: 0x3D", "board: Panel DC is on GND"),
        ("config/breadboard.yaml", "pin: 13", "pin: 12", "breadboard.yaml needs GPIO12"),
        ("config/carrier-8.yaml", "pin: 13", "pin: 12", "carrier-8.yaml needs GPIO12"),
        ("config/carrier-12.yaml", "pin: 4}", "pin: 9}", "carrier-12.yaml needs GPIO9"),
        ("hardware/pins.md", "| 26 | 37 |", "| 26 | 36 |", "pins.md: Button 5 is on GPIO16"),
        ("hardware/pins.md", "| 27 | 13 |", "| 28 | 13 |", "pin 13 is GPIO27, not GPIO28"),
        (I2C, ">Panel SDA<", ">Panel SCL<", "i2c.svg: Panel SDA is on nothing"),
        (SPI, ">GPIO10<", ">GPIO19<", "spi.svg: header pin 19 is GPIO10, not GPIO19"),
        (BREADBOARD, '"pin">17<', '"pin">2<', "breadboard.svg: Knob + is on 5V"),
        (SCHEMATIC, 'label "BTN2"', 'label "BTN3"', "schematic: Button 3 is on GPIO13 and GPIO6"),
        (SCHEMATIC, "(wire (pts (xy ", "(wire (pts (xy 1", "schematic: Panel SDA is on nothing"),
        (BOARD, '"KNOB_SW") (tstamp', '"GND") (tstamp', "board: Knob SW is on"),
        (BOARD, '"BTN7") (tstamp', '"BTN8") (tstamp', "the schematic and the board differ"),
    ],
)
def test_a_planted_mistake_is_reported(planted, name, old, new, report):
    assert report in "\n".join(pin_problems(planted(name, old, new)))


def test_the_socket_is_not_mirrored():
    """No net shows this. From above, with the card at the top, pin 2 is to the right of pin 1."""
    socket = references((ROOT / BOARD).read_text())["J1"]
    assert socket.one("layer").words == ["B.Cu"]
    # Half a turn, so both of the footprint's own axes are reversed.
    assert socket.numbers("at")[2] == 180
    one, two, three = (socket.named("pad", number).numbers("at") for number in "123")
    assert two[0] < one[0]
    assert three[1] < one[1]
