"""Repairs a copy of the partition, and writes it back only if it holds every game."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from dixit_scorekeeper.appliance import places
from dixit_scorekeeper.appliance.partition import ext4
from dixit_scorekeeper.appliance.partition.blocks import EMPTY, Copy
from dixit_scorekeeper.appliance.partition.saves import NAMES, PER_ERASE_BLOCK
from dixit_scorekeeper.appliance.partition.search import Search
from dixit_scorekeeper.store.disk import files, room, spare

# These name the backup superblocks of image/card.py's layout. Given ruined group descriptors and no
# backup, e2fsck makes new inode tables, so a backup comes first.
_ATTEMPTS = (("-B4096", "-b8192"), ("-B4096", "-b24576"), ())
# A folder that has lost its name is known by what is in it.
_FOLDERS = {
    places.GAMES.name: NAMES,
    places.SYSTEM.name: (places.SEEN.name, places.STRAYS.name, "proven"),  # the last is 2.0.0's
}


def mend(device: str, folder: str, *, can_be_mounted: bool) -> bool:
    """Whether the partition may be mounted.

    If not, it is unchanged. Either way, `folder` gets the games that were found.
    """
    partition, work = Path(device), Path(folder)
    found = work / places.GAMES_FOUND.name / places.GAMES.name
    copy = Copy(partition, work / "partition")
    try:
        search = Search(copy.path, work / "pages")
        print(f"The partition is damaged. Games found in its bytes: {search.games}")
        saves = [] if search.remains.is_empty else _write_saves(search, found)
        if not search.is_complete:
            print("There may have been more, so it is left as it is.")
            return False
        news = work / places.GAMES_NEWS.name
        for number, options in enumerate(_ATTEMPTS):
            copy = Copy(partition, copy.path) if number and copy.changed() else copy
            if (refuge := _repair(copy.path, options, saves, search.needed)) is not None:
                _keep(copy, partition, refuge)
                print("It is repaired.")
                if search.games:
                    news.write_text(f"games repaired\n{search.games}\n")
                return True
        if can_be_mounted:
            print("Only a save file is damaged, and the program will rebuild it.")
            return True
        print("No repair worked, so it is left as it is.")
        news.write_text("cannot write\n")
        return False
    finally:
        copy.path.unlink()


def _write_saves(search: Search, folder: Path) -> list[Path]:
    folder.mkdir(parents=True)
    saves = [folder / name for name in NAMES]
    with files.drafting(saves[0], search.remains.origin) as tables:
        search.remains.write_to(tables)
    files.install(saves[0])
    spare.rewrite(*saves)
    return saves


def _repair(
    copy: Path, options: tuple[str, ...], saves: list[Path], needed: set[int]
) -> range | None:
    """The blocks of the new spare, none of which is `needed`. None if the repair fails."""
    if ext4.run("e2fsck", "-fy", *options, str(copy))[0] not in range(8):
        return None
    games = places.GAMES.name
    _edit(copy, [*_out_of_lost_and_found(copy), f"mkdir {games}", f"rm {games}/{room.CACHE_FILE}"])
    # Always a new journal: e2fsck may have dropped the old one, or made one four times as large.
    ext4.run("tune2fs", "-O", "^has_journal", str(copy))
    if ext4.run("tune2fs", "-J", "size=4", str(copy))[0]:
        return None
    refuge = _put_apart(copy, *saves, needed=needed) if saves else range(0)
    sound = ext4.passes("-fn", str(copy)) and all(_holds(copy, each) for each in saves)
    return refuge if sound else None


def _put_apart(copy: Path, main: Path, second: Path, *, needed: set[int]) -> range | None:
    """Writes the spare in one piece, and the save file in other erase blocks.

    debugfs takes the first free blocks, so it is steered by marking others as used for a moment.
    """
    data = second.read_bytes()
    # The first erase block holds the tables that say where the save file is.
    far = _free_stretch(copy, len(data) // ext4.BLOCK, needed.union(range(PER_ERASE_BLOCK)))
    if far is None:
        return None
    _edit(copy, [f"setb 1 {far.start - 1}", *_in_place_of_the_old(second)])
    first, end = far.start - far.start % PER_ERASE_BLOCK, far.stop + -far.stop % PER_ERASE_BLOCK
    _edit(copy, [f"setb {first} {end - first}", *_in_place_of_the_old(main)])
    with copy.open("rb") as file:
        return far if ext4.read(file.fileno(), far.start, len(far)) == data else None


def _edit(copy: Path, commands: Iterable[str]) -> None:
    """e2fsck then sets the counts right. debugfs goes on after a failure, so check the result."""
    script = copy.with_name("commands")
    script.write_text("\n".join(commands) + "\n")
    ext4.run("debugfs", "-w", "-f", str(script), str(copy))
    ext4.run("e2fsck", "-fy", str(copy))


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


def _in_place_of_the_old(save: Path) -> Iterable[str]:
    """debugfs commands that swap in a new file.

    The old one is only unlinked, so the next e2fsck keeps it in lost+found.
    """
    yield f"cd {places.GAMES.name}"
    yield from (f"unlink {each.name}" for each in (save, files.journal_of(save)))
    yield f'write "{save}" {save.name}'
    yield from (f"sif {save.name} {field} {places.USER}" for field in ("uid", "gid"))


def _holds(copy: Path, save: Path) -> bool:
    dumped = copy.with_name("dumped")
    dumped.write_bytes(b"")
    ext4.run("debugfs", "-R", f'dump {places.GAMES.name}/{save.name} "{dumped}"', str(copy))
    same = dumped.read_bytes() == save.read_bytes()
    dumped.unlink()
    return same


def _keep(copy: Copy, partition: Path, refuge: range) -> None:
    """After a power cut at any point, the next start repairs again and finds the same games.

    For that, the new spare goes first, and the superblock is missing until all the rest is written.
    """
    rest = sorted(copy.changed() - {0, *refuge})
    with copy.path.open("rb") as source, partition.open("r+b", buffering=0) as target:

        def from_the_copy(numbers: Iterable[int]) -> Iterable[tuple[int, bytes]]:
            return ((number, ext4.read(source.fileno(), number)) for number in numbers)

        for step in (from_the_copy(refuge), [(0, EMPTY)], from_the_copy(rest), from_the_copy([0])):
            write_through(target.fileno(), step)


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
