"""The caretaker's decisions, on temporary files and a virtual clock."""

import json

import pytest

from dixit_scorekeeper.appliance import messages, places
from dixit_scorekeeper.appliance.caretaker import card
from dixit_scorekeeper.appliance.messages import Reboot, Resume, Say, State, TryConfig, Verdict
from dixit_scorekeeper.appliance.supervisor.program import question
from dixit_scorekeeper.appliance.update import update
from dixit_scorekeeper.store.store import Store
from tests.support.device import Device
from tests.support.paths import PROJECT
from tests.unit.appliance.rig import (
    BACKUP,
    FRENCH,
    REWIRED,
    SLOT,
    TABLE,
    Gadget,
    OnFiles,
    an_update,
    move_the_card_to,
)

CONFIG = places.CONFIG.name
GAMES = len(json.loads(BACKUP)["games"])
UNFINISHED = "party", GAMES, tuple((n, f"Guest {n}", False, "") for n in range(1, 7))
TAKEN = Say("games taken", (GAMES, (), (), ((), 0), UNFINISHED))
IN_USE, UPDATING = Say("config in use"), Say("updating")
RELEASE_2 = update.Release(2, (2, 0, 0))
EARLIER = update.Release(update.RELEASE.save_format, (1, 9, 0))


@pytest.fixture
def gadget(tmp_path, monkeypatch):
    move_the_card_to(tmp_path, monkeypatch)
    gadget = Gadget()
    assert gadget.switch_on() == [] and gadget.due is None
    return gadget


def fail(*_):
    raise OSError


def test_it_looks_again_only_while_something_is_wrong(gadget):
    gadget.chores.code = 2
    gadget.hear(State(False, 1, ""))
    assert gadget.due == gadget.now + 20
    gadget.wait(20)
    assert gadget.due == gadget.now + 20
    gadget.chores.code = 0
    gadget.wait(20)
    assert gadget.due is None


def test_a_drive_that_nobody_touches_is_seldom_looked_at(gadget):
    gadget.plug_in()
    assert gadget.due == gadget.now + 0.5
    gadget.wait(61)  # the cable is pulled, and the Pi's controller says nothing
    assert gadget.due == gadget.now + 1  # the cable may be the power, so an edit is soon noted
    gadget.chores.writes += 1
    gadget.wait(5)
    assert gadget.due == gadget.now + 0.5
    gadget.eject({})
    assert gadget.due is None


@pytest.mark.parametrize("states", [[], ["suspended"], ["not attached", "default", "addressed"]])
def test_a_host_that_wakes_keeps_its_edits(gadget, states):
    gadget.plug_in()
    (gadget.chores.folder / CONFIG).write_bytes(FRENCH)
    for state in (*states, "configured"):
        gadget.caretaker.host_changed(state)
        gadget.wait(1)
    assert gadget.eject({}) == [IN_USE, Resume()] and gadget.chores.offers == 1


def test_the_drive_is_made_again_after_more_play(gadget):
    gadget.plug_in()
    Store.open(places.GAMES).close()
    gadget.plug_in()
    assert gadget.chores.offers == 2


LITTER = (
    *(".DS_Store", "._table-8.yaml", "Thumbs.db", "~$scores.csv", "a.yaml~", "#a.yaml#", "Icon\r"),
    *(".Trashes/501/old.yaml", "$RECYCLE.BIN/x.json", "WMPInfo.xml", "BOOTEX.LOG", "desktop.ini"),
    *("System Volume Information/WPSettings.dat", "FOUND.000/FILE0000.CHK", ".a.yaml.swp"),
)


def test_litter_is_passed_over_in_silence(gadget):
    litter = dict.fromkeys(LITTER, b"\0\5\x16\7")
    litter |= {f"{CONFIG}.{ending}": TABLE for ending in ("orig", "save", "save.1", "bak")}
    assert gadget.eject(litter | {CONFIG: TABLE}) == [Say("no change")]
    assert gadget.eject(litter | {CONFIG: FRENCH}) == [IN_USE, Resume()]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("dixit-scorekeeper - Copy.yaml", TABLE),
        ("dixit-scorekeeper (1).yaml", FRENCH),
        ("dixit-scorekeeper.yaml.bak", REWIRED),
        ("ready-configs/table-8.yaml", REWIRED),
        ("saved/backup.json", BACKUP),
        ("scores.xlsx", b"PK"),
        ("README.txt", b"mine"),
    ],
)
def test_a_harmless_file_is_named_and_the_edit_beside_it_applied(gadget, name, data):
    assert gadget.eject({CONFIG: FRENCH, name: data}) == [IN_USE, Say("unused", (name,)), Resume()]
    assert places.CONFIG.read_bytes() == FRENCH and not gadget.games


