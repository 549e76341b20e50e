"""Folders as each release wrote them. Never make them anew: they stand for what people have.

Each has the same games and a half-entered round. From format 2, French was chosen on the knob.
`earlier.db` is the save file a deletion and a round before.
"""

import os
import random
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from dixit_scorekeeper.browser.mirror import Mirror
from dixit_scorekeeper.sheets import backup
from dixit_scorekeeper.store.disk import files
from dixit_scorekeeper.store.disk.files import PAGE_SIZE, SAVE_FILE, SPARE_FILE
from dixit_scorekeeper.store.format.codec import from_json
from dixit_scorekeeper.store.format.migrations import STEPS
from dixit_scorekeeper.store.format.rows import FORMAT, State, checksum, pack
from dixit_scorekeeper.store.reader import Reader
from dixit_scorekeeper.store.recovery.repair import whole_format
from dixit_scorekeeper.store.store import NotSaved, Store
from dixit_scorekeeper.ui.state.table import Sitting
from tests.support.device import Device
from tests.support.paths import FIXTURES
from tests.unit.store import samples
from tests.unit.store.harms import HARMS, flipped, put
from tests.unit.store.model import card_full_at
from tests.unit.store.test_faults import run

GAMES = [
    samples.game(1, 1, ("Ana", "Zoë", "Cy"), over=True),
    samples.game(2, 2, ("ana", "Zoe\u0308", "Cy "), over=True),
    samples.game(3, 40, ("Sam", "Sam", "Cy"), over=True),
    samples.game("now", 2),
]
HALL = [
    ("Sam (2)", 1, 1, 160, 160),
    ("Zoë", 2, 2, 12, 8),
    ("Sam", 1, 0, 120, 120),
    ("Ana", 2, 0, 9, 6),
    ("Cy", 3, 0, 0, 0),
]


@pytest.fixture(params=[1, 2])
def older(request):
    return request.param


def evenings(folder, version):
    folder.mkdir(exist_ok=True)
    for path in folder.iterdir():
        path.unlink()
    for name in (SAVE_FILE, SPARE_FILE):
        shutil.copyfile(FIXTURES / f"format-{version}-evenings" / name, folder / name)
    return folder


def earlier_file(version):
    return (FIXTURES / f"format-{version}-evenings" / "earlier.db").read_bytes()


def check_games(view):
    assert view.load().game == GAMES[-1]
    assert list(view.games()) == GAMES
    assert sorted(view.people()) == sorted(HALL)


def check_whole(view, version):
    check_games(view)
    session = view.load().session
    assert from_json(Sitting, session).draft.round.votes == {0: (2,)}
    chosen = {key: choice["chosen"] for key, choice in session["choices"].items()}
    assert chosen == ({"language": '"fr"'} if version > 1 else {})


def test_a_healthy_folder_is_upgraded_and_not_called_damaged(tmp_path, older, caplog):
    caplog.set_level("WARNING", "dixit_scorekeeper")  # an earlier test of `run` lowers it
    folder = evenings(tmp_path / "data", older)
    before = samples.contents(folder)
    with Reader.open(folder) as reader:
        check_whole(reader, older)
        assert samples.contents(folder) == before
        with Store.open(folder) as store:
            check_whole(store, older)
            store.save(samples.game("new"), {})
        assert reader.count() == 5
    assert (reader.damage, store.recovery, caplog.messages) == (None, None, [])
    assert [whole_format(store.path), whole_format(store.spare)] == [FORMAT, FORMAT]
    assert [path.name for path in folder.glob("games.*.*")] == [f"games.db.format-{older}-1"]
    assert (folder / f"games.db.format-{older}-1").read_bytes() == before[SAVE_FILE][0]


def test_the_device_asks_the_same_question_in_the_same_language(tmp_path):
    with closing(Device(evenings(tmp_path, 2), "game: {entry: cards}")) as device:
        assert "Qui a voté pour… 2" in device.text and "Ana" in device.text
        assert device.scores == [6, 8, 0]


def test_what_a_browser_stored_is_upgraded_and_stored_again(tmp_path, older):
    blocks = Mirror(evenings(tmp_path / "then", older), {}).changes()
    for visit in ("first", "second"):
        mirror = Mirror(tmp_path / visit, blocks)
        with Store.open(tmp_path / visit) as store:
            check_whole(store, older)
            assert (store.recovery, whole_format(store.path)) == (None, FORMAT)
        changes = mirror.changes()
        assert bool(changes) == (visit == "first")
        blocks = {key: block for key, block in (blocks | changes).items() if block}


def test_upgraded_results_are_those_that_a_new_save_would_have(tmp_path, older):
    with Store.open(evenings(tmp_path, older)) as store, files.reading(store.path) as tables:
        for game in GAMES:
            assert tables.row(game.id).results == pack(game).results


def test_the_export_of_that_folder_imports(tmp_path):
    exported = (FIXTURES / "format-2-evenings" / "export.json").read_text()
    with Store.open(tmp_path) as store:
        assert store.merge(backup.read(exported)) == (4, 0)
        assert (list(store.games()), sorted(store.people())) == (GAMES, sorted(HALL))


