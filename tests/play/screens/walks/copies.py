"""Two copies of one game under Past games."""

import random

from dixit_scorekeeper.store.format.rows import pack
from tests.support.evenings import FRIENDS, evening, played_on


def parted(device, count):
    begun = evening(1, FRIENDS[:count], rounds=2)
    ours, theirs = (played_on(begun, random.Random(seed), 99) for seed in (2, 3))
    device.store.add([ours])
    device.store.update([[pack(theirs)]])
    device.sit(3).menu("Statistics", "Past games")
    yield "past-games-copies"
    device.play("cw click").pick("Two copies")
    yield "two-copies"
