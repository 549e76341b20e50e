"""Typed settings, with the built-in defaults. Field names are the config file's keys."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

from dixit_scorekeeper.frozen import derived, frozen

LANGUAGES = ("en", "fr", "de", "es", "it", "pt", "pl", "nl", "uk", "ru", "ja", "ko", "zh")
ENTRIES = ("auto", "reveal", "together", "quick", "cards", "secret")
FOUR_POINT_RULES = ("off", "three", "all")
DRIVERS = ("ssd1309", "ssd1306", "sh1106")
INTERFACES = ("i2c", "spi")
PIN_FACTORIES = ("auto", "gpiod", "lgpio", "rpigpio", "mock")
GAUGES = ("none", "pisugar3", "ina219", "max17040", "max17048")
# Each gauge's usual address. The INA219's is that of Waveshare's UPS HAT (C).
GAUGE_ADDRESSES = {"pisugar3": 0x57, "ina219": 0x43, "max17040": 0x36, "max17048": 0x36}
LIGHT_DRIVERS = ("none", "aw9523", "gpio")
AW9523_ADDRESSES = (0x58, 0x59, 0x5A, 0x5B)
AW9523_OUTPUTS = 16
PWM_PINS = (12, 13, 18, 19)
CLOCK_CHIPS = ("none", "ds3231")
CLOCK_ADDRESS = 0x68
COLOURS = (
    *("Red", "Blue", "Green", "Yellow", "Pink", "White"),
    *("Purple", "Orange", "Black", "Brown", "Grey", "Teal"),
)
FEWEST_BUTTONS = 3  # for a game of any edition
KEYS = ("up", "down", "left", "right", "click", "ok", "done", "back")
# With `dim_after_minutes: auto`, a still picture soon dims. The standings turn their pages, which
# spreads the wear, and stay bright through a slow round.
STILL_MINUTES, TURNING_MINUTES = 2, 10
# Each HAT's panel and its pins for up, down, left and right, with the `rotate` that they suit.
HAT_STICKS: dict[tuple[object, ...], int] = {
    ("sh1106", "spi", 6, 19, 5, 26): 180,
    ("ssd1306", "i2c", 17, 22, 27, 23): 0,
}
BUTTON_PINS = (5, 6, 13, 19, 26, 21, 20, 16, 12, 23, 18, 4)


@frozen
class ButtonSettings:
    name: str
    pin: int | None  # None for a seat with no button
    # False for a colour, which is translated and is nobody in the hall of fame.
    named: bool = False
    # An output of the AW9523, or a pin. `Settings.light_outputs` fills in those left out.
    light: int | None = None


@frozen
class PointSettings:
    """House points. None leaves a number to the edition."""

    clue: int | None = None
    clue_per_finder: int | None = None
    found: int | None = None
    all_found: int | None = None
    all_found_clue: int | None = None
    none_found: int | None = None
    none_found_clue: int | None = None
    decoy: int | None = None
    lone_finder: int | None = None
    single_vote: int | None = None
    party_vote: int | None = None
    party_most: int | None = None
    party_alone: int | None = None
    party_red: int | None = None


@frozen
class GameSettings:
    edition: str = "dixit"
    entry: str = "auto"
    # House rules. None leaves the matter to the edition.
    target: int | None = None
    rounds: int | None = None
    laps: int | None = None
    expansions: int = 0
    deck: int | None = None
    bonus_cap: int | None = None  # 0 lifts the cap
    four_point_rule: str | None = None  # off, three or all
    play_on_after_tie: bool = False
    points: PointSettings = PointSettings()
    boxes: tuple[str, ...] | None = None  # the editions that Seating offers. None is all of them


@frozen
class EncoderSettings:
    a: int = 17
    b: int = 27
    switch: int = 22
    edges_per_detent: int = 4
    reverse: bool = False


@frozen
class KeysSettings:
    """A stick, or keys that work like one. `ok`, `done` and `back` may also stand beside a knob."""

    up: int | None = None
    down: int | None = None
    left: int | None = None
    right: int | None = None
    click: int | None = None
    ok: int | None = None  # a second key that clicks
    back: int | None = None  # does at once what a hold does
    back_label: str = ""  # what is printed beside that key
    done: int | None = None  # ends a name or a list, wherever the cursor is
    done_label: str = ""

    @property
    def pins(self) -> dict[str, int]:
        return {key: pin for key in KEYS if (pin := getattr(self, key)) is not None}

    @property
    def replace_the_knob(self) -> bool:
        return (self.up, self.down, self.left, self.right, self.click) != (None,) * 5

    @property
    def four_ways(self) -> bool:
        return self.left is not None and self.right is not None

    def line_of(self, key: str) -> str:
        """What clicks and can be held is "switch". That falls to `ok` if nothing else goes back."""
        stands_in = self.replace_the_knob and self.click is None and self.back is None
        return "switch" if key == ("ok" if stands_in else "click") else key


@frozen
class DisplaySettings:
    driver: str = "ssd1309"
    interface: str = "i2c"
    address: int = 0x3C
    i2c_bus: int = 1
    spi_device: int = 0
    rotate: int = 0  # degrees: 0 or 180
    reset: int | None = 25
    dc: int = 24
    brightness: int = 80  # percent
    far_side: tuple[int, ...] = ()  # the buttons whose players see the panel upside down


@frozen
class LightsSettings:
    driver: str = "none"
    address: int = 0x58
    brightness: int = 25  # percent; the AW9523 only


@frozen
class SoundSettings:
    pin: int | None = None
    enabled: bool = True


@frozen
class ClockSettings:
    chip: str = "none"


@frozen
class GpioSettings:
    pin_factory: str = "auto"


@frozen
class PowerSettings:
    # Minutes since the last input. None means never.
    dim_after_minutes: float | Literal["auto"] | None = "auto"
    dark_after_minutes: float | None = 15
    off_after_minutes: float | None = 60
    # Driven high once the system has halted, to open a latching switch.
    off_pin: int | None = None


@frozen
class BatterySettings:
    gauge: str = "none"
    address: int | None = None  # None is the gauge's usual address
    low_percent: int = 15
    empty_percent: int = 3


@frozen
class Settings:
    language: str = "en"
    game: GameSettings = GameSettings()
    players: tuple[ButtonSettings, ...] = tuple(map(ButtonSettings, COLOURS, BUTTON_PINS))
    encoder: EncoderSettings = EncoderSettings()
    display: DisplaySettings = DisplaySettings()
    gpio: GpioSettings = GpioSettings()
    power: PowerSettings = PowerSettings()
    battery: BatterySettings = BatterySettings()
    lights: LightsSettings = LightsSettings()
    sound: SoundSettings = SoundSettings()
    clock: ClockSettings = ClockSettings()
    keys: KeysSettings = KeysSettings()
    # Chosen on the device, and no key of the file: broken buttons, and seats beyond `players`.
    no_button: Sequence[int] = ()
    # No key of the file either: it is off for a file that names an edition, and for a script.
    asks_for_the_box: bool = True

    @derived
    def buttons(self) -> frozenset[int]:
        """The seats that have a button. The others are answered on the knob."""
        wired = frozenset(n for n, each in enumerate(self.players, 1) if each.pin is not None)
        return wired.difference(self.no_button)

    @property
    def stick_is_turned(self) -> bool:
        """A HAT's stick is fixed to its panel, so it turns when the picture does."""
        panel, keys = self.display, self.keys
        hat = panel.driver, panel.interface, keys.up, keys.down, keys.left, keys.right
        return HAT_STICKS.get(hat, panel.rotate) != panel.rotate

    def with_added_seats(self) -> "Settings":
        added = range(len(self.players) + 1, max(self.no_button, default=0) + 1)
        if not added:
            return self
        seats = (ButtonSettings(self.colour_of(seat), None) for seat in added)
        return replace(self, players=(*self.players, *seats))

    def colour_of(self, button: int) -> str:
        """What the button is called when no person has it. No two buttons get the same."""
        colours = {n: each.name for n, each in enumerate(self.players, 1) if not each.named}
        for number, usual in enumerate(COLOURS, 1):
            if usual not in colours.values():
                colours.setdefault(number, usual)
        spare = (colour for colour in COLOURS if colour not in colours.values())
        for number in range(1, button + 1):
            if number not in colours:
                colours[number] = next(spare)
        return colours[button]

    @property
    def light_outputs(self) -> dict[int, int]:
        """The AW9523's output or the pin of each button that has a light."""
        outputs = {}
        for button, player in enumerate(self.players, 1):
            if self.lights.driver != "none" and player.light is not None:
                outputs[button] = player.light
            elif self.lights.driver == "aw9523":
                outputs[button] = button - 1
        return outputs


def with_value(section: Any, key: str, value: object) -> Any:
    """A copy of some settings with one changed. The key is a path, such as `game.points.clue`."""
    name, _, deeper = key.partition(".")
    if deeper:
        value = with_value(getattr(section, name), deeper, value)
    return replace(section, **{name: value})
