"""Backups that were copied to the USB drive."""

from collections.abc import Sequence
from pathlib import Path

from dixit_scorekeeper.app.runtime.stored_table import take_in
from dixit_scorekeeper.config.problems import Problem
from dixit_scorekeeper.errors import UserError
from dixit_scorekeeper.sheets import backup, backup_file
from dixit_scorekeeper.store.format.rows import Packed
from dixit_scorekeeper.store.history.copies import Taken
from dixit_scorekeeper.store.store import Store

# The limit for all the backups of one eject: twice a full card's, and within a Zero 2 W's memory.
MOST_MEGABYTES = 56


class BadBackup(UserError):
    def __init__(self, name: str, cause: str) -> None:
        super().__init__(f"{name}: {cause}")
        self.name, self.cause = name, cause


def check_backup(file: Path) -> None:
    """Raises BadBackup."""
    _games_in([file])


def take_backups(files: Sequence[Path], games: Path) -> Taken:
    """Imports every backup or none.

    Call it while the program is stopped. Raises UserError or NotSaved.
    """
    backups = _games_in(files)
    with Store.open(games) as store:
        return take_in(store, backups)


def _games_in(files: Sequence[Path]) -> list[list[Packed]]:
    size, backups = 0, []
    for file in files:
        if (size := size + file.stat().st_size) > MOST_MEGABYTES * 2**20:
            raise BadBackup(file.name, f"over {MOST_MEGABYTES} MB of backups at once")
    for file in files:
        try:
            backups.append(backup.read(backup_file.text_in(file)))
        except Problem as problem:
            raise BadBackup(file.name, backup_file.in_brief(problem)) from None
    return backups
