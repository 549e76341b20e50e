"""Two uses of one GPIO pin."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from dixit_scorekeeper.config.problems import Problem
from dixit_scorekeeper.config.settings import BUTTON_PINS, KEYS, DisplaySettings, Settings
from dixit_scorekeeper.config.values import HIGHEST_PIN
from dixit_scorekeeper.frozen import frozen

_ALWAYS_TAKEN = {
    **dict.fromkeys((0, 1), "the I2C bus of the HAT EEPROM"),
    **dict.fromkeys((2, 3), "the I2C bus"),
    **dict.fromkeys((14, 15), "the serial console"),
}
# The SPI pins for each chip select. GPIO 9 (MISO) is free, since the panel never answers. The
# second chip select takes the first one's pin too.
_TAKEN_BY_SPI = {0: (8, 10, 11), 1: (7, 8, 10, 11)}
_KNOB = ("a", "b", "switch")
_RESET, _DC, _SOUND, _OFF = "display.reset", "display.dc", "sound.pin", "power.off_pin"


@frozen
class _Claim:
    user: str
    pin: int
    usual_pin: int | None  # None for a part that the gadget can do without
    line: int | None  # None if the pin is not written in the file


def pins_in_use(settings: Settings) -> dict[int, str]:
    """Who has each pin, apart from the buses."""
    return {claim.pin: claim.user for claim in _claims(settings, {})}


def pin_clashes(settings: Settings, lines: Mapping[str, int]) -> Iterator[Problem]:
    buses = bus_pins(settings.display)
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


def without_pin_clashes(settings: Settings, lines: Mapping[str, int]) -> Settings:
    """A switch that loses its pin gets a free one. An output that loses its pin is left out."""
    # The panel needs DC to show the error. Any other output must yield to a pin that the file
    # gives to a switch, or a press would short it to ground. A switch that is only on its default
    # pin must yield to the off pin, where its pull-up would cut the power.
    claims = sorted(
        _claims(settings, lines),
        key=lambda c: (c.user != _DC, c.line is None, c.user in (_RESET, _OFF)),
    )
    needed = [claim for claim in claims if claim.usual_pin is not None or claim.user == _OFF]
    optional = [claim for claim in claims if claim not in needed]
    taken = set(bus_pins(settings.display))
    pins: dict[str, int] = {}

    def give(user: str, *wishes: int | None) -> None:
        free = [pin for pin in wishes if pin is not None and pin not in taken]
        if free and user not in pins:
            pins[user] = free[0]
            taken.add(free[0])

    for claim in needed:
        give(claim.user, claim.pin)
    for claim in needed:
        if claim.user not in (_RESET, _OFF):
            give(claim.user, claim.usual_pin, *BUTTON_PINS, *range(HIGHEST_PIN + 1))
    for claim in optional:
        give(claim.user, claim.pin)
    return _with_pins(settings, pins)


def _with_pins(settings: Settings, pins: Mapping[str, int]) -> Settings:
    players = []
    for number, player in enumerate(settings.players, 1):
        on_a_pin = settings.lights.driver == "gpio"
        light = pins.get(f"player {number}'s light") if on_a_pin else player.light
        players.append(replace(player, pin=pins.get(f"player {number}"), light=light))
    display, encoder = settings.display, settings.encoder
    knob: dict[str, Any] = {key: pins.get(f"encoder.{key}", getattr(encoder, key)) for key in _KNOB}
    keys: dict[str, Any] = {key: pins.get(f"keys.{key}") for key in KEYS}
    return replace(
        settings,
        players=tuple(players),
        encoder=replace(encoder, **knob),
        keys=replace(settings.keys, **keys),
        display=replace(display, reset=pins.get(_RESET), dc=pins.get(_DC, display.dc)),
        sound=replace(settings.sound, pin=pins.get(_SOUND)),
        power=replace(settings.power, off_pin=pins.get(_OFF)),
    )


def bus_pins(display: DisplaySettings) -> dict[int, str]:
    if display.interface != "spi":
        return _ALWAYS_TAKEN
    return _ALWAYS_TAKEN | dict.fromkeys(_TAKEN_BY_SPI[display.spi_device], "the SPI bus")


def _claims(settings: Settings, lines: Mapping[str, int]) -> Iterator[_Claim]:
    for number, (player, usual) in enumerate(zip(settings.players, BUTTON_PINS, strict=False), 1):
        if player.pin is not None:
            yield _Claim(f"player {number}", player.pin, usual, lines.get(f"player {number}.pin"))
    if settings.lights.driver == "gpio":
        for number, pin in settings.light_outputs.items():
            line = lines.get(f"player {number}.light")
            yield _Claim(f"player {number}'s light", pin, None, line)
    for key, pin in settings.keys.pins.items():
        yield _Claim(f"keys.{key}", pin, pin, lines.get(f"keys.{key}"))
    knob = () if settings.keys.replace_the_knob else _KNOB
    users = [*(f"encoder.{key}" for key in knob), _RESET, _SOUND, _OFF]
    if settings.display.interface == "spi":
        users.append(_DC)
    for user in users:
        section, key = user.split(".")
        pin, usual = (getattr(getattr(each, section), key) for each in (settings, Settings()))
        if pin is not None:
            yield _Claim(user, pin, usual, lines.get(user))


def _way_out(holder: _Claim, claim: _Claim) -> str:
    where = f"on line {holder.line}" if holder.line else "by default"
    hint = f"{holder.user} has it {where}"
    if _RESET in (holder.user, claim.user):
        return f"{hint}; if the panel has no reset wire, set 'reset: off' under display"
    if holder.user.startswith("player") and holder.line is None:
        return f"{hint}; list the players with their own pins"
    return hint
