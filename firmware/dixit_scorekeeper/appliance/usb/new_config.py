"""Checks that a config from the USB drive leaves a gadget on which people can play."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from dixit_scorekeeper.appliance import places
from dixit_scorekeeper.config.document import compose
from dixit_scorekeeper.config.last_good import settings_despite_mistakes
from dixit_scorekeeper.config.loader import LARGEST_FILE, ConfigError, load_settings
from dixit_scorekeeper.config.problems import Problem
from dixit_scorekeeper.config.reading import ParsedConfig
from dixit_scorekeeper.config.settings import FEWEST_BUTTONS, Settings
from dixit_scorekeeper.config.text import decode

__all__ = ["ConfigError", "needs_trial", "read"]

_FEWEST_MINUTES = {"dark_after_minutes": 0.25, "off_after_minutes": 1}


def read(path: Path) -> Settings | None:
    """Raises ConfigError. None if it sets nothing, as when a copy did not finish."""
    settings, parsed = load_settings(path), ParsedConfig()
    parsed.take_document(compose(decode(path.read_bytes(), LARGEST_FILE)))
    for problem in sorted(_unplayable(settings, parsed.lines), key=lambda each: each.line or 0):
        raise problem.within(path.name)
    return settings if parsed.lines else None


def needs_trial(settings: Settings) -> bool:
    in_use, _mistake = settings_despite_mistakes(places.CONFIG, places.GAMES)
    return _parts(settings) != _parts(in_use)


def _parts(settings: Settings) -> object:
    """The settings that, if wrong, could leave the panel dark, the controls dead or no power."""
    return (
        replace(settings.display, far_side=()),
        (settings.encoder, settings.keys.pins, [player.pin for player in settings.players]),
        (settings.lights.driver, settings.light_outputs, settings.sound.pin),
        (settings.power.off_pin, settings.battery),
    )


def _unplayable(settings: Settings, lines: Mapping[str, int]) -> Iterator[Problem]:
    """Settings that the card refuses.

    `run` and `sim` allow them, because there a terminal can put them right.
    """
    if len(settings.players) < FEWEST_BUTTONS:
        yield Problem(lines.get("player 1"), f"a game needs {FEWEST_BUTTONS} players or more")
    for key, fewest in _FEWEST_MINUTES.items():
        if (getattr(settings.power, key) or fewest) < fewest:
            yield Problem(lines.get(f"power.{key}"), f"{key} must be {fewest} or more")
    if settings.gpio.pin_factory not in ("auto", "gpiod"):
        yield Problem(lines.get("gpio.pin_factory"), "pin_factory must be auto on this card")
    if settings.display.i2c_bus != 1:
        yield Problem(lines.get("display.i2c_bus"), "i2c_bus must be 1 on this card")
