"""The score sheets, the CSV and the backup together. Only a game that has changed is replayed."""

import hashlib
import struct
import zlib
from collections.abc import Iterator, Sequence
from contextvars import copy_context
from typing import NamedTuple

from dixit_scorekeeper import __version__
from dixit_scorekeeper.config.settings import Settings
from dixit_scorekeeper.sheets import backup, cache, page, spreadsheet
from dixit_scorekeeper.store.reader import Reader, Unsaved, playable
from dixit_scorekeeper.ui.language import speak

NAMES = ("score-sheets.html", "scores.csv", "backup.json")
# The USB drive is in memory. Past this size, more than a full card needs, the sheets omit the
# oldest games. The backup never does.
MOST_SHEET_BYTES = 200 * 2**20
_PAGE, _ROWS, _BACKUP = range(3)
# Stands for a game's number, which changes when an earlier game is deleted. No saved text has it.
_NUMBER = "\0"
# For each of the three files: the text's length, its count of `_NUMBER`, and its zipped length.
_SIZES = struct.Struct("<9I")


class ExportFile(NamedTuple):
    name: str
    size: int
    chunks: Iterator[bytes]


class _Share(NamedTuple):
    """What one game adds to each export."""

    number: int
    data: bytes

    @staticmethod
    def packed(texts: Sequence[str]) -> bytes:
        plain = [text.encode() for text in texts]
        small = [zlib.compress(each) for each in plain]
        numbers = (text.count(_NUMBER) for text in texts)
        return _SIZES.pack(*map(len, plain), *numbers, *map(len, small)) + b"".join(small)

    def size(self, file_index: int) -> int:
        length, numbers = _SIZES.unpack_from(self.data)[file_index::3][:2]
        return int(length + numbers * (len(str(self.number)) - 1))

    def text(self, file_index: int) -> bytes:
        lengths = _SIZES.unpack_from(self.data)[6:]
        start = _SIZES.size + sum(lengths[:file_index])
        plain = zlib.decompress(self.data[start : start + lengths[file_index]])
        return plain.replace(_NUMBER.encode(), b"%d" % self.number)


def all_files(
    reader: Reader, settings: Settings, release: str, unsaved: Unsaved | None = None
) -> list[ExportFile]:
    """The same bytes as `export` writes. `release` must change whenever the program does."""
    in_their_language = copy_context()
    in_their_language.run(speak, settings.language)
    bodies, people = list(reader.bodies(unsaved)), reader.people(unsaved)
    twin_at = {twin.number: twin for twin in reader.twins(unsaved).values()}
    program = f"{__version__} {release} {settings.language} {settings.players!r}"

    def key(number: int, body: str) -> bytes:
        made_from = f"{program} {twin_at.get(number)} {body}"
        return hashlib.sha256(made_from.encode()).digest()[: cache.KEY_BYTES]

    def make(place: int) -> bytes:
        number, body = bodies[place]
        twin = twin_at.get(number)
        for game in playable([body]):
            section = in_their_language.run(page.section, _NUMBER, game, settings.players, twin)
            rows = spreadsheet.lines_of(_NUMBER, game, ",", twin)
            return _Share.packed([section, rows, backup.line_of(game)])
        return b""

    found = cache.cached(reader.folder, [key(*each) for each in bodies], make)
    shares = [_Share(number, data) for (number, _), data in zip(bodies, found, strict=True) if data]
    shown = _newest_that_fit(shares)
    opening = in_their_language.run(page.opening, people, len(shares) - len(shown))
    closing = in_their_language.run(page.closing, bool(shown))
    return [
        _export(_PAGE, opening, shown, closing),
        _export(_ROWS, spreadsheet.opening(), shown, ""),
        _export(_BACKUP, backup.OPENING, shares, backup.CLOSING, between=b","),
    ]


def _newest_that_fit(shares: list[_Share]) -> list[_Share]:
    size = 0
    for count, share in enumerate(reversed(shares)):
        if (size := size + share.size(_PAGE) + share.size(_ROWS)) > MOST_SHEET_BYTES:
            return shares[len(shares) - count :]
    return shares


def _export(
    file_index: int, opening: str, shares: Sequence[_Share], closing: str, between: bytes = b""
) -> ExportFile:
    def chunks() -> Iterator[bytes]:
        yield opening.encode()
        for place, share in enumerate(shares):
            yield between * bool(place) + share.text(file_index)
        yield closing.encode()

    frame = len((opening + closing).encode()) + len(between) * len(shares[1:])
    return ExportFile(
        NAMES[file_index], frame + sum(share.size(file_index) for share in shares), chunks()
    )
