"""The configs, the pin table, the drawings, the schematic and the board agree on every pin."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import yaml

from hardware.checks import sources
from hardware.checks.sources import Wire
from hardware.design.header import SIGNALS

BUILD_CONFIGS = ("breadboard", "carrier-8", "carrier-12")

_KNOB_MODULE = {"Knob +": "3V3"}
_RAIL = {"Ground rail": "GND"}
_RETURNS = {"Knob SW return": "GND"} | {f"Button {n} return": "GND" for n in range(1, 13)}


def _config(root: Path, name: str) -> dict[str, Any]:
    default, own = (
        yaml.safe_load((root / "config" / f"{each}.yaml").read_text()) for each in ("default", name)
    )
    return {
        key: value | own.get(key, {}) if isinstance(value, dict) else own.get(key, value)
        for key, value in default.items()
    }


def _wanted(config: dict[str, Any], bus: str) -> dict[str, str]:
    """The signal that the firmware expects at each terminal."""
    knob, display = config["encoder"], config["display"]
    gpios = {f"Button {n}": player["pin"] for n, player in enumerate(config["players"], 1)}
    gpios |= {"Knob CLK": knob["a"], "Knob DT": knob["b"], "Knob SW": knob["switch"]}
    if display["reset"]:
        gpios["Panel RES"] = display["reset"]
    if bus == "spi":
        select = (8, 7)[display["spi_device"]]
        gpios |= {"Panel DIN": 10, "Panel CLK": 11, "Panel CS": select, "Panel DC": display["dc"]}
    else:
        data = 2 if display["i2c_bus"] == 1 else 0
        gpios |= {"Panel SDA": data, "Panel SCL": data + 1}
    power = {"Panel VCC": "3V3", "Panel GND": "GND", "Knob GND": "GND"}
    return {terminal: f"GPIO{gpio}" for terminal, gpio in gpios.items()} | power


def _compare(
    name: str, wires: Iterable[Wire], config: str, wanted: dict[str, str], spare: bool = False
) -> Iterator[str]:
    """With spare, the file may have buttons that the config leaves out."""
    found: dict[str, set[str]] = {}
    for wire in wires:
        signal = SIGNALS.get(wire.pin, "no pin")
        found.setdefault(wire.terminal, set()).add(signal)
        if wire.signal != signal:
            yield f"{name}: header pin {wire.pin} is {signal}, not {wire.signal}"
    for terminal in sorted(found.keys() | wanted.keys()):
        unused = spare and terminal.startswith("Button") and terminal not in wanted
        if not unused and found.get(terminal) != {wanted.get(terminal)}:
            has = " and ".join(sorted(found.get(terminal, ["nothing"])))
            needs = wanted.get(terminal, "nothing")
            yield f"{name}: {terminal} is on {has}, but {config}.yaml needs {needs}"


def _carrier(name: str, nets: sources.Nets, root: Path) -> Iterator[str]:
    for config_name in ("default", "carrier-8", "carrier-12"):
        config = _config(root, config_name)
        for bus in ("i2c", "spi"):
            wanted = _wanted(config, bus) | _RETURNS
            if bus == "i2c":
                address_pin = "GND" if config["display"]["address"] == 0x3C else "3V3"
                wanted |= {"Panel CS": "GND", "Panel DC": address_pin}
            wires = sources.carrier_wires(nets, bus)
            yield from _compare(name, wires, config_name, wanted, config_name == "carrier-8")


def _problems(root: Path) -> Iterator[str]:
    def read(name: str) -> str:
        return (root / "hardware" / name).read_text(encoding="utf-8")

    for bus in ("i2c", "spi"):
        wanted = _wanted(_config(root, "default"), bus) | _KNOB_MODULE
        name = f"wiring-{bus}.svg"
        yield from _compare(name, sources.drawing_wires(read(name)), "default", wanted | _RAIL)
        yield from _compare("pins.md", sources.table_wires(read("pins.md"), bus), "default", wanted)

    name, config = "wiring-breadboard.svg", _config(root, "breadboard")
    wanted = _wanted(config, config["display"]["interface"]) | _KNOB_MODULE | _RAIL
    yield from _compare(name, sources.drawing_wires(read(name)), "breadboard", wanted)

    schematic = sources.schematic_nets(read("board/carrier.kicad_sch"))
    board = sources.board_nets(read("board/carrier.kicad_pcb"))
    yield from _carrier("schematic", schematic, root)
    yield from _carrier("board", board, root)
    pads = sorted(schematic.keys() | board.keys())
    if differing := [".".join(pad) for pad in pads if schematic.get(pad) != board.get(pad)]:
        yield f"the schematic and the board differ at {', '.join(differing)}"


def pin_problems(root: Path) -> list[str]:
    return list(dict.fromkeys(_problems(root)))
