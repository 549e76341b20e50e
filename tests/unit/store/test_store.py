import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest

from dixit_scorekeeper.errors import UserError
from dixit_scorekeeper.game import events as ev
from dixit_scorekeeper.store.disk import files
from dixit_scorekeeper.store.faults import FolderInUse
from dixit_scorekeeper.store.format.rows import FORMAT
from dixit_scorekeeper.store.history.people import Record
from dixit_scorekeeper.store.reader import Reader, Saved
from dixit_scorekeeper.store.store import NotSaved, Store
from tests.unit.store.samples import ROUND, contents, game


@pytest.fixture
def store(tmp_path):
    with Store.open(tmp_path) as opened:
        yield opened


def test_a_save_comes_back_after_a_restart(tmp_path):
    folder = tmp_path / "new #1?" / "50% é"
    with Store.open(folder) as store, ThreadPoolExecutor(1) as worker:
        assert store.load() == Saved(None, {})
        worker.submit(store.save, game("b"), {"votes": [1]}, [game("a")]).result()
    with Store.open(folder) as store:
        assert store.load() == Saved(game("b"), {"votes": [1]})
        assert list(store.games()) == [game("a"), game("b")]
        assert store.recovery is None


def test_commits_are_fully_synced(store):
    with files.writing(store.path) as tables:
        assert tables.db.execute("PRAGMA synchronous").fetchone() == (2,)
        assert tables.db.execute("PRAGMA journal_mode").fetchone() == ("truncate",)


def test_a_second_writer_is_refused_and_a_reader_is_not(store, tmp_path):
    store.save(game("a"), {})
    with pytest.raises(FolderInUse, match="in use"):
        Store.open(tmp_path)
    assert Reader.open(tmp_path).load().game == game("a")
    store.close()
    Store.open(tmp_path).close()


@pytest.mark.parametrize("opener", [Store, Reader])
def test_a_newer_format_is_refused_and_untouched(store, tmp_path, opener):
    store.add([game("a")])
    store.close()
    with closing(sqlite3.connect(store.path)) as db:
        db.executescript(f"PRAGMA user_version = {FORMAT + 1}; ALTER TABLE games RENAME TO x")
    before = contents(tmp_path)
    with pytest.raises(UserError, match="newer release"):
        opener.open(tmp_path)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("opener", [Store, Reader])
def test_a_file_is_not_a_data_folder(tmp_path, opener):
    (tmp_path / "file").touch()
    with pytest.raises(UserError, match="is not a folder"):
        opener.open(tmp_path / "file")


def test_a_missing_folder_reads_as_empty_and_is_not_made(tmp_path):
    with Reader.open(tmp_path / "none") as reader:
        assert (reader.load(), reader.count(), reader.game("a")) == (Saved(None, {}), 0, None)
        assert [*reader.games(), *reader.recent(5), *reader.people(), *reader.names()] == []
    assert contents(tmp_path) == {}


def test_nothing_is_written_when_nothing_changed(store, tmp_path):
    store.save(game("a"), {"page": 1})
    store.refresh_spare()
    store.close()
    before = contents(tmp_path)
    with Store.open(tmp_path) as again:
        again.save(*again.load())
        assert again.refresh_spare()
    assert contents(tmp_path) == before


def test_the_order_owes_nothing_to_the_clock(store):
    games = [replace(game(n), started=f"{2030 - n}-01-01") for n in range(250)]
    store.add(games)
    assert list(store.games()) == games
    assert store.recent(2, offset=1) == [games[-2], games[-3]]
    assert store.recent(10**30, offset=249) == games[:1]


def test_a_slow_listing_does_not_hold_up_the_writer(store, tmp_path):
    store.add([game("a"), game("b")])
    listing = Reader.open(tmp_path).games()
    next(listing)
    store.save(game("c"), {})
    assert [each.id for each in listing] == ["b"]


def test_adding_is_all_or_nothing(store, monkeypatch):
    def connect_to_a_small_card(path, mode, connect=files.connect):
        db = connect(path, mode)
        db.execute("PRAGMA max_page_count = 20")
        return db

    monkeypatch.setattr(files, "connect", connect_to_a_small_card)
    with pytest.raises(NotSaved) as refusal:
        store.add(game(n) for n in range(200))
    assert refusal.value.cause == "full"
    assert (store.count(), store.names()) == (0, [])


def test_the_hall_of_fame_counts_tied_winners_and_only_what_was_finished(store):
    tied = game("tied").after(ev.PointsByHand({0: 1})).after(ev.EndNow())
    left = game("left", names=("Ana", "Dee", None)).after(ev.Leave(1)).after(ev.EndNow())
    unfinished, unplayed = game("a", names=("Ed", "Bo", "Cy")), game("b", rounds=0, over=True)
    store.add([tied, left, unfinished, unplayed])
    assert store.people() == [
        Record("Ana", games=2, wins=2, points=7, best=4),
        Record("Bo", games=1, wins=1, points=4, best=4),
        Record("Cy", games=1, wins=0, points=0, best=0),
    ]
    assert store.names() == ["Ana", "Bo", "Cy", "Ed", "Dee"]


def test_a_folder_that_vanished_is_made_again(tmp_path):
    with Store.open(tmp_path / "data") as store:
        (tmp_path / "data").rename(tmp_path / "moved")
        store.save(game("a"), {})
        with pytest.raises(FolderInUse):
            Store.open(tmp_path / "data")
    assert Reader.open(tmp_path / "data").load().game == game("a")


def test_the_work_does_not_grow_with_the_history(tmp_path, monkeypatch):
    steps = []

    def counting_connect(path, mode, connect=files.connect):
        db = connect(path, mode)
        db.set_progress_handler(lambda: steps.append(1), 1)
        return db

    def steps_with(stored):
        with Store.open(tmp_path / str(stored)) as store:
            store.add(game(n, over=True) for n in range(stored))
            store.save(game("now"), {})
            store.refresh_spare()
        steps.clear()
        with monkeypatch.context() as patch:
            patch.setattr(files, "connect", counting_connect)
            with Store.open(tmp_path / str(stored)) as store:
                store.save(store.load().game.after(ROUND).after(ev.EndNow()), {})
                assert store.refresh_spare() and store.people() and store.names()
                assert store.recent(5)
                assert store.careers()
                store.broken_records(store.load().game)
        return len(steps)

    assert steps_with(1000) == steps_with(10) > 0
