"""Repairs a copy of the partition, and writes it back only if it holds every game."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from dixit_scorekeeper.appliance import places
from dixit_scorekeeper.appliance.partition import ext4
from dixit_scorekeeper.appliance.partition.blocks import EMPTY, Copy
from dixit_scorekeeper.appliance.partition.search import Search
from dixit_scorekeeper.store.disk import files, spare

# These name the backup superblocks of image/card.py's layout. Given ruined group descriptors and no
# backup, e2fsck makes new inode tables, so a backup comes first.
_ATTEMPTS = (("-B4096", "-b8192"), ("-B4096", "-b24576"), ())
_SAVES = (files.SAVE_FILE, files.SPARE_FILE)
# A folder that has lost its name is known by what is in it.
_FOLDERS = {
    places.GAMES.name: _SAVES,
    places.SYSTEM.name: (places.SEEN.name, places.STRAYS.name, "proven"),  # the last is 2.0.0's
}


def mend(device: str, folder: str) -> bool:
    """Whether the repair worked.

    If it did not, the partition is unchanged. Either way, `folder` gets the games that were found.
    """
    partition, work = Path(device), Path(folder)
    found = work / places.GAMES_FOUND.name / places.GAMES.name
    copy = Copy(partition, work / "partition")
    try:
        search = Search(copy.path, work / "pages")
        print(f"The partition is damaged. Games found in its bytes: {search.games}")
        saves = [] if search.remains.is_empty else _write_saves(search, found)
        if not search.is_complete:
            print("There were more, so it is left as it is.")
            return False
        if search.games:
            (work / places.GAMES_NEWS.name).write_text(f"games repaired\n{search.games}\n")
        for number, options in enumerate(_ATTEMPTS):
            copy = Copy(partition, copy.path) if number and copy.changed() else copy
            if _repair(copy.path, options, saves) and _keep(copy, partition, saves, search.needed):
                print("It is repaired.")
                return True
        print("No repair worked, so it is left as it is.")
        return False
    finally:
        copy.path.unlink()


def _write_saves(search: Search, folder: Path) -> list[Path]:
    folder.mkdir(parents=True)
    saves = [folder / name for name in _SAVES]
    with files.drafting(saves[0], search.remains.origin) as tables:
        search.remains.write_to(tables)
    files.install(saves[0])
    spare.rewrite(*saves)
    return saves


def _repair(copy: Path, options: tuple[str, ...], saves: list[Path]) -> bool:
    if ext4.run("e2fsck", "-fy", *options, str(copy))[0] not in range(8):
        return False
    _edit(copy, [*_out_of_lost_and_found(copy), f"mkdir {places.GAMES.name}"])
    if saves:
        _edit(copy, _in_place_of_the_old(saves))
    ext4.run("e2fsck", "-fy", str(copy))
    # Empty the journal: its numbering may restart, and old transactions would then look new.
    with copy.open("r+b") as file:
        journal = ext4.journal_blocks(file.fileno())
        for number in journal[1:]:
            if ext4.read(file.fileno(), number) != EMPTY:
                os.pwrite(file.fileno(), EMPTY, number * ext4.BLOCK)
    sound = bool(journal) and ext4.passes("-fn", str(copy))
    return sound and all(_holds(copy, each) for each in saves)


def _edit(copy: Path, commands: Iterable[str]) -> None:
    """debugfs goes on after a command that fails, so the result must be checked."""
    script = copy.with_name("commands")
    script.write_text("\n".join(commands) + "\n")
    ext4.run("debugfs", "-w", "-f", str(script), str(copy))


def _names_in(copy: Path, folder: str) -> list[str]:
    listing = ext4.run("debugfs", "-R", f"ls -p {folder}", str(copy))[1]
    return re.findall(r"^/[1-9]\d*/\d+/\d+/\d+/([^/.][^/]*)/", listing, re.MULTILINE)


def _out_of_lost_and_found(copy: Path) -> list[str]:
    commands = []
    missing = _FOLDERS.keys() - _names_in(copy, "/")
    for stray in _names_in(copy, "lost+found") if missing else ():
        path = f"lost+found/{stray}"
        for name in [each for each in missing if {*_FOLDERS[each]} & {*_names_in(copy, path)}]:
            commands += [f"ln {path} {name}", f"unlink {path}"]
            missing.remove(name)
    return commands


def _in_place_of_the_old(saves: list[Path]) -> Iterable[str]:
    """debugfs commands that swap in the new saves.

    The old files are only unlinked, so the next e2fsck keeps them in lost+found.
    """
    yield f"cd {places.GAMES.name}"
    for path in saves:
        yield from (f"unlink {each.name}" for each in (path, files.journal_of(path)))
        yield f'write "{path}" {path.name}'
        yield from (f"sif {path.name} {field} {places.USER}" for field in ("uid", "gid"))


def _holds(copy: Path, save: Path) -> bool:
    dumped = copy.with_name("dumped")
    dumped.write_bytes(b"")
    ext4.run("debugfs", "-R", f'dump {places.GAMES.name}/{save.name} "{dumped}"', str(copy))
    same = dumped.read_bytes() == save.read_bytes()
    dumped.unlink()
    return same


def _keep(copy: Copy, partition: Path, saves: list[Path], needed: set[int]) -> bool:
    """After a power cut at any point, the next start repairs again and finds the same games.

    For that, the save file first goes in one piece to blocks that nothing needs, and the
    superblock is missing until all the rest is written.
    """
    games, changed = saves[0].read_bytes() if saves else b"", copy.changed()
    refuge = _free_stretch(copy.path, len(games) // ext4.BLOCK, needed | changed)
    if refuge is None:
        return False
    with copy.path.open("rb") as source, partition.open("r+b", buffering=0) as target:

        def from_the_copy(numbers: Iterable[int]) -> Iterable[tuple[int, bytes]]:
            return ((number, ext4.read(source.fileno(), number)) for number in numbers)

        for step in (
            [(refuge.start, games)],
            [(0, EMPTY)],
            from_the_copy(sorted(changed - {0})),
            from_the_copy([0]),
            from_the_copy(refuge),
        ):
            write_through(target.fileno(), step)
    return True


def write_through(handle: int, blocks: Iterable[tuple[int, bytes]]) -> None:
    for number, data in blocks:
        if os.pwrite(handle, data, number * ext4.BLOCK) != len(data):
            raise OSError("the card took only part of a write")
    os.fsync(handle)


def _free_stretch(copy: Path, length: int, avoided: set[int]) -> range | None:
    listing = ext4.run("dumpe2fs", str(copy))[1]
    free = " ".join(re.findall(r"^  Free blocks: (.*)", listing, re.MULTILINE))
    for first, last in reversed(re.findall(r"(\d+)-(\d+)", free)):
        end = int(last) + 1
        for number in range(int(last), int(first) - 1, -1):
            if number in avoided:
                end = number
            elif end - number >= length:
                return range(number, number + length)
    return None
