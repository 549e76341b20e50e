"""A game's date is true or unknown."""

import threading
import time
from datetime import UTC, datetime, timedelta

import pytest
from gpiozero.pins.mock import MockFactory

from dixit_scorekeeper.app.core.messages import Act
from dixit_scorekeeper.app.runtime import timekeeper
from dixit_scorekeeper.app.runtime.live import live
from dixit_scorekeeper.config.loader import parse_settings
from dixit_scorekeeper.device.parts import clock
from dixit_scorekeeper.store.store import Store
from dixit_scorekeeper.ui.engine.screen import Go
from dixit_scorekeeper.ui.state.changes import SetDate
from tests.support.device import AN_EVENING
from tests.support.evenings import evening
from tests.unit.device.chips import Ds3231Chip, PartsWire

# From 2026-01-01 19:00 to 2027-03-31 23:58.
LATE_IN_MARCH = "cw click cw cw click ccw click cw cw cw cw click ccw ccw click"


def dates(device):
    return [game.started for game in device.store.games()]


def set_date(device, inputs=LATE_IN_MARCH):
    return device.menu("Settings", "Date").play(inputs)


@pytest.fixture
def zone(monkeypatch):
    def move_to(name):
        monkeypatch.setenv("TZ", name)
        time.tzset()

    yield move_to
    monkeypatch.undo()
    time.tzset()


@pytest.fixture
def wire(monkeypatch, tmp_path):
    wire = PartsWire({0x68: Ds3231Chip()})
    monkeypatch.setattr("smbus2.SMBus", wire.SMBus)
    monkeypatch.setattr(clock, "SYNCHRONISED", tmp_path / "synchronized")
    return wire


def test_a_pc_gives_its_time_with_its_zone(zone):
    zone("XYZ-5:30")
    found = timekeeper.system_time()
    assert found.isoformat().endswith("+05:30")
    assert abs(found - datetime.now(UTC)) < timedelta(minutes=1)


def test_a_pi_with_no_network_gives_none(monkeypatch):
    monkeypatch.setattr(clock, "system_time_is_true", lambda: False)
    assert timekeeper.system_time() is None


def test_the_time_is_read_afresh_for_each_game_as_after_a_laptops_sleep(switch_on):
    device = switch_on()
    device.time += timedelta(days=7)
    assert dates(device.sit(3))[0].startswith("2026-03-08T20:00:0")


def test_an_unknown_date_is_stored_as_none_and_said(switch_on):
    device = switch_on(time=None)
    assert "date not set" in device.play("p1 p2 p3 click").text
    assert dates(device.play("p1")) == [""]
    assert "not set" in device.menu("Settings").go_to("Date").text
    assert "#1  no date" in device.play("hold").pick("Statistics", "Past games").play("click").text


def test_a_date_from_the_knob_runs_on_past_midnight_and_ends_with_the_power(switch_on):
    device = set_date(switch_on(time=None))
    assert "until power off" in device.text
    device.sit(3).play("wait:120").menu("Game", "New game", "Yes").sit(3)
    device.restart().menu("Game", "New game", "Yes").sit(3)
    assert [date[:16] for date in dates(device)] == ["2027-03-31T23:58", "2027-04-01T00:00", ""]


def test_screens_see_each_minute_as_it_begins(switch_on):
    device = switch_on(time=AN_EVENING + timedelta(seconds=40)).play("wait:15 cw")
    assert device.sim.stage.table.evening.now.minute == 0
    assert device.play("wait:6 ccw").sim.stage.table.evening.now.minute == 1


def test_the_knob_overrules_the_system(switch_on):
    device = set_date(switch_on(), "cw click click click click click").play("wait:70").sit(3)
    assert dates(device)[0].startswith("2027-03-01T20:01")


def test_a_game_in_play_gets_the_date_on_which_it_began(switch_on):
    device = switch_on(time=None).sit(3).play("wait:110")
    set_date(device, "click click click " + "ccw " * 19 + "click click")
    assert dates(device)[0].startswith("2025-12-31T23:5")


def test_a_network_that_comes_late_dates_the_game_in_play(switch_on):
    device = switch_on(time=None).sit(3)
    device.time = AN_EVENING
    assert dates(device.play("wait:90 cw"))[0].startswith("2026-03-01T19:58")


def test_a_date_that_comes_in_while_a_question_is_up_outlives_the_answer(switch_on):
    device = switch_on("game: {entry: quick}", time=None).sit(3).score([1, 2])
    device.menu("Undo: {what}").play("wait:90")
    device.time = AN_EVENING
    assert device.pick("Yes").status["rounds"] == 0
    assert dates(device)[0].startswith("2026-03-01T19:58")


@pytest.mark.exhaustive
def test_a_game_from_before_power_on_is_not_given_todays_date(switch_on):
    assert dates(set_date(switch_on(time=None).sit(3).restart())) == [""]


@pytest.mark.exhaustive
def test_holding_out_of_the_date_sets_nothing(switch_on):
    device = set_date(switch_on(time=None), "cw click click hold hold hold hold hold")
    assert dates(device.sit(3)) == [""]


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", ["UTC0", "EAST-13", "WEST8"])
def test_the_chip_keeps_the_date_through_a_week_without_power(switch_on, wire, zone, name):
    zone(name)
    device = switch_on(chip=clock.Clock(1)).sit(3).restart()
    assert set_date(device, "click " * 5).text.endswith("Date set")
    wire.chips[0x68].run_on_battery(days=7, hours=4)
    device.restart().menu("Game", "New game", "Yes").sit(3)
    wire.chips[0x68].lose_power()
    device.restart().menu("Game", "New game", "Yes").sit(3)
    never_set, kept, lost = dates(device)
    assert (never_set, kept[:16], len(kept), lost) == ("", "2026-01-08T23:00", 19, "")


def test_a_chip_that_does_not_answer_is_named_and_the_date_still_counts(switch_on, wire):
    wire.chips.clear()
    device = set_date(switch_on(chip=clock.Clock(1)))
    assert "Clock chip failed" in device.text
    assert dates(device.sit(3))[0].startswith("2027-03-31")


def test_a_network_puts_the_chip_right(switch_on, wire):
    clock.SYNCHRONISED.touch()
    switch_on(chip=(chip := clock.Clock(1)))
    assert abs(chip.read() - datetime.now(UTC)) < timedelta(minutes=1)


def test_the_real_program_speaks_to_the_chip_off_the_input_thread(tmp_path, wire, monkeypatch):
    threads, read = set(), clock.Clock.read
    monkeypatch.setattr(
        clock.Clock, "read", lambda chip: threads.add(threading.current_thread().name) or read(chip)
    )
    settings = parse_settings(b"clock: {chip: ds3231}", "test")
    with Store.open(tmp_path) as store, live(settings, store, factory=MockFactory()) as (loop, _):
        loop.send(Act(lambda table, here: Go(here, SetDate(datetime(2027, 5, 6, 12)))))
        loop.step()
    assert threads == {"card"} and wire.chips[0x68].registers[5:7].hex() == "0527"


@pytest.mark.exhaustive
@pytest.mark.parametrize("current", [False, True])
def test_a_games_date_is_mended_on_the_knob(switch_on, current):
    device = switch_on()
    device.store.save(evening(1), {}) if current else device.store.add([evening(1)])
    device.restart().menu("Statistics", "Past games").play("click").pick("Date")
    assert dates(device.play("click click click")) == ["2025-03-01T20:00:00+01:00"]
    assert device.reading.title == "Past games"
    device.play("click").pick("Date")
    device.play("ccw click ccw click ccw click")
    assert dates(device.restart()) == ["2024-02-29"]
