"""Every key of the config file, and the reader of its value."""

from collections.abc import Callable

from dixit_scorekeeper.config import settings
from dixit_scorekeeper.config.values import (
    NULLS,
    OFF,
    address,
    buttons,
    choice,
    key_label,
    light,
    lights_address,
    minutes,
    number_among,
    off_pin,
    pin,
    pwm_pin,
    several,
    whole,
    with_words,
    yes_or_no,
)
from dixit_scorekeeper.game.points import POINT_RANGES
from dixit_scorekeeper.game.rules import EDITIONS, HOUSE_RULE_RANGES

Reader = Callable[[str], object]

LANGUAGE: Reader = choice(settings.LANGUAGES)
_PIN_OR_NONE = with_words(dict.fromkeys(OFF), pin)
PLAYER_VALUES: dict[str, Reader] = {"pin": _PIN_OR_NONE, "light": light}
PLAYER_KEYS = ("name", *PLAYER_VALUES)
# These may be YAML lists, as in the examples. Their readers get the items with commas between them.
LISTS = {"display.far_side": "[5, 6]", "game.boxes": "[dixit, odyssey]"}
SECTIONS: dict[str, dict[str, Reader]] = {
    "game": {
        "edition": choice(EDITIONS),
        "entry": choice(settings.ENTRIES),
        **{rule: whole(*bounds) for rule, bounds in HOUSE_RULE_RANGES.items()},
        "bonus_cap": with_words(dict.fromkeys(OFF, 0), whole(*HOUSE_RULE_RANGES["bonus_cap"])),
        "four_point_rule": with_words(dict.fromkeys(OFF, "off"), choice(settings.FOUR_POINT_RULES)),
        "play_on_after_tie": yes_or_no,
        "boxes": with_words({"all": None}, several(choice(EDITIONS))),
    },
    "encoder": {
        "a": pin,
        "b": pin,
        "switch": pin,
        "edges_per_detent": number_among(4, 2, 1),
        "reverse": yes_or_no,
    },
    "keys": {
        **dict.fromkeys(settings.KEYS, _PIN_OR_NONE),
        **dict.fromkeys(("done_label", "back_label"), key_label),
    },
    "display": {
        "driver": choice(settings.DRIVERS),
        "interface": choice(settings.INTERFACES),
        "address": address,
        "i2c_bus": whole(0, 255),
        "spi_device": number_among(0, 1),
        "rotate": number_among(0, 180),
        "reset": with_words(dict.fromkeys(OFF + NULLS), pin),
        "dc": pin,
        "brightness": whole(1, 100, "%"),
        "far_side": with_words(dict.fromkeys(OFF, ()), buttons),
    },
    "lights": {
        "driver": with_words(dict.fromkeys(OFF, "none"), choice(settings.LIGHT_DRIVERS)),
        "address": lights_address,
        "brightness": whole(1, 100, "%"),
    },
    "sound": {"pin": with_words(dict.fromkeys(OFF), pwm_pin), "enabled": yes_or_no},
    "clock": {"chip": with_words(dict.fromkeys(OFF, "none"), choice(settings.CLOCK_CHIPS))},
    "gpio": {"pin_factory": choice(settings.PIN_FACTORIES)},
    "power": {
        "dim_after_minutes": with_words({"auto": "auto"}, minutes),
        "dark_after_minutes": minutes,
        "off_after_minutes": minutes,
        "off_pin": with_words(dict.fromkeys(OFF), off_pin),
    },
    "battery": {
        "gauge": with_words(dict.fromkeys(OFF, "none"), choice(settings.GAUGES)),
        "address": address,
        "low_percent": whole(1, 99, "%"),
        "empty_percent": whole(0, 50, "%"),
    },
}
# Sections inside a section.
INNER: dict[str, dict[str, Reader]] = {
    "game.points": {key: whole(*bounds) for key, bounds in POINT_RANGES.items()}
}
TOP_KEYS = ("language", "players", *SECTIONS)


def keys_of(section: str) -> list[str]:
    inner = (name.removeprefix(f"{section}.") for name in INNER if name.startswith(f"{section}."))
    return [*(SECTIONS | INNER)[section], *inner]
