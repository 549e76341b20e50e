"""Runs every check on the generated files: python -m hardware.checks"""

import sys
from collections.abc import Iterable

import pcbnew

from hardware.checks.drc import drc_problems
from hardware.checks.fit import fit_problems, solids
from hardware.checks.meshes import load, mesh_problems
from hardware.checks.parts import part_problems
from hardware.checks.pins import pin_problems
from hardware.checks.planted import uncaught_mistakes
from hardware.design.case import MESHES
from hardware.design.paths import BOARD, CASE, HARDWARE
from hardware.design.placement import placement


def _passes(check: str, problems: Iterable[str]) -> bool:
    found = list(problems)
    print(f"{'FAIL' if found else 'ok  '} {check}", *found, sep="\n  ", flush=True)
    return not found


def main() -> int:
    stale = (CASE / "placement.scad").read_text() != placement(BOARD.read_text())
    eight = solids(CASE)
    twelve = eight | solids(CASE, ("lid", "caps", "carrier"), buttons=12)
    results = [
        _passes("pins", pin_problems(HARDWARE.parent)),
        _passes("parts list", part_problems(HARDWARE.parent)),
        _passes("design rules", drc_problems(pcbnew.LoadBoard(str(BOARD)))),
        *(
            _passes(f"{name}.stl", mesh_problems(name, load(CASE / "stl" / f"{name}.stl")))
            for name in MESHES
        ),
        _passes("placement", ["placement.scad is older than the board"] if stale else []),
        _passes("fit with 8 buttons", fit_problems(eight)),
        _passes("fit with 12 buttons", fit_problems(twelve)),
    ]
    # A planted mistake shows nothing while a real one is being reported.
    return 0 if all(results) and _passes("planted mistakes", uncaught_mistakes(eight)) else 1


if __name__ == "__main__":
    sys.exit(main())
