"""What can go wrong with a data folder, and which of SQLite's errors means what."""

import errno
import os
import sqlite3
from pathlib import Path
from typing import Literal

from dixit_scorekeeper.errors import UserError

Cause = Literal["full", "read-only", "error"]

# The file or the card failed, and its contents may be fine.
FAILURES = (sqlite3.Error, OSError)

_ROOM_FOR_A_SAVE = 64 * 1024
_UNREADABLE_SECTOR = sqlite3.SQLITE_IOERR | 33 << 8  # SQLITE_IOERR_CORRUPTFS, from SQLite 3.34
# Our statements are fixed, so "no such column" and a broken constraint can only be damage.
_DAMAGE_CODES = (
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_ERROR,
    sqlite3.SQLITE_CONSTRAINT,
    sqlite3.SQLITE_TOOBIG,
    sqlite3.SQLITE_MISMATCH,
)


class FolderInUse(UserError):
    def __init__(self, folder: Path) -> None:
        super().__init__(f"the data folder {folder} is in use by another dixit-scorekeeper")
        self.folder = folder


class NewerFormat(UserError):
    def __init__(self, path: Path, version: int) -> None:
        super().__init__(
            f"{path} was saved by a newer release (format version {version}) and is left as it "
            "is: upgrade dixit-scorekeeper, or use another folder with --data"
        )


class NotSaved(Exception):
    """Nothing was changed. The same call may be tried again later."""

    def __init__(self, cause: Cause, detail: str = "") -> None:
        words = {"full": "the card is full", "read-only": "the data folder is read-only"}
        super().__init__(words.get(cause) or detail or "the save failed")
        self.cause = cause


class Damaged(Exception):
    """The file does not hold what was written to it."""


def cause_of(damage: Exception) -> str:
    """The cause in words. NewerFormat arrives here only once the header has proved false."""
    return "the header is wrong" if isinstance(damage, NewerFormat) else str(damage)


def is_damage(error: Exception) -> bool:
    if isinstance(error, sqlite3.DatabaseError) and not hasattr(error, "sqlite_errorcode"):
        return "decode" in str(error)  # Python's own complaint about text that is not UTF-8
    if getattr(error, "sqlite_errorcode", 0) == _UNREADABLE_SECTOR:
        return True
    # SQLite quotes a garbled schema in its message, which Python then fails to decode.
    return isinstance(error, UnicodeDecodeError) or _code(error) in _DAMAGE_CODES


def not_saved(error: Exception, folder: Path) -> NotSaved:
    return NotSaved(_cause(error, folder), str(error))


def _code(error: Exception) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def _cause(error: Exception, folder: Path) -> Cause:
    number = getattr(error, "errno", None)
    if _code(error) == sqlite3.SQLITE_FULL or number in (errno.ENOSPC, errno.EDQUOT):
        return "full"
    if _code(error) == sqlite3.SQLITE_READONLY or number in (errno.EROFS, errno.EACCES):
        return "read-only"
    # SQLite says only "cannot open" when it cannot make its journal, so ask the card.
    try:
        card = os.statvfs(folder)
    except OSError:
        return "error"
    if not os.access(folder, os.W_OK):
        return "read-only"
    no_inodes = card.f_files > 0 and card.f_favail == 0
    return "full" if no_inodes or card.f_bavail * card.f_frsize < _ROOM_FOR_A_SAVE else "error"
