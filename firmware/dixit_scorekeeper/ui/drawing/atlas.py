"""The font files: glyphs in the panel's own column order, so that drawing is a shift and an or.

A file is zlib over a count, the sorted code points, each glyph's offset, and the glyphs. A glyph
is its advance, its top row, its height, and then its columns.
"""

import struct
import zlib
from bisect import bisect_left
from collections.abc import Collection, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

FONTS = Path(__file__).with_name("fonts")
COLUMN = 64  # bits from one column of a picture to the next
BASELINE = 44  # the bit of each column where ink sits just below the baseline


class Ink(NamedTuple):
    """A glyph, a line of text or a sprite. `top` and `bottom` count rows down from the baseline."""

    bits: int
    width: int
    top: int
    bottom: int


def ink_of(width: int, dots: Collection[tuple[int, int]]) -> Ink:
    rows = [y for _, y in dots] or [-1]
    bits = sum(1 << (x * COLUMN + BASELINE + y) for x, y in dots)
    return Ink(bits, width, min(rows), max(rows) + 1)


def dots_of(ink: Ink) -> list[tuple[int, int]]:
    return [
        (x, y)
        for x in range(ink.width)
        for y in range(ink.top, ink.bottom)
        if ink.bits >> (x * COLUMN + BASELINE + y) & 1
    ]


def pack(glyphs: Mapping[str, tuple[int, Collection[tuple[int, int]]]]) -> bytes:
    body, offsets = bytearray(), []
    for char in sorted(glyphs):
        advance, dots = glyphs[char]
        ink = ink_of(max([advance, *(x + 2 for x, _ in dots)]), dots)
        height = ink.bottom - ink.top
        offsets.append(len(body))
        body += struct.pack("<BbB", ink.width, ink.top, height)
        for x in range(ink.width):
            column = ink.bits >> (x * COLUMN + BASELINE + ink.top) & (1 << height) - 1
            body += column.to_bytes((height + 7) // 8, "little")
    codes = map(ord, sorted(glyphs))
    return zlib.compress(
        struct.pack(f"<{1 + 2 * len(glyphs)}I", len(glyphs), *codes, *offsets) + body, 9
    )


class Atlas:
    def __init__(self, packed: bytes) -> None:
        self._data = zlib.decompress(packed)
        count = int.from_bytes(self._data[:4], "little")
        self._start = 4 + 8 * count
        # Every processor that this runs on is little-endian, as the file is.
        words = memoryview(self._data)[4 : self._start].cast("I")
        self._codes, self._offsets = words[:count], words[count:]

    def glyph(self, char: str) -> Ink | None:
        index = bisect_left(self._codes, ord(char))
        if index == len(self._codes) or self._codes[index] != ord(char):
            return None
        start = self._start + self._offsets[index]
        width, top, height = struct.unpack_from("<BbB", self._data, start)
        depth, columns = (height + 7) // 8, bytearray(width * COLUMN // 8)
        for byte in range(depth):
            columns[byte :: COLUMN // 8] = self._data[
                start + 3 + byte : start + 3 + width * depth : depth
            ]
        bits = int.from_bytes(columns, "little") << BASELINE + top
        return Ink(bits, width, top, top + height)


@cache
def atlas(name: str) -> Atlas:
    return Atlas((FONTS / f"{name}.atlas").read_bytes())
