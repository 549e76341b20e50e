"""What the tests of updates share."""

import hashlib

from dixit_scorekeeper.appliance.update import update
from image.card import SYSTEMS

MOST_OF_AN_UPDATE = 25_000_000


def labelled_systems(card):
    """The generation of each system that has a label. Each must be whole."""
    found = []
    for slot in SYSTEMS:
        words = card.read(slot.start, 128).partition(b"\n")[0].split()
        if len(words) == 4 and words[0] == b"dixit-system" and words[1] == words[3]:
            size = int.from_bytes(card.read(slot.start + 1024 + 36, 4), "little") * 4096
            body = card.read(slot.start + update.SECTOR, size - update.SECTOR)
            assert hashlib.sha256(body).hexdigest().encode() == words[2]
            found.append(int(words[1]))
    return found
