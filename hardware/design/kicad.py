"""Drawing on a KiCad 6 board, in the circuit's coordinates."""

from typing import Any

import pcbnew

from hardware.design.circuit import Point

_CENTRE = (148.5, 100.0)  # of the board, on KiCad's sheet


def position(at: Point) -> Any:
    return pcbnew.wxPointMM(round(_CENTRE[0] + at[0], 4), round(_CENTRE[1] - at[1], 4))


def point(place: Any) -> Point:
    return pcbnew.ToMM(place.x) - _CENTRE[0], _CENTRE[1] - pcbnew.ToMM(place.y)


def _shape(board: Any, kind: int, layer: int) -> Any:
    shape = pcbnew.PCB_SHAPE(board)
    shape.SetShape(kind)
    shape.SetLayer(layer)
    shape.SetWidth(pcbnew.FromMM(0.1 if layer == pcbnew.Edge_Cuts else 0.2))
    board.Add(shape)
    return shape


def segment(board: Any, layer: int, start: Point, end: Point) -> None:
    shape = _shape(board, pcbnew.SHAPE_T_SEGMENT, layer)
    shape.SetStart(position(start))
    shape.SetEnd(position(end))


def rounded_rectangle(board: Any, layer: int, at: Point, size: Point, radius: float) -> None:
    x, y = at
    half_x, half_y = size[0] / 2, size[1] / 2
    inner_x, inner_y = half_x - radius, half_y - radius
    for side in (1, -1):
        edge_x, edge_y = x + side * half_x, y + side * half_y
        segment(board, layer, (x - inner_x, edge_y), (x + inner_x, edge_y))
        segment(board, layer, (edge_x, y - inner_y), (edge_x, y + inner_y))
        for end in (1, -1):
            cx, cy = x + side * inner_x, y + end * inner_y
            arc = _shape(board, pcbnew.SHAPE_T_ARC, layer)
            ends = [(cx, cy + end * radius), (edge_x, cy)][:: side * end]
            arc.SetCenter(position((cx, cy)))
            arc.SetStart(position(ends[0]))
            arc.SetEnd(position(ends[1]))


def label(board: Any, layer: int, words: str, at: Point, size: float, angle: float = 0) -> None:
    text = pcbnew.PCB_TEXT(board)
    text.SetText(words)
    text.SetLayer(layer)
    text.SetMirrored(layer == pcbnew.B_SilkS)
    text.SetPosition(position(at))
    text.SetTextSize(pcbnew.wxSizeMM(size, size))
    text.SetTextThickness(pcbnew.FromMM(size * 0.16))
    text.SetTextAngle(angle * 10)
    board.Add(text)
