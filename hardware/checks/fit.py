"""Everything fits in the closed case, and what must be reached or seen can be."""

import tempfile
from collections.abc import Iterable, Iterator
from itertools import combinations, product
from pathlib import Path
from typing import Any

from hardware.checks.meshes import load, solid
from hardware.design.openscad import export

Solids = dict[str, Any]

# The names are those of case/fit.scad.
PARTS = (
    *("base", "lid", "caps", "knob", "guard", "screws", "spacers"),
    *("carrier", "plugs", "panel", "Pi", "pins", "module", "battery"),
)
SPACES = (
    *("charging plug", "way to the SD card", "way to the switch"),
    *("way to the screws", "view of the screen"),
)
_LIMIT = (150, 110, 45)
_TOUCHING = 0.05  # cubic millimetres: faces that meet, after rounding
_PIN_GAP = 1.0
_CELL_PLAY = 5.0


def solids(
    case: Path, names: Iterable[str] = (*PARTS, *SPACES, "threads"), **values: object
) -> Solids:
    found = {}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "solid.stl"
        for name in names:
            export(case / "fit.scad", path, solid=name, **values)
            found[name] = solid(load(path))
    return found


def _overlap(a: Any, b: Any) -> bool:
    return bool((a ^ b).volume() > _TOUCHING)


def _where(shape: Any) -> str:
    box = max(shape.decompose(), key=lambda piece: piece.volume()).bounding_box()
    return ", ".join(f"{(box[n] + box[n + 3]) / 2:.0f}" for n in range(3))


def _battery_problems(found: Solids) -> Iterator[str]:
    battery, pins = found["battery"], found["pins"]
    if battery.min_gap(pins, 5) < _PIN_GAP:
        yield f"the battery is within {_PIN_GAP} mm of the Pi's pins"
    if ((pins.project() ^ battery.project()) - found["guard"].project()).area() > 0.01:
        yield "the guard leaves pins bare over the battery"
    holders = found["base"] + found["module"] + found["spacers"] + found["Pi"]
    for axis, distance in product(range(3), (_CELL_PLAY, -_CELL_PLAY)):
        shift = [distance * (n == axis) for n in range(3)]
        if not _overlap(battery.translate(shift), holders):
            yield f"the battery can move {distance} mm along {'xyz'[axis]}"


def fit_problems(found: Solids) -> Iterator[str]:
    for a, b in combinations(PARTS, 2):
        if _overlap(found[a], found[b]):
            yield f"{a} and {b} collide at {_where(found[a] ^ found[b])}"
    for space, part in product(SPACES, PARTS):
        if _overlap(found[space], found[part]):
            yield f"{part} blocks the {space} at {_where(found[space] ^ found[part])}"
    # The base slides on over the stack, so what fits in an opening may still catch on the wall.
    rim = found["base"].slice(found["base"].bounding_box()[5] - 0.5)
    for part in ("carrier", "Pi", "module"):
        if (rim ^ found[part].project()).area() > 0.01:
            yield f"the base cannot slide on past the {part}"
    for thread in found["threads"].decompose():
        if not _overlap(thread, found["lid"]):
            yield f"the screw at {_where(thread)} misses its post"
    yield from _battery_problems(found)
    box = (found["base"] + found["lid"]).bounding_box()
    size = [round(box[n + 3] - box[n], 1) for n in range(3)]
    if any(side > limit for side, limit in zip(size, _LIMIT, strict=True)):
        yield f"the case is {size} mm, over the limit of {list(_LIMIT)}"
