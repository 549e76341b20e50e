"""The carrier board's parts, their places and their connections.

Positions are millimetres from the board's centre, seen from above, with y towards the back.
"""

import uuid
from dataclasses import dataclass

from hardware.design.header import SIGNALS

Point = tuple[float, float]

# Not read from the config: boards already made cannot follow it, so a change must fail the check.
BUTTON_GPIOS = (5, 6, 13, 19, 26, 21, 20, 16, 12, 23, 18, 4)
GPIOS = {
    **{f"BTN{n}": gpio for n, gpio in enumerate(BUTTON_GPIOS, 1)},
    **{"KNOB_A": 17, "KNOB_B": 27, "KNOB_SW": 22},
    **{"SDA": 2, "SCL": 3, "MOSI": 10, "SCLK": 11, "CE0": 8, "DC": 24, "RESET": 25},
}
COLOURS = {
    **{"Red": "#d92b2b", "Blue": "#2563d9", "Green": "#2e9e44", "Yellow": "#f2cb1d"},
    **{"Pink": "#f28cc0", "White": "#ffffff", "Purple": "#8a3fc2", "Orange": "#f2861d"},
    **{"Black": "#222222", "Brown": "#8a5a2b", "Grey": "#909090", "Teal": "#17a2a2"},
}
PANEL_PINS = ("VCC", "GND", "DIN", "CLK", "CS", "DC", "RES")

BOARD_SIZE = (135.0, 72.0)
BOARD_RADIUS = 4.0
CABLE_SLOT = ((-39.0, 0.0), (6.0, 22.0))  # centre and size
SOCKET = (0.0, 1.0)
# The pitch equals the Pi's hole spacing, so that its screws fall between the buttons.
_PITCH, _ROW = 23.0, 28.5
_PLACES = (
    *((column, row) for row in (1, -1) for column in (-1.5, -0.5, 0.5, 1.5)),
    *((column, row) for row in (1, -1) for column in (-2.5, 2.5)),
)


@dataclass(frozen=True)
class Part:
    ref: str
    value: str
    symbol: str | None  # None for a mounting hole
    footprint: str
    at: Point  # the middle of its pads, or a knob's shaft
    nets: dict[str, str]  # by pad
    underneath: bool = False


def stable_id(name: str) -> str:
    """The same UUID on every run, which also ties each footprint to its symbol."""
    return str(uuid.uuid5(uuid.NAMESPACE_OID, f"carrier/{name}"))


def _socket() -> Part:
    # Pin 17 alone feeds the panel; the Pi joins it to pin 1.
    names = {f"GPIO{gpio}": net for net, gpio in GPIOS.items()} | {"GND": "GND"}
    nets = {str(pin): names[signal] for pin, signal in SIGNALS.items() if signal in names}
    footprint = "Connector_PinSocket_2.54mm:PinSocket_2x20_P2.54mm_Vertical"
    return Part("J1", "Pi Zero 2 W", "Pi", footprint, SOCKET, nets | {"17": "3V3"}, True)


def _panel(ref: str, value: str, x: float, nets: tuple[str, ...]) -> Part:
    footprint = "Connector_PinHeader_2.54mm:PinHeader_1x07_P2.54mm_Vertical"
    by_pad = {str(pad): net for pad, net in enumerate(nets, 1)}
    return Part(ref, value, "Panel", footprint, (x, 1.0), by_pad, True)


def _button(number: int) -> Part:
    column, row = _PLACES[number - 1]
    footprint = "Button_Switch_THT:SW_PUSH-12mm_Wuerth-430476085716"
    nets = {"1": f"BTN{number}", "2": "GND"}
    at = (column * _PITCH, row * _ROW)
    return Part(f"SW{number}", list(COLOURS)[number - 1], "Button", footprint, at, nets)


def _holes() -> list[Part]:
    case = [(x * 2 * _PITCH, y * _ROW) for y in (1, -1) for x in (-1, 1)]
    pi = [(SOCKET[0] - x, SOCKET[1] + y) for y in (29, -29) for x in (23, 0)]
    kinds = [("Case", "3.2mm_M3", at) for at in case] + [("Pi", "2.7mm_M2.5", at) for at in pi]
    return [
        Part(f"H{n}", value, None, f"MountingHole:MountingHole_{size}", at, {})
        for n, (value, size, at) in enumerate(kinds, 1)
    ]


PARTS = (
    _socket(),
    _panel("J2", "Panel, SPI", -49.53, ("3V3", "GND", "MOSI", "SCLK", "CE0", "DC", "RESET")),
    # On I2C the DC pin picks the address: low is 0x3C.
    _panel("J3", "Panel, I2C", -59.69, ("3V3", "GND", "SDA", "SCL", "GND", "GND", "RESET")),
    *map(_button, range(1, 13)),
    Part(
        "SW13",
        "EC11",
        "Knob",
        "Rotary_Encoder:RotaryEncoder_Alps_EC11E-Switch_Vertical_H20mm",
        (55.0, 0.0),
        {"A": "KNOB_A", "B": "KNOB_B", "C": "GND", "S1": "KNOB_SW", "S2": "GND"},
    ),
    *_holes(),
)