def test_a_file_that_lost_its_last_game_to_an_earlier_repair_is_whole(tmp_path):
    """Its counter is then past every game's, which in format 1 meant damage."""
    with closing(sqlite3.connect(evenings(tmp_path, 2) / SAVE_FILE)) as db, db:
        state = State(*db.execute("SELECT * FROM state").fetchone()[:-1])
        state = state._replace(counter=state.counter + 1)
        db.execute(
            "UPDATE state SET counter = ?, checksum = ?", (state.counter, checksum(state, 2))
        )
    assert whole_format(tmp_path / SAVE_FILE) == 2


def test_every_older_format_has_a_step():
    assert list(STEPS) == list(range(1, FORMAT))


@pytest.mark.parametrize("name", [SAVE_FILE, SPARE_FILE])
@pytest.mark.parametrize("tries", [1, pytest.param(6, marks=pytest.mark.exhaustive)])
def test_it_opens_whole_with_one_file_damaged(tmp_path, older, name, tries):
    dice, earlier = random.Random(tries), earlier_file(older)
    for harm in [*HARMS.values()] * tries:
        path = evenings(tmp_path / "data", older) / name
        data = harm(dice, path.read_bytes(), earlier)
        path.unlink() if data is None else path.write_bytes(data)
        for opener in (Reader, Store):
            with opener.open(path.parent) as view:
                if (older, name) == (2, SAVE_FILE):  # that spare was written before the vote
                    check_games(view)
                else:
                    check_whole(view, older)


@pytest.mark.parametrize("bit", [0, 1, 2, 30])
def test_a_flipped_bit_in_its_version_is_damage(tmp_path, older, bit):
    path = evenings(tmp_path / "data", older) / SAVE_FILE
    path.write_bytes(flipped(path.read_bytes(), 63 - bit // 8, bit % 8))
    with Store.open(path.parent) as store:
        check_whole(store, older)
        assert store.recovery


@pytest.mark.parametrize("room", [1, 20_000])
def test_it_opens_on_a_full_card_and_is_upgraded_once_there_is_room(tmp_path, older, room):
    folder = evenings(tmp_path / "data", older)
    with card_full_at(room):
        store = Store.open(folder)
        check_whole(store, older)
        with pytest.raises(NotSaved):
            store.save(samples.game("new"), {})
    with store:
        store.save(samples.game("new"), {})
        assert (store.count(), store.recovery) == (5, None)


def test_it_opens_read_only(older):
    code = """
        if os.getuid() == 0:
            os.setuid(65534)
        with Reader.open(folder) as reader, Store.open(folder) as store:
            print(reader.count(), len(store.people()), cause(store, 2), store.damage)
            game, session = store.load()
            print(game.id, len(session["draft"]["round"]["votes"]), len(session["choices"]))
    """
    with tempfile.TemporaryDirectory() as name:
        for path in evenings(Path(name), older).iterdir():
            path.chmod(0o444)
        Path(name).chmod(0o555)
        assert run(code, name) == ["4", "5", "read-only", "None", "now", "1", str(older - 1)]


@pytest.mark.parametrize("damaged", [False, pytest.param(True, marks=pytest.mark.exhaustive)])
def test_an_upgrade_or_a_repair_may_be_cut_off_at_any_step(tmp_path, older, monkeypatch, damaged):
    """The folder is copied before each SQL statement and each change to its files."""
    folder, cuts = evenings(tmp_path / "data", older), {}
    if damaged:  # each file has the only whole copy of one game
        for name, game_id in ((SAVE_FILE, b'"id":"1"'), (SPARE_FILE, b'"id":"2"')):
            (folder / name).write_bytes((folder / name).read_bytes().replace(game_id, b'"id":"x"'))

    def note(*_):
        files_now = {path.name: path.read_bytes() for path in folder.iterdir()}
        cuts[tuple(sorted(files_now.items()))] = files_now

    def noting(call):
        def noted(*arguments, **options):
            note()
            result = call(*arguments, **options)
            if isinstance(result, sqlite3.Connection):
                result.set_trace_callback(note)
            return result

        return noted

    with monkeypatch.context() as patch:
        for name in ("link", "rename", "replace", "unlink", "fsync"):
            patch.setattr(os, name, noting(getattr(os, name)))
        patch.setattr(sqlite3, "connect", noting(sqlite3.connect))
        with Store.open(folder) as store:
            check_whole(store, older)
    assert len(cuts) >= 8
    for number, left in enumerate(cuts.values()):
        (cut := tmp_path / str(number)).mkdir()
        for name, data in left.items():
            (cut / name).write_bytes(data[: len(data) // 2] if name.endswith(".new") else data)
        for opener in (Reader, Store):
            with opener.open(cut) as view:
                check_whole(view, older)
                assert damaged or not (view.damage or getattr(view, "recovery", None))
        assert damaged or not list(cut.glob("*damaged*"))


def test_a_stale_state_in_it_is_not_taken_for_whole(tmp_path, older):
    path = evenings(tmp_path / "data", older) / SAVE_FILE
    with closing(sqlite3.connect(path)) as db:
        (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'state'").fetchone()
    at = (page - 1) * PAGE_SIZE
    path.write_bytes(put(path.read_bytes(), at, earlier_file(older)[at : at + PAGE_SIZE]))
    assert whole_format(path) is None
