"""What a game's versions cost, and the joins that need them."""

import json
import random
import shutil
from collections import Counter
from dataclasses import make_dataclass, replace

import pytest

from dixit_scorekeeper.config.problems import Problem
from dixit_scorekeeper.game import events as ev
from dixit_scorekeeper.game.copies import joined
from dixit_scorekeeper.game.parts import course_of, fingerprint, fingerprints
from dixit_scorekeeper.game.people import with_person_renamed
from dixit_scorekeeper.game.versions import chosen_over, next_version
from dixit_scorekeeper.sheets import backup
from dixit_scorekeeper.store.disk.files import SAVE_FILE
from dixit_scorekeeper.store.format.rows import pack
from dixit_scorekeeper.store.store import Store
from tests.support.evenings import played_on
from tests.support.paths import FIXTURES
from tests.unit.store import devices, samples
from tests.unit.store.test_copies import BEGUN, BOB, ENDED, ROB, take


@pytest.fixture
def store(tmp_path):
    with Store.open(tmp_path / "a") as store:
        yield store


def then(game, *changes):
    """Each an event, or the name of a method."""
    for each in changes:
        after = getattr(game, each)() if isinstance(each, str) else game.after(each)
        game = next_version(game, after)
    return game


@pytest.mark.parametrize(
    "seeds",
    [range(8), pytest.param(range(8, 60), marks=pytest.mark.exhaustive)],
    ids=["few", "many"],
)
def test_three_devices_do_as_the_model_says(seeds):
    seen = sum(map(devices.run, seeds), Counter())
    assert set(seen) == {"older", "parted", "deleted", "clashes", "an Undo arrived"}


def test_versions_stop_growing_and_an_old_backup_is_still_known():
    first = game = then(BEGUN, ev.EndNow(), "undo", ev.Rename(1, "Name 999"), ev.EndNow())
    sizes = []
    for number in range(400):
        game = then(game, "undo", "undo", ev.Rename(1, f"Name {number:03}"), ev.EndNow())
        sizes.append(len(pack(game).body) - len(pack(replace(game, versions={})).body))
    assert max(sizes) < 4_600 and sizes[-1] - sizes[199] < sizes[2] - sizes[0]
    game = then(game, "undo")
    assert joined(game, first) == joined(first, game) == (game, [])
    # A change that it never heard of is not mistaken for one that it has forgotten.
    assert joined(game, then(first, ev.PointsByHand({0: 1}))) is None
    assert joined(game, then(first, ROB)).clashes == [("name 1", "Name 399", "Rob")]
    assert joined(game, then(first, "undo", "undo", "undo")) is None


def test_a_save_reads_no_game_back_and_a_draft_adds_no_version(store, monkeypatch):
    store.save(BEGUN, {})
    monkeypatch.setattr("dixit_scorekeeper.store.history.copies.decoded", None)
    store.save(ENDED, {})
    saved = list(store.bodies())
    store.save(ENDED, {"draft": 1})
    store.save(replace(ENDED), {"draft": 2})
    assert list(store.bodies()) == saved


def test_an_undo_and_a_redo_elsewhere_do_not_cancel_our_undo():
    assert joined(then(ENDED, "undo"), then(ENDED, "undo", "redo")) is None
    undone = then(ENDED, "undo")
    assert joined(undone, then(undone, "redo")).game == ENDED


def test_our_undo_does_not_take_back_the_same_thing_done_elsewhere():
    assert joined(then(BEGUN, ev.EndNow()), then(BEGUN, ev.EndNow(), "undo")) is None


def test_an_undo_here_and_a_name_there_both_hold():
    ours, theirs = then(ENDED, "undo"), then(ENDED, BOB)
    for game, clashes in (joined(ours, theirs), joined(theirs, ours)):
        assert (game.events, clashes) == ((*ENDED.events[:-1], BOB), [])


def test_a_name_for_a_newcomer_whose_join_was_undone_is_named():
    seated = then(BEGUN, ev.Join(ev.Player(5, "Eve", True), 0))
    ours = then(seated, "undo")
    assert joined(ours, seated) == (ours, [])
    assert joined(ours, then(seated, ev.Rename(4, "Eva"))) == (ours, [("name 4", "", "Eva")])


@pytest.mark.parametrize("versions", [True, False])
def test_the_two_people_of_a_pair_are_named_apart(versions):
    ours, theirs = (
        then(samples.team(), ev.Rename(1, n, partner=n == "Zoë")) for n in ("Al", "Zoë")
    )
    if not versions:
        ours, theirs = replace(ours, versions={}), replace(theirs, versions={})
    for game, clashes in (joined(ours, theirs), joined(theirs, ours)):
        assert (game.standing.players[1], clashes) == (ev.Player(2, "Al", True, "Zoë"), [])


def test_a_colour_that_moved_to_another_button_is_no_clash():
    ours = then(BEGUN, ev.ChangeButton(3, 9, "Black"))
    assert joined(ours, then(BEGUN, ev.Rename(3, "Dee"))).game.standing.players[3].name == "Dee"
    assert joined(BEGUN, ours) == (ours, [])


