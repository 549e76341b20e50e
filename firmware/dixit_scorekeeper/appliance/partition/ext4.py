"""Reads the few parts of ext4 that the repair needs, and runs the ext4 tools.

The layout is described in Linux's Documentation/filesystems/ext4.
"""

import os
import struct

BLOCK = 4096
ROOT = 2
_EXTENT_MAGIC = b"\x0a\xf3"
_NODE, _EXTENT, _INDEX = struct.Struct("<2sHHH4x"), struct.Struct("<IH2xI"), struct.Struct("<4xI4x")
# How many entries a node has room for: in an inode, and in a block of its own.
_ROOM = (4, 340)
_INODE, _TREE_IN_INODE = 256, 40
# With the layout of image/card.py, the inodes of all groups follow each other from this block.
_INODE_TABLE = 12
# A longer extent is only reserved, and holds nothing yet.
_LONGEST_WRITTEN = 32768
_ENTRY = struct.Struct("<IHBB")  # of a folder: inode, own length, the name's length, and kind
_CHECKSUM_ENTRY = (0, 12, 0, 0xDE)
_JOURNAL_TREE = 1024 + 0x10C
_INCOMPATIBLE_FEATURES, _NEEDS_RECOVERY = 1024 + 0x60, 4
# e2fsck can end with 0 after it has fallen back on a backup, or skipped part of the journal.
_ALARMS = ("backup", "checksum", "corrupt", "invalid")

# A file's first block, the number of blocks, and where the first lies on the partition.
Extent = tuple[int, int, int]


def run(*command: str) -> tuple[int, str]:
    """The status and all that was printed. `subprocess` would slow every start."""
    ours, theirs = os.pipe()
    output = [(os.POSIX_SPAWN_DUP2, theirs, number) for number in (1, 2)]
    with os.fdopen(ours, errors="replace") as printed:
        try:
            child = os.posix_spawnp(
                command[0], command, {**os.environ, "LC_ALL": "C"}, file_actions=output
            )
        finally:
            os.close(theirs)
        said = printed.read()
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), said


def passes(*options: str) -> bool:
    """Whether e2fsck meets no damage."""
    status, said = run("e2fsck", *options)
    print(said, end="")
    return status in (0, 1) and not any(word in said.lower() for word in _ALARMS)


def read(handle: int, block: int, count: int = 1) -> bytes:
    return os.pread(handle, count * BLOCK, block * BLOCK)


def was_left_mounted(first_block: bytes) -> bool:
    return bool(first_block[_INCOMPATIBLE_FEATURES] & _NEEDS_RECOVERY)


def journal_blocks(handle: int) -> list[int]:
    """The journal's blocks, from the superblock's copy of its extents. Empty if that is damaged."""
    found = extents(handle, read(handle, 0)[_JOURNAL_TREE:])
    return [start + n for _, count, start in found for n in range(count)]


def extents(handle: int, node: bytes, deepest: int = 2) -> list[Extent]:
    """Empty if these bytes do not begin with a node of an extent tree."""
    magic, count, room, depth = _NODE.unpack_from(node.ljust(_NODE.size))
    entries = node[_NODE.size :][: count * _EXTENT.size]
    if magic != _EXTENT_MAGIC or room not in _ROOM or count > room or depth > deepest:
        return []
    if not depth:
        return [each for each in _EXTENT.iter_unpack(entries) if each[1] <= _LONGEST_WRITTEN]
    below = (read(handle, block) for (block,) in _INDEX.iter_unpack(entries))
    return [extent for child in below for extent in extents(handle, child, depth - 1)]


def extents_of(handle: int, inode: int) -> list[Extent]:
    at = _INODE_TABLE * BLOCK + (inode - 1) * _INODE
    tree = os.pread(handle, _INODE, at)[_TREE_IN_INODE:].ljust(_INODE)
    # When e2fsck makes a new root folder, it names that one block in the old way, with no tree.
    first, second = struct.unpack_from("<II", tree)
    return extents(handle, tree) or ([(0, 1, first)] if inode == ROOT and not second else [])


def listing(handle: int, folder: int) -> dict[str, int] | None:
    """The inode of each name in a small folder. None if it is damaged, or longer than a block."""
    found = extents_of(handle, folder)
    if [count for _, count, _ in found] != [1]:
        return None
    names: dict[str, int] = {}
    block, at = read(handle, found[0][2]), 0
    while at + _ENTRY.size <= len(block):
        inode, length, letters, _ = entry = _ENTRY.unpack_from(block, at)
        if entry == _CHECKSUM_ENTRY:
            return names
        if length < _ENTRY.size + letters:
            break
        if inode:
            names[os.fsdecode(block[at + _ENTRY.size :][:letters])] = inode
        at += length
    return None


def trees_in(block: bytes) -> list[bytes]:
    """Whatever may be an extent tree: the block itself, or that of each inode in it."""
    places = (0, *range(_TREE_IN_INODE, BLOCK, _INODE))
    return [block[at:] for at in places if block.startswith(_EXTENT_MAGIC, at)]
