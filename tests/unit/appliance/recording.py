"""What Linux wrote to the games' partition during a whole game, sector by sector.

`python -m tests.system.image.record` makes such a file.
Both in tests/fixtures began with the two save files side by side.
"""

import lzma
import struct
from pathlib import Path
from typing import NamedTuple

from tests.support.paths import FIXTURES
from tests.unit.store.samples import eventful, game

RELEASED = FIXTURES / "games-partition-2.0.0.xz"
# From a system that keeps them apart, so this is also what an update makes of an older card.
APART = FIXTURES / "games-partition-apart.xz"
SECTOR = 512
# On the card before the game begins. The long ones take two and three pages of a save file.
EARLIER = (game("long", 30, over=True), eventful(), game("longer", 60, over=True))
_RECORD = struct.Struct(f"<IHB{SECTOR}s")


class Written(NamedTuple):
    sector: int
    command: int  # the card's write commands, from 1. What was there before has 0
    shown: int  # how many rounds the panel had shown
    data: bytes


def save(writes: list[Written], path: Path):
    path.write_bytes(lzma.compress(b"".join(_RECORD.pack(*each) for each in writes), preset=9))


def load(path: Path = RELEASED) -> list[Written]:
    return [Written(*each) for each in _RECORD.iter_unpack(lzma.decompress(path.read_bytes()))]
