"""Settings chosen on the device. Each wins until its key changes in the config file."""

import json
from collections.abc import Mapping
from dataclasses import replace
from functools import reduce
from typing import Any

from dixit_scorekeeper.config.settings import Settings
from dixit_scorekeeper.frozen import frozen


@frozen
class Choice:
    """Both values are JSON."""

    chosen: str
    in_file: str


Choices = Mapping[str, Choice]  # by key, such as "game.entry"


def value_of(settings: Settings, key: str) -> Any:
    return reduce(getattr, key.split("."), settings)


def choose(choices: Choices, in_file: Settings, key: str, value: object) -> Choices:
    others = {other: choice for other, choice in choices.items() if other != key}
    if value == value_of(in_file, key):
        return others
    return {**others, key: Choice(json.dumps(value), json.dumps(value_of(in_file, key)))}


def still_standing(choices: Choices, in_file: Settings) -> Choices:
    return {k: c for k, c in choices.items() if c.in_file == json.dumps(value_of(in_file, k))}


def with_choices(settings: Settings, choices: Choices) -> Settings:
    for key, choice in choices.items():
        section, _, name = key.partition(".")
        value = json.loads(choice.chosen)
        if name:
            value = replace(getattr(settings, section), **{name: value})
        settings = replace(settings, **{section: value})
    return settings
