"""However the computer leaves, no edit is dropped without a word."""

import os
import re
import struct
import time

import pytest

from dixit_scorekeeper.appliance import places
from tests.support.cards import rounds_on_disk
from tests.unit.appliance.rig import BACKUP, FRENCH, TABLE, move_the_card_to
from tests.unit.appliance.whole import Whole, needs_mtools, rounds_in

pytestmark = needs_mtools
CONFIG = places.CONFIG.name


@pytest.fixture
def gadget(tmp_path, monkeypatch):
    move_the_card_to(tmp_path, monkeypatch)
    return Whole().plug_in()


def mark_as_in_use(image):
    """Clears the clean-shutdown bit in both FATs, as Windows and macOS do."""
    with image.open("r+b") as file:
        reserved, length = struct.unpack_from("<H6xH", file.read(24), 14)
        for sector in (reserved, reserved + length):
            os.pwrite(file.fileno(), b"\x7f", sector * 512 + 3)


def test_with_no_eject_one_click_applies_an_edit(gadget):
    assert not gadget.copy(CONFIG, FRENCH).wait(1.5).asks
    assert gadget.wait(2.5).asks and "yaml" in gadget.device.text
    assert places.CONFIG.read_bytes() == TABLE
    gadget.play("click")
    assert places.CONFIG.read_bytes() == FRENCH and gadget.said == ["config in use"]
    assert gadget.port.empty and not gadget.asks and gadget.switch_on().said == []


def test_litter_and_an_unchanged_file_ask_nothing(gadget):
    gadget.copy(".DS_Store", b"x").copy(CONFIG, TABLE)
    mark_as_in_use(gadget.image)
    assert not gadget.wait(5).asks and gadget.said == gadget.switch_on().said == []


def test_a_click_that_was_meant_for_the_game_applies_nothing(gadget):
    gadget.copy(CONFIG, FRENCH)
    while not gadget.asks:
        gadget.wait(0.5)
    assert gadget.play("click").asks and places.CONFIG.read_bytes() == TABLE


@pytest.mark.parametrize("no", ["ccw click", "hold"])
def test_after_no_the_edit_waits_and_play_goes_on(gadget, no):
    screen = gadget.device.sit(4).play("click p2").stage.screen
    gadget.copy(CONFIG, FRENCH).wait(4).play(no).wait(10)
    assert gadget.device.stage.screen == screen and places.CONFIG.read_bytes() == TABLE
    gadget.plug_in().wait(4).play("click")
    assert places.CONFIG.read_bytes() == FRENCH


def test_the_question_outlasts_a_crash(gadget):
    gadget.copy(CONFIG, FRENCH).wait(4).device.store.close()
    gadget.supervisor.program_ended(gadget.now)
    gadget.wait(5).play("click")
    assert places.CONFIG.read_bytes() == FRENCH


def test_an_eject_answers_the_question(gadget):
    gadget.copy(CONFIG, b"langage: fr").wait(4).eject()
    assert gadget.said == ["bad config"] and not gadget.asks and gadget.switch_on().said == []


def test_an_edit_that_is_taken_back_takes_the_question_away(gadget):
    assert gadget.copy(CONFIG, FRENCH).wait(4).asks
    assert not gadget.copy(CONFIG, TABLE).wait(2).asks and gadget.switch_on().said == []


def test_a_wrong_file_refuses_all_and_can_be_mended_on_the_drive(gadget):
    gadget.copy("old.json", BACKUP).copy(CONFIG, b"langage: fr").wait(4).play("click")
    assert gadget.said == ["bad config"] and not gadget.port.empty
    assert rounds_on_disk(gadget.device) == []
    gadget.copy(CONFIG, FRENCH).wait(4).play("click")
    assert places.CONFIG.read_bytes() == FRENCH
    assert rounds_on_disk(gadget.device) == rounds_in(BACKUP)


def test_a_click_never_applies_half_of_what_is_being_copied(gadget):
    gadget.copy(CONFIG, FRENCH).wait(4).copy("old.json", BACKUP[:500]).play("click").wait(1)
    assert gadget.asks and "+1" in gadget.device.text and gadget.said == []
    gadget.copy("old.json", BACKUP).wait(4).play("click")
    assert gadget.said == ["config in use", "games taken"]


def test_a_write_just_as_the_drive_is_taken_out_puts_it_back(gadget, monkeypatch):
    gadget.copy(CONFIG, FRENCH).wait(4)
    monkeypatch.setattr(gadget.port, "take_out", lambda: gadget.copy("old.json", BACKUP))
    assert gadget.play("click").wait(2).asks and places.CONFIG.read_bytes() == TABLE


def test_litter_after_the_click_only_delays_it(gadget):
    gadget.copy(CONFIG, FRENCH).wait(4).copy(".DS_Store", b"x").play("click").wait(2)
    assert places.CONFIG.read_bytes() == FRENCH


def test_edits_outlast_a_computer_that_sleeps_while_the_gadget_saves(gadget):
    mark_as_in_use(gadget.copy(CONFIG, FRENCH).image)
    gadget.device.sit(4).score([1, 1, 2])
    assert gadget.plug_in().read(CONFIG) == FRENCH and rounds_in(gadget.read("backup.json")) == [1]
    mark_as_in_use(gadget.image)
    assert gadget.eject().said == ["config in use"]


def test_a_drive_that_cannot_be_read_is_not_passed_over_in_silence(gadget):
    gadget.image.write_bytes(bytes(2**20))
    assert gadget.wait(10).said == ["unreadable"]
    gadget.device.sit(4)
    assert gadget.plug_in().said == ["unreadable", "edits lost"]


def test_the_start_after_a_power_cut_says_once_that_edits_were_lost(gadget):
    gadget.copy(CONFIG, FRENCH).wait(1)
    assert gadget.switch_on().said == ["edits lost"] and "were lost" in gadget.device.text
    assert gadget.switch_on().said == [] and places.CONFIG.read_bytes() == TABLE


@pytest.mark.parametrize("name", ["backup.json", "backup - Copy.json"])
@pytest.mark.parametrize("wakes", [False, True])
def test_the_drives_own_backup_restores_a_game_deleted_meanwhile(gadget, name, wakes):
    gadget.device.sit(4).score([1, 1, 2])
    own = gadget.plug_in().read("backup.json")
    gadget.delete_the_game()
    gadget.copy(name, own)
    if wakes:
        assert rounds_in(gadget.plug_in().read("backup.json")) == []
    assert gadget.eject().said == ["games taken"] and rounds_on_disk(gadget.device) == [1]


def test_a_backup_that_was_only_read_restores_nothing(gadget):
    gadget.device.sit(4).score([1, 1, 2])
    gadget.plug_in().read("backup.json")
    gadget.delete_the_game()
    assert gadget.eject().said == ["no change"] and rounds_on_disk(gadget.device) == []


def test_with_no_clock_the_files_are_dated_by_the_system_or_the_latest_game(
    gadget, monkeypatch, tmp_path
):
    def dates():
        listing = gadget.plug_in().mtools("mdir", "-/", "::").decode()
        return set(re.findall(r"\d{4}-\d\d-\d\d", listing))

    (ready := tmp_path / "ready").mkdir()
    os.utime(ready, (1767268800,) * 2)
    monkeypatch.setattr(places, "READY_CONFIGS", ready)
    monkeypatch.setattr(time, "time", lambda: 30.0)
    gadget.eject()
    assert dates() == {"2026-01-01"}
    gadget.device.sit(4)
    assert dates() == {"2026-03-01"}
