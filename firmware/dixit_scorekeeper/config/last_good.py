"""The last config that had no mistake, which the gadget falls back on."""

import os
from contextlib import suppress
from pathlib import Path

from dixit_scorekeeper.config.loader import ConfigError, load_settings, salvage_settings
from dixit_scorekeeper.config.settings import Settings

LAST_GOOD_CONFIG = "last-good-config.yaml"


def settings_despite_mistakes(
    config: Path | None, folder: Path
) -> tuple[Settings, ConfigError | None]:
    try:
        return (Settings() if config is None else load_settings(config)), None
    except ConfigError as mistake:
        assert config is not None
        with suppress(ConfigError):
            return load_settings(folder / LAST_GOOD_CONFIG), mistake
        return salvage_settings(config), mistake


def remember(config: Path, folder: Path) -> None:
    copy = folder / LAST_GOOD_CONFIG
    with suppress(OSError):
        text = config.read_bytes()
        if not copy.exists() or copy.read_bytes() != text:
            draft = copy.with_suffix(".new")
            with draft.open("wb") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(copy)
