"""Reads the text files that people edit: configs, scripts and backups."""

import io
import json
import os
import stat
from pathlib import Path

from dixit_scorekeeper.config.problems import Problem


def read_file(path: Path, limit: int, *, pipes: bool = False) -> bytes:
    """At most one byte more than `limit`, so that `decode` can refuse a huge file unread."""
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise Problem(None, "this is a folder, not a file")
        # Opening a pipe waits for a writer, which would hang the device at start.
        if not (pipes or stat.S_ISREG(status.st_mode) or str(path) == os.devnull):
            raise Problem(None, "this is a pipe or a device, not a file")
        with path.open("rb") as file:
            return file.read(limit + 1)
    except (FileNotFoundError, NotADirectoryError):
        raise Problem(None, "no such file") from None
    except OSError as error:
        raise Problem(None, f"cannot be read: {(error.strerror or 'error').lower()}") from None


def decode(data: bytes, limit: int, *, lenient: bool = False) -> str:
    """The text, with newlines for line ends and no byte-order mark."""
    if len(data) > limit:
        raise Problem(None, f"the file is larger than {limit // 1024} KB")
    if data.startswith((b"{\\rtf", b"PK\x03\x04")):
        raise Problem(None, "a word processor's file: save it as plain text in UTF-8")
    errors = "replace" if lenient else "strict"
    try:
        # json's rule for bytes, which is also YAML's: UTF-8, UTF-16 or UTF-32.
        return io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data), errors).read()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        hint = "in Notepad, choose Save as, and then UTF-8 beside Encoding"
        raise Problem(line, "unreadable letters: save the file as UTF-8", hint) from None
