"""Finds rows in the bytes of a damaged file, without SQLite.

SQLite gives up at a bad header or a bad link, though the rows behind it are whole. This looks for
anything shaped like one of our rows, and the row's own checksum decides. The layout of a record
is described at https://sqlite.org/fileformat.html.
"""

import os
import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from dixit_scorekeeper.store.disk import files
from dixit_scorekeeper.store.disk.files import PAGE_SIZE
from dixit_scorekeeper.store.format.rows import FORMAT, checksum

# The length of a record's header, then the type of its first column: a key, or the state's origin.
_RECORD_START = re.compile(rb"[\x04-\x14](?=[\x00\x2d])")
_INTEGER_SIZES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}
_LINK = 4  # bytes that name the next page of a long record
_MOST_ON_A_PAGE = PAGE_SIZE - 35
_LEAST_ON_A_PAGE = (PAGE_SIZE - 12) * 32 // 255 - 23


def whole_rows(path: Path) -> Iterator[tuple[int, list[Any]]]:
    """The format and the values of each row, of any table, whose checksum is right."""
    with path.open("rb") as file:
        pages = -(-os.fstat(file.fileno()).st_size // PAGE_SIZE)

        def read_page(number: int) -> bytes:
            return files.read_page(file.fileno(), number) if 1 <= number <= pages else b""

        for page in map(read_page, range(1, pages + 1)):
            for match in _RECORD_START.finditer(page):
                with suppress(ValueError, IndexError):
                    values = _record(page, match.start(), read_page, pages * PAGE_SIZE)
                    yield from _if_sealed(values, page, match.start())


def rows_by_sqlite(path: Path) -> Iterator[tuple[int, list[Any]]]:
    """As `whole_rows`, but through SQLite, whose indexes can supply a damaged column's value."""
    for table in ("state", "games", "games ORDER BY id", "games ORDER BY changed"):
        with (
            suppress(sqlite3.Error, UnicodeDecodeError),
            closing(files.connect(path, "ro")) as db,
        ):
            for *row, seal in db.execute(f"SELECT * FROM {table}"):
                yield from ((v, row) for v in range(1, FORMAT + 1) if checksum(row, v) == seal)


def _if_sealed(values: list[Any], page: bytes, start: int) -> Iterator[tuple[int, list[Any]]]:
    *row, seal = values
    # A table's key stands just before the record, in one to four bytes.
    keys = [_varint(page, start - n)[0] for n in range(1, 5)] if row[0] is None else row[:1]
    for row[0] in keys:
        for version in range(FORMAT, 0, -1):
            if checksum(row, version) == seal:
                yield version, row
                return


def _record(page: bytes, start: int, read_page: Callable[[int], bytes], most: int) -> list[Any]:
    """Raises ValueError or IndexError if there is none."""
    types, at = [], start + 1
    while at < start + page[start]:
        kind, at = _varint(page, at)
        types.append(kind)
    sizes = [_size_of(kind) for kind in types]
    size = page[start] + sum(sizes)
    if size > most:
        raise ValueError("longer than the file")
    data, at = _payload(page, start, size, read_page), page[start]
    values: list[Any] = []
    for kind, length in zip(types, sizes, strict=True):
        raw, at = data[at : at + length], at + length
        if kind in _INTEGER_SIZES:
            values.append(int.from_bytes(raw, "big", signed=True))
        else:
            values.append(_CONSTANTS[kind] if kind in _CONSTANTS else raw.decode())
    return values


def _size_of(kind: int) -> int:
    if kind >= 13 and kind % 2:
        return (kind - 13) // 2  # text
    if kind not in _CONSTANTS and kind not in _INTEGER_SIZES:
        raise ValueError("a type that we never write")
    return _INTEGER_SIZES.get(kind, 0)


def _payload(page: bytes, start: int, size: int, read_page: Callable[[int], bytes]) -> bytes:
    if size <= _MOST_ON_A_PAGE:
        return page[start : start + size]
    here = _LEAST_ON_A_PAGE + (size - _LEAST_ON_A_PAGE) % (PAGE_SIZE - _LINK)
    end = start + (here if here <= _MOST_ON_A_PAGE else _LEAST_ON_A_PAGE)
    data, link = bytearray(page[start:end]), page[end : end + _LINK]
    while len(data) < size:
        page = read_page(int.from_bytes(link, "big"))
        if len(page) <= _LINK:
            raise ValueError("the rest is missing")
        link = page[:_LINK]
        data += page[_LINK:]
    return bytes(data[:size])


def _varint(page: bytes, at: int) -> tuple[int, int]:
    """The number, in seven bits a byte, and where it ends."""
    number = 0
    while True:
        number = number << 7 | page[at] & 0x7F
        at += 1
        if page[at - 1] < 0x80:
            return number, at
