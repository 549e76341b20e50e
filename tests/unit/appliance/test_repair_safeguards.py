"""A repair is checked before it is kept, and each of its steps is on the card before the next."""

import os
import shutil

import pytest

from dixit_scorekeeper.appliance.partition import ext4
from dixit_scorekeeper.appliance.partition.blocks import filled_blocks
from tests.unit.appliance.sweep import Bench, card, noise

pytestmark = pytest.mark.skipif(not shutil.which("debugfs"), reason="needs e2fsprogs")

SAVES_INODES = 102


@pytest.fixture
def damaged(tmp_path):
    bench = Bench(tmp_path)
    card("clean").write(bench.partition, [(SAVES_INODES, noise(SAVES_INODES))])
    return bench


@pytest.mark.parametrize(
    ("broken", "status"),
    [(("debugfs", "-w"), 0), (("e2fsck", "-fn"), 4)],
    ids=["the saves were not written to the copy", "the copy still has errors"],
)
def test_a_repair_that_fails_its_check_is_not_written_back(damaged, monkeypatch, broken, status):
    run, before = ext4.run, dict(filled_blocks(damaged.partition))

    def failing(*command, **options):
        return (status, "") if command[:2] == broken else run(*command, **options)

    monkeypatch.setattr(ext4, "run", failing)
    assert not damaged.start()
    assert dict(filled_blocks(damaged.partition)) == before


def test_the_superblock_goes_and_returns_in_flushes_of_its_own(damaged, monkeypatch):
    pwrite, fsync, inode = os.pwrite, os.fsync, damaged.partition.stat().st_ino
    flushed, waiting = [], []

    def writing(handle, data, at):
        if os.fstat(handle).st_ino == inode:
            waiting.append(at)
        return pwrite(handle, data, at)

    def flushing(handle):
        if os.fstat(handle).st_ino == inode and waiting:
            flushed.append(waiting.copy())
            waiting.clear()
        fsync(handle)

    monkeypatch.setattr(os, "pwrite", writing)
    monkeypatch.setattr(os, "fsync", flushing)
    assert damaged.start()
    assert [step == [0] for step in flushed] == [False, True, False, True]
    assert waiting == []
