"""Ruined sectors in the games' partition. `make test-sectors` ruins every one."""

import os
import shlex

import pytest

from dixit_scorekeeper.app.core.messages import Tell
from dixit_scorekeeper.sim.script import parse_script
from dixit_scorekeeper.ui.screens import news
from dixit_scorekeeper.ui.screens.drive_news import NOTICES
from image.card import GAMES
from tests.system.image.card import emulators
from tests.system.image.pi import Pi
from tests.system.image.table import REVEAL, Table
from tests.unit.appliance import test_partition as cases
from tests.unit.appliance.recording import SECTOR
from tests.unit.appliance.sweep import GOOD, Bench, card, games_folder, noise


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path)


@pytest.fixture
def arm_tools(system, tmp_path_factory, monkeypatch):
    """The image's own ARM e2fsprogs take the place of this machine's."""
    folder = tmp_path_factory.mktemp("arm")
    for name in ("e2fsck", "debugfs", "dumpe2fs", "tune2fs"):
        arm = [*emulators().command("qemu-aarch64"), "-L", system, system / "usr/sbin" / name]
        (folder / name).write_text(f'#!/bin/sh\nexec {shlex.join(map(str, arm))} "$@"\n')
        (folder / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)
    monkeypatch.setenv("E2FSCK_CONFIG", str(system / "etc/e2fsck.conf"))


@pytest.mark.parametrize("name", ["clean", "cut"])
def test_quick_part_of_the_sweep(bench, name):
    counts, bad = bench.sweep(name, card(name).sector_ruins()[::149])
    assert bad == [] and counts["repaired"] and counts["sound"]


@pytest.mark.parametrize(
    ("name", "sector"),
    [("clean", cases.DESCRIPTORS), ("clean", cases.SAVES_INODES), ("cut", cases.JOURNAL_HEAD)],
)
def test_power_cuts_in_a_repair(bench, monkeypatch, name, sector):
    cases.cut_repairs(bench, monkeypatch, name, sector, 50)


def tell(table, notice):
    table.sim.loop.send(Tell(notice))
    table.sim.wait(0)


def test_a_boot_with_ruined_group_descriptors(bench, flash):
    """This and the next take minutes, because QEMU reads the whole partition slowly."""
    ruined = [(cases.DESCRIPTORS, noise(0))]
    sd = flash(REVEAL)
    sd.write(GAMES.start, card("clean").write(bench.partition, ruined).read_bytes())
    assert bench.start()
    with Pi(sd) as pi:
        pi.says("ready")
        table = Table(pi, games_folder(bench.partition, pi.folder / "games"))
        tell(table, lambda: NOTICES["games repaired"]("4"))
        table.matches()
        pi.says("blink code 0")
    bench.partition.write_bytes(sd.read(GAMES.start, GAMES.size))
    assert bench.verdict_of_a_start(card("clean").shown) == "sound"


def test_a_card_that_lacks_a_game_is_left_as_it_is_and_the_panel_says_so(bench, flash):
    before = card("clean").write(bench.partition, cases.without_one_game()).read_bytes()
    sd = flash(REVEAL)
    sd.write(GAMES.start, before)
    assert not bench.start()
    with Pi(sd) as pi:
        pi.says("ready")
        table = Table(pi, bench.work / "found/dixit-scorekeeper")
        tell(table, news.saves_vanish)
        tell(table, NOTICES["games not found"])
        table.matches()
        table.sim.play(parse_script("click"))
        table.on_the_pins("click")
        table.matches()
        pi.says("the caretaker is at work")
        assert "blink code 4" in pi.console
    assert sd.read(GAMES.start, GAMES.size) == before
    assert "Games found in its bytes: 2" in sd.get("doctor.txt").decode()


def test_quick_repair_with_the_images_own_tools(bench, arm_tools):
    assert bench.verdict(card("cut"), [(cases.DESCRIPTORS, noise(0))]) == "repaired"


@pytest.mark.parametrize("name", ["clean", "cut"])
def test_with_the_images_own_tools(bench, arm_tools, name):
    for sector in (*cases.VITAL, *cases.IN_THE_LOG):
        for data in (noise(sector), bytes(SECTOR)):
            assert bench.verdict(card(name), [(sector, data)]) in GOOD, sector
    counts, bad = bench.sweep(name, card(name).sector_ruins()[::307])
    print(counts, 2 * len(cases.VITAL + cases.IN_THE_LOG), "chosen")
    assert bad == []
