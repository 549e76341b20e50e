"""A and B begin with copies of one data folder, and load each other's backups in every way."""

import json
import shutil
from contextlib import closing
from functools import partial

import pytest

from dixit_scorekeeper.app.core.messages import Act
from dixit_scorekeeper.appliance.caretaker import chores
from dixit_scorekeeper.appliance.processes import Line
from dixit_scorekeeper.appliance.supervisor import program
from dixit_scorekeeper.browser.mirror import Mirror
from dixit_scorekeeper.cli import main
from dixit_scorekeeper.game import events as ev
from dixit_scorekeeper.sheets import backup
from dixit_scorekeeper.ui.engine.screen import Go
from dixit_scorekeeper.ui.screens import routes
from dixit_scorekeeper.ui.state.changes import Amend, Delete, Happen, RenamePerson, Undo
from tests.play.page.tab import Tab
from tests.support.device import Device
from tests.support.evenings import evening

CONFIG = "{players: [Ana, Bo, Cy], game: {entry: quick, rounds: 2}}"
FIRST, WRONG, RIGHT = [1, 2], [2, 3], [1, 2]


def by_command(folder, file, capsys):
    assert main(["import", "--update", str(file), "--data", str(folder)]) == 0
    return capsys.readouterr().out


def on_the_drive(folder, file, monkeypatch):
    """The program starts again, and gets the news through the supervisor's line."""
    monkeypatch.setattr(chores.places, "GAMES", folder)
    caretaker, line = Line.pair()
    with caretaker.socket:
        caretaker.send(chores._take_backups([str(file)]))
    with line.socket, closing(Device(folder, CONFIG)) as device:
        program._pass_on(line, device.send)
        said = []
        while device.stage.notice:
            said.append(device.text)
            device.play(f"wait:{device.stage.notice.seconds + 0.1}")
    return " ".join(said)


def on_the_page(folder, file):
    blocks = Mirror(folder, {}).changes()
    tab = Tab(file.with_name("tab"), blocks)
    lines = json.loads(tab.gadget.load_backup(str(file)))["changed"]
    tab.wait(1)
    shutil.rmtree(folder)
    shutil.rmtree(file.with_name("tab"))
    Mirror(folder, tab.blocks)
    return "\n".join(lines)


@pytest.fixture(params=["import", "drive", "page"])
def load(request, tmp_path, capsys, monkeypatch):
    way = {
        "import": partial(by_command, capsys=capsys),
        "drive": partial(on_the_drive, monkeypatch=monkeypatch),
        "page": on_the_page,
    }[request.param]

    def into(device, text):
        """Returns what was said."""
        (file := tmp_path / "backup.json").write_text(text)
        device.play("wait:1").store.close()
        said = way(device.folder, file)
        device.restart()
        return said

    return into


@pytest.fixture
def a(switch_on):
    return switch_on(CONFIG).sit(3).score(FIRST).play("wait:10")


@pytest.fixture
def clone(tmp_path):
    clones = []

    def of(device):
        shutil.copytree(device.folder, folder := tmp_path / f"clone{len(clones)}")
        clones.append(Device(folder, CONFIG))
        return clones[-1]

    yield of
    for device in clones:
        device.close()


def backup_of(device):
    return "".join(backup.write(device.play("wait:1").store.games()))


def games(device):
    return list(device.store.games())


def names(device):
    return [player.name for player in device.stage.table.standing.players]


def at_rest(device, change):
    return device.send(Act(lambda table, here: Go(routes.at_rest, change))).play("wait:5")


def name(device, text):
    return device.change(Happen(ev.Rename(1, text)))


@pytest.mark.parametrize("slip", ["round", "points"])
def test_an_older_backup_brings_back_nothing_that_was_undone(a, load, slip):
    scores = a.scores
    a.score(WRONG) if slip == "round" else a.change(Happen(ev.PointsByHand({0: 20})))
    older = backup_of(a)
    half = at_rest(a, Undo()).enter(RIGHT[:1]).stage.table.sitting.draft
    said = load(a, older)
    assert (a.scores, a.stage.table.sitting.draft, a.store.count()) == (scores, half, 1)
    assert half.round.votes and "Updated" not in said


