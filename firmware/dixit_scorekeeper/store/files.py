"""Opening, making and setting aside save files.

A connection lasts for one transaction. So any thread may call, nothing is open at rest, and a
card that was remounted or a file that was replaced is simply seen afresh.
"""

import itertools
import os
import sqlite3
import struct
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from dixit_scorekeeper.store.faults import Damaged, NewerFormat, is_damage
from dixit_scorekeeper.store.rows import State
from dixit_scorekeeper.store.tables import Tables

SAVE_FILE = "games.db"
SPARE_FILE = "games.spare"
FORMAT = 1
APPLICATION_ID = int.from_bytes(b"Dixt", "big")
PAGE_SIZE = 4096
LOCK_WAIT_SECONDS = 5.0

# The magic, the version that may write, user_version and application_id.
_HEADER = struct.Struct(">16s2xB41xi4xi")


def journal_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-journal")


def connect(path: Path, mode: str) -> sqlite3.Connection:
    # Not `as_uri`, which imports when called: by then root may have become a user who cannot.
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
def reading(path: Path) -> Iterator[Tables]:
    """Never writes, not even to roll back what a killed writer left."""
    with naming_damage(), closing(connect(path, "ro")) as db:
        db.execute("BEGIN")
        yield _checked(db, path)


@contextmanager
def writing(path: Path) -> Iterator[Tables]:
    """All or nothing, and on the card when the block ends."""
    with naming_damage(), closing(connect(path, "rw")) as db:
        _make_durable(db)
        db.execute("BEGIN IMMEDIATE")
        yield _checked(db, path)
        db.execute("COMMIT")


@contextmanager
def drafting(path: Path, origin: str | None = None) -> Iterator[Tables]:
    """A new file under another name, for `install`. So an empty save file is always damage."""
    draft = _draft_of(path)
    draft.unlink(missing_ok=True)
    try:
        with closing(connect(draft, "rwc")) as db:
            db.execute(f"PRAGMA page_size = {PAGE_SIZE}")
            db.execute("PRAGMA journal_mode = MEMORY")
            db.execute("PRAGMA synchronous = FULL")
            db.execute("BEGIN")
            db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            db.execute(f"PRAGMA user_version = {FORMAT}")
            tables = Tables(db)
            tables.create(State(origin or os.urandom(8).hex()))
            yield tables
            db.execute("COMMIT")
    except BaseException:
        with suppress(OSError):
            draft.unlink()  # on a full card, give the room back
        raise


def install(path: Path) -> None:
    # An earlier file's journal would be rolled back into this one.
    journal_of(path).unlink(missing_ok=True)
    _draft_of(path).replace(path)
    sync_folder(path.parent)


def set_aside(path: Path, reason: str) -> Path:
    names = (path.with_name(f"{path.name}.{reason}-{n}") for n in itertools.count(1))
    aside = next(name for name in names if not name.exists())
    path.rename(aside)
    if journal_of(path).exists() and journal_of(path).stat().st_size:
        journal_of(path).rename(journal_of(aside))
    sync_folder(path.parent)
    return aside


def sync_folder(folder: Path) -> None:
    handle = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


def check_header(path: Path) -> None:
    """Looks without SQLite, which might write to a newer file just by opening it.

    Only for the writer, between transactions: closing a file drops this process's locks on it.
    """
    with path.open("rb") as file:
        header = file.read(_HEADER.size)
    if len(header) < _HEADER.size:
        raise Damaged("it is cut short" if header else "it is empty")
    magic, writable_by, version, application = _HEADER.unpack(header)
    if magic == b"SQLite format 3\0" and application == APPLICATION_ID and version > FORMAT:
        raise NewerFormat(path, version)
    # SQLite would take this for a read-only file, for ever.
    if writable_by > 2:
        raise Damaged("the header is wrong")


def _draft_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.new")


def _make_durable(db: sqlite3.Connection) -> None:
    db.execute("PRAGMA synchronous = FULL")
    # Not WAL, whose readers need to write. Not DELETE, whose commit FULL leaves unsynced.
    db.execute("PRAGMA journal_mode = TRUNCATE")


def _checked(db: sqlite3.Connection, path: Path) -> Tables:
    db.execute("PRAGMA cell_size_check = ON")
    (application,) = db.execute("PRAGMA application_id").fetchone()
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if application == APPLICATION_ID and version > FORMAT:
        raise NewerFormat(path, version)
    if (application, version) != (APPLICATION_ID, FORMAT):
        raise Damaged("it is empty, or not a save file")
    # SQLite notices whole pages missing, but fills a partial one with zeros.
    if path.stat().st_size % PAGE_SIZE:
        raise Damaged("it is cut short")
    return Tables(db)
