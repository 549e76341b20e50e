"""The games as the USB drive offers them. This only reads the saves, so play goes on."""

from pathlib import Path

from dixit_scorekeeper.app.runtime.restore import restore
from dixit_scorekeeper.config.last_good import settings_despite_mistakes
from dixit_scorekeeper.sheets.bundle import ExportFile, all_files
from dixit_scorekeeper.store.reader import Reader


def export_files(games: Path, config: Path, release: str) -> list[ExportFile]:
    """In the panel's language, whether the config or the knob chose it. Raises UserError."""
    settings, _mistake = settings_despite_mistakes(config, games)
    with Reader.open(games) as reader:
        return all_files(reader, restore(reader, settings).settings, release)
