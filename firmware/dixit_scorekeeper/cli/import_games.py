"""`import`: games from a JSON export, all of them or none."""

import os
import sys
from argparse import Namespace
from pathlib import Path

from dixit_scorekeeper.cli.places import data_folder, settings_for
from dixit_scorekeeper.cli.service import writing
from dixit_scorekeeper.config.problems import Problem
from dixit_scorekeeper.config.text import decode, read_file
from dixit_scorekeeper.sheets import backup
from dixit_scorekeeper.sheets.text import counted
from dixit_scorekeeper.store.rows import Packed

# Room for 10,000 long games of twelve players.
MOST_MEGABYTES = 128
_NOT_TEXT = {
    b"SQLite format 3": "this is a save file, not an export",
    b"PK\x03\x04": "this is a zip archive or an office document, not an export",
    b"\x1f\x8b": "this file is compressed: unpack it first",
}


def main(arguments: Namespace) -> int:
    settings_for(arguments)  # a broken config is reported by every command
    # All of it is checked first, so that a bad file does not even make the data folder.
    games = _games_in(arguments.file)
    with writing(data_folder(arguments)) as store:
        added, different = store.merge(games)
    report = f"Added {counted(added, 'game')}"
    if known := len(games) - added:
        report += f"; {known} {'was' if known == 1 else 'were'} here already"
    print(f"{report}.")
    if different:
        print(
            f"Kept the saved copy of {counted(different, 'game')} that the file has in another "
            "state. To take the file's, delete the game and import again."
        )
    return 0


def _games_in(file: str) -> list[Packed]:
    source = "standard input" if file == "-" else file
    try:
        return backup.read(_text_of(file))
    except MemoryError:
        raise Problem(None, "too large for this machine's memory").within(source) from None
    except Problem as problem:
        raise problem.within(source) from None


def _text_of(file: str) -> str:
    limit = MOST_MEGABYTES * 2**20
    too_large = Problem(None, f"the file is larger than {MOST_MEGABYTES} MB")
    if file == "-":
        data = sys.stdin.buffer.read(limit + 1) if sys.stdin else b""
    elif os.path.isfile(file) and Path(file).stat().st_size > limit:  # noqa: PTH113
        raise too_large
    else:
        data = read_file(Path(file), limit, pipes=True)
    if len(data) > limit:
        raise too_large
    for start, cause in _NOT_TEXT.items():
        if data.startswith(start):
            raise Problem(None, cause)
    return decode(data, limit)
