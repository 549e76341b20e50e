"""The games as the USB drive offers them. This only reads the saves, so play goes on."""

import time
from calendar import timegm
from contextlib import suppress
from pathlib import Path

from dixit_scorekeeper.app.runtime.restore import restore
from dixit_scorekeeper.appliance import places
from dixit_scorekeeper.appliance.rescue import unsaved
from dixit_scorekeeper.config.last_good import settings_despite_mistakes
from dixit_scorekeeper.errors import UserError
from dixit_scorekeeper.sheets.bundle import ExportFile, all_files
from dixit_scorekeeper.store.reader import Reader
from dixit_scorekeeper.ui.screens.past.dates import YEARS_TODAY, day_of

# Noon falls on the same day in most time zones.
_NOON = 12 * 3600


def export_files(games: Path, config: Path, release: str) -> list[ExportFile]:
    """In the panel's language, whether the config or the knob chose it. Raises UserError."""
    settings, _mistake = settings_despite_mistakes(config, games)
    with Reader.open(games) as reader:
        return all_files(reader, restore(reader, settings).settings, release, unsaved.read())


def likely_time(games: Path) -> int:
    """For the files' dates. The Pi's clock starts in 1970, which FAT would show as 2098.

    It is the day of the latest game, or else the date of the system's own files.
    """
    times = [time.time(), places.READY_CONFIGS.stat().st_mtime]
    with suppress(UserError), Reader.open(games) as reader:
        days = filter(None, map(day_of, reader.recent(1)))
        times += (timegm(day.timetuple()) + _NOON for day in days if day.year <= YEARS_TODAY[1])
    return int(max(times))
