"""The table as it was left."""

import logging
from dataclasses import replace

from dixit_scorekeeper.config.settings import Settings
from dixit_scorekeeper.store.codec import BadData, from_json
from dixit_scorekeeper.store.reader import Reader
from dixit_scorekeeper.ui.choices import still_standing
from dixit_scorekeeper.ui.table import Sitting, Table

log = logging.getLogger(__name__)


def restore(store: Reader, settings: Settings, salt: int = 0) -> Table:
    game, stored = store.load()
    try:
        sitting = from_json(Sitting, stored)
    except BadData as error:
        log.warning("The half-entered round cannot be read (%s). The scores are whole", error)
        sitting = Sitting()
    lineup = sitting.lineup and tuple(
        p for p in sitting.lineup if p.button <= len(settings.players)
    )
    sitting = replace(sitting, lineup=lineup, choices=still_standing(sitting.choices, settings))
    # A reader of its own, because the store belongs to the thread that saves.
    return Table(settings, Reader(store.folder), game, sitting, salt)
