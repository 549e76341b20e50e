"""Ruins each erase block and each sector of a games' partition in turn, and counts the games.

python -m tests.unit.appliance.sweep [STEP]    every STEPth case, with this machine's e2fsprogs
"""

import io
import logging
import os
import random
import sys
from collections import Counter
from contextlib import closing, redirect_stdout
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from dixit_scorekeeper.appliance.partition import check, ext4
from dixit_scorekeeper.appliance.partition.blocks import filled_blocks
from dixit_scorekeeper.store.disk.apart import ERASE_BLOCK
from dixit_scorekeeper.store.store import Store
from image.card import GAMES
from image.common import empty_folder
from tests.unit.appliance import recording
from tests.unit.appliance.recording import EARLIER, SECTOR

PER_BLOCK = ext4.BLOCK // SECTOR
# As dumpe2fs lists them: the tables and the first folders, the two backups, and the journal.
TABLES, BACKUPS, JOURNAL = range(53), (8192, 8193, 24576, 24577), range(16384, 17408)
PER_ERASE_BLOCK = ERASE_BLOCK // SECTOR
GOOD = ("sound", "repaired")
FILLS = {
    "zeros": lambda _, size: bytes(size),
    "ones": lambda _, size: b"\xff" * size,
    "noise": lambda sector, size: random.Random(sector).randbytes(size),
}


class Recorded:
    """What a partition holds, and how many rounds of its last game the panel has shown."""

    def __init__(self, sectors: dict[int, bytes], shown: int):
        self.sectors, self.shown = sectors, shown
        self._stretches = {}
        for number, data in sorted(self.sectors.items()):
            if number - 1 not in self.sectors:
                stretch = self._stretches[number] = bytearray()
            stretch += data

    def write(self, path: Path, ruined=()):
        with path.open("wb") as file:
            file.truncate(GAMES.size)
            for number, data in (*self._stretches.items(), *ruined):
                os.pwrite(file.fileno(), data, number * SECTOR)
        return path

    def sector_ruins(self):
        """Zeros are left out where the sector holds zeros anyway."""
        own = {n * PER_BLOCK + k for n in (*TABLES, *BACKUPS, *JOURNAL) for k in range(PER_BLOCK)}
        return [
            Ruin(number, SECTOR, fill)
            for number in sorted(own | self.sectors.keys())
            for fill in FILLS
            if fill != "zeros" or any(self.sectors.get(number, b""))
        ]


class Ruin(NamedTuple):
    sector: int
    size: int
    fill: str

    def written(self):
        return self.sector, FILLS[self.fill](self.sector, self.size)


def erase_block_ruins(numbers=range(GAMES.size // ERASE_BLOCK)):
    return [Ruin(n * PER_ERASE_BLOCK, ERASE_BLOCK, fill) for n in numbers for fill in FILLS]


def noise(number: int) -> bytes:
    return FILLS["noise"](number, SECTOR)


def played(path: Path, cut_in: int | None = None) -> Recorded:
    """After the power off, or with the power cut in the middle of a command."""
    writes = recording.load(path)
    if cut_in:
        cut = [each for each in writes if each.command == cut_in]
        writes = [each for each in writes if each.command < cut_in] + cut[: len(cut) // 2]
    return Recorded({each.sector: each.data for each in writes}, writes[-1].shown)


def as_it_lies(partition: Path, shown: int) -> Recorded:
    sectors = {
        number * PER_BLOCK + k: block[k * SECTOR :][:SECTOR]
        for number, block in filled_blocks(partition)
        for k in range(PER_BLOCK)
    }
    return Recorded(sectors, shown)


def repaired(before: Recorded, ruin: Ruin) -> Recorded:
    with TemporaryDirectory() as scratch:
        partition, work = Path(scratch, "partition"), empty_folder(Path(scratch, "work"))
        assert quiet_check(before.write(partition, [ruin.written()]), work)
        assert (work / "news").exists()
        return as_it_lies(partition, before.shown)


# At both cuts two rounds are shown, and the third is half written into the save file.
SIDE_BY_SIDE = {
    "clean": lambda: played(recording.RELEASED),
    "cut": lambda: played(recording.RELEASED, 138),
}
APART = {
    "clean, apart": lambda: played(recording.APART),
    "cut, apart": lambda: played(recording.APART, 147),
    "repaired": lambda: repaired(card("clean"), Ruin(PER_BLOCK, SECTOR, "noise")),
    "repaired without its tables": lambda: repaired(
        card("cut, apart"), Ruin(0, ERASE_BLOCK, "ones")
    ),
}


@cache
def card(name: str) -> Recorded:
    return (SIDE_BY_SIDE | APART)[name]()


def quiet_check(partition: Path, folder: Path) -> bool:
    with redirect_stdout(io.StringIO()):
        return check.make_ready(str(partition), str(folder))


def games_folder(partition: Path, into: Path) -> Path:
    ext4.run("debugfs", "-R", f"rdump /dixit-scorekeeper {empty_folder(into)}", str(partition))
    return into / "dixit-scorekeeper"


def games_in(folder: Path):
    with closing(Store.open(folder)) as store:
        return list(store.games()), store.load().game


class Bench:
    def __init__(self, folder: Path):
        self.partition, self.work, self._dump = (folder / n for n in ("partition", "work", "dump"))
        self._seen = {}
        whole = games_in(games_folder(card("clean").write(self.partition), self._dump))[1]
        self._rounds = whole.standing.rounds
        assert len(self._rounds) == card("clean").shown

    def start(self) -> bool:
        return quiet_check(self.partition, empty_folder(self.work))

    def verdict(self, recorded: Recorded, ruined=()) -> str:
        recorded.write(self.partition, ruined)
        return self.verdict_of_a_start(recorded.shown)

    def verdict_of_a_start(self, shown: int) -> str:
        if not self.start():
            return "left as it is"
        folder = games_folder(self.partition, self._dump)
        # Most sectors change nothing in the files, and the store need not open those again.
        key = shown, *sorted((path.name, hash(path.read_bytes())) for path in folder.glob("*"))
        if key not in self._seen:
            self._seen[key] = self.loss(folder, shown)
        return self._seen[key] or ("repaired" if (self.work / "news").exists() else "sound")

    def loss(self, folder: Path, shown: int) -> str | None:
        games, current = games_in(folder)
        if not current or sorted(games, key=lambda game: game.id) != sorted(
            (*EARLIER, current), key=lambda game: game.id
        ):
            return "a game is lost"
        rounds = current.standing.rounds
        if len(rounds) < shown:
            return "a round is lost"
        return None if rounds in (self._rounds[:shown], self._rounds[: shown + 1]) else "changed"

    def sweep(self, name: str, ruins: list[Ruin]):
        """The count of each verdict, and the cases that went wrong."""
        counts, bad = Counter(), []
        for ruin in ruins:
            counts[verdict := self.verdict(card(name), [ruin.written()])] += 1
            if verdict not in GOOD:
                bad.append((ruin, verdict))
        return counts, bad


def main(step: int = 1):
    logging.disable(logging.WARNING)
    plan = [("erase blocks", name, erase_block_ruins()) for name in APART]
    plan += [("sectors", name, card(name).sector_ruins()) for name in SIDE_BY_SIDE]
    failed = False
    with TemporaryDirectory(dir="/dev/shm") as scratch:
        for what, name, ruins in plan:
            counts, bad = Bench(Path(scratch)).sweep(name, ruins[::step])
            print(f"{what}, {name}: {counts.total()} cases, {dict(counts)}", flush=True)
            for each in bad:
                print(*each)
            failed |= bool(bad)
    sys.exit(failed)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
