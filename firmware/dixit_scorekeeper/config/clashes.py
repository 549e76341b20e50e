"""Values that are each fine and cannot go together, such as two parts at one address."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from dixit_scorekeeper.config.pin_clashes import pin_clashes, without_pin_clashes
from dixit_scorekeeper.config.problems import Problem
from dixit_scorekeeper.config.settings import (
    AW9523_OUTPUTS,
    CLOCK_ADDRESS,
    GAUGE_ADDRESSES,
    BatterySettings,
    Settings,
)

_PARTS = {"display": "display", "battery": "gauge", "lights": "AW9523", "clock": "clock chip"}


def find_clashes(settings: Settings, lines: Mapping[str, int]) -> Iterator[Problem]:
    yield from pin_clashes(settings, lines)
    yield from _light_clashes(settings, lines)
    keys = settings.keys
    needed = "up", "down", "click" if keys.ok is None else "ok"
    lacking = [key for key in needed if key not in keys.pins]
    if keys.replace_the_knob and lacking:
        first = min((lines.get(f"keys.{key}", 0) for key in keys.pins), default=0)
        hint = "up, down and either click or ok together take the knob's place"
        yield Problem(first or None, f"keys has no pin for '{lacking[0]}'", hint)
    battery = settings.battery
    if battery.empty_percent >= battery.low_percent:
        line = max(lines.get(f"battery.{key}_percent", 0) for key in ("low", "empty"))
        empty, low = battery.empty_percent, battery.low_percent
        yield Problem(line, f"empty_percent ({empty}) must be below low_percent ({low})")
    for holder, section, address in _shared_addresses(settings):
        written = lines.get(f"{section}.address") or lines.get(f"{holder}.address")
        cause = f"the {_PARTS[section]}'s address {address:#x} is also the {_PARTS[holder]}'s"
        yield Problem(written, cause)
    if missing := [n for n in settings.display.far_side if n > len(settings.players)]:
        cause = f"far_side has button {missing[0]}, but there are only {len(settings.players)}"
        yield Problem(lines.get("display.far_side"), cause, "it takes button numbers, not pins")


def without_clashes(settings: Settings, lines: Mapping[str, int]) -> Settings:
    """The nearest settings that can be opened. An optional part that clashes is left out."""
    settings, usual = without_pin_clashes(settings, lines), Settings()
    for _, section, _ in list(_shared_addresses(settings)):
        settings = replace(settings, **{section: getattr(usual, section)})
    if any(_light_clashes(settings, lines)):
        settings = replace(settings, lights=usual.lights)
    battery, display = settings.battery, settings.display
    if battery.empty_percent >= battery.low_percent:
        battery = BatterySettings(battery.gauge, battery.address)
    far_side = tuple(n for n in display.far_side if n <= len(settings.players))
    return replace(settings, battery=battery, display=replace(display, far_side=far_side))


def i2c_addresses(settings: Settings) -> dict[str, int]:
    """The address of every part on the I2C bus, by its section of the config."""
    addresses = {}
    if settings.display.interface == "i2c":
        addresses["display"] = settings.display.address
    if settings.battery.gauge != "none":
        addresses["battery"] = settings.battery.address or GAUGE_ADDRESSES[settings.battery.gauge]
    if settings.lights.driver == "aw9523":
        addresses["lights"] = settings.lights.address
    if settings.clock.chip != "none":
        addresses["clock"] = CLOCK_ADDRESS
    return addresses


def _shared_addresses(settings: Settings) -> Iterator[tuple[str, str, int]]:
    holders: dict[int, str] = {}
    for section, address in i2c_addresses(settings).items():
        if holders.setdefault(address, section) != section:
            yield holders[address], section, address


def _light_clashes(settings: Settings, lines: Mapping[str, int]) -> Iterator[Problem]:
    outputs = settings.light_outputs
    if settings.lights.driver == "gpio" and not outputs:
        hint = "give each a pin, as in {name: Red, pin: 5, light: 7}"
        yield Problem(lines.get("lights.driver"), "lights are on gpio, but no player has one", hint)
    if settings.lights.driver != "aw9523":
        return
    holders: dict[int, int] = {}
    # Whoever has their usual output comes first, so the line reported is the one that was edited.
    for button in sorted(outputs, key=lambda button: outputs[button] != button - 1):
        output, line = outputs[button], lines.get(f"player {button}.light")
        if output >= AW9523_OUTPUTS:
            cause = f"player {button}'s light must be 0 to {AW9523_OUTPUTS - 1}, not {output}"
            yield Problem(line, cause, "for LEDs on the Pi's own pins, set 'driver: gpio'")
        elif (holder := holders.setdefault(output, button)) != button:
            cause = f"light {output} is used twice: player {holder} and player {button}"
            yield Problem(line, cause, "a player with no 'light' has their button's number less 1")
