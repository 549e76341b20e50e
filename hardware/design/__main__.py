"""Rebuilds outputs: python -m hardware.design [drawings] [board] [case] [pictures]"""

import sys

from hardware.design import board, breadboard, case, gerbers, schematic, schematic_svg, wiring
from hardware.design.paths import BUILD

_STEPS = {
    "drawings": (
        wiring.write_wiring,
        breadboard.write_breadboard,
        schematic.write_schematic,
        schematic_svg.write_schematic_svg,
    ),
    "board": (board.write_board, gerbers.write_gerbers, gerbers.write_board_pictures),
    "case": (case.write_meshes,),
    "pictures": (case.write_pictures,),
}

BUILD.mkdir(exist_ok=True)
for name in sys.argv[1:] or _STEPS:
    print(f"Making the {name}", flush=True)
    for step in _STEPS[name]:
        step()
