from dixit_scorekeeper.appliance.caretaker import report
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


def test_the_card_is_written_only_when_the_faults_change_or_on_request():
    assert not report.is_news(WELL, SHIPPED) and not report.is_news(DARK, DARK.text.encode())
    assert report.is_news(DARK, SHIPPED) and report.is_news(WELL, DARK.text.encode())
    assert report.is_news(WELL, None)
