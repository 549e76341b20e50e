"""Plays a whole game on a built image, powers off, and records the games' partition's writes.

python -m tests.system.image.record build/dixit-scorekeeper.img.xz RECORDING.xz
"""

import sys
from bisect import bisect_right
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from dixit_scorekeeper.appliance.places import USER
from dixit_scorekeeper.store.store import Store
from image.card import GAMES
from tests.system.image.card import Card, tools, unpacked
from tests.system.image.pi import Pi
from tests.system.image.replay import logged_writes
from tests.system.image.table import REVEAL, Table
from tests.unit.appliance.recording import EARLIER, SECTOR, Written, save


def add_earlier_games(card: Card, games: Path):
    """In this order both save files have their inodes in one sector, which is the worst case."""
    with closing(Store.open(games)) as store:
        store.add(EARLIER)
    lines = ["mkdir dixit-scorekeeper", "cd dixit-scorekeeper"]
    for name in ("games.db", "games.spare"):
        lines += [f"write {games / name} {name}", f"sif {name} uid {USER}"]
    tools()("debugfs", "-w", "-f-", f"{card.path}?offset={GAMES.start}", stdin="\n".join(lines))


def record(image: Path, folder: Path) -> list[Written]:
    card = Card(unpacked(image), folder / "card.img")
    card.put("dixit-scorekeeper.yaml", REVEAL)
    add_earlier_games(card, folder / "games")
    before = card.read(GAMES.start, GAMES.size)
    with Pi(card, log_writes=True) as pi:
        pi.says("ready")
        table = Table(pi, games=folder / "games")
        table.matches()
        table.sit([1, 2, 3, 4]).play_to_the_end()
        table.play("hold").turn_to("Power off").play("click").turn_to("Yes")
        table.on_the_pins("click")
        assert pi.ends() == "halt"
    sectors = (before[at : at + SECTOR] for at in range(0, len(before), SECTOR))
    writes = [Written(number, 0, 0, data) for number, data in enumerate(sectors) if any(data)]
    for at, (address, data) in enumerate(logged_writes(pi)):
        when = bisect_right(pi.wires.write_starts, at), bisect_right(table.shown_at, at)
        writes.append(Written((address - GAMES.start) // SECTOR, *when, data))
    return writes


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        save(record(Path(sys.argv[1]).absolute(), Path(scratch)), Path(sys.argv[2]))
