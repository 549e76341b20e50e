"""What can be sensed before anyone touches a control: the panel's bus and the chips on I2C."""

from collections.abc import Callable
from typing import Any

from dixit_scorekeeper.config.clashes import i2c_addresses
from dixit_scorekeeper.config.pin_clashes import bus_pins
from dixit_scorekeeper.config.settings import DisplaySettings, Settings
from dixit_scorekeeper.config.values import HIGHEST_PIN
from dixit_scorekeeper.device.gpio.factory import PinFactory
from dixit_scorekeeper.device.parts.i2c import PANEL_ADDRESSES, answers
from dixit_scorekeeper.frozen import frozen, replace
from dixit_scorekeeper.setup.builds import builds, button_pins

_RESET_PIN = 25
# A module may have a capacitor on its reset line, and the Pi's pulls are weak.
_PULL_SECONDS = 0.2


@frozen
class Found:
    display: DisplaySettings  # its driver and its way up are only guesses
    table_chips: frozenset[int] | None  # the addresses that answer. None if I2C would not open
    before: Settings | None = None  # the config that is being replaced

    @property
    def may_be_the_table(self) -> bool:
        return self.display.interface == "spi" and self.table_chips != frozenset()

    @property
    def is_the_table(self) -> bool:
        """One chip alone could be a battery HAT's clock or gauge."""
        return self.may_be_the_table and len(self.table_chips or ()) >= 2

    @property
    def table_buttons(self) -> set[int]:
        return {pin for build in builds("table") for pin in button_pins(build.settings)}

    def is_a_players_button(self, pin: int) -> bool:
        return self.is_the_table and pin in self.table_buttons

    def inputs(self, *, table_ruled_out: bool) -> set[int]:
        """The pins that may be pulled up. On a power latch's pin, that would cut the power."""
        display = self.display
        taken = {*bus_pins(display), display.reset}
        if display.interface == "spi":
            taken.add(display.dc)
        if self.before:
            taken.add(self.before.power.off_pin)
        if self.may_be_the_table and not table_ruled_out:
            taken |= {build.settings.power.off_pin for build in builds("table")}
        return set(range(HIGHEST_PIN + 1)) - taken

    def __str__(self) -> str:
        display = self.display
        panel = f"a panel on I2C at {display.address:#04x}"
        if display.interface == "spi":
            panel = "no panel on I2C, so SPI is driven"
        if self.table_chips is None:
            return f"{panel}; the I2C bus does not open"
        chips = ", ".join(f"{address:#04x}" for address in sorted(self.table_chips))
        return f"{panel}; chips of the table board: {chips or 'none'}"


def probe(
    bus: Any, factory: PinFactory, pause: Callable[[float], None], before: Settings | None
) -> Found:
    """Drives no pin. `bus` is I2C, or None if that would not open."""
    display = _i2c_panel(bus, factory, pause, before) if bus else None
    if display is None:
        # Nothing on SPI can answer, so it is taken to be wired as it was, or as all of ours are.
        was_spi = before and before.display.interface == "spi"
        display = before.display if before and was_spi else DisplaySettings(interface="spi")
    wanted = {at for build in builds("table") for at in i2c_addresses(build.settings).values()}
    chips = frozenset(at for at in wanted if answers(bus, at)) if bus else None
    return Found(replace(display, far_side=()), chips, before)


def panel_address(bus: Any) -> int | None:
    return next((address for address in PANEL_ADDRESSES if answers(bus, address)), None)


def _i2c_panel(
    bus: Any, factory: PinFactory, pause: Callable[[float], None], before: Settings | None
) -> DisplaySettings | None:
    reset = _RESET_PIN
    if before and before.display.reset is not None:
        reset = before.display.reset
    elif before and before.power.off_pin == reset:
        address = panel_address(bus)
        return replace(before.display, address=address) if address else None

    def address_with(pull: str) -> int | None:
        factory.pin(reset).input_with_pull(pull)
        pause(_PULL_SECONDS)
        return panel_address(bus)

    # Down first, because an earlier config may have left it pulled up.
    wired = False
    if not (address := address_with("down")):
        if not (address := address_with("up")):
            return None
        # The pin will be driven, so make sure that the panel was not just slow to wake.
        wired = not address_with("down")
        address_with("up")
    # The panels with a reset pin are mostly the large ones, and those with four pins the 1.3".
    usual = DisplaySettings(driver="ssd1309" if wired else "sh1106")
    display = before.display if before and before.display.interface == "i2c" else usual
    return replace(display, address=address, reset=reset if wired else None)
