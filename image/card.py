"""File systems and the partition table, written into plain files."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from dixit_scorekeeper.appliance.update import update
from image.common import EPOCH, MIB, BuildError
from image.tools import Tools

_UUID = "d1c17000-5c0e-4000-8000-000000000004"


@dataclass(frozen=True)
class Partition:
    start: int
    size: int
    kind: str


# Each starts on a multiple of 4 MiB, the usual size of a card's erase block.
BOOT = Partition(4 * MIB, 156 * MIB, "e")
SYSTEMS = (Partition(160 * MIB, 96 * MIB, "83"), Partition(256 * MIB, 96 * MIB, "83"))
GAMES = Partition(352 * MIB, 160 * MIB, "83")
SIZE = GAMES.start + GAMES.size


def write_update(tools: Tools, root: Path, target: Path) -> None:
    """The root as an EROFS file system, with the update's header in its unused first sector."""
    target.unlink(missing_ok=True)
    fixed = (f"-T{EPOCH}", "-U", _UUID, "--all-root", "-x-1")
    tools("mkfs.erofs", "--quiet", "-b4096", "-zlz4hc", "-C16384", *fixed, target, root)
    update.seal(target)


def write_card(tools: Tools, boot: Path, system: Path, scratch: Path, card: Path) -> None:
    with card.open("wb") as file:
        file.truncate(SIZE)
    table = "label: dos\nlabel-id: 0xd1c17000\n" + "".join(
        f"{part.start // 512},{part.size // 512},{part.kind}\n" for part in (BOOT, *SYSTEMS, GAMES)
    )
    tools("sfdisk", "--quiet", "--no-tell-kernel", card, stdin=table)
    _place(_boot_file_system(tools, boot, scratch / "boot.fat"), card, BOOT)
    _place(system, card, SYSTEMS[0])
    with card.open("r+b") as file:
        file.seek(SYSTEMS[0].start)
        file.write(update.label(1, update.check(system)))
    _place(games_file_system(tools, scratch / "games.ext4"), card, GAMES)


def _boot_file_system(tools: Tools, folder: Path, target: Path) -> Path:
    options = ("-C", "-F", "16", "--invariant", "-n", "DIXIT", "-h", str(BOOT.start // 512))
    tools("mkfs.fat", *options, target, str(BOOT.size // 1024))
    # Folder by folder, because mcopy would take a folder's files in the order of the disk.
    for parent in sorted(folder.glob("**/")):
        inside = "::" + "/".join(parent.relative_to(folder).parts)
        if parent != folder:
            tools("mmd", "-i", target, inside)
        if files := sorted(path for path in parent.iterdir() if path.is_file()):
            for file in files:
                os.utime(file, (EPOCH, EPOCH))
            tools("mcopy", "-m", "-i", target, *files, inside)
    return target


def games_file_system(tools: Callable[..., str], target: Path) -> Path:
    # Groups of 8192 blocks leave room for copies of the superblock, which a repair can use.
    # appliance/partition relies on this layout, and every card that was ever flashed has it.
    shape = ("-t", "ext4", "-b", "4096", "-g", "8192", "-N", "512", "-m", "1", "-J", "size=4")
    features = ("-O", "^resize_inode,^orphan_file")
    fixed = ("-U", _UUID, "-E", f"hash_seed={_UUID},lazy_itable_init=0,root_owner=0:0,nodiscard")
    size = f"{GAMES.size // 1024}k"
    tools("mke2fs", "-q", "-L", "dixit-games", *shape, *features, *fixed, target, size)
    return target


def _place(source: Path, card: Path, partition: Partition) -> None:
    if source.stat().st_size > partition.size:
        raise BuildError(f"{source.name} is larger than its {partition.size // MIB} MiB partition")
    with source.open("rb") as reading, card.open("r+b") as writing:
        writing.seek(partition.start)
        while chunk := reading.read(MIB):
            if chunk == bytes(len(chunk)):
                writing.seek(len(chunk), os.SEEK_CUR)
            else:
                writing.write(chunk)
