"""Loads the saved game and the half-entered round, so that play resumes where it stopped."""

import logging

from dixit_scorekeeper.config.settings import Settings
from dixit_scorekeeper.store.format.codec import BadData, from_json
from dixit_scorekeeper.store.format.rows import ORPHANED
from dixit_scorekeeper.store.reader import Reader
from dixit_scorekeeper.ui.state.table import Sitting, Table, fitted_to_config

log = logging.getLogger(__name__)


def restore(store: Reader, settings: Settings) -> Table:
    return fitted_to_config(as_stored(store, settings))


def as_stored(store: Reader, settings: Settings, salt: int = 0) -> Table:
    game, stored = store.load()
    try:
        sitting = from_json(Sitting, stored.get(ORPHANED, stored))
    except BadData as error:
        log.warning("The half-entered round cannot be read (%s). The scores are whole", error)
        sitting = Sitting()
    return Table(
        settings, game, sitting.without_its_game() if ORPHANED in stored else sitting, salt
    )