@pytest.mark.parametrize(
    "deal",
    [
        {"first_storyteller": 1},
        {"players": (*BEGUN.players[:3], ev.Player(9, "Yellow"))},
        {"rules": replace(BEGUN.rules, bonus_cap=1)},
    ],
    ids=lambda deal: next(iter(deal)),
)
def test_another_deal_is_other_play(deal):
    assert joined(BEGUN, replace(BEGUN, **deal)) is None


def test_a_name_goes_to_the_copy_with_the_same_play(store):
    """The first copy came from the backup's too, and has then undone a round."""
    redone = then(ENDED, "undo", "redo")
    store.add([then(ENDED, "undo")])
    take(store, redone)
    assert take(store, then(ENDED, BOB)).updated == (2,)
    assert [game.standing.players[1].name for game in store.games()] == ["Bo", "Bob"]


def test_a_backup_of_what_one_copy_has_undone_does_not_go_to_the_other(store):
    further = then(BEGUN, *ENDED.events[2:4])
    store.add([then(BEGUN, ev.EndNow())])
    take(store, then(further, "undo", ev.PointsByHand({0: 1})))
    store.replace(store.game_at(1).undo())
    games = list(store.games())
    assert take(store, further).known == 1 and list(store.games()) == games


def test_play_goes_to_the_copy_that_it_came_from(store):
    """The first copy has undone its own way back to where they parted, so it could take it too."""
    further = then(BEGUN, *ENDED.events[2:4])
    store.add([then(BEGUN, ev.EndNow())])
    take(store, further)
    store.replace(store.game_at(1).undo())
    assert take(store, then(further, ENDED.events[4])).updated == (2,)
    assert [len(game.events) for game in store.games()] == [2, 5]


def test_the_current_game_is_the_one_that_stays_when_two_copies_become_one(store):
    ours, theirs = then(BEGUN, ev.EndNow()), then(BEGUN, ENDED.events[2])
    store.add([ours])
    take(store, theirs)
    store.save(current := store.game_at(2), {})
    assert take(store, chosen_over(ours, theirs)).updated == (1,)
    assert list(store.games()) == [store.load().game] == [replace(ours, id=current.id)]


def test_a_change_to_the_redo_list_alone_travels():
    ours = then(BEGUN, BOB, "undo")
    theirs = next_version(ours, with_person_renamed(ours, "Bob", "Rob"))
    assert theirs.undone == (ROB,)
    assert joined(ours, theirs).game == joined(theirs, ours).game == theirs


def test_an_old_backup_may_add_play_but_brings_back_nothing_undone(store):
    store.add([BEGUN])
    assert take(store, ENDED).updated == (1,)
    store.replace(mended := ENDED.undo().undo().after(ev.EndNow()))
    for theirs in (ENDED, ENDED.undo(), BEGUN):
        assert take(store, theirs).known == 1 and list(store.games()) == [mended]


def test_play_from_an_old_backup_travels_on(store):
    store.add([ours := then(BEGUN, ENDED.events[2])])
    take(store, ENDED)
    assert joined(ours, store.game(ENDED.id)).game == ENDED
    assert joined(ours, then(store.game(ENDED.id), "undo")).game == ENDED.undo()


def test_an_undo_from_before_the_upgrade_travels(tmp_path):
    shutil.copyfile(FIXTURES / "format-3.db", tmp_path / SAVE_FILE)
    with Store.open(tmp_path) as upgraded:
        undone = upgraded.game("eventful")
    assert joined(samples.eventful().redo(), undone).game == samples.eventful()


def test_two_deletions_that_contradict_each_other_are_asked_about_again(store, tmp_path):
    ours, theirs = (then(BEGUN, *played_on(BEGUN, random.Random(n), 1).events[2:]) for n in (2, 4))
    with Store.open(tmp_path / "b") as other:
        for device, own, foreign in ((store, ours, theirs), (other, theirs, ours)):
            take(device, own)
            take(device, foreign)
            device.delete(device.game_at(2).id)
        assert joined(then(store.game_at(1), ev.EndNow()), other.game_at(1)) is None
        assert take(store, *other.games()).parted == ((1, 2),)
        store.delete(store.game_at(2).id)
        take(other, *store.games())
        assert list(other.games()) == list(store.games()) == [ours]


def test_fingerprints_never_change():
    """Saves hold them. A new field with a default must leave them as they are."""
    assert fingerprints(course_of(samples.eventful()))[-1] == 306626942
    before = make_dataclass("Leave", ["player"])
    after = make_dataclass("Leave", ["player", ("why", str, "")])
    assert fingerprint(before(1)) == fingerprint(after(1)) != fingerprint(after(1, "tired"))


@pytest.mark.parametrize("trail", [{"steps": [1] * 129}, {"left": [-1]}, {"steps": ["1"]}, []])
def test_bad_versions_are_refused_by_name(trail):
    data = json.loads("".join(backup.write([BEGUN])))
    data["games"][0]["versions"] = {"play": trail}
    with pytest.raises(Problem) as refused:
        backup.read(json.dumps(data))
    assert "versions" in refused.value.cause
