"""Whether a folder lives in memory, where saves succeed and are gone after a reboot."""

import os
import re
from pathlib import Path
from typing import NamedTuple

MOUNTINFO = Path("/proc/self/mountinfo")

_IN_MEMORY = ("tmpfs", "ramfs", "rootfs")
_UPPER_LAYER = re.compile(r"(?:^|,)upperdir=([^,]+)")


class _Mount(NamedTuple):
    point: Path
    kind: str
    options: str


def saves_would_vanish(folder: Path, mountinfo: Path = MOUNTINFO) -> bool:
    """False if the mounts cannot be read, as outside Linux. The folder need not exist yet."""
    try:
        lines = os.fsdecode(mountinfo.read_bytes()).split("\n")
    except OSError:
        return False
    mounts = [mount for line in lines if (mount := _parsed(line))]
    mount = _holding(Path(os.path.realpath(folder)), mounts)
    if mount and mount.kind == "overlay" and (upper := _UPPER_LAYER.search(mount.options)):
        mount = _holding(Path(_unescaped(upper[1])), mounts)
    return mount is not None and mount.kind in _IN_MEMORY


def _parsed(line: str) -> _Mount | None:
    before, _, after = (part.split(" ") for part in line.partition(" - "))
    if len(before) < 5 or len(after) < 3:
        return None
    return _Mount(Path(_unescaped(before[4])), after[0], after[2])


def _holding(path: Path, mounts: list[_Mount]) -> _Mount | None:
    """The mount that holds `path`. Of two at the same point, the later hides the earlier."""
    above = [mount for mount in reversed(mounts) if path.is_relative_to(mount.point)]
    return max(above, key=lambda mount: len(mount.point.parts), default=None)


def _unescaped(text: str) -> str:
    return re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), text)
