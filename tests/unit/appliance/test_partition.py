"""The check of the games' partition, on what release 2.0.0 wrote to a card."""

import errno
import os
import random
import shutil
from contextlib import closing, suppress

import pytest

from dixit_scorekeeper.appliance.partition import ext4, repair
from dixit_scorekeeper.appliance.partition.blocks import filled_blocks
from dixit_scorekeeper.store.disk.files import SAVE_FILE
from dixit_scorekeeper.store.format.rows import FORMAT
from dixit_scorekeeper.store.store import Store
from dixit_scorekeeper.ui.screens.drive_news import NOTICES
from image import card as layout
from image.common import run
from tests.unit.appliance.recording import EARLIER, SECTOR
from tests.unit.appliance.sweep import GOOD, JOURNAL, PER_BLOCK, Bench, card, games_folder, noise

pytestmark = pytest.mark.skipif(not shutil.which("debugfs"), reason="needs e2fsprogs")

SUPERBLOCK, DESCRIPTORS, ROOT_INODE, FOLDER_INODE, SAVES_INODES = 2, 8, 96, 101, 102
JOURNAL_INODE = 99
ROOT_NAMES, FOLDER_NAMES, JOURNAL_HEAD = (n * PER_BLOCK for n in (47, 52, JOURNAL[0]))
VITAL = (SUPERBLOCK, DESCRIPTORS, ROOT_INODE, FOLDER_INODE, SAVES_INODES)
VITAL += (ROOT_NAMES, FOLDER_NAMES, JOURNAL_HEAD)
# The first transaction's descriptor, a logged block, and the two ends of its commit block.
IN_THE_LOG = tuple(JOURNAL_HEAD + n for n in (8, 15, 16, 32, 39))


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path)


def contents(bench):
    return dict(filled_blocks(bench.partition))


def blocks_of(bench, name):
    said = run("debugfs", "-R", f"blocks /dixit-scorekeeper/{name}", bench.partition)
    return [int(number) for number in said.split()]


def zeros(blocks):
    return [(number * PER_BLOCK, bytes(ext4.BLOCK)) for number in blocks]


def test_a_sound_card_is_not_written_to_and_a_cut_one_needs_no_repair(bench):
    card("clean").write(bench.partition)
    before = contents(bench)
    assert bench.verdict_of_a_start(14) == "sound" and contents(bench) == before
    assert bench.verdict(card("cut")) == "sound"


@pytest.mark.parametrize("sector", VITAL)
def test_no_vital_sector_takes_a_game(bench, sector):
    assert bench.verdict(card("clean"), [(sector, noise(sector))]) == "repaired"
    name, *words = (bench.work / "news").read_text().splitlines()
    assert NOTICES[name](*words) == NOTICES["games repaired"]("4")
    assert bench.verdict_of_a_start(14) == "sound"
    assert bench.verdict(card("cut"), [(sector, bytes(SECTOR))]) in GOOD


@pytest.mark.parametrize("name", ["clean", "cut"])
def test_ones_in_the_journals_inode_are_repaired(bench, name):
    assert bench.verdict(card(name), [(JOURNAL_INODE, b"\xff" * SECTOR)]) == "repaired"
    assert bench.verdict_of_a_start(card(name).shown) == "sound"


@pytest.mark.parametrize("sector", IN_THE_LOG)
def test_a_journal_that_breaks_off_is_noticed(bench, sector):
    assert bench.verdict(card("cut"), [(sector, noise(sector))]) == "repaired"


@pytest.mark.parametrize("sector", [DESCRIPTORS, ROOT_INODE, ROOT_NAMES])
def test_the_other_files_come_back_too(bench, sector):
    bench.verdict(card("clean"), [(sector, noise(sector))])
    assert (games_folder(bench.partition, bench.work) / "last-good-config.yaml").stat().st_size
    assert len(run("debugfs", "-R", "cat /system/proven", bench.partition)) == 65
    assert "User:   900" in run("debugfs", "-R", "stat dixit-scorekeeper/games.db", bench.partition)


