"""Finds the games in a partition's bytes, with no help from its folders or its superblock.

A long game runs over several pages of a save file, so the pages must first be put in order. Every
extent tree is tried for that, wherever it lies: each save leaves a copy of one in the journal.
"""

from collections.abc import Iterator
from pathlib import Path

from dixit_scorekeeper.appliance.partition import ext4
from dixit_scorekeeper.appliance.partition.blocks import filled_blocks
from dixit_scorekeeper.store.disk import files
from dixit_scorekeeper.store.format.rows import FORMAT, State
from dixit_scorekeeper.store.recovery import carving
from dixit_scorekeeper.store.recovery.remains import Remains, sort_into
from dixit_scorekeeper.store.recovery.source import Source

# From https://sqlite.org/fileformat.html
_TABLE_LEAF = b"\x0d"
_COMMITS, _PAGES, _FORMAT, _APPLICATION = (slice(at, at + 4) for at in (24, 28, 60, 68))
_OURS = files.APPLICATION_ID.to_bytes(4)
_COMMITS_OF_A_NEW_FILE = 2

# For each page of a file, from 0, the block that holds it.
_Layout = frozenset[tuple[int, int]]


class Search:
    def __init__(self, partition: Path, scratch: Path) -> None:
        self._found, self._scratch = Source(), scratch
        self._headers: list[bytes] = []
        # The blocks that this search drew on, which a second one would need again.
        self.needed: set[int] = set()
        with partition.open("rb") as file:
            self._handle, self._size = file.fileno(), partition.stat().st_size // ext4.BLOCK
            layouts, leaves = self._survey(partition)
            for layout in _without_shorter_selves(layouts):
                self._carve(layout)
            # Loose pages go last, so that a file's own row beats an old copy in a freed block.
            self._states = self._carve(frozenset(enumerate(leaves)))
        scratch.unlink()
        self.remains = Remains(self._found, Source(), Source())
        self.games = sum(row.body is not None for row in self._found.rows.values())

    @property
    def is_complete(self) -> bool:
        """False if anything shows that there were more games than were found."""
        if any(int.from_bytes(header[_FORMAT]) > FORMAT for header in self._headers):
            return False
        if self.remains.is_empty:
            commits = (int.from_bytes(header[_COMMITS]) for header in self._headers)
            return max(commits, default=0) <= _COMMITS_OF_A_NEW_FILE
        # The newest state may be half a save, whose game never reached the card.
        states = sorted(self._states, key=lambda state: state.age)[-2:]
        sure = Source()
        if state := states[0] if states else self._found.state:
            sure.add_state(state)
        for row in self._found.rows.values():
            sure.add_row(row)
        sure.add_entries(
            entry
            for entry in self._found.entries
            if not sure.state or entry.changed <= sure.state.counter
        )
        return not Remains(sure, Source(), Source()).lost

    def _survey(self, partition: Path) -> tuple[set[_Layout], list[int]]:
        trees: dict[tuple[ext4.Extent, ...], set[int]] = {}
        leaves = []
        for number, block in filled_blocks(partition):
            if block.startswith(_TABLE_LEAF):
                leaves.append(number)
            elif block[_APPLICATION] == _OURS and block.startswith(b"SQLite"):
                self._headers.append(block)
                in_one_piece = (0, int.from_bytes(block[_PAGES]), number)
                trees.setdefault((in_one_piece,), set()).add(number)
            for tree in ext4.trees_in(block):
                trees.setdefault(tuple(ext4.extents(self._handle, tree)), set()).add(number)
        layouts, with_rows = set(), set(leaves)
        for extents, sources in trees.items():
            layout = frozenset(self._pages(extents))
            if any(block in with_rows for _, block in layout):
                layouts.add(layout)
                self.needed |= sources
        return layouts, leaves

    def _pages(self, extents: tuple[ext4.Extent, ...]) -> Iterator[tuple[int, int]]:
        for page, count, block in extents:
            if max(page, block) + count <= self._size:
                yield from ((page + n, block + n) for n in range(count))

    def _carve(self, layout: _Layout) -> list[State]:
        with self._scratch.open("wb") as file:
            for page, block in sorted(layout):
                file.seek(page * ext4.BLOCK)
                file.write(ext4.read(self._handle, block))
                self.needed.add(block)
        return sort_into(self._found, carving.whole_rows(self._scratch))


def _without_shorter_selves(layouts: set[_Layout]) -> list[_Layout]:
    """Drops each layout that is part of a longer one, as a growing file leaves many behind."""
    kept: list[_Layout] = []
    for layout in sorted(layouts, key=len, reverse=True):
        if not any(layout <= longer for longer in kept):
            kept.append(layout)
    return kept
