"""Save files that release 2.0.0's check left in lost+found."""

import shutil

import pytest

from dixit_scorekeeper.appliance.partition import ext4, strays
from dixit_scorekeeper.store.reader import Reader
from dixit_scorekeeper.store.store import Store
from tests.support.paths import FIXTURES
from tests.unit.appliance import sweep
from tests.unit.appliance import test_partition as cases
from tests.unit.appliance.recording import EARLIER

RELEASED = FIXTURES / "format-2-evenings"


def games_in(folder):
    with Reader.open(folder) as reader:
        return list(reader.games())


def test_they_join_the_games_that_were_played_since(tmp_path):
    (lost := tmp_path / "lost+found/#12").mkdir(parents=True)
    shutil.copyfile(RELEASED / "games.db", lost / "games.db")
    shutil.copyfile(RELEASED / "games.spare", lost.with_name("#15"))
    lost.with_name("#16").write_text("language: fr\n")
    with Store.open(games := tmp_path / "games") as store:
        store.save(EARLIER[0], {})
    stranded = games_in(RELEASED)
    assert strays.bring_back(strays.by_origin(lost.parent), games) == len(stranded) > 1
    assert games_in(games) == [EARLIER[0], *stranded]
    strays.put_away(lost.parent, tmp_path / "system/strays")
    assert not any(lost.parent.iterdir()) and len([*(tmp_path / "system/strays").iterdir()]) == 3


def test_a_file_that_a_repair_replaced_brings_no_deleted_game_back(tmp_path):
    (lost := tmp_path / "lost+found").mkdir()
    with Store.open(games := tmp_path / "games") as store:
        store.add(EARLIER)
        shutil.copyfile(store.path, lost / "#13")
        store.delete(EARLIER[0].id)
    assert strays.bring_back(strays.by_origin(lost), games) == 0
    assert games_in(games) == list(EARLIER[1:])


@pytest.mark.skipif(not shutil.which("debugfs"), reason="needs e2fsprogs")
@pytest.mark.parametrize("state", ["clean", "cut"])
@pytest.mark.parametrize("sector", [cases.FOLDER_INODE, cases.ROOT_INODE])
def test_what_the_check_of_release_2_really_left(tmp_path, state, sector):
    bench = sweep.Bench(tmp_path)
    partition = str(sweep.card(state).write(bench.partition))
    ext4.passes("-p", "-E", "journal_only", partition)
    with bench.partition.open("r+b") as file:
        file.seek(sector * cases.SECTOR)
        file.write(sweep.noise(sector))
    assert any(ext4.run("e2fsck", way, partition)[0] < 4 for way in ("-fp", "-fy"))
    assert bench.start()
    games = sweep.games_folder(bench.partition, tmp_path / "card")
    assert not games.exists()
    ext4.run("debugfs", "-R", f"rdump /lost+found {games.parent}", partition)
    assert strays.bring_back(strays.by_origin(games.with_name("lost+found")), games) == 4
    *earlier, last = games_in(games)
    assert earlier == list(EARLIER) and len(last.standing.rounds) >= sweep.card(state).shown
