"""A file as release 1.0 wrote it. Never make it anew: it stands for the games that people have."""

import shutil

import pytest

from dixit_scorekeeper.store.disk.files import SAVE_FILE, SPARE_FILE
from dixit_scorekeeper.store.faults import NewerFormat
from dixit_scorekeeper.store.store import Store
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


# A 5 would be one flipped bit away from the file's own 1, and so count as damage.
@pytest.mark.parametrize(("version", "has_spare"), [(6, False), (99, True)])
def test_a_likely_newer_number_on_it_is_believed(tmp_path, version, has_spare):
    folder = evenings(tmp_path / "data", 1)
    if not has_spare:
        (folder / SPARE_FILE).unlink()
    (folder / SAVE_FILE).write_bytes(put((folder / SAVE_FILE).read_bytes(), 63, bytes([version])))
    with pytest.raises(NewerFormat):
        Store.open(folder)
