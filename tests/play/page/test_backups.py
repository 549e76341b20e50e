"""A backup that is loaded while its game is on the table."""

import json

import pytest

from dixit_scorekeeper.app.core.messages import Act
from dixit_scorekeeper.game.copies import joined
from dixit_scorekeeper.ui.engine.screen import Go
from dixit_scorekeeper.ui.state.changes import RenamePerson
from tests.play.page.tab import ROUND, Tab
from tests.play.page.test_gadget import rounds_in

SECOND_ROUND, ANOTHER_ROUND = "click 3 4 5 click 3", "click 2 3 4 click 2"


@pytest.fixture
def tab(tmp_path):
    return Tab(tmp_path / "first", {}).play("1 2 3 4 5 click click 1")


@pytest.fixture
def load(tmp_path):
    def into(tab, backup):
        (tmp_path / "file").write_text(backup)
        loaded = json.loads(tab.gadget.load_backup(str(tmp_path / "file")))
        tab.wait(1)
        return loaded

    return into


def totals(tab):
    return [seat["score"]["total"] for seat in tab.view["seats"][:5]]


@pytest.mark.parametrize("outcome", ["failed", None], ids=["storage fails", "storage hangs"])
def test_the_red_bars_backup_restores_the_rounds(tab, load, tmp_path, outcome):
    tab.play("click 4").outcome = outcome
    tab.play("5 click 4 2").wait(10).play(SECOND_ROUND).wait(10)
    assert tab.view["notSaved"]
    reloaded = Tab(tmp_path / "second", tab.blocks)
    assert "Who found" in reloaded.text
    (line,) = load(reloaded, tab.gadget.backup())["changed"]
    assert line.startswith("Updated: #1 (") and "Red, Blue" in line
    assert totals(reloaded) == totals(tab) == [3, 4, 4, 7, 6]
    assert rounds_in(reloaded.blocks, tmp_path / "third") == 2


def test_a_save_that_is_tried_again_does_not_undo_the_backup(tab, load, tmp_path):
    phone = Tab(tmp_path / "phone", dict(tab.blocks)).play(ROUND).wait(10).play(SECOND_ROUND)
    tab.outcome = "failed"
    load(tab.play(ROUND), phone.gadget.backup())
    tab.outcome = "stored"
    assert not tab.wait(10).view["notSaved"]
    assert rounds_in(tab.blocks, tmp_path / "third") == 2


def test_an_older_backup_leaves_the_half_entered_round(tab, load):
    older = tab.gadget.backup()
    tab.play(ROUND).wait(10).play("click 3")
    assert load(tab, older) == {"added": 0, "known": 1, "changed": []}
    assert tab.view["lit"] == [3]


def test_parted_copies_are_both_kept_and_named(tab, load, tmp_path):
    phone = Tab(tmp_path / "phone", dict(tab.blocks)).play(ANOTHER_ROUND)
    tab.play(ROUND).wait(10)
    (line,) = load(tab, phone.gadget.backup())["changed"]
    assert line.startswith("Two copies: #2 (") and "Only #1 counts" in line
    assert totals(tab) == [3, 1, 0, 4, 3]
    assert Tab(tmp_path / "third", tab.blocks).gadget.score_sheet(True).count("Only #1") == 2


def test_an_undo_that_storage_has_not_got_is_in_the_backup(tab, load, tmp_path):
    phone = Tab(tmp_path / "phone", dict(tab.play(ROUND).wait(10).blocks))
    tab.outcome = None
    tab.name(1, "Tom").wait(10).play("hold").choose("Undo").choose("Yes").wait(10)
    tab.play("hold").choose("Undo").choose("Yes").wait(10)
    load(phone, tab.gadget.backup())
    assert totals(phone) == totals(tab) == [0] * 5


def test_the_table_holds_a_rename_in_all_games_as_a_later_version(tab):
    """A gadget that cannot save makes its backup from the table's own game."""
    core = tab.name(1, "Tom").wait(1).gadget._loop.scorekeeper
    before = core.stage.table.game
    tab.gadget._loop.send(Act(lambda table, here: Go(here, RenamePerson("Tom", "Thomas"))))
    tab.wait(1)
    assert joined(before, core.stage.table.game) == (core.stage.table.game, [])


def test_an_unfinished_game_is_offered_to_a_page_that_has_none(tab, load, tmp_path):
    phone = Tab(tmp_path / "phone", {})
    load(phone, tab.play(ROUND).wait(10).gadget.backup())
    assert "Go on with this game?" in phone.text and "Red, Blue, Green" in phone.text
    assert totals(phone.choose("Yes").wait(1)) == totals(tab)


@pytest.mark.parametrize("failed_before", [False, True])
def test_a_rename_that_storage_refused_is_not_called_saved(tab, tmp_path, failed_before):
    tab.name(1, "Tom").wait(1).outcome = "failed"
    if failed_before:
        tab.play(ROUND).wait(20)
    tab.gadget._loop.send(Act(lambda table, here: Go(here, RenamePerson("Tom", "Thomas"))))
    said = " ".join(tab.wait(0.5).text for _ in range(30))
    assert "Cannot save" in said and "Saved" not in said and "Renamed" not in said
    assert tab.view["notSaved"] and "Thomas" in tab.gadget.backup()
    tab.outcome = "stored"
    assert "Saved" in " ".join(tab.wait(0.5).text for _ in range(30))
    assert "Thomas" in Tab(tmp_path / "again", tab.blocks).gadget.backup()
