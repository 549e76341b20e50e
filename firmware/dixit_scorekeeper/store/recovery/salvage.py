"""A repaired or upgraded save file in memory, for a reader that may not write."""

import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from dixit_scorekeeper.store.disk import files
from dixit_scorekeeper.store.disk.snapshot import Snapshots
from dixit_scorekeeper.store.format.rows import State
from dixit_scorekeeper.store.format.tables import Tables
from dixit_scorekeeper.store.recovery.remains import Remains, gather
from dixit_scorekeeper.store.recovery.repair import whole_format
from dixit_scorekeeper.store.recovery.source import Source

T = TypeVar("T")

_TRIES = 5


class Salvage:
    """Valid only until the save file or its spare changes."""

    def __init__(self, path: Path, spare: Path, snapshots: Snapshots, memory: Source) -> None:
        self._paths = (path, spare)
        # The files are read without a lock, so look again if a writer changed them meanwhile.
        for _ in range(_TRIES):
            self._seen = self._fingerprint()
            self.remains: Remains = gather(path, spare, snapshots.settled, memory)
            self.save_file_is_whole = self.remains.all_in_save_file and bool(
                whole_format(snapshots.settled(path))
            )
            if self.is_current():
                break
        self._db: sqlite3.Connection | None = None
        self._has_people = False

    def is_current(self) -> bool:
        return self._seen == self._fingerprint()

    def read(self, query: Callable[[Tables], T], *, people: bool) -> T:
        """An older format's games are replayed only if the hall of fame is asked for."""
        if self._db is None or people > self._has_people:
            self.close()
            db = sqlite3.connect(":memory:", check_same_thread=False)
            tables = Tables(db)
            tables.create(State(self.remains.origin or ""))
            self.remains.write_to(tables, with_people=people)
            tables.finish()
            self._db, self._has_people = db, people
        return query(Tables(self._db))

    def close(self) -> None:
        if self._db:
            self._db.close()
        self._db = None

    def _fingerprint(self) -> object:
        found = ((path.stat(), files.read_header(path)) for path in self._paths if path.exists())
        return [(file.st_ino, file.st_size, file.st_ctime_ns, header) for file, header in found]
