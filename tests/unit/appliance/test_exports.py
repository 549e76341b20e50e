"""The sheets and the backup on the drive: always what `export` writes, and seldom made again."""

import os
import random
from dataclasses import replace
from types import SimpleNamespace

import pytest

from dixit_scorekeeper.appliance import places
from dixit_scorekeeper.appliance.supervisor.program import told
from dixit_scorekeeper.appliance.usb import backups
from dixit_scorekeeper.appliance.usb.exports import export_files
from dixit_scorekeeper.cli import main
from dixit_scorekeeper.sheets import backup, bundle
from dixit_scorekeeper.store.disk import room
from dixit_scorekeeper.store.format.rows import pack
from dixit_scorekeeper.store.store import Store
from dixit_scorekeeper.ui.state.changes import Choose
from image.card import GAMES as PARTITION
from tests.support.device import Device
from tests.support.evenings import MOST_GAMES, evening, played_on, twelves
from tests.unit.appliance import rig
from tests.unit.store import samples

GAMES = [samples.eventful(), *(samples.game(n, over=True) for n in range(10))]


class Card:
    def __init__(self, folder, monkeypatch):
        self.games, self.config, self.release = folder / "games", folder / "config.yaml", "one"
        self.cache, self.replayed, self._patch = self.games / room.CACHE_FILE, [], monkeypatch
        self.config.write_text("language: en")
        self.change(lambda store: store.add(GAMES))
        playable = bundle.playable
        monkeypatch.setattr(bundle, "playable", lambda b: self.replayed.append(b) or playable(b))
        self.first = self.plug_in()

    def change(self, change):
        with Store.open(self.games) as store:
            change(store)

    def plug_in(self):
        self.replayed.clear()
        exports = export_files(self.games, self.config, self.release)
        files = {export.name: b"".join(export.chunks) for export in exports}
        assert [export.size for export in exports] == [*map(len, files.values())]
        return files

    def replays(self):
        """How many games a plug-in replays. Its files must be those of `export`."""
        for name, data in self.plug_in().items():
            path = self.config.with_name(name)
            main(["export", str(path), "--data", str(self.games), "--config", str(self.config)])
            assert data == path.read_bytes()
        return len(self.replayed)

    def leave_free(self, size):
        card = SimpleNamespace(f_bavail=size, f_frsize=1)
        self._patch.setattr(os, "statvfs", lambda folder: card)


@pytest.fixture
def card(tmp_path, monkeypatch):
    return Card(tmp_path, monkeypatch)


CHANGES = {
    "nothing": (lambda store: None, 0),
    "one more": (lambda store: store.add([samples.team()]), 1),
    "a round": (lambda store: store.replace(samples.game(9, rounds=2)), 1),
    "a date": (lambda store: store.replace(replace(GAMES[3], started="2020-01-01")), 1),
    "a name": (lambda store: store.rename_person("Dee", "Di"), 1),
    "a deleted game": (lambda store: store.delete(GAMES[0].id), 0),
    "a parted copy": (lambda store: store.update([[pack(samples.game(3, 2, over=True))]]), 2),
}


@pytest.mark.parametrize(("change", "replays"), CHANGES.values(), ids=CHANGES)
def test_only_what_changed_is_made_again(card, change, replays):
    card.change(change)
    assert (card.replays(), card.replays()) == (replays, 0)
    kept = card.cache.stat().st_size
    card.cache.unlink()
    card.plug_in()
    assert card.cache.stat().st_size == kept, "nothing of an old or deleted game stays in it"


def test_a_parted_copy_is_marked_and_wins_once(card):
    card.change(CHANGES["a parted copy"][0])
    files = card.plug_in()
    assert files["scores.csv"] == card.first["scores.csv"]
    assert files["score-sheets.html"].count(b"#5 and #12 are one game. Only #5 counts.") == 2
    halls = (each["score-sheets.html"].split(b"</section>")[0] for each in (files, card.first))
    assert len(set(halls)) == 1


def test_a_new_release_or_other_buttons_make_everything_again(card):
    card.release = "two"
    assert card.replays() == len(GAMES)
    card.config.write_text("players: [Teal, Grey, Brown, Black]")
    assert card.replays() == len(GAMES)


def test_the_sheets_are_in_the_language_of_the_config_or_the_knob(card):
    card.config.write_text("language: fr")
    assert card.replays() and b'lang="fr"' in card.plug_in()["score-sheets.html"]
    device = Device(card.games, "language: fr").change(Choose("language", "de")).play("wait:1")
    assert card.replays() and b"Spiel 1" in card.plug_in()["score-sheets.html"]
    device.close()


