"""A file as release 1.0 wrote it. Never make it anew: it stands for the games that people have."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from dixit_scorekeeper.store.disk.files import SAVE_FILE, SPARE_FILE
from dixit_scorekeeper.store.format.rows import GameRow
from dixit_scorekeeper.store.history import people
from dixit_scorekeeper.store.store import NewerFormat, Store
from tests.support.paths import FIXTURES
from tests.unit.store import samples
from tests.unit.store.harms import put
from tests.unit.store.test_upgrades import evenings

FIXTURE = FIXTURES / "format-1.db"


def test_it_opens_whole_and_takes_new_games(tmp_path):
    shutil.copyfile(FIXTURE, tmp_path / SAVE_FILE)
    with Store.open(tmp_path) as store:
        assert store.load() == (samples.party(), {"language": "fr"})
        assert list(store.games()) == [samples.eventful(), samples.team(), samples.party()]
        assert [game.standing.totals for game in store.games()] == [
            (9, 16, 4, 0, 12),
            (4, 4, 0, 0),
            (4, 4, 4, 4, 0, 0),
        ]
        assert store.people()[0] == ("Борис", 1, 1, 16, 16)
        store.save(samples.game("new", over=True), {})
        assert (store.count(), store.recovery) == (4, None)


@pytest.mark.parametrize(("version", "has_spare"), [(4, False), (99, True)])
def test_a_likely_newer_number_on_it_is_believed(tmp_path, version, has_spare):
    folder = evenings(tmp_path / "data", 1)
    if not has_spare:
        (folder / SPARE_FILE).unlink()
    (folder / SAVE_FILE).write_bytes(put((folder / SAVE_FILE).read_bytes(), 63, bytes([version])))
    with pytest.raises(NewerFormat):
        Store.open(folder)


def test_a_program_can_still_keep_the_hall_of_fame_of_a_format_1_file(tmp_path):
    with closing(sqlite3.connect(evenings(tmp_path / "data", 1) / SAVE_FILE)) as db:

        def tables():
            return [db.execute(f"SELECT * FROM {name}").fetchall() for name in ("seats", "people")]

        as_released = tables()
        rows = [GameRow(*row[:-1]) for row in db.execute("SELECT * FROM games")]
        assert people.records(db)[0] == ("Sam", 1, 1, 160, 160)
        assert people.names(db)[:3] == ["Ana", "Bo", "Cy"]
        for row in rows:
            people.count_out(db, row)
        assert tables() == [[], []]
        for row in rows:
            people.count_in(db, row)
        assert tables() == as_released
