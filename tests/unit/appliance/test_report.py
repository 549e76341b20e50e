from unittest.mock import Mock

import pytest
import smbus2

from dixit_scorekeeper.appliance import places
from dixit_scorekeeper.appliance.caretaker import report
from dixit_scorekeeper.appliance.messages import State
from dixit_scorekeeper.doctor import pins
from dixit_scorekeeper.doctor.finding import REINSTALL, failed, fine, noted
from tests.support.paths import PROJECT

SHIPPED = (PROJECT / "image/boot/doctor.txt").read_bytes()
WELL = report.summarise([fine("panel", "answers"), noted("clock", "not set", "set it")])
DARK = report.summarise([failed("gauge", "silent", ""), failed("bus", "none", f"{REINSTALL} it")])


def test_the_most_basic_fault_gives_the_code():
    assert (WELL.code, DARK.code) == (0, 2)
    assert report.summarise([failed("lights", "silent", "")]).code == 6
    assert "2 to fix. Blink code 2." in DARK.text


def test_no_fix_needs_a_shell():
    assert "sudo" not in DARK.text and "check the config and the wires" in DARK.text


def test_a_first_start_always_writes_and_a_later_one_only_when_the_faults_change():
    stopgap = b"Dixit scorekeeper\nLinux has started, but the program has not reported yet.\n"
    assert all(report.is_news(WELL, old) for old in (SHIPPED, stopgap, None, DARK.text.encode()))
    assert not report.is_news(DARK, DARK.text.encode() + b"another log")
    assert not report.is_news(WELL, report.summarise([]).text.encode())


def test_the_report_says_how_far_the_start_got():
    assert "has sent its picture" in WELL.text and "cannot reach the panel" in DARK.text
    assert "the program does not run" in report.summarise([failed("service", "", "")]).text


@pytest.mark.parametrize("active", [True, False])
def test_with_no_config_no_pin_is_opened_and_the_set_up_is_no_fault(tmp_path, monkeypatch, active):
    monkeypatch.setattr(places, "CONFIG", tmp_path / "absent.yaml")
    monkeypatch.setattr(places, "GAMES", tmp_path)
    monkeypatch.setattr(places, "BOOT", tmp_path.parents[-1])  # which is mounted
    monkeypatch.setattr(pins, "open_pins", lambda *_, **__: pytest.fail("a pin was opened"))
    monkeypatch.setattr(smbus2, "SMBus", lambda _number: Mock())
    found = report.summarise([*report._findings(State(active, 0, ""))])
    assert found.code == (0 if active else 5) and "answers at 0x3c" in found.text
    assert report.is_news(WELL, found.text.encode())
