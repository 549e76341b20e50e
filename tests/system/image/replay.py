"""Power cuts, replayed from QEMU's log of the card's writes."""

import random
import struct
from bisect import bisect_right
from dataclasses import dataclass

from tests.system.image.pi import Pi

SECTOR = 512
Write = tuple[int, bytes]
WAYS = ("dropped", "cut short", "torn", "garbled", "out of order")


def logged_writes(pi: Pi) -> list[Write]:
    """Each sector and its address. The log is in the format of Linux's dm-log-writes."""
    log, writes, at = (pi.folder / "writes").read_bytes(), [], SECTOR
    while at + SECTOR <= len(log) and len(writes) < len(pi.wires.written):
        sector, count = struct.unpack_from("<QQ", log, at)
        at += SECTOR
        for offset in range(count):
            writes.append(((sector + offset) * SECTOR, log[at : at + SECTOR]))
            at += SECTOR
    assert [address for address, _ in writes] == pi.wires.written[: len(writes)]
    return writes


@dataclass(frozen=True)
class Cut:
    """The power goes while sector number `at` of the log is on its way."""

    at: int
    way: str

    def survivors(self, writes: list[Write], starts: list[int]) -> list[Write]:
        """`starts` is where each write command begins. Earlier commands were acknowledged."""
        dice, command = random.Random(self.at), bisect_right(starts, self.at) - 1
        first, end = starts[command], [*starts, len(writes)][command + 1]
        address, data = writes[self.at]
        in_flight = {
            "dropped": [],
            "cut short": writes[first : self.at],
            "torn": [*writes[first : self.at], (address, data[: dice.randrange(1, SECTOR)])],
            "garbled": [*writes[first : self.at], (address, dice.randbytes(SECTOR))],
            "out of order": [write for write in writes[first:end] if dice.random() < 0.5],
        }
        return writes[:first] + in_flight[self.way]


def spread(count: int, writes: list[Write], starts: list[int]) -> list[Cut]:
    """Evenly over the write commands, so that the short ones are cut as often as the long."""
    dice, ends = random.Random(0), [*starts[1:], len(writes)]
    commands = [(first, end) for first, end in zip(starts, ends, strict=True) if first < end]
    return [
        Cut(dice.randrange(*commands[n * len(commands) // count]), WAYS[n % len(WAYS)])
        for n in range(count)
    ]


def apply(writes: list[Write], path, offset=0):
    with path.open("r+b") as file:
        for address, data in writes:
            file.seek(address - offset)
            file.write(data)
