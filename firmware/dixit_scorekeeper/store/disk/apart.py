"""Keeps the spare out of the save file's erase blocks, since a card can lose a whole one.

Linux decides where a file lies, and likes to put the two side by side. So after each save this
asks where they are, and moves the spare if it must. Room that is reserved behind the spare lets it
grow in one piece, and a repair can read such a file even without the file system's tables.
"""

import logging
import os
import struct
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from dixit_scorekeeper.store.disk import files

ERASE_BLOCK = 4 * 2**20
_TRIES = 20
_SYS = Path("/sys")
# FS_IOC_FIEMAP, FS_IOC_RESVSP and FS_IOC_UNRESVSP, from Linux's fiemap.h and falloc.h.
_MAP, _RESERVE, _RELEASE = 0xC020660B, 0x40305828, 0x40305829
_QUESTION, _EXTENT = struct.Struct("QQIII4x"), struct.Struct("QQQ32x")
_RANGE = struct.Struct("8xqq24x")
_EXTENTS_AT_ONCE = 64

log = logging.getLogger(__name__)


class Piece(NamedTuple):
    """A part of a file that lies within one erase block."""

    offset: int
    length: int
    erase_block: int


def start_on_card(folder: Path) -> int | None:
    """The byte at which the folder's partition begins, or None unless it is ext4 on an SD card."""
    with suppress(OSError, AttributeError):  # Python in a browser has no device numbers
        number = folder.stat().st_dev
        device = _SYS / f"dev/block/{os.major(number)}:{os.minor(number)}"
        name = device.readlink().name
        if name.startswith("mmcblk") and (_SYS / "fs/ext4" / name).exists():
            return int((device / "start").read_text()) * 512
    return None


class Apart:
    def __init__(self, path: Path, spare: Path) -> None:
        self._path, self._spare = path, spare
        self._seen: object = None

    def keep(self) -> None:
        """Call it only between transactions. If it fails, both files stay as they are."""
        try:
            # A file gets other blocks only if it is replaced or changes its size.
            now = [(each.st_ino, each.st_size) for each in map(os.stat, (self._path, self._spare))]
            if now != self._seen:
                self._seen = now
                if (start := start_on_card(self._path.parent)) is not None:
                    self._move_if_needed(start)
        except FileNotFoundError:
            pass  # there is no spare before the first game
        except OSError as error:
            log.warning("%s could not be moved away from the save file: %s", self._spare, error)

    def _move_if_needed(self, start: int) -> None:
        with self._path.open("rb") as main, self._spare.open("rb") as spare:
            # The partition's first erase block holds the tables that say where the save file is.
            taken = {start // ERASE_BLOCK, *(piece.erase_block for piece in pieces(main, start))}
            size, own = os.fstat(spare.fileno()).st_size, list(pieces(spare, start))
            can_grow = sum(piece.length for piece in own) > size
            if can_grow and not _in_the_way(own, size, taken):
                return
            draft = files.draft_of(self._spare)
            try:
                with _reserved(draft, size, start, taken) as copy:
                    while data := spare.read(ERASE_BLOCK):
                        copy.write(data)
                    copy.flush()
                    os.fsync(copy.fileno())
                # The bytes are the same, so the spare's journal still belongs to it.
                draft.replace(self._spare)
            finally:
                draft.unlink(missing_ok=True)
        files.sync_folder(self._spare.parent)


def pieces(file: BinaryIO, start: int) -> Iterator[Piece]:
    """Reserved room too. Erase blocks count from the card's first byte, not the partition's."""
    for offset, place, length in _extents(file):
        end = offset + length
        while offset < end:
            erase_block, within = divmod(start + place, ERASE_BLOCK)
            part = min(end - offset, ERASE_BLOCK - within)
            yield Piece(offset, part, erase_block)
            offset, place = offset + part, place + part


def _in_the_way(own: list[Piece], size: int, taken: set[int]) -> bool:
    return any(piece.offset < size and piece.erase_block in taken for piece in own)


def _reserved(draft: Path, size: int, start: int, taken: set[int]) -> BinaryIO:
    """An empty file with room for `size` and an erase block more, all of it outside `taken`."""
    with ExitStack() as refused:
        for _ in range(_TRIES):
            draft.unlink(missing_ok=True)
            file = refused.enter_context(draft.open("wb"))
            _ask(file, _RESERVE, _RANGE.pack(0, size + ERASE_BLOCK))
            offered = list(pieces(file, start))
            good = [piece for piece in offered if piece.erase_block not in taken]
            if good == offered:
                return draft.open("r+b")
            # It stays open and holds on to the bad blocks, so that Linux must offer others.
            file.truncate(size + ERASE_BLOCK)
            for piece in good:
                _ask(file, _RELEASE, _RANGE.pack(piece.offset, piece.length))
    raise OSError("there is no room far enough away")


def _extents(file: BinaryIO) -> Iterator[tuple[int, int, int]]:
    """The offset in the file, the place on the partition and the length of each."""
    offset = 0
    while True:
        question = _QUESTION.pack(offset, 2**62, 0, 0, _EXTENTS_AT_ONCE)
        answer = _ask(file, _MAP, question + bytes(_EXTENTS_AT_ONCE * _EXTENT.size))
        count = _QUESTION.unpack_from(answer)[3]
        found = list(_EXTENT.iter_unpack(answer[_QUESTION.size :]))[:count]
        yield from found
        if count < _EXTENTS_AT_ONCE:
            return
        offset = found[-1][0] + found[-1][2]


def _ask(file: BinaryIO, request: int, data: bytes) -> bytearray:
    import fcntl  # Python in a browser has none

    fcntl.ioctl(file, request, answer := bytearray(data))
    return answer
