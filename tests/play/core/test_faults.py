"""Play goes on: a bad card, a stuck button, a crashing screen, a flat battery, an idle table."""

import pytest

from dixit_scorekeeper.app.runtime.assemble import connect_gauge
from dixit_scorekeeper.app.runtime.worker import Inline
from dixit_scorekeeper.device.parts.battery import Charge
from dixit_scorekeeper.sim.script import parse_script
from dixit_scorekeeper.ui.screens.home.home import Home
from dixit_scorekeeper.ui.screens.round.votes import Votes
from tests.support.cards import SlowCard, break_card, rounds_on_disk

QUICK = "game: {entry: quick}"


def test_a_round_is_not_shown_as_scored_until_it_is_on_disk(switch_on):
    device = switch_on(QUICK).sit(4).enter([1, 2, 2]).play("wait:1")
    review, card = device.oled.pixels(), SlowCard(device)
    device.sim.hands.click()
    assert (device.oled.pixels(), rounds_on_disk(device)) == (review, [0])
    device.sim.wait(3)
    assert "Saving" in device.text and "1 of 3 found it" in device.text
    card.wait(0)
    assert rounds_on_disk(device) == [1]
    assert "R2" in device.play("wait:3").text


def test_a_card_that_never_answers_does_not_stop_play(switch_on):
    device = switch_on(QUICK).sit(4).enter([1, 2, 2]).play("wait:1")
    SlowCard(device)
    text = device.play("click wait:20").text
    assert "not saved" in text and "R2" in text


@pytest.mark.parametrize("cause", ["full", "read-only"])
def test_play_goes_on_in_memory_and_is_saved_later(switch_on, monkeypatch, cause):
    device = switch_on("game: {entry: quick, target: 5}").sit(4).play("wait:1")
    break_card(device, monkeypatch, cause)
    assert f"The SD card is {cause}" in device.play("click wait:1").text
    device.play("p1 p2 p2 click click click p1").score([1, 1, 1]).play("wait:60")
    assert "not saved" in device.text and "R2" in device.text
    assert rounds_on_disk(device) == [0]
    assert not device.play("wait:4000").status["off"]
    device.play("p1 cw ccw")
    monkeypatch.undo()
    assert "not saved" not in device.play("wait:6").text
    assert rounds_on_disk(device) == [1, 1]


def test_a_half_entered_round_is_on_disk_within_a_second(switch_on):
    device = switch_on().sit(4).play("click p2 cw p3 wait:0.8").restart()
    assert device.stage.table.sitting.draft.round.votes == {1: (1,), 2: (2,)}


def test_a_damaged_file_is_set_aside_and_the_panel_says_what_was_recovered(switch_on):
    device = switch_on(QUICK).sit(4).score([1, 2, 2])
    device.store.path.write_bytes(b"")
    assert "1 game recovered This one has 1 round" in device.restart().text
    assert device.scores == [3, 5, 0, 0]


def test_with_both_files_ruined_the_panel_says_that_games_are_missing(switch_on):
    device = switch_on(QUICK).sit(4).score([1, 2, 2])
    for path in (device.store.path, device.store.spare):
        path.write_bytes(b"\xff" * path.stat().st_size)
    assert "Games are missing 0 games recovered" in device.restart().text


def test_a_stuck_button_is_named_and_its_player_moves(switch_on):
    device = switch_on(QUICK).sit(4).play("down:p2 wait:6")
    assert "Blue Button 2 is stuck" in device.text
    device.menu("Players", "Blue", "Change button").play("p7").score([1, 7, 7])
    assert device.scores == [3, 5, 0, 0]


def crash(*_):
    raise RuntimeError("planted")


@pytest.mark.parametrize("method", ["view", "press"])
def test_a_crashing_screen_leads_home_with_the_votes_kept(switch_on, monkeypatch, method):
    device = switch_on().sit(4).play("click p2 wait:1")
    monkeypatch.setattr(Votes, method, crash)
    device.restart().sim.play(parse_script("p3" if method == "press" else ""))
    assert (device.screen, device.sim.scorekeeper.faults) == ("Home", 1)
    assert "Your scores are safe" in device.text and device.stage.table.has_votes


def test_a_crashing_home_does_not_trap_the_device(switch_on, monkeypatch):
    device = switch_on(QUICK).sit(4).score([1, 2, 2])
    monkeypatch.setattr(Home, "view", crash)
    assert (device.restart().screen, device.scores) == ("Seating", [3, 5, 0, 0])


def test_dim_takes_input_and_dark_only_wakes(switch_on):
    device = switch_on().sit(4)
    full = device.oled.contrast
    assert device.play("wait:599").oled.contrast == full
    assert 0 < device.play("wait:2").oled.contrast < full / 4
    assert (device.play("click").screen, device.oled.contrast) == ("Votes", full)
    assert not device.play("wait:901").oled.on
    assert device.play("p2").oled.on and not device.stage.table.has_votes
    assert device.play("p2").stage.table.has_votes


def test_an_hour_alone_powers_off_with_everything_saved(switch_on):
    device = switch_on().sit(4).play("click p2 wait:3599")
    assert not device.status["off"]
    assert device.play("wait:2").status["off"] and not device.oled.on
    assert device.restart().stage.table.has_votes


def test_each_timer_can_be_turned_off(switch_on):
    config = "power: {dim_after_minutes: off, dark_after_minutes: off, off_after_minutes: off}"
    device = switch_on(config)
    full = device.oled.contrast
    device.play("wait:4000")
    assert (device.oled.on, device.oled.contrast, device.status["off"]) == (True, full, False)


def test_play_goes_on_if_the_machine_will_not_halt(switch_on):
    device = switch_on(halt=lambda: False).sit(4)
    assert "Cannot power off" in device.menu("Power off", "Yes").text
    assert device.play("click").screen == "Votes"


class Gauge:
    def __init__(self, *percents):
        self.percents = list(percents)

    def read(self):
        percent = self.percents.pop(0) if len(self.percents) > 1 else self.percents[0]
        return None if percent is None else Charge(percent)


@pytest.mark.parametrize(
    ("readings", "says", "off"),
    [
        ((60, 60, 0, 60), "Red", False),
        ((60, None), "Red", False),
        ((12,), "battery low", False),
        ((20, 2), "Battery empty", True),
    ],
)
def test_the_battery(switch_on, readings, says, off):
    device = switch_on().sit(4)
    connect_gauge(device.sim.loop, Gauge(*readings), Inline())
    assert says in device.play("wait:110").text
    assert device.status["off"] == off


def test_power_off_on_a_card_that_never_answers_says_so(switch_on):
    device = switch_on(QUICK).sit(4).play("wait:1")
    SlowCard(device)
    device.score([1, 2, 2]).play("wait:20 cw ccw").menu("Power off", "Yes").play("wait:6")
    assert device.status["off"] and "Cannot save" in device.text


def test_a_build_that_cuts_its_own_power_names_no_switch(switch_on):
    device = switch_on("players: [A, B, C]\npower: {off_pin: 26}").menu("Power off", "Yes")
    assert device.status["off"] and "turns itself off" in device.text