@pytest.mark.parametrize("harm", [b"", b"\xff" * 40, b"\0" * 4096], ids=["cut", "noise", "zeros"])
def test_a_damaged_cache_costs_only_time(card, harm):
    data = card.cache.read_bytes()
    half = len(data) // 2
    card.cache.write_bytes(data[:half] + harm + (data[half + len(harm) :] if harm else b""))
    assert 0 < card.replays() < len(GAMES) and card.cache.read_bytes() == data


def test_the_cache_takes_no_room_that_the_games_may_need(card):
    card.leave_free(2**20)
    assert card.plug_in() == card.first and card.cache.stat().st_size == 0
    card.cache.unlink()
    card.cache.mkdir()  # so that it can be neither read nor written
    assert card.plug_in() == card.first


def test_a_full_card_gives_up_the_cache_for_a_game(card, monkeypatch):
    put = Store._remember

    def while_there_is_room(store, tables):
        if card.cache.stat().st_size:
            raise OSError(28, "No space left on device")
        put(store, tables)

    monkeypatch.setattr(Store, "_remember", while_there_is_room)
    card.change(lambda store: store.add([samples.team()]))
    assert card.replays() == len(GAMES) + 1


def test_the_warning_comes_while_there_is_room(card):
    card.leave_free(40 * 2**20)
    assert not room.is_nearly_full(card.games)
    card.leave_free(30 * 2**20)
    assert room.is_nearly_full(card.games) and room.room_left(card.games) > 0


def test_the_stated_number_of_large_games_comes_before_any_limit(tmp_path, monkeypatch):
    """Worked out from a few. Their share of each file's fixed part makes that too cautious."""
    games, config, few = tmp_path / "games", tmp_path / "config.yaml", 20
    config.write_text("language: ru")
    with Store.open(games) as store:
        store.add(twelves(few))
    sheet, rows, saved = (each.size / few * MOST_GAMES for each in export_files(games, config, ""))
    assert sheet + rows < bundle.MOST_SHEET_BYTES and saved < backups.MOST_MEGABYTES * 2**20 / 2
    for path in games.iterdir():
        os.truncate(path, path.stat().st_size * MOST_GAMES // few)
    used = sum(path.stat().st_size for path in games.iterdir())
    partition = SimpleNamespace(f_bavail=PARTITION.size * 0.95 - used, f_frsize=1)  # ext4 takes 4%
    monkeypatch.setattr(os, "statvfs", lambda folder: partition)
    assert not room.is_nearly_full(games)


def test_an_eject_finishes_one_game_keeps_a_parted_one_and_names_both(tmp_path, monkeypatch):
    rig.move_the_card_to(tmp_path, monkeypatch)
    begun = [evening(seed, rounds=1) for seed in (1, 2)]
    theirs = [played_on(game, random.Random(1), 99) for game in begun]
    with Store.open(places.GAMES) as store:
        store.add([played_on(begun[0], random.Random(2), 1)])
        store.save(begun[1], {})
    gadget = rig.Gadget()
    gadget.switch_on()
    news, _resume = gadget.eject({"phone.json": "".join(backup.write(theirs)).encode()})
    assert told(news).notice().reason == "Updated: #2\nTwo copies: #1 #3"
    with Store.open(places.GAMES) as store:
        assert store.load().game == theirs[1]
        assert {person.games for person in store.people()} == {2}


def test_sheets_too_large_for_memory_keep_the_newest_games(card, monkeypatch):
    monkeypatch.setattr(bundle, "MOST_SHEET_BYTES", 20_000)
    files = card.plug_in()
    assert files["backup.json"] == card.first["backup.json"]
    page = files["score-sheets.html"].decode()
    left_out = len(GAMES) - page.count('id="game-')
    assert left_out and f"only in the backup: {left_out}<" in page and 'id="game-11"' in page


def test_one_bad_backup_of_two_changes_nothing(card, tmp_path, monkeypatch):
    good, bad = tmp_path / "good.json", tmp_path / "bad.json"
    good.write_text("".join(backup.write([samples.team()])))
    bad.write_text(good.read_text()[:-9])
    with pytest.raises(backups.BadBackup, match=r"bad\.json: line 2: the file is cut short"):
        backups.take_backups([good, bad], card.games)
    assert card.plug_in() == card.first
    assert backups.take_backups([good], card.games).added == 1
    monkeypatch.setattr(backups, "MOST_MEGABYTES", 0)
    with pytest.raises(backups.BadBackup, match="over 0 MB"):
        backups.check_backup(good)
