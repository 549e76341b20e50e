"""Games that the card will not save leave by the drive and the boot partition, and come back."""

import json
import shutil

import pytest

from dixit_scorekeeper.app.core.messages import Act
from dixit_scorekeeper.appliance import places
from dixit_scorekeeper.appliance.caretaker import card
from dixit_scorekeeper.appliance.messages import Restart
from dixit_scorekeeper.appliance.rescue import unsaved
from dixit_scorekeeper.errors import UserError
from dixit_scorekeeper.store.reader import Reader
from dixit_scorekeeper.store.store import NotSaved, Store
from dixit_scorekeeper.ui.engine.screen import Go, PowerOff
from dixit_scorekeeper.ui.screens import routes
from dixit_scorekeeper.ui.state.changes import Delete, Undo
from tests.support.cards import SlowCard, break_card, rounds_on_disk
from tests.support.evenings import shelf
from tests.unit.appliance.rig import BACKUP, FRENCH, TABLE, move_the_card_to
from tests.unit.appliance.whole import Whole, needs_mtools, rounds_in

pytestmark = needs_mtools
ROUND, NEXT_ROUND = [1, 1, 2], [2, 2, 3]
(EARLIER,) = shelf(1)
OLD = len(EARLIER.standing.rounds)


@pytest.fixture
def gadget(tmp_path, monkeypatch):
    move_the_card_to(tmp_path, monkeypatch)
    with Store.open(places.GAMES) as store:
        store.add([EARLIER])
    return Whole()


@pytest.fixture
def failing(gadget, monkeypatch):
    """The game at hand has one round on the card, and a second in memory."""
    gadget.device.sit(4).score(ROUND)
    break_card(gadget.device, monkeypatch, "read-only")
    gadget.device.score(NEXT_ROUND)
    return gadget.wait(1)


def rescued():
    return [rounds_in(path.read_bytes()) for path in sorted(places.BOOT.glob(places.RESCUES))]


def raising(error):
    def fail(*_):
        raise error

    return fail


def test_a_sound_card_gets_no_backup(gadget):
    gadget.device.sit(4).score(ROUND)
    assert gadget.wait(1).said == rescued() == [] and not places.UNSAVED.exists()


def test_both_backups_hold_the_unsaved_rounds(failing):
    assert rounds_on_disk(failing.device) == [OLD, 1]
    assert rescued() == [[OLD, 2]] and failing.said == ["rescued"]
    assert rounds_in(failing.plug_in().read("backup.json")) == [OLD, 2]
    failing.device.score([3, 3, 4])
    assert rounds_in(failing.wait(3).read("backup.json")) == [OLD, 3]
    assert rescued() == [[OLD, 3]] and failing.said == ["rescued"]


def test_a_game_that_waits_to_be_deleted_is_in_neither(failing):
    failing.device.change(Delete(EARLIER.id))
    assert rounds_in(failing.plug_in().read("backup.json")) == [2]
    assert rescued() == [[2]]


def test_a_card_that_never_answers_counts_as_failing(gadget):
    gadget.device.sit(4)
    SlowCard(gadget.device)
    gadget.device.enter(ROUND).play("click")
    gadget.wait(7)
    assert rescued() == [[OLD, 1]]


def test_the_round_just_before_power_off_is_in_the_backup(failing):
    failing.device.score([3, 3, 4]).send(Act(lambda table, screen: Go(screen, wish=PowerOff())))
    assert failing.wait(0.5).caretaker is None and rescued() == [[OLD, 3]]


def test_the_backup_goes_when_saving_works_again(failing, monkeypatch):
    monkeypatch.delattr(failing.device.store, "save")
    assert rounds_on_disk(failing.wait(6).device) == [OLD, 2] and rescued() == []


def test_the_next_start_goes_on_with_the_game(failing):
    scores = failing.device.scores
    assert failing.switch_on().said == ["rescue loaded"] and "1 game" in failing.device.text
    assert failing.device.scores == scores and rounds_on_disk(failing.device) == [OLD, 2]
    assert rescued() == failing.switch_on().said == []


def test_also_with_one_that_began_while_saves_failed(gadget, monkeypatch):
    break_card(gadget.device, monkeypatch, "full")
    scores = gadget.device.sit(4).score(ROUND).scores
    assert gadget.wait(1).switch_on().device.scores == scores


def test_on_a_fresh_card_the_file_restores_every_game(failing):
    shutil.rmtree(places.GAMES)
    assert rounds_on_disk(failing.switch_on().device) == [OLD, 2]


def test_a_card_that_still_fails_keeps_each_evenings_backup(failing, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Store, "_write", raising(NotSaved("full")))
        assert failing.switch_on().said == ["cannot write"]
        failing.delete_the_game().device.sit(3).score([1, 2])
        failing.wait(1)
        assert rescued() == [[OLD, 2], [OLD, 1]]
        assert rounds_in(failing.plug_in().read("rescued-games-1.json")) == [OLD, 2]
    assert rounds_on_disk(failing.switch_on().device) == [OLD, 2, 1] and rescued() == []


def test_a_late_load_brings_back_no_game_that_was_deleted_to_make_room(failing):
    failing.device.store.delete(EARLIER.id)
    assert rounds_on_disk(failing.switch_on().device) == [2]


