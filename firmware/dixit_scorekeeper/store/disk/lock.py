"""One writer to a data folder."""

import fcntl
import os
from pathlib import Path

from dixit_scorekeeper.store.faults import FolderInUse


class FolderLock:
    """Locks the folder itself, which works on a read-only card and ends with the process."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._handle: int | None = None

    def take(self) -> None:
        if self._handle is not None:
            if os.path.samestat(os.fstat(self._handle), self._folder.stat()):
                return
            self.release()  # the folder was replaced, or a card was mounted over it
        handle = os.open(self._folder, os.O_RDONLY | os.O_DIRECTORY)
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            os.close(handle)
            if isinstance(error, BlockingIOError):
                raise FolderInUse(self._folder) from None
            raise
        self._handle = handle

    def release(self) -> None:
        if self._handle is not None:
            os.close(self._handle)
            self._handle = None
