"""Puts a scorekeeper together, the same way for the device and for a script."""

from collections.abc import Callable

from dixit_scorekeeper.app.keeper import Keeper
from dixit_scorekeeper.app.restore import as_stored, fitted_to_config
from dixit_scorekeeper.app.scorekeeper import Scorekeeper
from dixit_scorekeeper.app.worker import Worker
from dixit_scorekeeper.config.settings import Settings
from dixit_scorekeeper.device.panel import Picture
from dixit_scorekeeper.device.pins import Pins
from dixit_scorekeeper.store.store import Store
from dixit_scorekeeper.ui.stage import Stage


def assemble(
    settings: Settings,
    store: Store,
    worker: Worker,
    pins: Pins,
    show: Callable[[Picture], None],
    now: float,
    salt: int = 0,
) -> Scorekeeper:
    stored = as_stored(store, settings, salt)
    keeper, table = Keeper(store, worker, stored), fitted_to_config(stored)
    # A choice that the config has overruled must stay gone if the config changes back.
    keeper.note(table, now)
    return Scorekeeper(Stage(table, now), keeper, show, pins.closed_at_start, now)
