import errno
import os
import random
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from dixit_scorekeeper.app.runtime.restore import as_stored
from dixit_scorekeeper.config.settings import Settings
from dixit_scorekeeper.errors import UserError
from dixit_scorekeeper.store.disk import files
from dixit_scorekeeper.store.disk.files import PAGE_SIZE, SAVE_FILE, SPARE_FILE
from dixit_scorekeeper.store.faults import Damaged, NewerFormat
from dixit_scorekeeper.store.format.codec import to_json
from dixit_scorekeeper.store.format.rows import FORMAT, Packed
from dixit_scorekeeper.store.reader import Reader
from dixit_scorekeeper.store.recovery.carving import whole_rows
from dixit_scorekeeper.store.recovery.repair import whole_format
from dixit_scorekeeper.store.store import Recovery, Store
from dixit_scorekeeper.ui.state.evening import Tonight
from dixit_scorekeeper.ui.state.table import Bookmark, Sitting
from tests.unit.store.harms import flipped
from tests.unit.store.samples import contents, game

GAMES = [*(game(n, rounds=1 + n % 3 * 20, over=True) for n in range(9)), game("now", rounds=40)]
SESSION = {"round": 41}


@pytest.fixture
def folder(tmp_path):
    with Store.open(tmp_path / "data") as store:
        store.save(GAMES[-1], SESSION, GAMES[:-1])
        store.refresh_spare()
    return tmp_path / "data"


def spoil(path, old, new):
    data = path.read_bytes()
    assert old in data
    path.write_bytes(data.replace(old, new))


HARMS = {
    "zeroed": lambda data, at: data[:at] + bytes(PAGE_SIZE) + data[at + PAGE_SIZE :],
    "noise": lambda data, at: (
        data[:at] + random.Random(at).randbytes(PAGE_SIZE) + data[at + PAGE_SIZE :]
    ),
    "cut": lambda data, at: data[:at],
    "cut within": lambda data, at: data[: at + PAGE_SIZE - 1],
    "one bit": lambda data, at: (
        data[: at + PAGE_SIZE - 9]
        + bytes([data[at + PAGE_SIZE - 9] ^ 1])
        + data[at + PAGE_SIZE - 8 :]
    ),
}


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", [SAVE_FILE, SPARE_FILE])
@pytest.mark.parametrize("harm", HARMS)
def test_damage_at_any_page_loses_nothing(folder, name, harm):
    whole = (folder / name).read_bytes()
    people = Reader.open(folder).people()
    for at in range(0, len(whole), PAGE_SIZE):
        copy = shutil.copytree(folder, folder.with_name(str(at)))
        (copy / name).write_bytes(HARMS[harm](whole, at))
        with Store.open(copy) as store:
            assert store.load() == (GAMES[-1], SESSION), at
            assert list(store.games()) == GAMES, at
            assert store.people() == people, at
            store.save(game("next", over=True), {})
            assert store.refresh_spare()
            assert store.count() == 11
            if store.recovery:
                assert name == SAVE_FILE
                assert store.recovery.set_aside.stat().st_size == len(HARMS[harm](whole, at))


def test_each_damaged_file_is_kept_and_the_recovery_says_what_came_back(folder):
    for number, remains in enumerate((b"", b"not a database"), 1):
        (folder / SAVE_FILE).write_bytes(remains)
        with Store.open(folder) as store:
            assert store.recovery == Recovery(folder / f"games.db.damaged-{number}", 10, 40)
            assert store.recovery.set_aside.read_bytes() == remains
    with Store.open(folder) as store:
        assert store.recovery is None


def test_a_changed_digit_is_caught_by_the_checksum(folder):
    spoil(folder / SAVE_FILE, b'"round":41', b'"round":42')
    with Store.open(folder) as store:
        assert store.recovery and store.load().session == SESSION


def test_damage_to_an_old_game_does_not_cost_the_rounds_that_the_spare_lacks(folder):
    with Store.open(folder) as store:
        store.save(game("now", rounds=41), {"round": 42})
        spoil(store.path, b'"id":"3"', b'"id":"x"')
        assert store.game("3") == GAMES[3]
        assert store.recovery.rounds == 41
        assert store.load().session == {"round": 42}


