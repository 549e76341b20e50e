"""Opening, making and setting aside save files.

A connection lasts for one transaction. So any thread may call, nothing is open at rest, and a
remounted card or a replaced file needs no special care.
"""

import errno
import itertools
import os
import sqlite3
import struct
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from dixit_scorekeeper.store.faults import Damaged, NewerFormat, is_damage
from dixit_scorekeeper.store.format.rows import FORMAT, State
from dixit_scorekeeper.store.format.tables import Tables

SAVE_FILE = "games.db"
SPARE_FILE = "games.spare"
APPLICATION_ID = int.from_bytes(b"Dixt", "big")
PAGE_SIZE = 4096
LOCK_WAIT_SECONDS = 5.0
# The most that one save may grow the file, which is more than the largest import needs. A damaged
# link between pages could otherwise make SQLite write terabytes.
_MOST_NEW_PAGES = 2**17

_MAGIC = b"SQLite format 3\0"
_JOURNAL_MAGIC = bytes.fromhex("d9d505f920a163d7")
_HEADER = struct.Struct(">16sHBBB3xI28xIIII")


class Header(NamedTuple):
    """The start of an SQLite file, as https://sqlite.org/fileformat.html describes it."""

    magic: bytes
    page_size: int
    write_version: int
    read_version: int
    reserved_bytes: int
    commits: int
    encoding: int
    version: int
    incremental_vacuum: int
    application: int

    @property
    def names_a_newer_format(self) -> bool:
        return (self.magic, self.application) == (_MAGIC, APPLICATION_ID) and self.version > FORMAT


def journal_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-journal")


def connect(path: Path, mode: str) -> sqlite3.Connection:
    # `as_uri` imports a module when called, which can fail once root has dropped its rights.
    address = f"file://{quote(bytes(path.absolute()))}?mode={mode}"
    return sqlite3.connect(address, timeout=LOCK_WAIT_SECONDS, isolation_level=None, uri=True)


@contextmanager
def naming_damage() -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, UnicodeDecodeError) as error:
        if is_damage(error):
            raise Damaged(ascii(str(error))[1:-1]) from error
        raise


@contextmanager
def reading(path: Path, *, may_have_a_tail: bool = False) -> Iterator[Tables]:
    """Never writes, not even to roll back what a killed writer left."""
    with naming_damage(), closing(connect(path, "ro")) as db:
        db.execute("BEGIN")
        yield _checked(db, path, may_have_a_tail=may_have_a_tail)


@contextmanager
def writing(path: Path) -> Iterator[Tables]:
    """One transaction, which is safely on the card when the `with` block ends."""
    with naming_damage(), closing(connect(path, "rw")) as db, _growing_within_reason(db):
        _make_durable(db)
        db.execute("BEGIN IMMEDIATE")
        tables = _checked(db, path)
        yield tables
        tables.finish()
        db.execute("COMMIT")


@contextmanager
def drafting(path: Path, origin: str | None = None) -> Iterator[Tables]:
    """A new file under another name. `install` puts it in place once it is complete."""
    draft = draft_of(path)
    draft.unlink(missing_ok=True)
    try:
        with closing(connect(draft, "rwc")) as db:
            db.execute(f"PRAGMA page_size = {PAGE_SIZE}")
            # No free pages: a failed save could leave rows in them for a repair to find.
            db.execute("PRAGMA auto_vacuum = FULL")
            db.execute("PRAGMA secure_delete = ON")
            db.execute("PRAGMA journal_mode = MEMORY")
            db.execute("PRAGMA synchronous = FULL")
            db.execute("BEGIN")
            db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            db.execute(f"PRAGMA user_version = {FORMAT}")
            tables = Tables(db)
            # Turning on auto_vacuum was this file's first commit.
            tables.create(State(origin or os.urandom(8).hex(), commits=1))
            yield tables
            tables.finish()
            db.execute("COMMIT")
    except BaseException:
        with suppress(OSError):
            draft.unlink()  # on a full card, give the room back
        raise


def install(path: Path) -> None:
    # An earlier file's journal would be rolled back into this one.
    journal_of(path).unlink(missing_ok=True)
    draft_of(path).replace(path)
    sync_folder(path.parent)


def set_aside(path: Path, reason: str) -> Path:
    aside = _free_name(path, reason)
    path.rename(aside)
    if journal_of(path).exists() and journal_of(path).stat().st_size:
        journal_of(path).rename(journal_of(aside))
    sync_folder(path.parent)
    return aside