def test_many_unused_files_are_counted(gadget):
    said = gadget.eject({f"photos/{number}.jpg": b"" for number in range(20)})
    assert [len(each.details) for each in said] == [3, 3, 3] and said[-1].details[-1] == "+12"


@pytest.mark.parametrize("name", ["Table-8.YAML", "my config.yaml.txt", "Zoë.yml", "#2.yaml (1)"])
def test_a_config_under_any_name(gadget, name):
    assert gadget.eject({name: FRENCH}) == [IN_USE, Resume()]
    assert places.CONFIG.read_bytes() == FRENCH


@pytest.mark.parametrize("name", ["#1 backup.json", "Iconic night.json", "~.JSON", "$b.json.txt"])
def test_a_backup_under_any_name(gadget, name):
    assert gadget.eject({name: BACKUP}) == [TAKEN, Resume()] and gadget.games == GAMES


@pytest.mark.parametrize(
    ("files", "topic", "detail"),
    [
        ({CONFIG: b"\n\nlangage: fr"}, "bad config", 3),
        ({CONFIG: b"power:\n  off_after_minutes: 0.01"}, "bad config", 2),
        ({CONFIG: b"\npower: {dark_after_minutes: 0.01}"}, "bad config", 2),
        ({CONFIG: b"\nplayers: [Ana, Bo]"}, "bad config", 2),
        ({CONFIG: b"gpio:\n\n  pin_factory: mock"}, "bad config", 3),
        ({CONFIG: b"gpio: {pin_factory: lgpio}"}, "bad config", 1),
        ({CONFIG: b"display: {i2c_bus: 3}"}, "bad config", 1),
        *(
            ({CONFIG: nothing}, "empty file", CONFIG)
            for nothing in (b"", b"\xef\xbb\xbf", b"\xff\xfe", b"\r\n \n", b"# a\n---", b"game:")
        ),
        ({CONFIG: FRENCH, "other.yaml": REWIRED}, "one at a time", None),
        ({CONFIG: FRENCH, "photo.jpg": b"\xff\xd8"}, "unknown file", "photo.jpg"),
        ({CONFIG: FRENCH, "backup.json": BACKUP[:-200]}, "bad backup", None),
        ({CONFIG: FRENCH, "new.bin": update.MAGIC + b"1 99999"}, "bad update", None),
        ({"NEW.UPDATE": b"<html>"}, "bad update", None),
    ],
)
def test_one_wrong_file_refuses_all(gadget, files, topic, detail):
    (said,) = gadget.eject({"good.json": BACKUP, **files})
    assert said.topic == topic and detail in (None, *said.details[:1]) and gadget.is_as_new()


@pytest.mark.parametrize(
    ("kind", "topic"),
    [({"size": SLOT}, "needs flashing"), ({"release": RELEASE_2}, "older update")],
)
def test_an_update_that_this_card_cannot_take_refuses_all(gadget, kind, topic):
    files = {CONFIG: FRENCH, "b.json": BACKUP, "x.update": an_update(1, **kind)}
    assert gadget.eject(files) == [Say(topic)] and gadget.is_as_new()


@pytest.mark.parametrize(
    ("owner", "step", "failure"),
    [
        (update.Systems, "write", fail),
        (card, "write_to_boot", fail),
        (update.Systems, "choose", fail),
        (OnFiles, "take_backups", lambda *_: Say("cannot write")),
    ],
)
def test_a_write_that_fails_takes_the_others_back(gadget, monkeypatch, owner, step, failure):
    monkeypatch.setattr(owner, step, failure)
    said = gadget.eject({CONFIG: FRENCH, "b.json": BACKUP, "x.update": an_update(1)})
    assert said == [UPDATING, Say("cannot write"), Resume()] and gadget.is_as_new()


def test_all_three_in_one_eject_wait_for_the_verdict_on_the_config(gadget):
    files = {CONFIG: REWIRED, "b.json": BACKUP, "download.bin": an_update(1, EARLIER)}
    trial = [TryConfig(str(gadget.chores.folder / CONFIG))]
    assert gadget.eject(files) == trial and gadget.is_as_new()
    assert gadget.hear(Verdict(keep=False)) == [Say("not confirmed")] and gadget.is_as_new()
    assert gadget.eject(files) == trial
    gadget.plug_in()  # this must not take the files away
    assert gadget.hear(Verdict(keep=True)) == [UPDATING, Reboot()]
    assert places.CONFIG.read_bytes() == REWIRED and gadget.games and gadget.has_a_new_system
    assert messages.decode(places.AFTER_UPDATE.read_bytes()) == ("0" * 64, IN_USE, TAKEN)