def test_a_half_entered_round_never_comes_back_with_the_game_that_scored_it(folder):
    with Store.open(folder) as store:
        store.save(GAMES[-1], {**SESSION, "choices": {"language": "fr"}})
        store.refresh_spare()
        store.save(game("now", rounds=41), {"round": 42})
    spoil(folder / SAVE_FILE, b'"round":42', b'"round":77')
    with Store.open(folder) as store:
        orphan = {"orphaned": {**SESSION, "choices": {"language": "fr"}}}
        assert store.load() == (game("now", rounds=41), orphan)


def test_nor_with_a_game_that_has_lost_the_round_before_it(folder):
    with Store.open(folder) as store:
        store.save(game("now", rounds=41), {"round": 42})
    spoil(folder / SAVE_FILE, b'"id":"now"', b'"id":"nov"')
    with Store.open(folder) as store:
        assert store.load() == (GAMES[-1], {"orphaned": {"round": 42}})


def test_a_game_that_was_begun_after_the_last_whole_state_is_the_current_one(folder):
    with Store.open(folder) as store:
        store.save(game("next"), {"round": 2}, [game("between")])
    spoil(folder / SAVE_FILE, b'"round":2', b'"round":7')
    assert Reader(folder).load() == (game("next"), {"orphaned": SESSION})


def test_memory_is_the_second_copy_until_the_spare_has_a_save(folder):
    with Store.open(folder) as store:
        store.save(game("now", rounds=41), {"round": 42})
        store.path.write_bytes(b"")
        assert store.load() == (game("now", rounds=41), {"round": 42})


def test_with_both_files_damaged_each_gives_what_it_has(folder):
    spoil(folder / SAVE_FILE, b'"id":"now"', b'"id":"nov"')
    spoil(folder / SPARE_FILE, b'"id":"3"', b'"id":"x"')
    with Store.open(folder) as store:
        assert list(store.games()) == GAMES
    assert (folder / "games.spare.damaged-1").exists()


def test_with_no_spare_the_readable_games_are_kept(folder):
    (folder / SPARE_FILE).unlink()
    spoil(folder / SAVE_FILE, b'"id":"now"', b'"id":"nov"')
    with Reader.open(folder) as reader:
        assert list(reader.games()) == GAMES[:-1]
        assert (reader.damage, reader.lost) == ("a checksum is wrong", 1)
    with Store.open(folder) as store:
        assert (store.recovery.games, store.recovery.rounds) == (9, None)
        assert list(store.games()) == GAMES[:-1]


def test_a_reader_uses_the_spare_and_mends_nothing(folder):
    (folder / SAVE_FILE).write_bytes(b"")
    before = contents(folder)
    with Reader.open(folder) as reader:
        assert reader.load() == (GAMES[-1], SESSION)
        assert reader.damage
    assert contents(folder) == before


def test_a_missing_save_file_comes_back_from_the_spare(folder):
    (folder / SAVE_FILE).unlink()
    with Store.open(folder) as store:
        assert list(store.games()) == GAMES


def test_with_nothing_left_a_reader_says_so_and_the_writer_starts_afresh(folder):
    (folder / SPARE_FILE).unlink()
    (folder / SAVE_FILE).write_bytes(b"not a database")
    with pytest.raises(UserError, match="damaged"):
        Reader.open(folder)
    with Store.open(folder) as store:
        assert (store.recovery.games, store.count()) == (0, 0)


def test_a_save_file_that_has_gone_back_in_time_is_brought_up_to_its_spare(folder):
    earlier = (folder / SAVE_FILE).read_bytes()
    with Store.open(folder) as store:
        store.add([game("later")])
        store.delete("0")
    (folder / SAVE_FILE).write_bytes(earlier)
    for opener in (Reader, Store):
        with opener.open(folder) as view:
            assert list(view.games()) == [*GAMES[1:], game("later")]
    assert view.recovery.set_aside.read_bytes() == earlier


@pytest.mark.parametrize("damaged", [False, True])
def test_another_folders_save_file_wins_and_the_spare_is_kept(folder, tmp_path, damaged):
    with Store.open(tmp_path / "other") as store:
        store.add([game("x"), game("y")])
    shutil.copyfile(store.path, folder / SAVE_FILE)
    if damaged:
        spoil(folder / SAVE_FILE, b"SQLite", b"SQLate")
    for opener in (Reader, Store):
        with opener.open(folder) as view:
            assert list(view.games()) == [game("x"), game("y")]
    assert b'"id":"now"' in (folder / "games.spare.old-1").read_bytes()


