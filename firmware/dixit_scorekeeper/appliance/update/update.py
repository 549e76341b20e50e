"""The update file, and how it gets into the card's spare system partition.

The file is an EROFS file system, which leaves its first sector unused. In the file that sector
is a header. On the card it is a label, which the first process reads to choose a system. EROFS
leaves the second sector unused too, and there the file names its release.
"""

import hashlib
import os
import re
from pathlib import Path
from typing import BinaryIO, NamedTuple

from dixit_scorekeeper import __version__
from dixit_scorekeeper.errors import UserError
from dixit_scorekeeper.store.format.rows import FORMAT

SECTOR = 512
MAGIC = b"dixit-update "
# Raise this when a new system needs other files on the boot partition, which no update changes.
BOOT_FILES = 1
_HEADER = re.compile(MAGIC + rb"(\d{1,4}) (\d{1,12}) ([0-9a-f]{64})\n\0*")
_LABEL = re.compile(rb"dixit-system (\d+) [0-9a-f]{64} \1\n")
_STAMP = re.compile(rb"dixit-release (\d+)\.(\d+)\.(\d+) (\d+)\n")
_NAME = re.compile(r"\.update\b(?!\.sha)", re.IGNORECASE)
_CHUNK = 2**20


class Release(NamedTuple):
    """Ordered so that a later release compares as greater."""

    save_format: int
    version: tuple[int, ...]


RELEASE = Release(FORMAT, tuple(map(int, re.findall(r"\d+", __version__)[:3])))
_WITHOUT_A_STAMP = Release(2, (2, 0, 0))


class BadUpdate(UserError):
    """The file is cut short, damaged, or no update at all."""


class NeedsFlashing(BadUpdate):
    """The update is sound, but it cannot run on this card."""


class TooOld(BadUpdate):
    """The update is too old to read the games that this release has saved."""


def seal(path: Path, release: Release = RELEASE) -> None:
    size, version = path.stat().st_size, ".".join(map(str, release.version))
    with path.open("r+b") as file:
        file.seek(SECTOR)
        file.write(f"dixit-release {version} {release.save_format}\n".encode())
        header = MAGIC + f"{BOOT_FILES} {size} {_digest(file, size)}\n".encode()
        file.seek(0)
        file.write(header.ljust(SECTOR, b"\0"))


def is_meant(path: Path) -> bool:
    """Whether its start or its name says that it is an update, sound or not."""
    return bool(_NAME.search(path.name)) or _sector(path, 0).startswith(MAGIC)


def digest_named_in(path: Path) -> str | None:
    header = _HEADER.fullmatch(_sector(path, 0))
    return header[3].decode() if header else None


def release_of(path: Path) -> Release:
    if not (stamp := _STAMP.match(_sector(path, 1))):
        return _WITHOUT_A_STAMP
    *version, save_format = map(int, stamp.groups())
    return Release(save_format, tuple(version))


def check(path: Path) -> str:
    """The digest of a sound update. Raises BadUpdate."""
    with path.open("rb") as file:
        if not (header := _HEADER.fullmatch(file.read(SECTOR))):
            raise BadUpdate("this is not an update")
        size, digest = int(header[2]), header[3].decode()
        if size != path.stat().st_size:
            raise BadUpdate("the file is not complete")
        if _digest(file, size) != digest:
            raise BadUpdate("the file is damaged")
    if int(header[1]) != BOOT_FILES:
        raise NeedsFlashing("it is for another kind of card")
    return digest


def label(generation: int, digest: str) -> bytes:
    return f"dixit-system {generation} {digest} {generation}\n".encode().ljust(SECTOR, b"\0")


class Systems(NamedTuple):
    """The card's two system partitions, and the digest of the one that runs."""

    running: Path
    spare: Path
    digest: str

    def accept(self, path: Path) -> str:
        """The digest of an update that this card can take. Raises BadUpdate, and writes nothing."""
        digest = check(path)
        with self.spare.open("rb") as spare:
            if path.stat().st_size > spare.seek(0, os.SEEK_END):
                raise NeedsFlashing("it is too large for this card")
        if release_of(path).save_format < FORMAT:
            raise TooOld("it cannot read the games")
        return digest

    def write(self, path: Path) -> None:
        """Writes an accepted update to the spare partition, which cannot start until `choose`."""
        with path.open("rb") as source, self.spare.open("r+b") as target:
            _write_first_sector(target, bytes(SECTOR))
            source.seek(SECTOR)
            while chunk := source.read(_CHUNK):
                target.write(chunk)
                _sync(target)  # a little at a time, so that a save never waits behind all of it
            # Without this, the check would read the kernel's memory and not the card.
            os.posix_fadvise(target.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
            if _digest(target, path.stat().st_size) != digest_named_in(path):
                raise OSError("the card did not keep what was written")

    def choose(self, path: Path) -> None:
        """The update that was written starts next."""
        found = _LABEL.match(_sector(self.running, 0))
        self._label_spare(label(int(found[1]) + 1 if found else 1, digest_named_in(path) or ""))

    def reject(self) -> None:
        self._label_spare(bytes(SECTOR))

    def _label_spare(self, sector: bytes) -> None:
        with self.spare.open("r+b") as target:
            _write_first_sector(target, sector)


def _sector(path: Path, number: int) -> bytes:
    with path.open("rb") as file:
        file.seek(number * SECTOR)
        return file.read(SECTOR)


def _write_first_sector(target: BinaryIO, sector: bytes) -> None:
    target.seek(0)
    target.write(sector)
    _sync(target)


def _sync(file: BinaryIO) -> None:
    file.flush()
    os.fsync(file.fileno())


def _digest(file: BinaryIO, size: int) -> str:
    digest, left = hashlib.sha256(), size - file.seek(SECTOR)
    while left > 0 and (chunk := file.read(min(left, _CHUNK))):
        digest.update(chunk)
        left -= len(chunk)
    return digest.hexdigest()
