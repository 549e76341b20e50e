"""A card that loses 4 MiB at once. `make test-sectors` tries every erase block."""

import re
import shutil

import pytest

from dixit_scorekeeper.appliance import places
from dixit_scorekeeper.appliance.partition import ext4, repair, saves
from dixit_scorekeeper.appliance.partition.saves import NAMES, PER_ERASE_BLOCK
from dixit_scorekeeper.store.disk import files
from dixit_scorekeeper.store.disk.apart import ERASE_BLOCK
from dixit_scorekeeper.store.store import Store
from image import card as layout
from image.common import run
from tests.unit.appliance.recording import EARLIER, SECTOR
from tests.unit.appliance.sweep import (
    APART,
    FILLS,
    GOOD,
    JOURNAL,
    Bench,
    Ruin,
    card,
    erase_block_ruins,
)
from tests.unit.appliance.test_partition import blocks_of, contents, zeros

pytestmark = pytest.mark.skipif(not shutil.which("debugfs"), reason="needs e2fsprogs")


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path)


def erase_blocks_of(bench, name):
    """Without the room that is only reserved, which debugfs marks at the end of the line."""
    said = run("debugfs", "-R", f"extents -l /dixit-scorekeeper/{name}", bench.partition)
    ends = re.findall(r"(\d+) - +(\d+) +\d+ *$", said, re.MULTILINE)
    return {n // PER_ERASE_BLOCK for first, last in ends for n in range(int(first), int(last) + 1)}


def wiped(numbers, fill="zeros"):
    return [ruin.written() for ruin in erase_block_ruins(numbers) if ruin.fill == fill]


def is_left_as_it_is(bench):
    """Without news from the check, the init script says that games are missing."""
    before = contents(bench)
    return not bench.start() and contents(bench) == before and not (bench.work / "news").exists()


def test_the_partition_begins_and_ends_with_an_erase_block_of_the_card():
    assert layout.GAMES.start % ERASE_BLOCK == layout.GAMES.size % ERASE_BLOCK == 0


def test_the_check_and_the_store_agree():
    assert (saves._FOLDER, *NAMES) == (places.GAMES.name, files.SAVE_FILE, files.SPARE_FILE)
    assert PER_ERASE_BLOCK * ext4.BLOCK == ERASE_BLOCK


@pytest.mark.parametrize("name", APART)
def test_no_erase_block_with_tables_or_saves_takes_a_game(bench, name):
    card(name).write(bench.partition)
    assert bench.start()
    main, spare = (erase_blocks_of(bench, each) for each in NAMES)
    assert spare and spare.isdisjoint({0, *main})
    # Every other case, so the fills take turns.
    counts, bad = bench.sweep(name, erase_block_ruins(sorted({0, *main, *spare, 16}))[::2])
    assert bad == [] and set(counts) == {"repaired"}


@pytest.mark.parametrize("name", ["clean, apart", "cut, apart"])
def test_the_first_mebibyte_takes_no_game(bench, name):
    assert bench.verdict(card(name), [Ruin(0, 2**20, "zeros").written()]) == "repaired"


@pytest.mark.parametrize("fill", FILLS)
@pytest.mark.parametrize("name", ["clean", "cut"])
def test_an_older_card_that_lost_both_copies_is_left_as_it_is(bench, name, fill):
    card(name).write(bench.partition, [Ruin(0, 2**20, fill).written()])
    assert is_left_as_it_is(bench)


@pytest.mark.parametrize("fill", FILLS)
@pytest.mark.parametrize("numbers", [(0, 1), (1, 8)], ids=["tables too", "sound tables"])
def test_with_both_copies_ruined_it_is_left_as_it_is(bench, numbers, fill):
    card("clean, apart").write(bench.partition, wiped(numbers, fill))
    assert is_left_as_it_is(bench)


@pytest.mark.parametrize("fill", FILLS)
def test_no_trace_of_games_is_no_proof_that_there_were_none(bench, fill):
    bench.partition.unlink()
    layout.games_file_system(run, bench.partition)
    with bench.partition.open("r+b") as file:
        file.write(FILLS[fill](0, ERASE_BLOCK))
    assert is_left_as_it_is(bench)


@pytest.mark.parametrize("spared", [0, 1], ids=["nothing", "the count of the games"])
def test_an_old_copy_does_not_pass_for_all_the_games(bench, tmp_path, spared):
    """An upgrade leaves such a copy behind."""
    with Store.open(tmp_path / "games") as store:
        store.add(EARLIER[:1])
        old = shutil.copy(store.path, tmp_path / "old")
        store.add(EARLIER[1:])
    bench.partition.unlink()
    layout.games_file_system(run, bench.partition)
    lines = ["mkdir dixit-scorekeeper", "cd dixit-scorekeeper", f"write {old} old"]
    lines += [f"write {store.folder / name} {name}" for name in NAMES]
    run("debugfs", "-w", "-f-", bench.partition, stdin="\n".join(lines))
    main, spare = (blocks_of(bench, name) for name in NAMES)
    del spare[2 : 2 + spared]  # the state is on the third page
    with bench.partition.open("r+b") as file:
        for sector, data in zeros(main + spare):
            file.seek(sector * SECTOR)
            file.write(data)
    assert is_left_as_it_is(bench)


def test_a_repair_leaves_an_empty_journal_of_the_usual_size(bench):
    assert bench.verdict(card("cut, apart"), wiped([0], "noise")) == "repaired"
    with bench.partition.open("rb") as file:
        journal = ext4.journal_blocks(file.fileno())
    assert len(journal) == len(JOURNAL) and contents(bench).keys().isdisjoint(journal[1:])


def test_with_no_room_to_repair_nothing_is_called_repaired(bench, monkeypatch):
    monkeypatch.setattr(repair, "_free_stretch", lambda *_: None)
    assert bench.verdict(card("clean, apart"), wiped([0])) == "left as it is"
    assert (bench.work / "news").read_text() == "cannot write\n"
    # With sound tables, the program can still rebuild one file from the other.
    assert bench.verdict(card("clean, apart"), wiped([8])) in GOOD