def test_files_that_went_separate_ways_are_joined(folder):
    fork = shutil.copytree(folder, folder.with_name("fork"))
    for place, ids in ((folder, "a"), (fork, "bc")):
        with Store.open(place) as store:
            store.add(map(game, ids))
    shutil.copyfile(fork / SPARE_FILE, folder / SPARE_FILE)
    with Store.open(folder) as store:
        assert sorted(each.id for each in store.recent(3)) == ["a", "b", "c"]
        assert store.count() == 13


@pytest.mark.parametrize("names", [[SAVE_FILE], [SPARE_FILE], [SAVE_FILE, SPARE_FILE]])
@pytest.mark.parametrize(("at", "bit"), [(60, 6), (62, 0), (63, 4), (63, 0), (63, 1), (63, 2)])
def test_a_flipped_bit_does_not_pass_for_a_newer_release(folder, names, at, bit):
    for name in names:
        (folder / name).write_bytes(flipped((folder / name).read_bytes(), at, bit))
    # Two files that agree on a likely later format are believed.
    if len(names) == 2 and at == 63 and FORMAT ^ (1 << bit) > FORMAT:
        with pytest.raises(NewerFormat):
            Store.open(folder)
        return
    for opener in (Reader, Store):
        with opener.open(folder) as view:
            assert list(view.games()) == GAMES


def test_games_behind_a_lost_header_make_up_for_a_damaged_spare(folder):
    (folder / SAVE_FILE).write_bytes(bytes(PAGE_SIZE) + (folder / SAVE_FILE).read_bytes()[4096:])
    spoil(folder / SPARE_FILE, b'"id":"now"', b'"id":"nov"')
    for opener in (Reader, Store):
        with opener.open(folder) as view:
            assert (list(view.games()), view.load().session) == (GAMES, SESSION)


def test_a_different_game_damaged_in_each_file_leaves_both_repaired(folder):
    spoil(folder / SAVE_FILE, b'"id":"1"', b'"id":"x"')
    spoil(folder / SPARE_FILE, b'"id":"2"', b'"id":"x"')
    for opener in (Reader, Store):
        with opener.open(folder) as view:
            assert list(view.games()) == GAMES
    assert whole_format(folder / SAVE_FILE) and whole_format(folder / SPARE_FILE)


def test_a_damaged_spare_alone_is_replaced_without_a_word_to_the_table(folder):
    (folder / SPARE_FILE).write_bytes(b"")
    before = contents(folder)[SAVE_FILE]
    with Reader.open(folder) as reader, Store.open(folder) as store:
        assert (reader.damage, store.recovery) == (None, None)
    assert contents(folder)[SAVE_FILE] == before
    assert whole_format(folder / SPARE_FILE)


def test_a_new_file_does_not_inherit_the_journal_of_the_one_it_replaces(folder):
    files.journal_of(folder / SAVE_FILE).write_bytes(b"half a save")
    with files.drafting(folder / SAVE_FILE):
        pass
    files.install(folder / SAVE_FILE)
    assert not files.journal_of(folder / SAVE_FILE).exists()


def test_a_deleted_game_leaves_no_trace_of_its_players(folder):
    with Store.open(folder) as store:
        store.add([game("secret", rounds=60, names=("Zebedee", "Bo", "Cy")), game("after")])
        store.delete("secret")
    assert not any(b"Zebedee" in data for data, _ in contents(folder).values())


def test_a_newer_spare_is_not_used_for_a_repair(folder):
    with closing(sqlite3.connect(folder / SPARE_FILE)) as db:
        db.execute(f"PRAGMA user_version = {FORMAT + 1}")
    (folder / SAVE_FILE).write_bytes(b"")
    before = contents(folder)
    with pytest.raises(UserError, match="newer release"):
        Store.open(folder)
    assert contents(folder) == before


def test_a_game_that_cannot_be_played_back_does_not_trap_the_device(folder):
    with files.writing(folder / SAVE_FILE) as tables:
        tables.put(Packed("now", body="{}"))
    with Store.open(folder) as store:
        assert store.load().game is None
        assert list(store.games()) == GAMES[:-1]


def test_a_game_that_its_index_has_lost_is_not_left_out_of_a_listing(folder):
    with closing(sqlite3.connect(folder / SAVE_FILE)) as db:
        query = "SELECT rootpage FROM sqlite_master WHERE name = 'sqlite_autoindex_games_2'"
        start = (db.execute(query).fetchone()[0] - 1) * PAGE_SIZE
    data = bytearray((folder / SAVE_FILE).read_bytes())
    data[data.rindex(b"3", start, start + PAGE_SIZE)] = ord("2")
    (folder / SAVE_FILE).write_bytes(data)
    with Store.open(folder) as store:
        assert list(store.games()) == GAMES
        assert store.recovery


