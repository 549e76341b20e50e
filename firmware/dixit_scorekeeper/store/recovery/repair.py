"""New files from whatever a damaged or older save file and its spare still hold."""

import logging
import os
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from dixit_scorekeeper.store.disk import files, spare
from dixit_scorekeeper.store.faults import FAILURES, Damaged, NewerFormat
from dixit_scorekeeper.store.format import migrations
from dixit_scorekeeper.store.format.rows import FORMAT
from dixit_scorekeeper.store.recovery.remains import Remains, gather
from dixit_scorekeeper.store.recovery.source import Source

log = logging.getLogger(__name__)


class Outcome(NamedTuple):
    was_damaged: bool  # False if only the spare was, or if the format was merely older
    set_aside: Path | None
    lost: int
    is_complete: bool


def mend(path: Path, spare_path: Path, memory: Source | None = None) -> Outcome:
    """The spare is replaced last, so a power cut at any point leaves every copy in place."""
    remains = gather(path, spare_path, _rolled_back, memory)
    whole_as = whole_format(path) if remains.all_in_save_file else None
    aside = None
    if whole_as == FORMAT:
        _trim(path)
    else:
        _draft(path, remains)
        if whole_as:
            kept = files.keep_a_copy(path, f"format-{whole_as}")
            log.info("%s is upgraded, and the old file is kept as %s", path, kept.name)
        elif path.exists():
            aside = files.keep_a_copy(path, "damaged")
        files.install(path)
    with suppress(*FAILURES):
        if spare_path.exists():
            _clear_away(spare_path, remains)
        spare.rewrite(path, spare_path)
    return Outcome(not whole_as, aside, remains.lost, remains.is_counted and not remains.lost)


def whole_format(path: Path) -> int | None:
    """The file's format, or None if it is damaged. Reads all of it, so it is not for a start."""
    header = files.read_header(path) if path.exists() else None
    if not header or header.application != files.APPLICATION_ID:
        return None
    with suppress(Damaged, NewerFormat), files.naming_damage():
        files.check_header(path)
        with closing(files.connect(path, "ro")) as db:
            if db.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
                return None
            if header.version in migrations.STEPS:
                migrations.check_older(db, header.version)
                return header.version
        with files.reading(path, may_have_a_tail=True) as tables:
            tables.check_every_row()
        return FORMAT
    return None


def _rolled_back(path: Path) -> Path:
    if files.holds_half_a_save(path):
        files.roll_back(path)
    return path


def _trim(path: Path) -> None:
    """A power cut just after a save can leave pages at the end that SQLite had given up."""
    with closing(files.connect(path, "ro")) as db:
        size = files.size_in_header(db)
    if path.stat().st_size > size:
        os.truncate(path, size)


def _draft(path: Path, remains: Remains) -> None:
    with files.drafting(path, remains.origin) as tables:
        remains.write_to(tables)


def _clear_away(spare_path: Path, remains: Remains) -> None:
    """Removes an unusable spare, which would cause another repair. This needs no free space."""
    whole_as = whole_format(spare_path)
    if remains.spare_is_foreign:
        spare.retire(spare_path, "old", "is the copy of another file")
    elif not whole_as:
        spare.retire(spare_path, "damaged", "is damaged")
    elif whole_as != FORMAT:
        spare_path.unlink()
