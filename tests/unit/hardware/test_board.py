"""The table board agrees with its schematic, its configs and what is made from it."""

import re

import pytest

from hardware.checks.board import board_problems
from hardware.checks.circuit import Circuit, schematic_problems
from hardware.checks.outputs import stale_outputs
from hardware.design.sexpr import parse
from hardware.design.sheet import sheet_nets
from tests.support.paths import PROJECT

EIGHT, TWELVE = "config/table-8.yaml", "config/table-12.yaml"
SCHEMATIC, BOARD = "hardware/board/table.kicad_sch", "hardware/board/table.kicad_pcb"


def test_the_committed_files_agree(circuit):
    assert list(board_problems(PROJECT, circuit)) == []
    assert list(stale_outputs(PROJECT, circuit)) == []


@pytest.mark.parametrize(
    ("name", "old", "new", "report"),
    [
        (EIGHT, "pin: 13", "pin: 4", "Button 3 is on GPIO13, but table-8.yaml needs GPIO4"),
        (TWELVE, "light: 7}", "light: 1}", "table-12.yaml has lights [12, 1,"),
        (EIGHT, "name: Pink", "name: Grey", "table-8.yaml has names"),
        (TWELVE, "[1, 2, 3]", "[1, 2]", "far_side [1, 2], but the board has [1, 2, 3]"),
        (EIGHT, "off_pin: 26", "off_pin: 23", "Latch OFF is on GPIO26"),
        (EIGHT, "  pin: 18", "  pin: 19", "Piezo + is on GPIO18"),
        (EIGHT, "interface: spi", "interface: i2c", "Panel SDA is on nothing"),
        (EIGHT, "driver: aw9523", "driver: aw9523\n  address: 0x5B", "has light driver"),
        (EIGHT, "chip: ds3231", "chip: none", "has clock none"),
        ("config/table-8-usb.yaml", "gauge: none", "gauge: max17048", "has gauge max17048"),
        ("hardware/pins.md", "| SW10 | 9 | 21 |", "| SW10 | 9 | 22 |", "SW10, 9, 21, 4 as place 5"),
    ],
)
def test_a_mistake_in_a_config_or_the_table_is_reported(planted, circuit, name, old, new, report):
    assert report in "\n".join(board_problems(planted(name, old, new), circuit))


@pytest.mark.parametrize(
    ("what", "to", "report"),
    [
        ("U2.3", "J1.3", "pad 3 of U2 is not on GPIO3"),
        ("J3.1", "J1.2", "pad 1 of J3 is not on 3V3"),
        ("U3.7", "U1.7", "the gauge does not sense the cell"),
        ("U1.7", "J1.2", "pad 7 of the charger goes straight to the Pi's 5V"),
        ("J1.3", "J1.2", "the Pi's 5V and GPIO2 are joined"),
        ("SW4.2", "J1.1", "pad 2 of SW4 is not on GND"),
        ("D3.2", "J1.1", "D3 needs 100 ohms"),
        ("R3", "10", "D3 needs 100 ohms"),
        ("D3.1", "U2.11", "table-8.yaml has lights"),
        ("R21", "10k", "contact A falls only to 0.77 V"),
        ("C4", "1u", "contact B would swallow a quick turn"),
        ("C3.2", "J1.1", "contact A has no filter"),
        ("R17", "47k", "R17 is 4.7k in the schematic and 47k on the board"),
    ],
)
def test_a_mistake_on_the_board_is_reported(rewired, what, to, report):
    assert report in "\n".join(board_problems(PROJECT, rewired(what, to)))


@pytest.mark.parametrize(
    ("old", "new", "pad"),
    [('label "BLUE"', 'label "RED"', "SW2.1"), (" (mirror x)", "", "Q1.1")],
)
def test_a_mistake_in_the_schematic_is_reported(planted, circuit, old, new, pad):
    (problem,) = schematic_problems(planted(SCHEMATIC, old, new), circuit)
    assert pad in problem


def test_a_part_moved_in_the_board_file_is_reported_everywhere():
    text = (PROJECT / BOARD).read_text(encoding="utf-8")
    place = text.rindex("\n    (at ", 0, text.index('reference "D1"'))
    moved = Circuit(text[:place] + re.sub(r"\(at \S+", "(at 105", text[place:], count=1))
    assert "no light is under the cap of SW1" in board_problems(PROJECT, moved)
    assert list(stale_outputs(PROJECT, moved)) == [
        "placement.scad is older than the board",
        "table.zip is older than the board: it has no holes for D1",
    ]


@pytest.mark.parametrize(("dot", "joined"), [("", False), ("(junction (at 5 0))", True)])
def test_crossing_wires_join_only_at_a_dot(dot, joined):
    sheet = parse(f"""(kicad_sch
        (lib_symbols (symbol "P" (symbol "P_1_1" (pin (at 0 0 0) (number "1")))))
        (symbol (lib_id "P") (at 0 0 0) (property "Reference" "A"))
        (symbol (lib_id "P") (at 5 -5 90) (property "Reference" "B"))
        (wire (pts (xy 0 0) (xy 10 0))) (wire (pts (xy 5 -5) (xy 5 5))) {dot})""")
    nets = sheet_nets(sheet)
    assert (nets["A", "1"] == nets["B", "1"]) == joined


def test_the_socket_is_not_mirrored(circuit):
    """No net shows this. With the card on the right, pin 1 is rightmost and nearer the ports."""
    layout = circuit.layout
    one, two, three = (layout.pads("J1", number)[0] for number in "123")
    ports_side = layout.centre("H7")[1] - layout.centre("J1")[1]
    assert layout.side("J1") == -1
    assert ports_side == pytest.approx(23)
    assert (one[0] - three[0], one[1] - two[1]) == pytest.approx((2.54, 2.54))