@pytest.mark.parametrize(
    ("old", "new", "on_trial"),
    [
        (b"rotate: 0", b"rotate: 180", True),
        (b"Red, pin: 5", b"Red, pin: 4", True),
        (b"reverse: false", b"switch: 4", True),
        (b"max17048", b"ina219", True),
        (b"off_pin: 26", b"off_pin: 23", True),
        (b"name: Red", b"name: Ana", False),
        (b"far_side: [1, 2]", b"far_side: [3]", False),
    ],
)
def test_only_the_parts_and_their_pins_need_a_trial(gadget, old, new, on_trial):
    assert old in TABLE
    first = gadget.eject({CONFIG: TABLE.replace(old, new)})[0]
    assert isinstance(first, TryConfig) if on_trial else first == IN_USE


def test_a_hats_keys_need_a_trial(gadget):
    hat = (PROJECT / "config/hat-waveshare.yaml").read_bytes()
    places.CONFIG.write_bytes(hat)
    first = gadget.eject({CONFIG: hat.replace(b"click: 13", b"click: 12")})[0]
    assert isinstance(first, TryConfig)


@pytest.mark.parametrize(
    ("inputs", "answers"), [("cw click", [True]), ("click", [False]), ("hold", [False]), ("p1", [])]
)
def test_keeping_a_config_takes_a_turn_and_a_click(tmp_path, inputs, answers):
    device, heard = Device(tmp_path), []
    device.send(question(heard.append))
    device.play(inputs)
    assert heard == answers
    device.close()


def test_the_update_in_use_is_not_installed_again_and_holds_nothing_up(gadget):
    assert gadget.eject({"x.update": an_update(1)}) == [UPDATING, Reboot()]
    gadget.switch_on()
    assert gadget.eject({"x.update": an_update(1)}) == [Say("up to date")]
    said = gadget.eject({"x.update": an_update(1), CONFIG: FRENCH})
    assert said == [IN_USE, Say("unused", ("x.update",)), Resume()]


@pytest.mark.parametrize("name", ["NEW.UPDATE", "x.update.bin", "x.update (1)", "download"])
def test_an_update_on_the_card_is_taken_once_under_any_name(gadget, name):
    gadget.put_on_card(name, an_update(1), day=1)
    gadget.put_on_card(f"._{name}", b"\0\5\x16\7", day=2)
    assert gadget.switch_on() == [UPDATING, Reboot()] and gadget.has_a_new_system
    gadget.chores.systems.reject()  # as if it had died
    assert gadget.switch_on() == []


@pytest.mark.parametrize("day", [1, 5, 9])
def test_deleting_the_second_update_does_not_bring_back_the_first(gadget, day):
    gadget.put_on_card("a.update", an_update(1), day=5)
    gadget.switch_on()
    gadget.put_on_card("a (1).update", an_update(2), day)
    assert gadget.switch_on() == [UPDATING, Reboot()] and gadget.switch_on() == []
    (places.BOOT / "a (1).update").unlink()
    assert gadget.switch_on() == []


def test_of_two_at_once_the_later_release_is_taken_and_the_other_never(gadget):
    gadget.put_on_card("a.update", an_update(1), day=9)
    gadget.put_on_card("b.update", an_update(2, update.Release(9, (9, 0, 0))), day=1)
    gadget.switch_on()
    assert messages.decode(places.AFTER_UPDATE.read_bytes())[1:] == (Say("unused", ("a.update",)),)
    (places.BOOT / "b.update").unlink()
    assert gadget.switch_on() == []


def test_a_file_that_release_2_passed_over_stays_unused(gadget):
    gadget.eject({"x.update": an_update(2)})
    gadget.put_on_card("a.update", an_update(1), day=1)
    gadget.put_on_card("b.update", an_update(2), day=2)
    assert gadget.switch_on() == []
    (places.BOOT / "b.update").unlink()
    assert gadget.switch_on() == []


@pytest.mark.parametrize("release", [RELEASE_2, EARLIER])
def test_an_older_update_on_the_card_gets_one_word(gadget, release):
    gadget.put_on_card("a.update", an_update(1, release), day=9)
    assert gadget.switch_on() == [Say("older update")] and gadget.switch_on() == []


@pytest.mark.parametrize("length", [0, 2000])
def test_a_damaged_update_on_the_card_can_be_copied_again(gadget, length):
    gadget.put_on_card("a.update", an_update(1)[:length], day=1)
    assert gadget.switch_on() == [Say("bad update")]
    gadget.put_on_card("a.update", an_update(1), day=1)
    assert gadget.switch_on() == [UPDATING, Reboot()]
