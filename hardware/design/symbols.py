"""The schematic's four symbols. Coordinates are in steps of 2.54 mm, with y upwards."""

from dataclasses import dataclass

from hardware.design.circuit import PANEL_PINS, Point
from hardware.design.header import SIGNALS

STEP = 2.54
FONT = "(font (size 1.27 1.27))"
STROKE = "(stroke (width 0) (type default) (color 0 0 0 0))"


@dataclass(frozen=True)
class Pin:
    number: str
    name: str
    at: Point  # left of the centre it points right, and the other way round


@dataclass(frozen=True)
class Symbol:
    pins: tuple[Pin, ...]
    top: float
    box: Point | None = None  # half the width, and the bottom
    lines: tuple[tuple[Point, ...], ...] = ()


SYMBOLS = {
    "Pi": Symbol(
        tuple(
            Pin(str(pin), signal, (-7 if pin % 2 else 7, -1.5 * ((pin - 1) // 2)))
            for pin, signal in SIGNALS.items()
        ),
        top=1,
        box=(5, -29.5),
    ),
    "Panel": Symbol(
        tuple(Pin(str(n + 1), name, (-4, -1.5 * n)) for n, name in enumerate(PANEL_PINS)),
        top=1,
        box=(2, -10),
    ),
    "Knob": Symbol(
        (
            *(Pin(name, "~", (-5, -1.5 * n)) for n, name in enumerate("ACB")),
            *(Pin("S1", "~", (5, 0)), Pin("S2", "~", (5, -3))),
        ),
        top=1,
        box=(3, -4),
        lines=(
            ((-3, 0), (-1, 0), (-1, -0.3)),
            ((-3, -3), (-1, -3), (-1, -2.7)),
            ((-3, -1.5), (-1, -1.5)),
            ((-1.5, -0.4), (-1, -1.5), (-1.5, -2.6)),
            ((3, 0), (1.5, 0), (1.5, -1)),
            ((3, -3), (1.5, -3), (1.5, -2)),
            ((1.1, -0.8), (1.1, -2.2)),
            ((1.1, -1.5), (0.5, -1.5)),
        ),
    ),
    "Button": Symbol(
        (Pin("1", "~", (-3, 0)), Pin("2", "~", (3, 0))),
        top=1,
        lines=(((-1.2, 0.4), (1.2, 0.4)), ((0, 0.4), (0, 1))),
    ),
}


def xy(point: Point) -> str:
    return f"{point[0] * STEP:g} {point[1] * STEP:g}"


def definition(name: str, library: str = "") -> str:
    symbol = SYMBOLS[name]
    body = []
    if symbol.box:
        half, bottom = symbol.box
        corners = f"(start {xy((-half, symbol.top))}) (end {xy((half, bottom))})"
        body.append(f"(rectangle {corners} {STROKE} (fill (type background)))")
    for line in symbol.lines:
        points = " ".join(f"(xy {xy(point)})" for point in line)
        body.append(f"(polyline (pts {points}) {STROKE} (fill (type none)))")
    for pin in symbol.pins:
        body.append(
            f"(pin passive line (at {xy(pin.at)} {0 if pin.at[0] < 0 else 180}) (length 5.08) "
            f'(name "{pin.name}" (effects {FONT})) (number "{pin.number}" (effects {FONT})))'
        )
    prefix = "J" if name in ("Pi", "Panel") else "SW"
    return "\n".join(
        [
            f'  (symbol "{library}{name}" (pin_names (offset 1.016)) (in_bom yes) (on_board yes)',
            f'    (property "Reference" "{prefix}" (id 0) (at 0 7.62 0) (effects {FONT}))',
            f'    (property "Value" "{name}" (id 1) (at 0 5.08 0) (effects {FONT}))',
            f'    (symbol "{name}_1_1"',
            *(f"      {item}" for item in body),
            "    )\n  )",
        ]
    )
