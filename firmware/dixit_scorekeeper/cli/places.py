"""Where the config and the games are when no flag says."""

import os
from argparse import Namespace
from pathlib import Path

from dixit_scorekeeper.config import installed
from dixit_scorekeeper.config.loader import load_settings
from dixit_scorekeeper.config.settings import Settings


def _home(variable: str, usual: str) -> Path:
    return Path(os.environ.get(variable) or Path.home() / usual) / "dixit-scorekeeper"


def config_path(arguments: Namespace) -> Path | None:
    """None means the built-in settings."""
    usual = (installed.SERVICE_CONFIG, _home("XDG_CONFIG_HOME", ".config") / "config.yaml")
    return arguments.config or next(filter(os.path.exists, usual), None)


def data_folder(arguments: Namespace) -> Path:
    """The simulator keeps out of the service's games unless it is told otherwise."""
    if arguments.data:
        return Path(arguments.data).absolute()
    if arguments.command != "sim" and os.path.isdir(installed.SERVICE_DATA):  # noqa: PTH112
        return installed.SERVICE_DATA
    return _home("XDG_DATA_HOME", ".local/share")


def settings_for(arguments: Namespace) -> Settings:
    path = config_path(arguments)
    return Settings() if path is None else load_settings(path)