def test_an_undo_travels(a, clone, load):
    b = clone(a)
    a.menu("Undo: {what}", "Yes")
    assert "Updated: #1" in load(b.enter([2]), backup_of(a))
    assert (b.scores, b.stage.table.sitting.draft) == ([0, 0, 0], None)
    assert b.menu("Corrections", "Redo: {what}").scores == [3, 4, 0]


def test_a_round_that_was_entered_again_takes_the_wrong_ones_place(a, clone, load):
    b = clone(a.score(WRONG).play("wait:20"))
    wrong_winners = b.store.people()
    at_rest(a, Undo()).score(RIGHT)
    load(b, backup_of(a))
    assert games(b) == games(a) and b.store.people() == a.store.people() != wrong_winners


def test_a_retyped_name_and_a_rename_in_all_games_arrive(a, clone, load):
    b = clone(name(a, "Tmo"))
    assert "Updated" in load(b, backup_of(name(a.change(Undo()), "Tom")))
    assert names(b) == ["Ana", "Tom", "Cy"]
    load(b.score(RIGHT), backup_of(a.change(RenamePerson("Ana", "Anna"))))
    assert names(b) == ["Anna", "Tom", "Cy"] and len(b.stage.table.standing.rounds) == 2


def test_each_mended_date_arrives(a, clone, load, capsys):
    b, game_id = clone(a), a.stage.table.game.id
    for day in ("2024-05-06", "2024-05-07"):
        load(b, backup_of(a.change(Amend(game_id, started=day))))
        assert b.stage.table.game.started == day
    a.store.close()
    assert main(["history", "1", "--date", "unknown", "--data", str(a.folder)]) == 0
    load(b, backup_of(a.restart()))
    assert b.stage.table.game.started == ""


def test_of_two_names_for_a_seat_one_is_kept_and_the_other_is_named(a, clone, load):
    b = name(name(clone(a), "Rob"), "Robin")
    ours, theirs = backup_of(name(a, "Bob")), backup_of(b)
    for device, text in ((a, theirs), (b, ours)):
        assert "#1: kept Robin, not Bob" in load(device, text)
        assert "kept" not in load(device, text)
    assert games(a) == games(b) and names(a) == ["Ana", "Robin", "Cy"]


@pytest.mark.parametrize("deleted", [0, 1], ids=["ours", "theirs"])
def test_deleting_a_copy_settles_it_on_both(a, clone, load, deleted):
    b = clone(a).score(WRONG)
    ours, theirs = backup_of(a.score(RIGHT)), backup_of(b)
    assert "Two copies" in load(a, theirs) and "Two copies" in load(b, ours)
    kept = games(a)[1 - deleted]
    at_rest(a, Delete(games(a)[deleted].id))
    for text in (theirs, ours, backup_of(b)):
        assert "Two copies" not in load(a, text) and games(a) == [kept]
    load(b, backup_of(a))
    assert [game.events for game in games(b)] == [kept.events]
    assert b.stage.table.game.events == kept.events and b.store.people() == a.store.people()


def test_a_deleted_game_is_restored(a, load):
    text, before = backup_of(a), games(a)
    load(at_rest(a, Delete(before[0].id)), text)
    assert games(a) == before


def test_an_unfinished_game_is_offered_by_its_players(a, load):
    said = load(a, "".join(backup.write([evening(1, ("Dee", "Eve", "Fay"), rounds=2), evening(2)])))
    assert all(words in said for words in ("#2", "Dee, Eve, Fay", "Statistics, Past games"))
    assert "#3" not in said
    a.menu("Statistics", "Past games").play("cw")
    assert "Dee" in a.selected
    assert names(a.play("click").pick("Open this game", "Yes")) == ["Dee", "Eve", "Fay"]


def test_a_plain_import_knows_the_later_copy_and_leaves_a_deleted_one_deleted(
    a, clone, tmp_path, capsys
):
    def plain_import(text):
        (tmp_path / "file").write_text(text)
        a.play("wait:1").store.close()
        assert main(["import", str(tmp_path / "file"), "--data", str(a.folder)]) == 0
        a.restart()
        return capsys.readouterr().out

    b, older = clone(a).score(WRONG), backup_of(a.score(RIGHT))
    a.store.update([backup.read(backup_of(b))])
    both = backup_of(a)
    at_rest(a, Delete(games(a)[1].id))
    assert plain_import(both).startswith("Added 0 games") and len(games(a)) == 1
    at_rest(a, Undo())
    assert "#1: the saved copy is the later one, with 1 round undone." in plain_import(older)
