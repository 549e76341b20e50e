"""The parts list covers the board, and the guide's figures follow from their sources."""

import pytest

from hardware.checks.measures import listing_problems, measures
from hardware.checks.parts import part_problems
from tests.support.paths import PROJECT

BOM, GUIDE, POWER = "hardware/bom.csv", "hardware/README.md", "hardware/power.md"
PARAMETERS = "hardware/case/parameters.scad"


def test_the_committed_list_is_whole(circuit):
    assert list(part_problems(PROJECT, circuit)) == []


def test_the_list_keeps_its_released_columns():
    heading = (PROJECT / BOM).read_text(encoding="utf-8").splitlines()[0]
    assert heading == "build,part,quantity,references,maker,part_number,estimated_usd_each,instead"


@pytest.mark.parametrize(
    ("name", "old", "new", "report"),
    [
        (BOM, ",SW13,", ",,", "SW13 is on the board but not in bom.csv"),
        (BOM, ",J1,", ",J9,", "J9 is in bom.csv but not on the board"),
        (BOM, ",9,SW1 ", ",7,SW1 ", "for 9 places"),
        (BOM, "Resistor, 4.7k", "Resistor, 47k", "R17 is 4.7k on the board"),
        (BOM, 'nylon",4,', 'nylon",2,', "need 4 of Nut, M2.5, but bom.csv has 2"),
        (BOM, ",8.95,", ",9.95,", "which README.md does not say"),
        (BOM, ",8.95,", ",19.95,", "over its budget"),
        (BOM, ". Leave out for a power bank", "", "the power bank parts come to"),
        (GUIDE, "$25 to $40", "$25 to $60", "a first order comes to $180 to $250"),
        (BOM, "4000 mAh", "4500 mAh", "the cell lasts 10.4 hours"),
        (POWER, "misses the goal", "meets the goal", "the cell lasts 9.3 hours"),
        (POWER, "| 70 mA |", "| 25 mA | 40 mA | ", "the hours in power.md should be"),
        (GUIDE, "9 to 16 hours", "11 to 16 hours", "README.md should say 9 to 16 hours"),
    ],
)
def test_a_planted_mistake_is_reported(planted, circuit, name, old, new, report):
    assert report in "\n".join(part_problems(planted(name, old, new), circuit))


def test_the_guide_measures_every_guess_in_the_case():
    assert list(listing_problems(PROJECT)) == []


@pytest.mark.parametrize(
    ("name", "old", "new", "report"),
    [
        (PARAMETERS, "card_reach = 2.5", "card_reach = 2.6", "card_reach is [2.6] in the case"),
        (PARAMETERS, "// SD card's", "new = 1;\n//", "new is [1.0] in the case and None"),
        (GUIDE, "`clock_height`", "`lever_reach`", "lever_reach is None in the case"),
    ],
)
def test_a_size_that_differs_is_reported(planted, name, old, new, report):
    assert report in "\n".join(listing_problems(planted(name, old, new)))


def test_each_number_of_a_size_is_tried_past_its_limit():
    depth, reach = measures(
        "| The panel | `depth` | 3.6, 4.4 | 0.2 | stand |\n"
        "| The card | `reach` | 2.5 | up to 2.9 | none |\n"
    )
    assert list(depth.just_outside()) == [[3.9, 4.4], [3.6, 4.7]]
    assert list(reach.just_outside()) == [3.0]
