"""Reading a file that a killed writer left in mid-save, without the right to roll it back."""

import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from dixit_scorekeeper.store.disk import files
from dixit_scorekeeper.store.format.tables import Tables

if TYPE_CHECKING:
    from tempfile import TemporaryDirectory

T = TypeVar("T")


class Snapshots:
    """Rolls back a private copy, and keeps it for as long as the original stays as it is."""

    def __init__(self) -> None:
        self._scratch: TemporaryDirectory[str] | None = None
        self._copied: dict[Path, object] = {}

    def read(self, path: Path, query: Callable[[Tables], T]) -> T:
        while True:
            try:
                with files.reading(path) as tables:
                    return query(tables)
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_READONLY_ROLLBACK:
                    raise
            if copy := self._rolled_back(path):
                with files.reading(copy) as tables:
                    return query(tables)

    def settled(self, path: Path) -> Path:
        """The file itself, or a rolled-back copy if a save to it was cut off."""
        return (files.holds_half_a_save(path) and self._rolled_back(path)) or path

    def close(self) -> None:
        if self._scratch:
            self._scratch.cleanup()
        self._scratch, self._copied = None, {}

    def _rolled_back(self, path: Path) -> Path | None:
        """None if a writer came back meanwhile, so that the original is worth another try."""
        import shutil  # these two are slow to import, and an ordinary start needs neither
        import tempfile

        self._scratch = self._scratch or tempfile.TemporaryDirectory(prefix="dixit-")
        copy = Path(self._scratch.name, path.name)
        before = _fingerprint(path)
        if self._copied.get(path) != before:
            self._copied.pop(path, None)
            shutil.copyfile(files.journal_of(path), files.journal_of(copy))
            shutil.copyfile(path, copy)
            if _fingerprint(path) != before:
                return None
            files.roll_back(copy)
            self._copied[path] = before
        return copy


def _fingerprint(path: Path) -> object:
    found = (each.stat() for each in (path, files.journal_of(path)))
    return [(status.st_ino, status.st_size, status.st_mtime_ns) for status in found]
