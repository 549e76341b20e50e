"""A file as release 1.0 wrote it. Never make it anew: it stands for the games that people have."""

import shutil
from pathlib import Path

from dixit_scorekeeper.store.files import SAVE_FILE
from dixit_scorekeeper.store.store import Store
from tests.store import samples

FIXTURE = Path(__file__).parents[1] / "fixtures" / "format-1.db"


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
