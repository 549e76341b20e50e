"""Draws the schematic file as SVG, which KiCad 6 cannot do from a command line."""

from collections.abc import Iterator

from hardware.design import svg
from hardware.design.paths import SCHEMATIC
from hardware.design.sexpr import Node, parse

_PART, _WIRE, _NAME = "#8a1c1c", "#17803d", "#0b5f66"


def _symbol(placed: Node, library: Node) -> Iterator[str]:
    x, y, _ = placed.numbers("at")
    body = library.named("symbol", placed.one("lib_id").words[0]).one("symbol")
    for box in body.all("rectangle"):
        (left, top), (right, bottom) = box.numbers("start"), box.numbers("end")
        size = (right - left, top - bottom)
        yield svg.rect(x + left, y - top, *size, "#fffbe0", stroke=_PART, stroke_width=0.25)
    for shape in body.all("polyline"):
        points = [(x + float(p.words[0]), y - float(p.words[1])) for p in shape.one("pts").children]
        yield svg.line(points, _PART, 0.25)
    for pin in body.all("pin"):
        dx, dy, angle = pin.numbers("at")
        px, py, inward = x + dx, y - dy, -1 if angle else 1
        root = px + inward * pin.numbers("length")[0]
        yield svg.line([(px, py), (root, py)], _PART, 0.25)
        yield svg.text((px + root) / 2, py - 1.2, pin.one("number").words[0], 1.8, "middle")
        if (name := pin.one("name").words[0]) != "~":
            yield svg.text(root + inward, py, name, 2, "end" if angle else "start", fill=_NAME)
    for field in placed.all("property"):
        if "hide" not in field.one("effects").words:
            fx, fy, _ = field.numbers("at")
            yield svg.text(fx, fy, field.words[1], 2, "middle", fill=_NAME)


def _sheet(sheet: Node) -> Iterator[str]:
    for placed in sheet.all("symbol"):
        yield from _symbol(placed, sheet.one("lib_symbols"))
    for wire in sheet.all("wire"):
        points = [(float(p.words[0]), float(p.words[1])) for p in wire.one("pts").children]
        yield svg.line(points, _WIRE, 0.25)
    for label in sheet.all("global_label"):
        x, y, angle = label.numbers("at")
        width = 1.4 * len(label.words[0]) + 1.8
        left = x - width if angle else x
        yield svg.rect(left, y - 1.4, width, 2.8, "none", stroke=_WIRE, stroke_width=0.2)
        yield svg.text(left + width / 2, y, label.words[0], 2, "middle")
    for cross in sheet.all("no_connect"):
        x, y = cross.numbers("at")
        for slope in (0.7, -0.7):
            yield svg.line([(x - 0.7, y - slope), (x + 0.7, y + slope)], "#2747b0", 0.2)
    for note in sheet.all("text"):
        x, y, _ = note.numbers("at")
        size = note.one("effects").one("font").numbers("size")[0]
        yield svg.text(x, y - size / 2, note.words[0], size * 1.6)


def write_schematic_svg() -> None:
    sheet = parse(SCHEMATIC.read_text())
    title = sheet.one("title_block").one("title").words[0]
    shapes = [svg.text(20.3, 13, title, 5, font_weight="bold"), *_sheet(sheet)]
    SCHEMATIC.with_name("schematic.svg").write_text(svg.document(title, (297, 168), shapes, 4))
