"""A backup as a file, wherever it comes in: the command line, the USB drive or a browser."""

import os
from pathlib import Path

from dixit_scorekeeper.config.problems import Problem
from dixit_scorekeeper.config.text import decode, read_file

# Room for 10,000 long games of twelve players.
MOST_MEGABYTES = 128
_NOT_TEXT = {
    b"SQLite format 3": "this is a save file, not an export",
    b"PK\x03\x04": "this is a zip archive or an office document, not an export",
    b"\x1f\x8b": "this file is compressed: unpack it first",
}


def text_in(path: Path) -> str:
    """The file's text, for `backup.read`. Raises Problem."""
    if os.path.isfile(path):  # noqa: PTH113
        _refuse_if_too_large(path.stat().st_size)
    return text_of(read_file(path, MOST_MEGABYTES * 2**20, pipes=True))


def text_of(data: bytes) -> str:
    _refuse_if_too_large(len(data))
    for start, cause in _NOT_TEXT.items():
        if data.startswith(start):
            raise Problem(None, cause)
    return decode(data, len(data))


def in_brief(problem: Problem) -> str:
    """The line and the cause, without the hint, which is for a terminal."""
    return f"line {problem.line}: " * bool(problem.line) + problem.cause


def _refuse_if_too_large(size: int) -> None:
    if size > MOST_MEGABYTES * 2**20:
        raise Problem(None, f"the file is larger than {MOST_MEGABYTES} MB")
