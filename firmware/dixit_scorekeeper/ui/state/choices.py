"""Settings chosen on the device. Each wins until its key changes in the config file."""

import json
from collections.abc import Mapping
from functools import reduce
from typing import Any

from dixit_scorekeeper.config.settings import Settings, with_value
from dixit_scorekeeper.frozen import frozen


@frozen
class Choice:
    """The values are JSON."""

    chosen: str
    in_file: str
    or_in_file: tuple[str, ...] = ()  # what an upgrade, and no person, may have changed that to


Choices = Mapping[str, Choice]  # by key, such as "game.entry"


def value_of(settings: Settings, key: str) -> Any:
    return reduce(getattr, key.split("."), settings)


def chosen_over(in_file: Settings, key: str, value: object) -> Choice:
    return Choice(json.dumps(value), json.dumps(value_of(in_file, key)))


def still_standing(choices: Choices, in_file: Settings) -> Choices:
    return {
        key: chosen_over(in_file, key, json.loads(choice.chosen))
        for key, choice in choices.items()
        if json.dumps(value_of(in_file, key)) in (choice.in_file, *choice.or_in_file)
    }


def with_choices(settings: Settings, choices: Choices) -> Settings:
    for key, choice in choices.items():
        settings = with_value(settings, key, json.loads(choice.chosen))
    return settings.with_added_seats()
