"""The update file, with plain files for the card's two system partitions."""

import os
import random

import pytest

from dixit_scorekeeper.appliance.update import update

BODY = random.Random(1).randbytes(3 * 2**20 - update.SECTOR)
OLD = update.label(7, "0" * 64)


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "new.update"
    path.write_bytes(bytes(2 * update.SECTOR) + BODY)
    update.seal(path)
    return path


@pytest.fixture
def slots(tmp_path):
    running, spare = tmp_path / "running", tmp_path / "spare"
    running.write_bytes(OLD)
    spare.write_bytes(update.label(6, "1" * 64) + bytes(4 * 2**20))
    return running, spare


def install(file, running, spare):
    systems = update.Systems(running, spare, "0" * 64)
    systems.accept(file)
    systems.write(file)
    systems.choose(file)


def test_it_goes_into_the_spare_with_the_next_generation(file, slots):
    install(file, *slots)
    body = file.read_bytes()[update.SECTOR :]
    assert body.endswith(BODY) and update.release_of(file) == update.RELEASE
    assert slots[1].read_bytes().startswith(update.label(8, update.check(file)) + body)
    assert slots[0].read_bytes() == OLD


def test_the_spare_has_no_label_until_the_last_write(file, slots, monkeypatch):
    labels = []
    monkeypatch.setattr(os, "fsync", lambda _: labels.append(slots[1].read_bytes()[:14]))
    install(file, *slots)
    assert labels == [bytes(14)] * 4 + [b"dixit-system 8"]


def test_a_card_that_keeps_something_else_gets_no_label(file, slots, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda number: os.pwrite(number, b"worn", 4096))
    with pytest.raises(OSError, match="did not keep"):
        install(file, *slots)
    assert slots[1].read_bytes()[: update.SECTOR] == bytes(update.SECTOR)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "not an update"),
        (lambda data: b"PK\3\4" + data, "not an update"),
        (lambda data: data[:-1], "not complete"),
        (lambda data: data + b"\0", "not complete"),
        (lambda data: data[:9000] + bytes([data[9000] ^ 1]) + data[9001:], "damaged"),
        (lambda data: data.replace(b"update 1", b"update 2", 1), "another kind of card"),
    ],
)
def test_a_bad_file_touches_nothing(file, slots, spoil, cause):
    before = slots[1].read_bytes()
    file.write_bytes(spoil(file.read_bytes()))
    with pytest.raises(update.BadUpdate, match=cause):
        install(file, *slots)
    assert slots[1].read_bytes() == before


def test_one_that_does_not_fit_touches_nothing(file, slots):
    slots[1].write_bytes(OLD)
    with pytest.raises(update.NeedsFlashing):
        install(file, *slots)
    assert slots[1].read_bytes() == OLD
