"""Exports the case's meshes and the guide's pictures."""

from PIL import Image, ImageChops, ImageOps

from hardware.design.openscad import export
from hardware.design.paths import BOARD, BUILD, CASE, IMAGES
from hardware.design.placement import placement

# File name: part and number of buttons.
MESHES = {
    "base": ("base", 8),
    "knob": ("knob", 8),
    "guard": ("guard", 8),
    **{f"{part}-{count}": (part, count) for part in ("lid", "caps") for count in (8, 12)},
}
# File name: scene, number of buttons, and the camera's tilt, turn and distance.
_PICTURES = {
    "closed": ("closed", 8, 54, 28, 400),
    "closed-12-back": ("closed", 12, 58, 205, 400),
    "exploded": ("exploded", 8, 66, 28, 950),
    "step-underside": ("underside", 8, 50, 20, 400),
    "step-top": ("soldered", 8, 50, 20, 400),
    "step-stack": ("stack", 8, 76, 40, 520),
    "step-lid": ("lid", 8, 35, 15, 420),
    "step-closing": ("closing", 8, 62, 25, 700),
}


def _in_order(stl: bytes) -> bytes:
    """The same triangles in a fixed order: OpenSCAD's changes from run to run."""
    triangles = []
    for start in range(84, len(stl), 50):
        a, b, c = (stl[start + n : start + n + 12] for n in (12, 24, 36))
        triangles.append((min(a + b + c, b + c + a, c + a + b), stl[start : start + 12]))
    return stl[:84] + b"".join(normal + corners + bytes(2) for corners, normal in sorted(triangles))


def write_meshes() -> None:
    (CASE / "placement.scad").write_text(placement(BOARD.read_text()))
    for name, (part, buttons) in MESHES.items():
        path = CASE / "stl" / f"{name}.stl"
        export(CASE / "case.scad", path, part=part, buttons=buttons)
        path.write_bytes(_in_order(path.read_bytes()))


def write_pictures() -> None:
    for name, (scene, buttons, tilt, turn, distance) in _PICTURES.items():
        raw = BUILD / f"{name}.png"
        view = (
            f"--camera=0,0,28,{tilt},0,{turn},{distance}",
            "--imgsize=3000,2700",
            "--colorscheme=Nature",
        )
        export(CASE / "pictures.scad", raw, *view, scene=scene, buttons=buttons)
        picture = Image.open(raw).convert("RGB")
        backdrop = tuple(picture.tobytes()[:3])
        drawn = ImageChops.difference(picture, Image.new("RGB", picture.size, backdrop)).getbbox()
        picture = ImageOps.expand(picture.crop(drawn), 70, backdrop)
        # Drawn large and reduced, since OpenSCAD does not smooth edges.
        picture.thumbnail((1100, 1200) if "step" not in name else (800, 800))
        picture.save(IMAGES / f"{name}.png", optimize=True)
