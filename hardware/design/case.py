"""Exports the case's meshes and the guide's pictures."""

import re

from PIL import Image, ImageChops, ImageOps

from hardware.design.openscad import export
from hardware.design.paths import BOARD, BUILD, CASE, HARDWARE, IMAGES
from hardware.design.placement import Layout, placement

SCREEN = HARDWARE.parent / "tests/play/screens/recorded/home.png"

# File name: part and number of buttons.
MESHES = {
    **{part: (part, 8) for part in ("base", "knob", "stand", "cover")},
    **{f"{part}-{count}": (part, count) for part in ("lid", "caps") for count in (8, 12)},
}
# File name: scene, number of buttons, and the camera's tilt, turn and distance.
_PICTURES = {
    "closed": ("closed", 8, 42, 14, 620),
    "closed-12-back": ("closed", 12, 55, 152, 640),
    "exploded": ("exploded", 8, 68, 24, 1400),
    "step-top": ("top", 8, 40, 12, 620),
    "step-underside": ("underside", 8, 48, 200, 660),
    "step-cell": ("cell", 8, 45, -20, 820),
    "step-lid": ("lid", 8, 45, 15, 900),
    "step-closing": ("closing", 8, 66, 205, 950),
}


def lit_runs(picture: Image.Image) -> list[tuple[int, int, int]]:
    """The row, first column and length of each run of lit pixels in a picture of the screen."""
    dots = picture.convert("L").resize((128, 64), Image.Resampling.NEAREST)
    lit = bytes(level > 127 for level in dots.tobytes())
    return [
        (row, run.start(), len(run[0]))
        for row in range(64)
        for run in re.finditer(b"\x01+", lit[128 * row : 128 * (row + 1)])
    ]


def _in_order(stl: bytes) -> bytes:
    """The same triangles in a fixed order: OpenSCAD's changes from run to run."""
    triangles = []
    for start in range(84, len(stl), 50):
        a, b, c = (stl[start + n : start + n + 12] for n in (12, 24, 36))
        triangles.append((min(a + b + c, b + c + a, c + a + b), stl[start : start + 12]))
    return stl[:84] + b"".join(normal + corners + bytes(2) for corners, normal in sorted(triangles))


def write_meshes() -> None:
    (CASE / "placement.scad").write_text(placement(Layout(BOARD.read_text(encoding="utf-8"))))
    for name, (part, buttons) in MESHES.items():
        path = CASE / "stl" / f"{name}.stl"
        export(CASE / "case.scad", path, part=part, buttons=buttons)
        path.write_bytes(_in_order(path.read_bytes()))


def write_pictures() -> None:
    pixels = lit_runs(Image.open(SCREEN))
    for name, (scene, buttons, tilt, turn, distance) in _PICTURES.items():
        raw = BUILD / f"{name}.png"
        view = (
            f"--camera=0,0,28,{tilt},0,{turn},{distance}",
            "--imgsize=3000,2700",
            "--colorscheme=Nature",
        )
        export(CASE / "pictures.scad", raw, *view, scene=scene, buttons=buttons, pixels=pixels)
        picture = Image.open(raw).convert("RGB")
        backdrop = tuple(picture.tobytes()[:3])
        drawn = ImageChops.difference(picture, Image.new("RGB", picture.size, backdrop)).getbbox()
        picture = ImageOps.expand(picture.crop(drawn), 70, backdrop)
        # Drawn large and reduced, since OpenSCAD does not smooth edges.
        picture.thumbnail((1400, 1400) if "step" not in name else (900, 900))
        picture.save(IMAGES / f"{name}.png", optimize=True)
