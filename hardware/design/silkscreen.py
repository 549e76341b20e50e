"""What is printed on the board: enough to build it without the guide."""

from typing import Any

import pcbnew

from hardware.design.circuit import CABLE_SLOT, GPIOS, PANEL_PINS, PARTS, SOCKET, Part
from hardware.design.kicad import label, rounded_rectangle

_TOP, _BOTTOM = pcbnew.F_SilkS, pcbnew.B_SilkS


def _button(board: Any, part: Part) -> None:
    x, y = part.at
    inward = -1 if y > 0 else 1
    label(board, _TOP, f"{part.ref[2:]} {part.value}", (x, y + inward * 8.6), 1.8)
    gpio = GPIOS[part.nets["1"]]
    label(board, _TOP, f"{part.ref} GPIO{gpio}", (x, y + inward * 11.3), 1.0)


def _panel(board: Any, part: Part) -> None:
    x, y = part.at
    label(board, _BOTTOM, part.value[-3:], (x + 1.5, y + 11.5), 1.8)
    label(board, _BOTTOM, part.ref, (x, y - 10.8), 1.2)
    for row, name in enumerate(PANEL_PINS):
        label(board, _BOTTOM, name, (x + 3.7, y + 2.54 * (3 - row)), 1.1)


def _pi(board: Any) -> None:
    x, y = SOCKET
    middle = x - 13.5
    label(board, _BOTTOM, "SD card end", (middle + 1, y + 17), 1.3)
    for row, words in enumerate(("J1", "Pi Zero 2 W", "goes here,", "chips facing", "this board")):
        label(board, _BOTTOM, words, (middle, y + 7 - 3 * row), 1.5)
    label(board, _BOTTOM, "1", (x - 3.9, y + 22.2), 1.0)
    label(board, _BOTTOM, "40", (x + 4.4, y - 22.4), 1.0)
    rounded_rectangle(board, _BOTTOM, (middle, y + 1), (18, 18), 2)


def add_silkscreen(board: Any) -> None:
    for part in PARTS:
        x, y = part.at
        if part.symbol == "Button":
            _button(board, part)
        elif part.symbol == "Panel":
            _panel(board, part)
        elif part.symbol == "Knob":
            label(board, _TOP, f"{part.ref} Knob", (x, y - 9.5), 1.5)
        elif part.symbol is None:
            label(board, _TOP, part.value, (x, 34.4 if y > 0 else -34.4), 1.0)
    _pi(board)
    label(board, _BOTTOM, "Panel: use one header", (-52, -13), 1.2)
    label(board, _TOP, "Panel cable", (CABLE_SLOT[0][0] + 5, 0), 1.3, 90)
    label(board, _TOP, "J2 and J3 go underneath", (-54, -13), 1.1)
    label(board, _TOP, "J1 goes underneath", (-5, 0), 1.3, 90)
    label(board, _TOP, "Scorekeeper", (22, 4), 2.6)
    label(board, _TOP, "carrier, revision 1", (22, -0.5), 1.4)
    label(board, _TOP, "Buttons 9-12 are optional", (22, -4), 1.2)
    label(board, _BOTTOM, "Buttons and knob go", (23, 2), 1.5)
    label(board, _BOTTOM, "on the other side", (23, -1), 1.5)
