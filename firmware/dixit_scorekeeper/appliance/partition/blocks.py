"""Copies of a partition, which take memory only for the blocks that hold something."""

import errno
import hashlib
import os
from collections.abc import Iterator
from pathlib import Path

from dixit_scorekeeper.appliance.partition.ext4 import BLOCK
from dixit_scorekeeper.store.disk.files import read_page

EMPTY = bytes(BLOCK)


def filled_blocks(path: Path) -> Iterator[tuple[int, bytes]]:
    """A block that the card cannot read counts as empty."""
    with path.open("rb", buffering=0) as file:
        for stretch in _stretches(file.fileno()):
            for number in stretch:
                if (block := read_page(file.fileno(), number + 1)) and block != EMPTY:
                    yield number, block


def _stretches(handle: int) -> Iterator[range]:
    """The ranges of blocks that hold data. A device cannot report holes, so it is one range."""
    at, size = 0, os.lseek(handle, 0, os.SEEK_END)
    while at < size:
        try:
            start = os.lseek(handle, at, os.SEEK_DATA)
            at = os.lseek(handle, start, os.SEEK_HOLE)
        except OSError as error:
            if error.errno == errno.ENXIO:
                return
            start, at = at, size
        yield range(start // BLOCK, -(-at // BLOCK))


class Copy:
    def __init__(self, device: Path, path: Path) -> None:
        self.path = path
        self._before = {}
        with device.open("rb") as source, path.open("wb") as file:
            file.truncate(source.seek(0, os.SEEK_END))
            for number, block in filled_blocks(device):
                os.pwrite(file.fileno(), block, number * BLOCK)
                self._before[number] = _digest(block)

    def changed(self) -> set[int]:
        now = {number: _digest(block) for number, block in filled_blocks(self.path)}
        return {number for number, _ in now.items() ^ self._before.items()}


def _digest(block: bytes) -> bytes:
    return hashlib.blake2b(block, digest_size=16).digest()
