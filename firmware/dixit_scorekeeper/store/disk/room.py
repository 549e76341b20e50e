"""How much room the games have. Part of a card is kept free, because a repair writes them anew."""

import os
from contextlib import suppress
from pathlib import Path

from dixit_scorekeeper.store.disk.files import SAVE_FILE, SPARE_FILE

# The USB drive's cached score sheets. They can be made again, so a full card empties this.
CACHE_FILE = "sheets.cache"
_KEPT_FREE = 16 * 2**20
_WARN_AHEAD = 16 * 2**20


def room_for_the_cache(folder: Path) -> int:
    """How many bytes the cache may take. Raises OSError."""
    card = os.statvfs(folder)
    free = card.f_bavail * card.f_frsize + _size_of(folder / CACHE_FILE)
    return free + _reserved_behind(folder / SPARE_FILE) - _size_of(folder / SAVE_FILE) - _KEPT_FREE


def room_left(folder: Path) -> int:
    """Free bytes for games, after allowing for a cache about as large as the save file."""
    return room_for_the_cache(folder) - _size_of(folder / SAVE_FILE)


def is_nearly_full(folder: Path) -> bool:
    with suppress(OSError):
        return room_left(folder) < _WARN_AHEAD
    return False


def drop_the_cache(folder: Path) -> bool:
    """Empties the cache, and returns whether that freed any space."""
    with suppress(OSError):
        # Emptied and not unlinked, which would free nothing while the drive has it open.
        if _size_of(folder / CACHE_FILE):
            os.truncate(folder / CACHE_FILE, 0)
            return True
    return False


def _reserved_behind(path: Path) -> int:
    """Room that the file has been given to grow into."""
    with suppress(FileNotFoundError):
        file = path.stat()
        return max(file.st_blocks * 512 - file.st_size, 0)
    return 0


def _size_of(path: Path) -> int:
    with suppress(FileNotFoundError):
        return path.stat().st_size
    return 0
