"""Finds the games in a partition's bytes, with no help from its folders or its superblock.

A long game runs over several pages of a save file, so the pages must first be put in order. Every
extent tree is tried for that, wherever it lies: each save leaves a copy of one in the journal.
"""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from dixit_scorekeeper.appliance.partition import ext4, saves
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
            foreign: set[int] = set()  # such as the drive's cache, which is a database too
            for layout in _without_shorter_selves(layouts):
                blocks = self.needed if self._carve(layout) is not None else foreign
                blocks.update(block for _, block in layout)
            self.needed |= set(leaves) - foreign
            self._never_saved = saves.were_never_made(self._handle)
            # If neither file says what it held, whatever else is found may be an old copy.
            in_use = [frozenset(self._pages(tuple(each))) for each in saves.both(self._handle)]
            self._states_in_use = [
                state for layout in in_use for state in self._carve(layout) or ()
            ]
            self._only_leftovers = bool(in_use) and not self._states_in_use
            # Loose pages go last, so that a file's own row beats an old copy in a freed block.
            self._states = self._carve(frozenset(enumerate(leaves))) or []
        scratch.unlink()
        self.remains = Remains(self._found, Source(), Source())
        self.games = sum(row.body is not None for row in self._found.rows.values())

    @property
    def is_complete(self) -> bool:
        """True only with proof: a count of the games that is met, or a folder with no saves."""
        if any(int.from_bytes(header[_FORMAT]) > FORMAT for header in self._headers):
            return False
        if self.remains.is_empty:
            commits = (int.from_bytes(header[_COMMITS]) for header in self._headers)
            return self._never_saved and max(commits, default=0) <= _COMMITS_OF_A_NEW_FILE
        if self._only_leftovers or not self._found.state:
            return False
        sure = Source()
        sure.add_state(state := self._last_whole_save(self._found.state))
        for row in self._found.rows.values():
            sure.add_row(row)
        sure.add_entries(entry for entry in self._found.entries if entry.changed <= state.counter)
        return not Remains(sure, Source(), Source()).lost

    def _last_whole_save(self, newest: State) -> State:
        """The newest state may be half a save, whose game never reached the card.

        So the one before it counts, unless that is only a leftover from long ago.
        """
        before = [newest, *sorted(self._states, key=lambda state: state.age)[-2:-1]][-1]
        is_recent = before in self._states_in_use or newest.counter - before.counter <= 1
        return before if is_recent else newest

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

    def _carve(self, layout: _Layout) -> list[State] | None:
        """The states in these pages, or None if they hold no row of ours at all."""
        with self._scratch.open("wb") as file:
            for page, block in sorted(layout):
                file.seek(page * ext4.BLOCK)
                file.write(ext4.read(self._handle, block))
        rows = carving.whole_rows(self._scratch)
        first = next(rows, None)
        return sort_into(self._found, chain([first], rows)) if first else None


def _without_shorter_selves(layouts: set[_Layout]) -> list[_Layout]:
    """Drops each layout that is part of a longer one, as a growing file leaves many behind."""
    kept: list[_Layout] = []
    for layout in sorted(layouts, key=len, reverse=True):
        if not any(layout <= longer for longer in kept):
            kept.append(layout)
    return kept