def keep_a_copy(path: Path, reason: str) -> Path:
    """The file stays in place, so that a power cut before `install` takes nothing away."""
    copy = _free_name(path, reason)
    try:
        os.link(path, copy)
    except (OSError, AttributeError):  # FAT has no links, nor has Python in a browser
        import shutil

        shutil.copyfile(path, copy)
    return copy


def holds_half_a_save(path: Path) -> bool:
    """SQLite writes the start of its journal just before it first changes the file itself."""
    with suppress(FileNotFoundError), journal_of(path).open("rb") as journal:
        return journal.read(len(_JOURNAL_MAGIC)) == _JOURNAL_MAGIC
    return False


def roll_back(path: Path) -> None:
    """Undoes half a save. SQLite does so even where the rest of the file is damaged."""
    with suppress(Damaged), naming_damage(), closing(connect(path, "rw")) as db:
        db.execute("PRAGMA user_version")


def sync_folder(folder: Path) -> None:
    handle = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


def read_header(path: Path) -> Header | None:
    """Looks without SQLite, which might write to a newer file just by opening it.

    Call it only between transactions: closing a file drops this process's locks on it.
    """
    with path.open("rb") as file:
        data = read_page(file.fileno(), 1)
    return Header(*_HEADER.unpack_from(data)) if len(data) >= _HEADER.size else None


def read_page(handle: int, number: int) -> bytes:
    """Pages count from 1. Empty if the page cannot be read, as happens on a worn card."""
    try:
        return os.pread(handle, PAGE_SIZE, (number - 1) * PAGE_SIZE)
    except OSError as error:
        if error.errno != errno.EIO:
            raise
    return b""


def check_header(path: Path) -> None:
    """Raises Damaged or NewerFormat.

    The header has no checksum, so `remains.gather` must confirm that the format really is newer.
    """
    header = read_header(path)
    if header is None:
        raise Damaged("it is cut short" if path.stat().st_size else "it is empty")
    if header.names_a_newer_format:
        raise NewerFormat(path, header.version)
    # SQLite would accept these, and then refuse to write or lay new rows out differently.
    layout = (header.page_size, header.reserved_bytes, header.encoding, header.incremental_vacuum)
    if layout != (PAGE_SIZE, 0, 1, 0) or max(header.write_version, header.read_version) > 2:
        raise Damaged("the header is wrong")


def _free_name(path: Path, reason: str) -> Path:
    names = (path.with_name(f"{path.name}.{reason}-{n}") for n in itertools.count(1))
    return next(name for name in names if not name.exists())


def draft_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.new")


def _make_durable(db: sqlite3.Connection) -> None:
    db.execute("PRAGMA synchronous = FULL")
    # Old rows are wiped, so that a deleted game is really gone.
    db.execute("PRAGMA secure_delete = ON")
    # With WAL, readers would need to write. With DELETE, the commit itself would not be synced.
    db.execute("PRAGMA journal_mode = TRUNCATE")


@contextmanager
def _growing_within_reason(db: sqlite3.Connection) -> Iterator[None]:
    most = min(_pragma(db, "max_page_count"), _pragma(db, "page_count") + _MOST_NEW_PAGES)
    db.execute(f"PRAGMA max_page_count = {most}")
    try:
        yield
    except sqlite3.OperationalError as error:
        # SQLite reports this limit and a full card alike.
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL:
            db.rollback()
            Tables(db).check_links()
        raise


def size_in_header(db: sqlite3.Connection) -> int:
    pages: int = _pragma(db, "page_count")
    return pages * PAGE_SIZE


def _pragma(db: sqlite3.Connection, name: str) -> Any:
    return db.execute(f"PRAGMA {name}").fetchone()[0]


def _checked(db: sqlite3.Connection, path: Path, *, may_have_a_tail: bool = False) -> Tables:
    db.execute("PRAGMA cell_size_check = ON")
    application, version = _pragma(db, "application_id"), _pragma(db, "user_version")
    if application == APPLICATION_ID and version > FORMAT:
        raise NewerFormat(path, version)
    if (application, version) != (APPLICATION_ID, FORMAT):
        raise Damaged("it is empty, or not a save file")
    # SQLite notices whole pages missing, but fills a partial one with zeros.
    if (size := path.stat().st_size) % PAGE_SIZE:
        raise Damaged("it is cut short")
    # SQLite ignores pages past the end that its header names, but they may hold the last save.
    if size > size_in_header(db) and not may_have_a_tail:
        raise Damaged("it is longer than its header says")
    tables = Tables(db)
    tables.check_schema()
    return tables
