"""A test's config as settings."""

import re

from dixit_scorekeeper.config.loader import parse_settings
from dixit_scorekeeper.config.settings import with_value


def settings_of(config, entry="cards"):
    """`entry` is the way of entry if the config names none. None leaves the product's default."""
    settings = parse_settings(config.encode(), "test")
    named = re.search(r'\bentry"?:', config)
    return with_value(settings, "game.entry", entry) if entry and not named else settings
