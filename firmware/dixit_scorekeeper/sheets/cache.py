"""A cache of each game's compressed part of the sheets. Deleting it costs only time.

A record is found by a digest of all that it was made from, so it cannot be out of date. Records
follow each other, each with a checksum, so a power cut or damage costs only those behind it.
"""

import struct
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from dixit_scorekeeper.store.disk.room import CACHE_FILE, room_for_the_cache

KEY_BYTES = 16
_HEAD = struct.Struct(f"<{KEY_BYTES}sII")  # the key, the length of the data, and their checksum


def cached(folder: Path, wanted: Sequence[bytes], make: Callable[[int], bytes]) -> list[bytes]:
    """The data for each key. For a key that the file lacks, `make` is called with its index."""
    path, needed = folder / CACHE_FILE, set(wanted)
    found: dict[bytes, bytes] = {}
    in_place: set[bytes] = set()
    end, unbroken = 0, True
    for key, data in _records(path):
        # What is no longer wanted must go, so the file is written again from there on.
        unbroken = unbroken and key in needed and key not in found
        if unbroken:
            in_place.add(key)
            end += _HEAD.size + len(data)
        if key in needed:
            found[key] = data

    def the_rest() -> Iterator[tuple[bytes, bytes]]:
        for place, key in enumerate(wanted):
            if key not in in_place:
                if key not in found:
                    found[key] = make(place)
                yield key, found[key]

    rest = the_rest()
    with suppress(OSError):
        _write_from(path, end, rest)
    for _ in rest:  # the card is full or read-only, and the sheets are made all the same
        pass
    return [found[key] for key in wanted]


def _records(path: Path) -> Iterator[tuple[bytes, bytes]]:
    with suppress(OSError, struct.error), path.open("rb") as file:
        size = path.stat().st_size
        while True:
            key, length, checksum = _HEAD.unpack(file.read(_HEAD.size))
            if length > size or zlib.crc32(key + (data := file.read(length))) != checksum:
                return
            yield key, data


def _write_from(path: Path, end: int, records: Iterator[tuple[bytes, bytes]]) -> None:
    """Writes each record as it is made, so that a job that is cut off need not begin again."""
    room = room_for_the_cache(path.parent)
    with path.open("ab") as file:
        if file.tell() != (end := max(0, min(end, room))):
            file.truncate(end)
        for key, data in records:
            if (end := end + _HEAD.size + len(data)) > room:
                return
            file.write(_HEAD.pack(key, len(data), zlib.crc32(key + data)) + data)
