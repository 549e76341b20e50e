"""The caretaker's few writes to the card."""

import fcntl
import os
import signal
from pathlib import Path

from dixit_scorekeeper.appliance import places
from dixit_scorekeeper.appliance.supervisor.header import command

# One short name for every file, by which image/init/init drops it after a power cut.
_DRAFT = "DRAFT.NEW"


def write(path: Path, data: bytes) -> None:
    """The old file stays until the new one is whole."""
    path.parent.mkdir(exist_ok=True)
    draft = path.with_name(_DRAFT)
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
            draft.replace(path)
            os.fsync(file.fileno())  # or FAT may store the new name before its contents' place
    except OSError:
        draft.unlink(missing_ok=True)  # it may have filled the partition
        raise
    os.sync()


def write_to_boot(path: Path, data: bytes | None) -> None:
    """Writes the file, or deletes it if `data` is None.

    The boot partition is writable only during this call, so a request to power off has to wait.
    """
    signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGTERM})
    turn = os.open(places.BOOT, os.O_RDONLY)
    try:
        fcntl.flock(turn, fcntl.LOCK_EX)  # the supervisor writes here too
        command("mount", "-o", "remount,rw", places.BOOT)
        if data is None:
            path.unlink()
        else:
            write(path, data)
    finally:
        command("mount", "-o", "remount,ro", places.BOOT)
        os.close(turn)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGTERM})


def read_back(path: Path) -> bytes:
    """From the card and not from the kernel's cache, because a worn card may drop a write."""
    with path.open("rb") as file:
        os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
        return file.read()


def stamp(path: Path) -> object:
    """A value that changes when the file does. None if there is no file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


def read(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except OSError:
        return None
