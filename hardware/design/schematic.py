"""Writes the KiCad schematic and its symbol library."""

from collections.abc import Iterator

from hardware.design.circuit import PARTS, Part, Point, stable_id
from hardware.design.paths import SCHEMATIC
from hardware.design.symbols import FONT, STROKE, SYMBOLS, definition, xy

# In steps of 2.54 mm on an A4 sheet, with y downwards.
_PLACES: dict[str, Point] = {
    "J1": (22, 17),
    "J2": (54, 51),
    "J3": (74, 51),
    "SW13": (99, 51),
    **{f"SW{n + 1}": (53 + 23 * (n // 4), 17 + 7 * (n % 4)) for n in range(12)},
}
_HEADINGS: dict[str, Point] = {
    "Raspberry Pi header": (8, 11),
    "Player buttons": (44, 11),
    "Panel: use one header": (44, 45),
    "Knob": (89, 45),
}
_NOTES = (
    "The battery module sits under the Pi and feeds it through",
    "spring pins. Its gauge shares SDA and SCL.",
    "No 5 V and no charging current cross this board.",
    "Every input uses the Pi's own pull-up.",
    "SW9 to SW12 are fitted only for twelve players.",
    "On J3, DC is held low for address 0x3C.",
)


def _text(text: str, at: Point, size: float) -> str:
    effects = f"(effects (font (size {size} {size})) (justify left bottom))"
    return f'(text "{text}" (at {xy(at)} 0) {effects} (uuid {stable_id(text)}))'


def _placed(part: Part, name: str) -> Iterator[str]:
    symbol = SYMBOLS[name]
    x, y = _PLACES[part.ref]
    fields = {"Reference": part.ref, "Value": part.value, "Footprint": part.footprint}
    yield f'(symbol (lib_id "carrier:{name}") (at {xy((x, y))} 0) (unit 1)'
    yield f"  (in_bom yes) (on_board yes) (uuid {stable_id(part.ref)})"
    for index, (key, value) in enumerate(fields.items()):
        at = xy((x, y - symbol.top - 1.7 + index))
        effects = f"(effects {FONT}{' hide' if key == 'Footprint' else ''})"
        yield f'  (property "{key}" "{value}" (id {index}) (at {at} 0) {effects})'
    yield ")"
    for pin in symbol.pins:
        key = f"{part.ref}.{pin.number}"
        start = (x + pin.at[0], y - pin.at[1])
        if pin.number not in part.nets:
            yield f"(no_connect (at {xy(start)}) (uuid {stable_id(key)}))"
            continue
        left = pin.at[0] < 0
        end = (start[0] + (-1.5 if left else 1.5), start[1])
        yield f"(wire (pts (xy {xy(start)}) (xy {xy(end)})) {STROKE} (uuid {stable_id(key)}))"
        yield (
            f'(global_label "{part.nets[pin.number]}" (shape passive) '
            f"(at {xy(end)} {180 if left else 0}) "
            f"(effects {FONT} (justify {'right' if left else 'left'})) "
            f"(uuid {stable_id(key + ' label')}))"
        )


def _sheet() -> Iterator[str]:
    yield f'(uuid {stable_id("sheet")}) (paper "A4")'
    yield '(title_block (title "Scorekeeper carrier board") (rev "1"))'
    yield "(lib_symbols"
    yield from (definition(name, "carrier:") for name in SYMBOLS)
    yield ")"
    yield from (_text(text, at, 2.0) for text, at in _HEADINGS.items())
    yield from (_text(text, (8, 52 + 1.7 * n), 1.5) for n, text in enumerate(_NOTES))
    for part in PARTS:
        if part.symbol:
            yield from _placed(part, part.symbol)
    yield '(sheet_instances (path "/" (page "1")))'
    yield "(symbol_instances"
    for part in PARTS:
        if part.symbol:
            yield (
                f'  (path "/{stable_id(part.ref)}" (reference "{part.ref}") (unit 1) '
                f'(value "{part.value}") (footprint "{part.footprint}"))'
            )
    yield ")"


def write_schematic() -> None:
    sheet = "\n  ".join(_sheet())
    SCHEMATIC.write_text(f"(kicad_sch (version 20211123) (generator scorekeeper)\n  {sheet}\n)\n")
    symbols = "\n".join(map(definition, SYMBOLS))
    SCHEMATIC.with_suffix(".kicad_sym").write_text(
        f"(kicad_symbol_lib (version 20211014) (generator scorekeeper)\n{symbols}\n)\n"
    )
