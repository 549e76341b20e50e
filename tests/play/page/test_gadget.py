"""The Python half of the page, with a dictionary for the browser's storage."""

import json
import re

import pytest

from dixit_scorekeeper.browser.exports import MOST_BACKUP_BYTES
from dixit_scorekeeper.browser.mirror import BLOCK_BYTES, Mirror
from dixit_scorekeeper.cli.import_games import MOST_MEGABYTES
from dixit_scorekeeper.ui.wording.page import page_words
from tests.play.page.tab import ROUND, Tab, store
from tests.support.paths import PROJECT

PAGE = PROJECT / "web" / "page"


@pytest.fixture
def tab(tmp_path):
    return Tab(tmp_path / "first", {}).play("1 2 3 4 5 click click 1")


def rounds_in(blocks, folder):
    (game,) = json.loads(Tab(folder, dict(blocks)).gadget.backup())["games"]
    return len(game["events"])


def test_a_mirror_gives_back_files_that_grew_shrank_and_went(tmp_path):
    blocks, folder = {}, tmp_path / "data"
    mirror = Mirror(folder, blocks)
    for turn, sizes in enumerate([{"a": 12 * BLOCK_BYTES + 1, "b": 5}, {"a": BLOCK_BYTES}]):
        for path in folder.iterdir():
            path.unlink()
        files = {name: bytes(n % 251 for n in range(size)) for name, size in sizes.items()}
        for name, data in files.items():
            (folder / name).write_bytes(data)
        store(blocks, mirror.changes())
        mirror.changes_were_stored()
        Mirror(tmp_path / str(turn), dict(sorted(blocks.items())))
        assert {path.name: path.read_bytes() for path in (tmp_path / str(turn)).iterdir()} == files
    assert mirror.changes() == {}


def test_every_input_is_stored_at_once(tab, tmp_path):
    tab.play("click 4 5 click 4")
    assert "Who fooled Green?" in Tab(tmp_path / "second", tab.blocks).text


def test_a_round_is_not_shown_until_storage_has_answered(tab, tmp_path):
    tab.play("click 4 5 click 4").outcome = None
    assert "Who fooled Green?" in tab.play("2").text
    changes = tab.gadget.begin_storing()
    assert "Saving…" in tab.wait(1).text
    store(tab.blocks, changes)
    tab.gadget.end_storing("stored")
    assert "Saving…" not in tab.wait(0).text and "Who fooled" not in tab.text
    assert rounds_in(tab.blocks, tmp_path / "second") == 1


def test_a_new_name_is_not_on_its_button_until_storage_has_answered(tab):
    tab.play("hold").choose("Players").choose("Blue").choose("Name")
    tab.outcome = None
    tab.gadget.typed("Priya")
    assert tab.wait(1).view["seats"][1]["name"] == "Blue"
    store(tab.blocks, tab.gadget.begin_storing())
    tab.gadget.end_storing("stored")
    assert tab.wait(0).view["seats"][1]["name"] == "Priya"


def test_two_players_with_one_score_are_each_read_with_it(tab):
    lines = tab.play(ROUND).wait(12).view["text"]
    assert lines[1:] == ["Yellow: 4", "Red: 3", "Pink: 3", "Blue: 1", "Green: 0"]


def test_what_storage_refused_is_stored_once_it_works_again(tab, tmp_path):
    tab.outcome = "failed"
    assert tab.play(ROUND).view["notSaved"]
    assert rounds_in(tab.blocks, tmp_path / "second") == 0
    tab.outcome = "stored"
    assert not tab.wait(6).view["notSaved"]
    assert rounds_in(tab.blocks, tmp_path / "third") == 1


@pytest.mark.parametrize(("outcome", "brightness"), [("stored", 0), ("failed", 100)])
def test_it_powers_off_only_with_everything_stored(tab, outcome, brightness):
    tab.outcome = outcome
    tab.play(ROUND).wait(20).play("hold").choose("Power off").choose("Yes")
    assert tab.view["brightness"] == brightness
    assert "flip" not in tab.text
    assert tab.play("1").wait(20).view["brightness"] == 100
    assert tab.view["lit"] == [2]


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "empty"), (b"name,score", "not JSON"), (b'{"format":', "cut short"), (b"[]", "export")],
)
def test_a_wrong_backup_is_refused_with_its_cause(tab, tmp_path, data, cause):
    (tmp_path / "file").write_bytes(data)
    assert cause in json.loads(tab.gadget.load_backup(str(tmp_path / "file")))["cause"]
    assert tab.gadget.count_games() == 1


def test_a_backup_may_be_as_large_as_on_the_device():
    assert MOST_BACKUP_BYTES == MOST_MEGABYTES * 2**20


def test_the_page_uses_every_word_and_asks_for_no_other():
    source = "".join(path.read_text("utf-8") for path in PAGE.iterdir())
    asked = re.findall(r'(?:data-words=|data-label=|say\(|lowerCurtain\(|label: )"(\w+)"', source)
    assert set(asked) <= set(page_words())
    spoken = ["selected", "join"]  # browser/screen.py uses these
    assert [key for key in page_words() if f'"{key}"' not in source] == spoken
