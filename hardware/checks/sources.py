"""Reads the connections out of each kind of file. None of this needs a CAD tool."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree import ElementTree

from hardware.design.header import SIGNALS
from hardware.design.sexpr import Node, parse

Pad = tuple[str, str]  # a part's reference and a pad's number
Nets = dict[Pad, frozenset[Pad]]  # each pad, and all that are joined to it
_Spot = tuple[float, float] | str  # a place on the sheet, or a label's name


@dataclass(frozen=True)
class Wire:
    terminal: str
    pin: int  # on the header
    signal: str  # what the file says that pin is


def drawing_wires(text: str) -> Iterator[Wire]:
    """From the words that a reader of the drawing sees."""
    for group in ElementTree.fromstring(text).iterfind(".//*[@class='wire']"):
        words = {child.get("class"): child.text or "" for child in group}
        yield Wire(words["terminal"], int(words["pin"]), words["signal"])


def table_wires(text: str, bus: str) -> Iterator[Wire]:
    """From pins.md, with the panel on this bus."""
    knob = {"A": "CLK", "B": "DT", "switch": "SW", "common": "GND", "+": "+"}
    supplies = {"ground": "GND", "3.3 V": "3V3"}
    parts = {"Buttons": "Button", "Knob": "Knob", f"Panel on {bus.upper()}": "Panel"}
    for section in text.split("\n## "):
        part = parts.get(section.split("\n")[0])
        rows = re.findall(r"^\| ([\w+]+).*\| ([^|]+) \| (\d+) \|$", section, re.MULTILINE)
        for name, bcm, pin in rows if part else ():
            terminal = f"{part} {knob.get(name, name) if part == 'Knob' else name}"
            yield Wire(terminal, int(pin), supplies.get(bcm, f"GPIO{bcm}"))


def _joined(groups: dict[Pad, object]) -> Nets:
    members = defaultdict(set)
    for pad, group in groups.items():
        members[group].add(pad)
    return {pad: frozenset(members[group]) for pad, group in groups.items()}


def references(board_text: str) -> dict[str, Node]:
    footprints = parse(board_text).all("footprint")
    return {part.named("fp_text", "reference").words[1]: part for part in footprints}


def board_nets(text: str) -> Nets:
    groups: dict[Pad, object] = {}
    for ref, footprint in references(text).items():
        for pad in footprint.all("pad"):
            if pad.words[0] not in ("", "MP"):
                key = (ref, pad.words[0])
                net = next((net.words[1] for net in pad.all("net")), key)
                # A button's two legs of one number are one piece of metal.
                groups[key] = net if groups.get(key, net) == net else key
    return _joined(groups)


def schematic_nets(text: str) -> Nets:
    """Follows wires and labels from pin to pin. Symbols must not be turned or mirrored."""
    sheet = parse(text)
    links: dict[_Spot, _Spot] = {}

    def root(spot: _Spot) -> _Spot:
        return root(links[spot]) if spot in links else spot

    def join(a: _Spot, b: _Spot) -> None:
        if root(a) != root(b):
            links[root(a)] = root(b)

    def place(x: float | str, y: float | str) -> _Spot:
        return round(float(x), 2), round(float(y), 2)

    for wire in sheet.all("wire"):
        join(*(place(*end.words) for end in wire.one("pts").children))
    for label in sheet.all("global_label"):
        join(place(*label.numbers("at")[:2]), label.words[0])
    groups: dict[Pad, object] = {}
    for symbol in sheet.all("symbol"):
        x, y, _ = symbol.numbers("at")
        ref = symbol.named("property", "Reference").words[1]
        drawn = sheet.one("lib_symbols").named("symbol", symbol.one("lib_id").words[0])
        for pin in drawn.one("symbol").all("pin"):
            dx, dy, _ = pin.numbers("at")
            groups[ref, pin.one("number").words[0]] = root(place(x + dx, y - dy))
    return _joined(groups)


def carrier_wires(nets: Nets, bus: str) -> Iterator[Wire]:
    """From a schematic's or a board's nets, with the panel on this bus's header."""
    header, data, clock = ("J2", "DIN", "CLK") if bus == "spi" else ("J3", "SDA", "SCL")
    panel = ("VCC", "GND", data, clock, "CS", "DC", "RES")
    knob = {"A": "CLK", "B": "DT", "C": "GND", "S1": "SW", "S2": "SW return"}
    terminals = {
        **{(header, str(pad)): f"Panel {name}" for pad, name in enumerate(panel, 1)},
        **{("SW13", pad): f"Knob {name}" for pad, name in knob.items()},
        **{(f"SW{n}", "1"): f"Button {n}" for n in range(1, 13)},
        **{(f"SW{n}", "2"): f"Button {n} return" for n in range(1, 13)},
    }
    for pad, terminal in terminals.items():
        for ref, pin in sorted(nets.get(pad, ())):
            if ref == "J1":
                yield Wire(terminal, int(pin), SIGNALS[int(pin)])
