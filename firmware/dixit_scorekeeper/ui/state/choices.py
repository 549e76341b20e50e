"""Settings chosen on the device. Each wins until its key changes in the config file."""

import json
from collections.abc import Mapping
from functools import reduce
from typing import Any

from dixit_scorekeeper.config.settings import Settings, with_value
from dixit_scorekeeper.frozen import frozen


@frozen
class Choice:
    """Both values are JSON."""

    chosen: str
    in_file: str
    knows_reveal: bool = False  # false in format 1 saves
    knows_auto: bool = False  # false in format 1 and 2 saves


Choices = Mapping[str, Choice]  # by key, such as "game.entry"


def value_of(settings: Settings, key: str) -> Any:
    return reduce(getattr, key.split("."), settings)


def chosen_over(in_file: Settings, key: str, value: object) -> Choice:
    was = json.dumps(value_of(in_file, key))
    return Choice(json.dumps(value), was, knows_reveal=True, knows_auto=True)


def still_standing(choices: Choices, in_file: Settings) -> Choices:
    return {
        key: chosen_over(in_file, key, json.loads(choice.chosen))
        for key, choice in choices.items()
        if not _overruled(choice, json.dumps(value_of(in_file, key)))
    }


def _overruled(choice: Choice, in_file: str) -> bool:
    # Upgrades took the shipped configs from cards to reveal to auto. The table had no say in that.
    shipped_then = '"reveal"' if choice.knows_reveal else '"cards"'
    shipped_since = ('"reveal"', '"auto"')
    upgraded = not choice.knows_auto and choice.in_file == shipped_then and in_file in shipped_since
    return choice.in_file != in_file and not upgraded


def with_choices(settings: Settings, choices: Choices) -> Settings:
    for key, choice in choices.items():
        settings = with_value(settings, key, json.loads(choice.chosen))
    return settings.with_added_seats()
