"""Ruins each sector of a recorded games' partition in turn, starts from it, and counts the games.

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

from dixit_scorekeeper.appliance.partition import check, ext4
from dixit_scorekeeper.store.store import Store
from image.card import GAMES
from image.common import empty_folder
from tests.unit.appliance import recording
from tests.unit.appliance.recording import EARLIER, SECTOR

PER_BLOCK = ext4.BLOCK // SECTOR
# As dumpe2fs lists them: the tables and the first folders, the two backups, and the journal.
TABLES, BACKUPS, JOURNAL = range(53), (8192, 8193, 24576, 24577), range(16384, 17408)
# Two rounds are shown, and the third is half written into the save file.
CUT = 138
GOOD = ("sound", "repaired")


class Recorded:
    """The partition after the power off, or with the power cut in the middle of a command."""

    def __init__(self, cut_in: int | None = None):
        writes = recording.load()
        if cut_in:
            cut = [each for each in writes if each.command == cut_in]
            writes = [each for each in writes if each.command < cut_in] + cut[: len(cut) // 2]
        self.shown = writes[-1].shown
        self.sectors = {each.sector: each.data for each in writes}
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

    def ruins(self):
        """Zeros are left out where the sector holds zeros anyway."""
        own = {n * PER_BLOCK + k for n in (*TABLES, *BACKUPS, *JOURNAL) for k in range(PER_BLOCK)}
        for number in sorted(own | self.sectors.keys()):
            yield number, noise(number)
            if any(self.sectors.get(number, b"")):
                yield number, bytes(SECTOR)


def noise(number: int) -> bytes:
    return random.Random(number).randbytes(SECTOR)


@cache
def card(name: str) -> Recorded:
    return Recorded(CUT if name == "cut" else None)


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

    def sweep(self, name: str, step: int = 1):
        """The count of each verdict, and the cases that went wrong."""
        counts, bad = Counter(), []
        for number, data in list(card(name).ruins())[::step]:
            counts[verdict := self.verdict(card(name), [(number, data)])] += 1
            if verdict not in GOOD:
                bad.append((number, "noise" if any(data) else "zeros", verdict))
        return counts, bad


def main(step: int = 1):
    logging.disable(logging.WARNING)
    failed = False
    with TemporaryDirectory(dir="/dev/shm") as scratch:
        for name in ("clean", "cut"):
            counts, bad = Bench(Path(scratch)).sweep(name, step)
            print(f"{name}: {counts.total()} cases, {dict(counts)}", *bad, sep="\n", flush=True)
            failed |= bool(bad)
    sys.exit(failed)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
