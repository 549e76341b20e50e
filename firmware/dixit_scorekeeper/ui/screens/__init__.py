"""One module for each screen or small family.

Screens lead to each other in circles, and start-up needs only one of them. So they reach each
other as `screens.module.Name`, and a module loads when it is first named.
"""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

__all__ = [
    "corrections", "game_over", "home", "house_rules", "how_to_play", "main_menu", "mend",
    "owners", "past_games", "players", "quick", "review", "seating", "secret", "settings",
    "spelling", "start", "statistics", "track", "votes", "wiring",
]  # fmt: skip

if TYPE_CHECKING:
    from dixit_scorekeeper.ui.screens import (
        corrections,
        game_over,
        home,
        house_rules,
        how_to_play,
        main_menu,
        mend,
        owners,
        past_games,
        players,
        quick,
        review,
        seating,
        secret,
        settings,
        spelling,
        start,
        statistics,
        track,
        votes,
        wiring,
    )  # fmt: skip
else:

    def __getattr__(name: str) -> ModuleType:
        if name not in __all__:
            raise AttributeError(name)
        return import_module(f"{__name__}.{name}")
