"""The real `run` command. These tests take real time, as nothing in it is on a virtual clock."""

import json
import os
import signal
from types import SimpleNamespace

import pytest
import smbus2
from gpiozero import Device

from dixit_scorekeeper.app.runtime import play as program
from dixit_scorekeeper.cli import main
from dixit_scorekeeper.device import logbook
from dixit_scorekeeper.store.faults import NewerFormat
from dixit_scorekeeper.store.store import Store
from dixit_scorekeeper.ui.drawing.canvas import Canvas
from dixit_scorekeeper.ui.drawing.panel import lay_out
from dixit_scorekeeper.ui.screens import news
from tests.support import plain_scorer as plain
from tests.support.bus import Wire
from tests.support.rig import Rig

CONFIG = "gpio: {pin_factory: mock}\ngame: {edition: dixit, entry: quick}\n"
SEATING = "p1 p2 p3 p4 p5 p6 click p1"


def status(rig, capsys):
    assert main(["status", "--json", "--data", str(rig.data)]) == 0
    return json.loads(capsys.readouterr().out)


def whole_game():
    """Each round's words, and the totals. Seat 0 reads every clue and fools the rest."""
    totals, rounds = [0] * 6, []
    while not plain.is_over("dixit", totals, len(rounds)):
        teller = len(rounds) % 6
        star = 0 if teller else 1
        voters = [(teller + n) % 6 for n in range(1, 6)]
        votes = {voter: [teller if voter == star else star] for voter in voters}
        rounds.append("click " + " ".join(f"p{votes[voter][0] + 1}" for voter in voters) + " click")
        points = plain.score("dixit", 6, teller, votes)
        totals = [a + b for a, b in zip(totals, points, strict=True)]
    return rounds, totals


def test_six_players_to_the_winner_through_a_sigkill(tmp_path, switch_on, capsys):
    rounds, totals = whole_game()
    twin = switch_on(CONFIG)
    with Rig(tmp_path, CONFIG) as rig:
        for words in (SEATING, *rounds[:2]):
            rig.play(words)
            twin.play(words)
        assert rig.comes_to_show(twin.oled.pixels())
        assert status(rig, capsys)["rounds"] == 2
        assert main(["sim", "--script", "/dev/null", "--data", str(rig.data)]) == 2
        assert "in use" in capsys.readouterr().err
    assert rig.process.returncode == -signal.SIGKILL
    with Rig(tmp_path, CONFIG) as rig:
        assert rig.play("") == twin.oled.pixels()
        for words in rounds[2:]:
            rig.play(words)
            twin.play(words)
        assert rig.comes_to_show(twin.oled.pixels())
        end = status(rig, capsys)
    assert "The winner is Red" in twin.text
    assert ([p["score"] for p in end["players"]], end["winners"]) == (totals, [1])


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_ends_it_cleanly_with_the_last_press_saved(tmp_path, switch_on, number):
    twin = switch_on(CONFIG).play("p4 p2")
    with Rig(tmp_path, CONFIG) as rig:
        rig.await_message(b"WATCHDOG=1")
        rig.play("p4 p2")
        rig.process.send_signal(number)
        assert rig.process.wait(60) == 0
    assert "Traceback" not in rig.log
    with Rig(tmp_path, CONFIG) as rig:
        assert rig.play("") == twin.oled.pixels()


def test_input_counts_while_the_panel_is_off_the_bus(tmp_path, switch_on):
    twin = switch_on(CONFIG).play("p1 p2 p3")
    with Rig(tmp_path, CONFIG) as rig:
        assert rig.play("p1 unplug p2 p3 " + "wait " * 25) == bytes(1024)
        rig.play("plug")
        assert rig.comes_to_show(twin.oled.pixels())
    assert rig.log.count("No panel answers") == 1


def test_a_broken_config_is_shown_and_the_last_good_one_is_used(tmp_path, capsys):
    with Rig(tmp_path, CONFIG + "players: [Ana, Bo, Cy]\n") as rig:
        plain_seating = rig.play("")
    with Rig(tmp_path, CONFIG + "plyers: [Ana, Bo, Di]\n") as rig:
        assert rig.play("") != plain_seating
        rig.play("p1 p2 p3 click p1")
        rig.process.terminate()
        rig.process.wait(60)
    assert "line 3" in rig.log and "did you mean 'players'" in rig.log
    assert [player["name"] for player in status(rig, capsys)["players"]] == ["Ana", "Bo", "Cy"]


def test_games_from_a_newer_release_are_named_on_the_panel(tmp_path, monkeypatch, capsys):
    def refuse(folder):
        raise NewerFormat(folder, 99)

    wire = Wire()
    monkeypatch.setattr(smbus2, "SMBus", wire.SMBus)
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(Device, "pin_factory", None)
    monkeypatch.setattr(Store, "open", refuse)
    (tmp_path / "config").write_text(CONFIG)
    assert main(["run", "--config", str(tmp_path / "config"), "--data", str(tmp_path)]) == 2
    assert "newer release" in capsys.readouterr().err
    assert wire.oled.on and wire.oled.pixels() == lay_out(Canvas(news.newer_saves())).pixels()


@pytest.mark.parametrize(("megabytes_free", "warned"), [(40, False), (30, True)])
def test_the_panel_warns_before_the_card_is_full(tmp_path, monkeypatch, megabytes_free, warned):
    def first_picture(loop, panel):
        loop.step()
        notices.append(loop.scorekeeper.stage.notice)

    notices, card = [], SimpleNamespace(f_bavail=megabytes_free, f_frsize=2**20)
    monkeypatch.setattr(smbus2, "SMBus", Wire().SMBus)
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(Device, "pin_factory", None)
    monkeypatch.setattr(os, "statvfs", lambda folder: card)
    monkeypatch.setattr(program, "saves_would_vanish", lambda folder: False)
    monkeypatch.setattr(program, "defer_unused_imports", lambda: None)
    monkeypatch.setattr(program, "serve", first_picture)
    (tmp_path / "config").write_text(CONFIG)
    assert main(["run", "--config", str(tmp_path / "config"), "--data", str(tmp_path)]) == 0
    assert notices == [news.nearly_full() if warned else None]


def test_the_reason_for_a_power_off_outlives_the_program(tmp_path):
    with Rig(tmp_path, CONFIG) as rig:
        rig.play("hold cw cw cw cw click cw")
        print("click", file=rig.process.stdin, flush=True)
        assert rig.process.wait(60) == 0
    assert "asked" in logbook.read(rig.data / logbook.POWER_OFF)
