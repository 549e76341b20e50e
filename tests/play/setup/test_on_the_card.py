"""The program's process on a card: when it sets itself up, and what it asks of the supervisor."""

import shutil
import signal
import subprocess
import sys
import threading
import time
from queue import SimpleQueue
from types import SimpleNamespace

import pytest
import smbus2

from dixit_scorekeeper.app.core.effects import SetUpWanted
from dixit_scorekeeper.appliance import places
from dixit_scorekeeper.appliance.messages import Restart, Wire, Wired
from dixit_scorekeeper.appliance.supervisor import first_start, program
from dixit_scorekeeper.config.loader import parse_settings
from dixit_scorekeeper.sim.workbench import Workbench
from dixit_scorekeeper.store.store import Store
from dixit_scorekeeper.ui.state.changes import Choose
from tests.support.builder import Builder, ready_config
from tests.support.cards import break_card
from tests.support.device import Device
from tests.support.paths import FIXTURES
from tests.unit.appliance.test_supervisor import Watch

HAT = ready_config("hat-adafruit")


@pytest.fixture
def card(tmp_path, monkeypatch):
    """Its `start` runs the program as far as the set-up or the game."""
    for name in ("CONFIG", "GAMES", "SET_UP_WANTED", "NEW_CONFIG", "WITHOUT_CONFIG"):
        folder = tmp_path / getattr(places, name).parent.name
        folder.mkdir(exist_ok=True)
        monkeypatch.setattr(places, name, folder / getattr(places, name).name)
    boot = SimpleNamespace(is_mount=lambda: True)
    monkeypatch.setattr(places, "BOOT", boot)
    monkeypatch.setattr(places, "RUNTIME", tmp_path)
    monkeypatch.chdir(tmp_path)
    for module, name in (
        (program, "_log_to_memory"),
        (program, "become_the_user"),
        (signal, "pause"),
    ):
        monkeypatch.setattr(module, name, lambda: None)
    sent, replies, played, ready = [], SimpleQueue(), [], threading.Event()

    def send(message):
        sent.append(message)
        replies.put(Wired() if isinstance(message, Wire) else None)

    def start(hands=lambda builder: None):
        bench = Workbench(HAT)
        monkeypatch.setattr(first_start, "open_no_pins", lambda backend: bench.header.pins)
        monkeypatch.setattr(smbus2, "SMBus", lambda number: bench.i2c)

        def drive(pin, closed):
            getattr(bench.factory.pin(pin), "drive_low" if closed else "drive_high")()

        builder = Builder(HAT, drive, time.sleep, bench.oled.pixels)
        threading.Thread(target=lambda: ready.wait() and hands(builder), daemon=True).start()
        program.run(SimpleNamespace(send=send, receive=replies.get), None, update_on_trial=False)

    monkeypatch.setattr(
        first_start.system, "notify", lambda words: words == "READY=1" and ready.set()
    )
    monkeypatch.setattr(program, "play", lambda config, *_, **__: played.append(config))
    return SimpleNamespace(start=start, sent=sent, played=played, boot=boot)


def test_a_card_with_no_config_sets_itself_up_and_then_plays(card):
    card.start(Builder.set_up)
    wire, restart = card.sent
    assert wire == Wire(None, None, None) and not card.played
    assert parse_settings(restart.config.encode(), "written") == HAT
    assert "# 180 if the panel is mounted upside down" in restart.config
    places.CONFIG.write_text(restart.config)
    card.start()
    card.start()
    assert card.played == [places.CONFIG] * 2


def test_a_config_that_the_card_would_not_take_serves_until_power_off(card):
    places.NEW_CONFIG.write_text("language: fr")
    config, (_forget, tell) = first_start.take_new_config()
    assert config != places.CONFIG and config.read_text() == "language: fr"
    assert tell.notice().headline == "Cannot save"


def test_a_boot_partition_that_did_not_mount_is_no_first_start(card):
    card.boot.is_mount = lambda: False
    card.start()
    assert card.played == [places.CONFIG] and not card.sent


def test_setting_up_again_keeps_the_old_config_until_the_end(card, monkeypatch):
    monkeypatch.setattr("dixit_scorekeeper.setup.session.GIVE_UP_SECONDS", 0)
    places.CONFIG.write_text("language: fr")
    places.SET_UP_WANTED.touch()
    card.start()
    assert card.sent[-1] == Restart("") and not card.played
    card.start()
    assert card.played == [places.CONFIG]


def test_the_new_config_overrules_a_language_and_a_knob_that_were_chosen_before(card, tmp_path):
    device = Device(tmp_path / "games")
    device.change(Choose("language", "de"), Choose("encoder.reverse", True), Choose("game.laps", 2))
    places.NEW_CONFIG.touch()
    device.send(first_start.take_new_config()[1][0])
    assert list(device.play("wait:1").restart().stage.table.sitting.choices) == ["game.laps"]
    device.close()


def test_settings_asks_before_it_sets_up_again(tmp_path):
    device = Device(tmp_path, can_set_up=True)
    wanted = device.listen(SetUpWanted)
    device.menu("Settings", "Hardware", "Set up again", "No")
    assert not wanted
    device.pick("Set up again", "Yes")
    assert len(wanted) == 1
    device.close()


def test_the_set_up_waits_while_play_is_unsaved(tmp_path, monkeypatch):
    device = Device(tmp_path, can_set_up=True)
    wanted = device.listen(SetUpWanted)
    break_card(device, monkeypatch, "error")
    device.sit(3).play("wait:60").menu("Settings", "Hardware", "Set up again", "Yes")
    assert not wanted and "saved" in device.text
    device.close()


def test_the_supervisor_writes_the_config_between_two_programs():
    watch = Watch()
    watch.ready()
    done = watch.after("from_program", Restart("language: fr"))
    assert done == [("stop_program",), ("write_config", "language: fr"), ("start_program", None)]


def test_a_later_start_imports_none_of_the_set_up():
    code = (
        "import sys, dixit_scorekeeper.appliance.supervisor.process,"
        " dixit_scorekeeper.appliance.supervisor.program;"
        "print([name for name in sys.modules if '.setup' in name or 'first_start' in name])"
    )
    assert subprocess.check_output((sys.executable, "-c", code), text=True) == "[]\n"


def test_an_update_does_not_set_up_a_card_that_played_with_no_config(card, monkeypatch):
    set_ups = []
    monkeypatch.setattr(first_start, "set_up", set_ups.append)
    places.GAMES.mkdir()
    shutil.copyfile(FIXTURES / "format-3-sittings/auto.db", places.GAMES / "games.db")
    card.start()
    Store.open(places.GAMES).close()
    card.start()
    assert len(card.played) == 2 and not set_ups
    places.CONFIG.touch()
    card.start()
    places.CONFIG.unlink()
    card.start()
    assert len(card.played) == 3 and len(set_ups) == 1
