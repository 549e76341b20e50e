"""The system around the program: its user, restarts, the watchdog, and faults with no shell."""

import random

import pytest

from dixit_scorekeeper.store.reader import Reader
from image.card import GAMES
from image.common import PROJECT
from image.root import LIBRARIES
from tests.system.image.card import tools
from tests.system.image.chips import CLOCK, GAUGE, LIGHTS, PANEL
from tests.system.image.light import flashes
from tests.system.image.pi import Pi
from tests.system.image.table import REVEAL

STRANDED = PROJECT / "tests/fixtures/format-2-evenings"
PROGRAM = "$(busybox ps -o pid,user,stat | busybox awk '/dixit/ {print $1; exit}')"
SUPERVISOR = f"$(busybox awk '/PPid/ {{print $2}}' /proc/{PROGRAM}/status)"
EVERY_PART = """
lights: {driver: aw9523}
sound: {pin: 13}
clock: {chip: ds3231}
battery: {gauge: max17048, empty_percent: 0}
players: [{name: A, pin: 5}, {name: B, pin: 7}, {name: C, pin: 8}, {name: D, pin: 18}]
"""


@pytest.fixture(scope="module")
def pi(flash):
    card = flash(REVEAL + EVERY_PART)
    card.delete("doctor.txt")
    strand = f"cd lost+found\nwrite {STRANDED / 'games.db'} #13\n"
    tools()("debugfs", "-w", "-f", "-", f"{card.path}?offset={GAMES.start}", stdin=strand)
    with Pi(card, chips=(PANEL, GAUGE, LIGHTS, CLOCK), shell=True) as pi:
        pi.says("the caretaker is at work")
        yield pi


def test_a_deleted_report_is_written_again_and_finds_every_part(pi):
    report = pi.card.get("doctor.txt").decode()
    print(report)
    assert "sudo" not in report and "Nothing to fix" in report
    assert all(f"ok    {part}" in report for part in ("gauge", "lights", "clock", "sound"))
    assert "80%" in report and "2026" in report


def test_when_all_is_well_the_light_winks(pi):
    assert flashes(pi) == 1


def test_games_that_were_stranded_in_lost_and_found_are_back(pi):
    with Reader.open(STRANDED) as reader:
        assert f"from lost+found: {reader.count()}\n" in pi.card.get("doctor.txt").decode()
    assert pi.shell("busybox ls /var/lib/lost+found") == ""
    assert pi.shell("busybox stat -c %u /var/lib/dixit-scorekeeper/games.db") == "900"


def test_the_program_has_its_own_user_and_the_rest_is_shut(pi):
    status = pi.shell(f"cat /proc/{PROGRAM}/status")
    assert "Uid:\t900\t900\t900\t900" in status and "CapEff:\t0000000000000000" in status
    mounts = {line.split()[1]: line.split()[3] for line in pi.shell("cat /proc/mounts").split("\n")}
    assert mounts["/"].startswith("ro,") and mounts["/boot/firmware"].startswith("ro,")
    assert pi.shell("busybox ls /sys/class/net") in ("", "lo")
    assert pi.shell("busybox ls /dev/fb* /dev/dri 2> /dev/null; true") == ""


def test_a_crash_and_a_freeze_both_end_in_a_restart(pi):
    pi.shell(f"kill -KILL {PROGRAM}")
    pi.says("ready", times=2)
    pi.shell(f"kill -STOP {PROGRAM}")
    pi.says("the program has frozen")
    pi.says("ready", times=3)
    assert pi.wires.ending is None


def test_the_watchdog_is_fed_only_while_the_supervisor_runs(pi):
    fed = pi.wires.follow().feeds
    pi.until(lambda: pi.wires.feeds > fed + 1, "the watchdog being fed")
    pi.shell(f"kill -STOP {SUPERVISOR}")
    fed = pi.wires.follow().feeds
    pi.pause(20)  # a real Pi resets after 15 s
    assert pi.wires.follow().feeds == fed


def test_a_supervisor_that_keeps_dying_blinks_and_leaves_a_report(pi):
    """This comes last, because it ends the shell too."""
    module = f"/{LIBRARIES}/dixit_scorekeeper/appliance/supervisor/process.pyc"
    pi.shell(f"echo ruined > /run/ruined; mount -o bind /run/ruined {module}")
    pi.shell(f"(sleep 1; kill -KILL {SUPERVISOR}) &")
    pi.says("blink code 5")
    assert flashes(pi) == 1 + 5 and pi.wires.ending is None
    report = pi.card.get("doctor.txt").decode()
    assert "supervisor keeps stopping" in report and "ImportError: bad magic number" in report


def test_a_dark_panel_blinks_and_leaves_a_report(flash):
    with Pi(flash(), chips=(0x3D,)) as pi:
        pi.says("the caretaker is at work")
        assert flashes(pi) == 1 + 2
    report = pi.card.get("doctor.txt").decode()
    assert "Blink code 2" in report and "address: 0x3d" in report


def test_a_games_partition_beyond_repair_is_left_as_it_is(flash):
    card = flash(REVEAL)
    card.write(GAMES.start, noise := random.Random(1).randbytes(GAMES.size))
    with Pi(card) as pi:
        pi.says("the caretaker is at work")
        assert "blink code 4" in pi.console and "dixit: ready" in pi.console
    assert card.read(GAMES.start, GAMES.size) == noise
