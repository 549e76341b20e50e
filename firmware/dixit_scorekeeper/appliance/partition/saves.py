"""Where the two save files lie on a partition that is not mounted."""

from dixit_scorekeeper.appliance.partition import ext4

# Written out, because importing the store would slow every start. A test compares them.
_FOLDER, NAMES = "dixit-scorekeeper", ("games.db", "games.spare")
# The partition begins where an erase block does, so its own blocks can be counted off.
PER_ERASE_BLOCK = 1024


def both(handle: int) -> list[list[ext4.Extent]]:
    """The extents of each. Empty unless the file system's tables lead to both."""
    listed = _listed(handle) or {}
    found = [ext4.extents_of(handle, listed[name]) for name in NAMES if name in listed]
    return found if len(found) == len(NAMES) and all(found) else []


def lack_an_erase_block(device: str) -> bool:
    """Looks at one page of each file in each erase block: a start has no time for more."""
    try:
        with open(device, "rb", buffering=0) as file:  # noqa: PTH123
            samples = (number for extents in both(file.fileno()) for number in _samples(extents))
            return any(_is_wiped(ext4.read(file.fileno(), number)) for number in samples)
    except OSError as error:
        print(error)
        return True


def _samples(extents: list[ext4.Extent]) -> list[int]:
    firsts: dict[int, int] = {}
    for _, count, start in extents:
        for number in range(start, start + count):
            firsts.setdefault(number // PER_ERASE_BLOCK, number)
    return list(firsts.values())


def _is_wiped(page: bytes) -> bool:
    """One byte all over, or noise, in which each byte comes about 16 times."""
    return not page.strip(page[:1]) or all(page.count(byte) < 64 for byte in range(256))


def were_never_made(handle: int) -> bool:
    listed = _listed(handle)
    return listed is not None and listed.keys().isdisjoint(NAMES)


def _listed(handle: int) -> dict[str, int] | None:
    """What the games' folder holds, or None if there is no telling."""
    root = ext4.listing(handle, ext4.ROOT)
    if root is None:
        return None
    return ext4.listing(handle, root[_FOLDER]) if _FOLDER in root else {}
