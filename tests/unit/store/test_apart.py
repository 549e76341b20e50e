"""Where the spare lies. This machine's own ext4 stands in for an SD card's."""

import errno
import os

import pytest

from dixit_scorekeeper.store.disk import apart
from dixit_scorekeeper.store.disk.apart import ERASE_BLOCK
from dixit_scorekeeper.store.recovery.repair import whole_format
from dixit_scorekeeper.store.store import Store
from tests.unit.store.samples import game

# A partition that does not begin with an erase block.
START = 3 * 2**20


@pytest.fixture
def on_a_card(tmp_path, monkeypatch):
    number = tmp_path.stat().st_dev
    device = os.path.realpath(f"/sys/dev/block/{os.major(number)}:{os.minor(number)}")
    if not os.path.exists(f"/sys/fs/ext4/{os.path.basename(device)}"):  # noqa: PTH110, PTH119
        pytest.skip("needs ext4")
    return lambda: monkeypatch.setattr(apart, "start_on_card", lambda _: START)


def erase_blocks(path):
    with path.open("rb") as file:
        found = list(apart.pieces(file, START))
    return {piece.erase_block for piece in found if piece.offset < path.stat().st_size}


def lie_apart(store):
    main, spare = erase_blocks(store.path), erase_blocks(store.spare)
    has_room = store.spare.stat().st_blocks * 512 > store.spare.stat().st_size
    return main and spare and main.isdisjoint(spare) and has_room and whole_format(store.spare)


def test_the_copies_stay_apart_as_they_grow_shrink_and_are_rebuilt(tmp_path, on_a_card):
    on_a_card()
    with Store.open(tmp_path) as store:
        for number in range(6):
            store.add([game(str(number), 60)])
            assert lie_apart(store)
        store.delete("2")
        assert lie_apart(store)
    store.path.write_bytes(b"")
    with Store.open(tmp_path) as store:
        assert store.count() == 5 and lie_apart(store)


def test_an_older_cards_spare_moves_at_the_first_start_and_then_stays(tmp_path, on_a_card):
    with Store.open(tmp_path) as store:
        store.add([game("a", 3)])
    before = store.spare.read_bytes()
    on_a_card()
    with Store.open(tmp_path) as store:
        assert lie_apart(store) and store.spare.read_bytes() == before
        place = store.spare.stat().st_ino
    with Store.open(tmp_path) as store:
        assert store.spare.stat().st_ino == place


def test_room_in_the_wrong_place_is_refused(tmp_path, on_a_card, monkeypatch):
    """The first room that Linux offers is declared taken."""
    taken, pieces = set(), apart.pieces

    def watched(file, start):
        found = list(pieces(file, start))
        taken.update([] if taken else [found[0].erase_block])
        return found

    monkeypatch.setattr(apart, "pieces", watched)
    with apart._reserved(tmp_path / "draft", 4096, START, taken) as file:
        offered = list(pieces(file, START))
    assert sum(piece.length for piece in offered) == 4096 + ERASE_BLOCK
    assert taken and taken.isdisjoint(piece.erase_block for piece in offered)


def test_a_card_too_full_for_the_move_still_saves(tmp_path, on_a_card, monkeypatch, caplog):
    def full(draft, *_):
        draft.write_bytes(b"half")
        raise OSError(errno.ENOSPC, "full")

    on_a_card()
    monkeypatch.setattr(apart, "_reserved", full)
    with Store.open(tmp_path) as store:
        assert store.add([game("a", 3)]) == 1 and whole_format(store.spare)
    assert "could not be moved" in caplog.text and not list(tmp_path.glob("*.new"))


def test_erase_blocks_count_from_the_cards_start(monkeypatch):
    monkeypatch.setattr(apart, "_extents", lambda _: [(0, 0, 2 * 2**20)])
    assert list(apart.pieces(None, START)) == [(0, 2**20, 0), (2**20, 2**20, 1)]


@pytest.mark.parametrize(
    ("name", "kind", "start"),
    [("mmcblk0p2", "ext4", START), ("mmcblk0p2", "btrfs", None), ("nvme0n1p2", "ext4", None)],
)
def test_only_ext4_on_an_sd_card_is_arranged(tmp_path, monkeypatch, name, kind, start):
    number = tmp_path.stat().st_dev
    for folder in ("dev/block", f"fs/{kind}/{name}", name):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / name / "start").write_text(f"{START // 512}\n")
    (tmp_path / f"dev/block/{os.major(number)}:{os.minor(number)}").symlink_to(tmp_path / name)
    monkeypatch.setattr(apart, "_SYS", tmp_path)
    assert apart.start_on_card(tmp_path) == start