def test_a_repair_in_the_middle_of_a_listing_skips_nothing(folder, monkeypatch):
    monkeypatch.setattr("dixit_scorekeeper.store.reader.BATCH", 2)
    with Store.open(folder) as store:
        for each in GAMES[:3]:
            store.delete(each.id)
        listing = store.games()
        first = next(listing)
        store.path.write_bytes(b"")
        assert [first, *listing] == GAMES[3:]


def test_a_sector_that_cannot_be_read_is_damage(folder, monkeypatch):
    worn = (folder / SAVE_FILE).stat()

    def pread(handle, size, at, pread=os.pread):
        if at == 0 and os.path.samestat(os.fstat(handle), worn):
            raise OSError(errno.EIO, os.strerror(errno.EIO))
        return pread(handle, size, at)

    monkeypatch.setattr(os, "pread", pread)
    with Store.open(folder) as store:
        assert store.recovery and list(store.games()) == GAMES


@pytest.mark.parametrize("name", [SAVE_FILE, SPARE_FILE])
def test_given_up_pages_at_the_end_are_no_damage(folder, name):
    whole = (folder / name).read_bytes()
    (folder / name).write_bytes(whole + whole[-PAGE_SIZE:])
    with Reader.open(folder) as reader, Store.open(folder) as store:
        assert (reader.damage, store.recovery, store.load()) == (None, None, (GAMES[-1], SESSION))
    assert (folder / name).stat().st_size <= len(whole)
    assert not list(folder.glob("*damaged*"))


@pytest.mark.parametrize("at", [20, 67])
def test_a_header_that_would_change_how_rows_are_laid_out_is_damage(folder, at):
    (folder / SAVE_FILE).write_bytes(flipped((folder / SAVE_FILE).read_bytes(), at, 0))
    with pytest.raises(Damaged):
        files.check_header(folder / SAVE_FILE)


def test_rows_of_any_length_are_found_without_sqlite(tmp_path):
    """Around each length at which SQLite splits a row differently."""
    lengths = [*range(4035, 4060), *range(8125, 8150), 4560, 4570, 20_000]
    with files.drafting(tmp_path / SAVE_FILE) as tables:
        for length in lengths:
            tables.put(Packed(str(length), body="x" * length))
    files.install(tmp_path / SAVE_FILE)
    rows = [row for _, row in whole_rows(tmp_path / SAVE_FILE) if len(row) == 5]
    assert sorted(len(row[-1]) for row in rows) == sorted(lengths)


def test_a_dropped_session_keeps_only_what_belongs_to_no_game(folder):
    kept = Sitting(checked_boxes=("journey",), tonight=Tonight(frozenset("1")))
    with Store.open(folder) as store:
        store.save(game("now", rounds=41), to_json(replace(kept, bookmark=Bookmark("votes"))))
    spoil(folder / SAVE_FILE, b'"id":"now"', b'"id":"nov"')
    assert as_stored(Reader(folder), Settings()).sitting == kept


def test_a_lost_game_is_counted_also_without_the_catalogue(folder):
    with Store.open(folder) as store:
        store.delete("0")
    (folder / SPARE_FILE).unlink()
    spoil(folder / SAVE_FILE, b',"3",', b',"x",')
    spoil(folder / SAVE_FILE, b'"id":"3"', b'"id":"x"')
    with Reader.open(folder) as reader:
        reader.check()
        assert reader.lost == 1


def test_a_start_notices_a_spare_that_kept_only_the_header_and_new_pages_of_a_save(folder):
    old_file, old_spare = ((folder / name).read_bytes() for name in (SAVE_FILE, SPARE_FILE))
    later = [game(f"later {n}", rounds=40) for n in range(16)]  # more than the last leaf holds
    with Store.open(folder) as store:
        store.add(later)
    spare = (folder / SPARE_FILE).read_bytes()
    (folder / SAVE_FILE).write_bytes(old_file)
    stale = spare[:PAGE_SIZE] + old_spare[PAGE_SIZE:] + spare[len(old_spare) :]
    (folder / SPARE_FILE).write_bytes(stale)
    with Store.open(folder) as store:
        assert store.game(later[-1].id) == later[-1]
