"""The builds that the set-up knows. Each is one of the ready configs, read from its file."""

import sys
from functools import cache
from pathlib import Path

from dixit_scorekeeper.config.loader import load_settings
from dixit_scorekeeper.config.settings import Settings
from dixit_scorekeeper.frozen import frozen

_IN_A_CHECKOUT = Path(__file__).parents[3] / "config"
_INSTALLED = Path(sys.prefix, "share/dixit-scorekeeper/ready-configs")  # on the card too
_REFERENCE = "default.yaml"


@frozen
class Build:
    name: str  # of its file, such as "hat-waveshare"
    settings: Settings


def _folder() -> Path:
    return _IN_A_CHECKOUT if (_IN_A_CHECKOUT / _REFERENCE).exists() else _INSTALLED


@cache
def builds(family: str) -> tuple[Build, ...]:
    """`family` is "hat", "table" or "breadboard". The one with the fewest seats comes first."""
    found = (Build(path.stem, load_settings(path)) for path in _folder().glob(f"{family}*.yaml"))
    return tuple(sorted(found, key=lambda build: (len(build.settings.players), build.name)))


def reference_text() -> str:
    """The config that explains every key."""
    return (_folder() / _REFERENCE).read_text(encoding="utf-8")


def button_pins(settings: Settings) -> set[int]:
    return {player.pin for player in settings.players if player.pin is not None}