@pytest.mark.parametrize("crashes", [True, False])
def test_a_program_that_restarts_does_not_replace_the_backup_of_the_last(failing, crashes):
    if crashes:
        failing.device.store.close()
        failing.supervisor.program_ended(failing.now)
    else:
        failing.supervisor.from_program(Restart(""), failing.now)
    failing.wait(4).device.change(Delete(EARLIER.id))
    failing.wait(1)
    assert rescued() == [[OLD, 2]]
    assert rounds_on_disk(failing.switch_on().device) == [2]


def test_no_edit_restarts_a_program_that_has_unsaved_games(failing):
    device = failing.device
    failing.plug_in().copy(places.CONFIG.name, FRENCH).eject()
    assert failing.said[-1] == "games unsaved" and failing.device is device
    assert places.CONFIG.read_bytes() == TABLE


def test_with_saves_that_cannot_be_read_the_fuller_backup_stays(failing, monkeypatch):
    monkeypatch.setattr(Reader, "_saved_bodies", _only_if_empty)
    failing.device.score([3, 3, 4])
    failing.wait(1).device.score([4, 4, 1])
    assert rounds_in(failing.plug_in().read("backup.json")) == [4]
    assert rescued() == [[OLD, 2], [4]]


def _only_if_empty(reader):
    if reader.path.exists():
        raise UserError("cannot read the games")
    return iter(())


@pytest.mark.parametrize(
    ("step", "fault"), [("write", raising(OSError())), ("read_back", lambda path: b"")]
)
def test_a_backup_that_fails_is_told_and_costs_no_earlier_one(failing, monkeypatch, step, fault):
    monkeypatch.setattr(card, step, fault)
    failing.device.score([3, 3, 4])
    assert failing.wait(1).said == ["rescued", "not rescued"] and rescued()[0] == [OLD, 2]
    assert rounds_in(failing.plug_in().read("backup.json")) == [OLD, 3]


def test_a_damaged_file_is_named_and_left(gadget):
    (path := places.BOOT / "rescued-games-1.json").write_bytes(BACKUP[:-99])
    assert gadget.switch_on().said == ["bad backup"] and path.read_bytes() == BACKUP[:-99]


def test_evenings_on_a_partition_beyond_repair_add_up(gadget, monkeypatch):
    def next_evening():
        """Each start finds only what the partition held when it broke."""
        shutil.rmtree(places.GAMES)
        with Store.open(places.GAMES) as store:
            store.add([EARLIER])
        return gadget.switch_on().device

    monkeypatch.setattr(unsaved, "all_in_memory", lambda: True)
    scores = next_evening().sit(4).score(ROUND).scores
    gadget.wait(1)
    for _ in range(2):
        assert next_evening().scores == scores and rescued() == [[OLD, 1]]
    gadget.device.score(NEXT_ROUND)
    gadget.wait(1)
    assert rescued() == [[OLD, 2]]
    gadget.plug_in().copy("old.json", BACKUP).eject()
    assert rescued() == [[OLD, 2, *rounds_in(BACKUP)]]
    assert rounds_on_disk(next_evening()) == rescued()[0]


def test_an_undo_that_the_card_refused_holds_at_the_next_start(gadget, monkeypatch):
    scores = gadget.device.sit(4).score(ROUND).scores
    break_card(gadget.device.score(NEXT_ROUND), monkeypatch, "read-only")
    gadget.device.send(Act(lambda table, _: Go(routes.at_rest, Undo())))
    assert rounds_on_disk(gadget.wait(1).device) == [OLD, 2]
    assert gadget.switch_on().device.scores == scores and rounds_on_disk(gadget.device) == [OLD, 1]


def test_one_impossible_game_does_not_keep_the_others_off_a_fresh_card(failing):
    (path,) = places.BOOT.glob(places.RESCUES)
    document = json.loads(path.read_text())
    document["games"][0]["first_storyteller"] = 99
    path.write_text(json.dumps(document))
    shutil.rmtree(places.GAMES)
    assert failing.switch_on().said == ["rescue loaded", "bad backup"]
    assert rounds_on_disk(failing.device) == [2] and path.exists()
    failing.device.send(Act(lambda table, _: Go(routes.at_rest, Undo())))
    assert failing.switch_on().said == ["bad backup"] and rounds_on_disk(failing.device) == [1]


def crash(gadget):
    gadget.device.store.close()
    gadget.supervisor.program_ended(gadget.now)
    return gadget.wait(4).device


def test_a_program_that_restarts_goes_on_with_the_unsaved_rounds(failing, monkeypatch):
    scores = failing.device.scores
    with monkeypatch.context() as patch:
        patch.setattr(Store, "_write", raising(NotSaved("read-only")))
        assert crash(failing).scores == scores and crash(failing).scores == scores
        failing.device.play("wait:60").score([3, 3, 4])
        failing.wait(1)
    assert rounds_on_disk(failing.switch_on().device) == [OLD, 3] and rescued() == []


def test_it_also_goes_on_with_a_new_game_and_a_deletion(failing):
    scores = failing.delete_the_game().device.sit(3).score([1, 2]).scores
    device = crash(failing.wait(1))
    assert device.scores == scores and rounds_on_disk(device) == [OLD, 1]
