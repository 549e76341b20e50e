"""The parts list covers the board."""

from pathlib import Path

import pytest

from hardware.checks.parts import part_problems

BOM = "hardware/bom.csv"


def test_the_committed_list_is_whole():
    assert list(part_problems(Path(__file__).resolve().parents[2])) == []


@pytest.mark.parametrize(
    ("name", "old", "new", "report"),
    [
        (BOM, ",SW13,", ",,", "SW13 is on the board but not in bom.csv"),
        (BOM, ",J1,", ",J9,", "J9 is in bom.csv but not on the board"),
        (BOM, ",8,SW1 ", ",7,SW1 ", "for 8 places"),
        (BOM, ",22.00,", ",29.00,", "which README.md does not say"),
        ("hardware/board/carrier.kicad_pcb", 'reference "J3"', 'reference "J4"', "J4 is on the"),
    ],
)
def test_a_planted_mistake_is_reported(planted, name, old, new, report):
    assert report in "\n".join(part_problems(planted(name, old, new)))
