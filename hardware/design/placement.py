"""Tells OpenSCAD where the parts are in the board file."""

import json
import math

from hardware.design.circuit import COLOURS, Point
from hardware.design.sexpr import Node, parse


def _middle(points: list[Point]) -> Point:
    xs, ys = zip(*points, strict=True)
    return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2


def _size(points: list[Point]) -> list[float]:
    return [round(max(axis) - min(axis), 3) for axis in zip(*points, strict=True)]


def _centre(footprint: Node) -> Point:
    x, y, *angle = footprint.numbers("at")
    pads = list(footprint.all("pad"))
    pads = [pad for pad in pads if pad.words[0] == "MP"] or pads
    dx, dy = _middle([(pad.numbers("at")[0], pad.numbers("at")[1]) for pad in pads])
    turn = math.radians(sum(angle))
    cos, sin = math.cos(turn), math.sin(turn)
    return x + dx * cos + dy * sin, y - dx * sin + dy * cos


def placement(board_text: str) -> str:
    board = parse(board_text)
    edges = [line for line in board.all("gr_line") if line.one("layer").words == ["Edge.Cuts"]]
    ends = [(x, y) for line in edges for x, y in (line.numbers("start"), line.numbers("end"))]
    origin, outline = _middle(ends), _size(ends)

    def from_centre(at: Point) -> list[float]:
        return [round(at[0] - origin[0], 3) + 0.0, round(origin[1] - at[1], 3) + 0.0]

    at = {
        part.named("fp_text", "reference").words[1]: from_centre(_centre(part))
        for part in board.all("footprint")
    }
    slot = [p for p in ends if all(abs(p[n] - origin[n]) < outline[n] / 2 - 1 for n in (0, 1))]
    values = {
        "outline": outline,
        "slot": [from_centre(_middle(slot)), _size(slot)],
        "socket": at["J1"],
        "headers": [at["J2"], at["J3"]],
        "knob": at["SW13"],
        "buttons": [at[f"SW{n}"] for n in range(1, 13)],
        "case_holes": [at[f"H{n}"] for n in range(1, 5)],
        "pi_holes": [at[f"H{n}"] for n in range(5, 9)],
        "colours": list(COLOURS.values()),
    }
    lines = (f"placed_{name} = {json.dumps(value)};\n" for name, value in values.items())
    return "// Generated from board/carrier.kicad_pcb. Do not edit.\n" + "".join(lines)
