"""Looks at the partition without harming it, and calls for a repair only if it is damaged."""

import os
import struct
import sys

from dixit_scorekeeper.appliance.partition import ext4, saves

# With the layout of image/card.py: the superblock, the group descriptors, bitmaps and inodes.
_TABLE_BLOCKS = 47
_JOURNAL_MAGIC, _COMMIT = 0xC03B3998, 2
_LOG_HEADER, _LOG_START = struct.Struct(">III"), struct.Struct(">I20xII")
# Blocks to search past a gap. A transaction takes about ten, so this reaches the next one.
_LOOK_AHEAD = 32
_DAMAGED = 2  # the init script tells this status from a crash
_REPLAY = ("-p", "-E", "journal_only")


def main() -> None:
    device, folder, *no_repair = sys.argv[1:]
    if no_repair:
        # A repair writes this release's save format, which an update on trial must not.
        sys.exit(0 if is_sound(device, folder) else _DAMAGED)
    sys.exit(not make_ready(device, folder))


def make_ready(device: str, folder: str) -> bool:
    """Whether the partition may be mounted. `folder` is an empty one in memory."""
    sound = is_sound(device, folder)
    if sound and not saves.lack_an_erase_block(device):
        return True
    from dixit_scorekeeper.appliance.partition import repair

    return repair.mend(device, folder, can_be_mounted=sound)


def is_sound(device: str, folder: str) -> bool:
    try:
        return _replay_journal(device, f"{folder}/rehearsal") and ext4.passes("-fn", device)
    except OSError as error:
        print(error)
        return False


def _replay_journal(device: str, rehearsal: str) -> bool:
    """Tries the replay on a copy first, because e2fsck discards a journal that breaks off."""
    with open(device, "rb", buffering=0) as file:  # noqa: PTH123
        handle = file.fileno()
        journal = ext4.journal_blocks(handle)
        if not journal:
            return False
        head = ext4.read(handle, journal[0])
        magic, first, start = _LOG_START.unpack_from(head.ljust(ext4.BLOCK))
        if magic != _JOURNAL_MAGIC:
            return False
        if not start and not ext4.was_left_mounted(ext4.read(handle, 0)):
            return True
        log = journal[start:] + journal[1:start] if start else []
        blocks, last = _live_part(handle, log, first)
        blocks |= {0: ext4.read(handle, 0, _TABLE_BLOCKS), journal[0]: head}
        size = file.seek(0, os.SEEK_END)
    with open(rehearsal, "w+b", buffering=0) as copy:  # noqa: PTH123
        copy.truncate(size)
        for number, data in blocks.items():
            os.pwrite(copy.fileno(), data, number * ext4.BLOCK)
        followed = ext4.passes(*_REPLAY, rehearsal)
        _, following, _ = _LOG_START.unpack_from(ext4.read(copy.fileno(), journal[0]))
        copy.truncate(0)
    # After a replay, the journal goes on with the number after the first unfinished transaction.
    if last is not None and following != last + 2:
        print(f"The journal breaks off before transaction {last}.")
        return False
    return followed and ext4.passes(*_REPLAY, device)


def _live_part(handle: int, log: list[int], first: int) -> tuple[dict[int, bytes], int | None]:
    """The blocks of the transactions from `first` on, and the last one that was committed."""
    blocks, last, seen_at = {}, None, 0
    for at, number in enumerate(log):
        if at > seen_at + _LOOK_AHEAD:
            break
        blocks[number] = ext4.read(handle, number)
        magic, kind, transaction = _LOG_HEADER.unpack_from(blocks[number])
        if magic == _JOURNAL_MAGIC and transaction >= first:
            seen_at = at
            if kind == _COMMIT:
                last = transaction
    return blocks, last
