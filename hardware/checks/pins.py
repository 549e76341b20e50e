"""The configs, the pin table and the drawings agree on every pin of the hand-wired builds."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from hardware.checks.sources import Wire, drawing_wires, read_config, table_wires
from hardware.design.header import SIGNALS

# Each config, and the drawing that shows its wiring.
DRAWN_CONFIGS = {
    "breadboard": "wiring-breadboard.svg",
    "breadboard-lights": "wiring-breadboard-lights.svg",
}

_KNOB_MODULE = {"Knob +": "3V3"}
_RAIL = {"Ground rail": "GND"}


def wanted_signals(config: dict[str, Any], bus: str) -> dict[str, str]:
    """The signal that the firmware expects at each terminal."""
    knob, display = config["encoder"], config["display"]
    players = dict(enumerate(config["players"], 1))
    gpios = {f"Button {n}": player["pin"] for n, player in players.items()}
    gpios |= {"Knob CLK": knob["a"], "Knob DT": knob["b"], "Knob SW": knob["switch"]}
    if config["lights"]["driver"] == "gpio":
        gpios |= {f"Light {n}": player["light"] for n, player in players.items()}
    optional = {
        "Panel RES": display["reset"],
        "Piezo +": config["sound"]["pin"],
        "Latch OFF": config["power"]["off_pin"],
    }
    gpios |= {terminal: gpio for terminal, gpio in optional.items() if gpio}
    if bus == "spi":
        select = (8, 7)[display["spi_device"]]
        gpios |= {"Panel DIN": 10, "Panel CLK": 11, "Panel CS": select, "Panel DC": display["dc"]}
    else:
        data = 2 if display["i2c_bus"] == 1 else 0
        gpios |= {"Panel SDA": data, "Panel SCL": data + 1}
    power = {"Panel VCC": "3V3", "Panel GND": "GND", "Knob GND": "GND"}
    return {terminal: f"GPIO{gpio}" for terminal, gpio in gpios.items()} | power


def compare(name: str, wires: Iterable[Wire], config: str, wanted: dict[str, str]) -> Iterator[str]:
    found: dict[str, set[str]] = {}
    for wire in wires:
        signal = SIGNALS.get(wire.pin, "no pin")
        found.setdefault(wire.terminal, set()).add(signal)
        if wire.signal != signal:
            yield f"{name}: header pin {wire.pin} is {signal}, not {wire.signal}"
    for terminal in sorted(found.keys() | wanted.keys()):
        if found.get(terminal) != {wanted.get(terminal)}:
            has = " and ".join(sorted(found.get(terminal, ["nothing"])))
            needs = wanted.get(terminal, "nothing")
            yield f"{name}: {terminal} is on {has}, but {config}.yaml needs {needs}"


def _problems(root: Path) -> Iterator[str]:
    def read(name: str) -> str:
        return (root / "hardware" / name).read_text(encoding="utf-8")

    for bus in ("i2c", "spi"):
        wanted = wanted_signals(read_config(root, "default"), bus) | _KNOB_MODULE
        name = f"wiring-{bus}.svg"
        yield from compare(name, drawing_wires(read(name)), "default", wanted | _RAIL)
        yield from compare("pins.md", table_wires(read("pins.md"), bus), "default", wanted)

    for config_name, name in DRAWN_CONFIGS.items():
        config = read_config(root, config_name)
        wanted = wanted_signals(config, config["display"]["interface"]) | _KNOB_MODULE | _RAIL
        yield from compare(name, drawing_wires(read(name)), config_name, wanted)


def pin_problems(root: Path) -> list[str]:
    return list(dict.fromkeys(_problems(root)))
