"""Values that are each fine and cannot go together: above all, two uses of one pin."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from dixit_scorekeeper.config.problems import Problem
from dixit_scorekeeper.config.settings import BUTTON_PINS, BatterySettings, Settings
from dixit_scorekeeper.config.values import HIGHEST_PIN
from dixit_scorekeeper.frozen import frozen

_ALWAYS_TAKEN = {
    **dict.fromkeys((0, 1), "the I2C bus of the HAT EEPROM"),
    **dict.fromkeys((2, 3), "the I2C bus"),
    **dict.fromkeys((14, 15), "the serial console"),
}
_TAKEN_BY_SPI = dict.fromkeys(range(7, 12), "the SPI bus")
_RESET, _DC = "display.reset", "display.dc"


@frozen
class _Claim:
    user: str
    pin: int
    usual_pin: int
    line: int | None  # None if the pin is not written in the file


def find_clashes(settings: Settings, lines: Mapping[str, int]) -> Iterator[Problem]:
    yield from _pin_clashes(settings, lines)
    battery = settings.battery
    if battery.empty_percent >= battery.low_percent:
        line = max(lines.get(f"battery.{key}_percent", 0) for key in ("low", "empty"))
        empty, low = battery.empty_percent, battery.low_percent
        yield Problem(line, f"empty_percent ({empty}) must be below low_percent ({low})")
    if _gauge_is_at_the_panel(settings):
        cause = f"address {battery.address:#x} is also the display's"
        yield Problem(lines.get("battery.address"), cause)


def without_clashes(settings: Settings, lines: Mapping[str, int]) -> Settings:
    """The nearest settings that can be opened. The loser of a pin gets a free one."""
    # The panel needs DC to show the error. Reset is an output: it must yield to a pin that the
    # file gives to a switch, or a press would short it to ground.
    claims = sorted(
        _claims(settings, lines), key=lambda c: (c.user != _DC, c.line is None, c.user == _RESET)
    )
    taken = set(_bus_pins(settings))
    pins: dict[str, int] = {}
    for claim in claims:
        if claim.pin not in taken:
            taken.add(pins.setdefault(claim.user, claim.pin))
    for claim in claims:
        if claim.user not in pins and claim.user != _RESET:
            spare = (claim.usual_pin, *BUTTON_PINS, *range(HIGHEST_PIN + 1))
            taken.add(pins.setdefault(claim.user, next(p for p in spare if p not in taken)))
    battery = settings.battery
    if battery.empty_percent >= battery.low_percent:
        battery = BatterySettings(battery.gauge, battery.address)
    display, encoder = settings.display, settings.encoder
    return replace(
        settings,
        players=tuple(
            replace(player, pin=pins[f"player {n}"]) for n, player in enumerate(settings.players, 1)
        ),
        encoder=replace(
            encoder, a=pins["encoder.a"], b=pins["encoder.b"], switch=pins["encoder.switch"]
        ),
        display=replace(display, reset=pins.get(_RESET), dc=pins.get(_DC, display.dc)),
        battery=BatterySettings() if _gauge_is_at_the_panel(settings) else battery,
    )


def _gauge_is_at_the_panel(settings: Settings) -> bool:
    display, battery = settings.display, settings.battery
    shares_bus = display.interface == "i2c" and battery.gauge != "none"
    return shares_bus and battery.address == display.address


def _bus_pins(settings: Settings) -> dict[int, str]:
    return _ALWAYS_TAKEN | (_TAKEN_BY_SPI if settings.display.interface == "spi" else {})


def _claims(settings: Settings, lines: Mapping[str, int]) -> Iterator[_Claim]:
    for number, (player, usual) in enumerate(zip(settings.players, BUTTON_PINS, strict=False), 1):
        yield _Claim(f"player {number}", player.pin, usual, lines.get(f"player {number}.pin"))
    users = ["encoder.a", "encoder.b", "encoder.switch", _RESET]
    if settings.display.interface == "spi":
        users.append(_DC)
    for user in users:
        section, key = user.split(".")
        pin, usual = (getattr(getattr(each, section), key) for each in (settings, Settings()))
        if pin is not None:
            yield _Claim(user, pin, usual, lines.get(user))


def _pin_clashes(settings: Settings, lines: Mapping[str, int]) -> Iterator[Problem]:
    buses = _bus_pins(settings)
    holders: dict[int, _Claim] = {}
    # Whoever is on their usual pin comes first, so the line reported is the one that was edited.
    for claim in sorted(
        _claims(settings, lines), key=lambda c: (c.pin != c.usual_pin, c.line or 0)
    ):
        holder = holders.setdefault(claim.pin, claim)
        if claim.pin in buses:
            cause = f"GPIO {claim.pin} is taken by {buses[claim.pin]}"
            yield Problem(claim.line, cause, f"give {claim.user} another pin")
        elif holder is not claim:
            cause = f"GPIO {claim.pin} is used twice: {holder.user} and {claim.user}"
            yield Problem(claim.line, cause, _way_out(holder, claim))


def _way_out(holder: _Claim, claim: _Claim) -> str:
    where = f"on line {holder.line}" if holder.line else "by default"
    hint = f"{holder.user} has it {where}"
    if _RESET in (holder.user, claim.user):
        return f"{hint}; if the panel has no reset wire, set 'reset: off' under display"
    if holder.user.startswith("player") and holder.line is None:
        return f"{hint}; list the players with their own pins"
    return hint
