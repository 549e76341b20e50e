"""Text files as editors really save them. The config and scripts both come in here."""

import codecs
import os
import re
import stat
from pathlib import Path

from dixit_scorekeeper.config.problems import Problem

# UTF-32 first: its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
# Notepad's "ANSI" depends on the country. The file's own `language` is the only clue to it.
_CODE_PAGES = {
    b"pl": "cp1250",
    b"ru": "cp1251",
    b"uk": "cp1251",
    b"ja": "cp932",
    b"ko": "cp949",
    b"zh": "gb18030",
}
_LANGUAGE = re.compile(rb"(?:^|[\r\n])language[ \t]*:[ \t]*[\"']?(\w\w)\b", re.IGNORECASE)
_LINE_END = re.compile(r"\r\r\n|\r\n?")
_SAVE_AS = "save it as plain text in UTF-8"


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
        raise Problem(None, "this is a word processor's file", _SAVE_AS)
    encoding = _encoding(data)
    try:
        text = data.decode(encoding, "replace" if lenient else "strict")
    except UnicodeDecodeError as error:
        line = _with_newlines(data[: error.start].decode(encoding, "replace")).count("\n") + 1
        raise Problem(line, "this is not readable text", _SAVE_AS) from None
    # Joined files carry a mark in the middle, and DOS tools end a file with Ctrl-Z.
    return _with_newlines(text).lstrip("\ufeff").replace("\n\ufeff", "\n").removesuffix("\x1a")


def _with_newlines(text: str) -> str:
    return _LINE_END.sub("\n", text)


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # UTF-16 with no mark: both kinds of file begin with an ASCII character.
    if data[:2].count(0) == 1:
        return "utf-16-le" if data[0] else "utf-16-be"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        language = _LANGUAGE.search(data)
        return _CODE_PAGES.get(language[1].lower() if language else b"", "cp1252")
    return "utf-8"