def test_a_sector_that_cannot_be_read_takes_no_game(bench, monkeypatch):
    card("clean").write(bench.partition, zeros([1]))
    pread, inode = os.pread, bench.partition.stat().st_ino

    def failing(handle, size, at):
        if os.fstat(handle).st_ino == inode and at <= ext4.BLOCK < at + size:
            raise OSError(errno.EIO, "worn out")
        return pread(handle, size, at)

    monkeypatch.setattr(os, "pread", failing)
    assert bench.verdict_of_a_start(14) == "repaired"


@pytest.mark.parametrize("played_nothing", [False, True])
def test_a_new_card_is_not_taken_for_lost_games(bench, tmp_path, played_nothing):
    bench.partition.unlink()
    layout.games_file_system(run, bench.partition)
    if played_nothing:
        Store.open(tmp_path / "empty").close()
        run("debugfs", "-wR", f"write {tmp_path}/empty/{SAVE_FILE} {SAVE_FILE}", bench.partition)
    assert bench.start()
    with bench.partition.open("r+b") as file:
        os.pwrite(file.fileno(), noise(0), DESCRIPTORS * SECTOR)
    assert bench.start() and not (bench.work / "news").exists()
    assert ext4.passes("-fn", str(bench.partition))


def without_one_game():
    """Both its blocks are wiped, with the game beside it, and so are the group descriptors."""
    sectors = card("clean").sectors.items()
    return zeros({1, *(n // PER_BLOCK for n, data in sectors if b'"id":"eventful"' in data)})


def test_if_a_game_is_gone_nothing_is_written_and_the_rest_can_be_copied_off(bench):
    card("clean").write(bench.partition, without_one_game())
    before = contents(bench)
    assert not bench.start() and contents(bench) == before
    with closing(Store.open(bench.work / "found/dixit-scorekeeper")) as store:
        assert store.game("longer") == EARLIER[2] and not store.game("eventful")


def test_if_only_the_headers_are_left_nothing_is_written(bench):
    card("clean").write(bench.partition)
    headers = {blocks_of(bench, name)[0] for name in (SAVE_FILE, "games.spare")}
    used = {number // PER_BLOCK for number in card("clean").sectors}
    card("clean").write(bench.partition, zeros(used - headers - {8192, 8193}))
    before = contents(bench)
    assert not bench.start() and contents(bench) == before


def test_a_newer_releases_saves_are_never_replaced(bench):
    card("clean").write(bench.partition)
    header = blocks_of(bench, SAVE_FILE)[0] * PER_BLOCK
    newer = bytearray(card("clean").sectors[header])
    newer[63] = FORMAT + 1
    card("clean").write(bench.partition, [(header, newer), *zeros([1])])
    before = contents(bench)
    assert not bench.start() and contents(bench) == before


class PowerCut(Exception):
    pass


def cut_repairs(bench, monkeypatch, name, sector, tries):
    """In each step of the writing, some blocks reach the card, in any order, and one is garbled."""
    write_through, dice = repair.write_through, random.Random(sector)
    for attempt in range(tries):
        steps_left = attempt % 4

        def cut_short(handle, blocks):
            nonlocal steps_left
            if (steps_left := steps_left - 1) >= 0:
                return write_through(handle, blocks)
            blocks, share = list(blocks), dice.random()
            write_through(handle, [each for each in blocks if dice.random() < share])
            write_through(handle, [(dice.choice(blocks)[0], dice.randbytes(ext4.BLOCK))])
            raise PowerCut

        card(name).write(bench.partition, [(sector, noise(sector))])
        with monkeypatch.context() as patch, suppress(PowerCut):
            patch.setattr(repair, "write_through", cut_short)
            bench.start()
        assert steps_left < 0
        assert bench.verdict_of_a_start(card(name).shown) in GOOD, attempt


def test_a_power_cut_in_each_step_of_a_repair_takes_no_game(bench, monkeypatch):
    cut_repairs(bench, monkeypatch, "clean", SAVES_INODES, 4)
