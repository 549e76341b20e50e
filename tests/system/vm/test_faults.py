"""Each fault, on a real kernel and under the service's sandbox. Play goes on."""

import time
from dataclasses import replace

import pytest

from dixit_scorekeeper.config.loader import ConfigError, parse_settings
from dixit_scorekeeper.ui.screens import news
from tests.system.vm.machine import CONFIG, DATA, SERVICE, wait_until
from tests.system.vm.rig import SEATING, WIRES, max17048

UNPLUG, PLUG = f"echo 0 > {WIRES}/panel", f"echo 0x3c > {WIRES}/panel"


@pytest.fixture
def rig(rigs):
    """One round into a game."""
    rig = rigs()
    rig.play(SEATING)
    rig.play(rig.round())
    return rig


@pytest.fixture
def afterwards(vm):
    """Commands that put the machine right for the next test."""
    commands = []
    yield commands.append
    for command in reversed(commands):
        vm.sh(command)


def unseen(rig, script):
    rig.send(script)
    rig.rehearse(script)
    rig.rest_twin()
    time.sleep(10)  # for the show to end


def plug_in(rig):
    rig.tap.look()
    rig.tap.oled.lose_power()
    rig.tap.forget()
    began = time.monotonic()
    rig.vm.ask("put", [f"{WIRES}/panel", "0x3c"])  # with no shell, whose start would be timed too
    rig.vm.reply()
    rig.expect()
    return time.monotonic() - began


def test_the_panel_drops_off_the_bus(rig, vm, afterwards, measured):
    afterwards(PLUG)
    vm.sh(UNPLUG)
    unseen(rig, rig.round())
    assert rig.saved_game_is_the_twins()
    seconds = plug_in(rig)
    measured(f"picture back after the panel returns: {seconds:.2f} s")
    assert seconds < 2
    assert len(vm.journal().splitlines()) == 3


def test_the_panel_is_missing_at_the_start(rigs, afterwards):
    afterwards(PLUG)
    rig = rigs(before=UNPLUG)
    unseen(rig, SEATING)
    assert plug_in(rig) < 2


def test_the_panel_resets_with_no_bus_error(rig, measured):
    rig.come_to_rest()
    rig.tap.oled.lose_power()
    rig.tap.forget()
    seconds = rig.expect(60)
    measured(f"picture back after a silent reset: {seconds:.0f} s")
    assert seconds > 1  # or the reset did no harm, and this shows nothing


def test_a_stuck_button_is_named_and_its_player_moves(rig, vm, afterwards):
    afterwards("echo pull-up > /run/pins/sim_gpio19/pull")
    rig.tap.forget()
    rig.send("down:p4")
    rig.rehearse("down:p4 wait:6")
    assert "stuck" in " ".join(rig.twin.report()["text"])
    rig.expect()
    rig.play("hold")
    rig.choose("Players")
    rig.choose("Yellow")
    rig.choose("button")
    rig.play("p7")
    assert [player["button"] for player in vm.status()["players"]] == [1, 2, 3, 7]


def test_a_chattering_button_is_named_and_ignored(rig, vm):
    vm.ask("edges", [[4, closed, 0.02] for _ in range(40) for closed in (True, False)])
    vm.reply()
    wait_until(lambda: "Input 12 is stuck or chatters" in vm.journal(), 20, "the log line")
    rig.come_to_rest()
    rig.play(rig.round())
    assert rig.saved_game_is_the_twins()


SPOIL = {
    "full": ("dd if=/dev/zero of={0}/filler bs=1k; sync", "rm -f {0}/filler"),
    "read-only": ("mount -o remount,ro {0}", "mount -o remount,rw {0}"),
}


@pytest.mark.parametrize("fault", SPOIL)
def test_a_card_that_takes_no_saves(rigs, vm, afterwards, fault):
    spoil, mend = (command.format(DATA) for command in SPOIL[fault])
    afterwards(f"systemctl stop {SERVICE}; umount {DATA}; rm /card")
    rig = rigs(before=f"mkfs.ext4 -q -m0 /card 4M && mount -o loop /card {DATA}")
    rig.play(SEATING)
    time.sleep(2)
    vm.sh(spoil, status=None)
    rig.send(rig.round())
    rig.rehearse(rig.round())
    rig.twin.stage.signs = replace(rig.twin.stage.signs, not_saved=True)
    rig.twin.scorekeeper.saver.failure = fault
    rig.twin.scorekeeper.painter.redraw(rig.twin.now)
    rig.come_to_rest()
    assert "not saved" in rig.twin.report()["text"] and rig.twin.report()["rounds"] == 1
    assert vm.status()["rounds"] == 0
    assert fault in vm.sh(f"{SERVICE} doctor", status=1)
    vm.sh(mend)
    rig.twin.scorekeeper.saver.failure = None
    rig.come_to_rest()
    assert "not saved" not in rig.twin.report()["text"]
    assert rig.saved_game_is_the_twins()


def test_a_card_that_is_read_only_from_the_start(rigs, vm, afterwards):
    afterwards(f"systemctl stop {SERVICE}; umount {DATA}; rm /card")
    rig = rigs(before=f"mkfs.ext4 -q -m0 /card 4M && mount -o loop /card {DATA}")
    rig.play(SEATING)
    vm.sh(f"systemctl stop {SERVICE}; mount -o remount,ro {DATA}; systemctl start {SERVICE}")
    unseen(rig, rig.round())
    assert "Play goes on in memory" in vm.journal()
    # The sandbox took a copy of the mount as it then was, and that needs remounting too.
    inside = f"nsenter --mount --target {vm.show('MainPID')}"
    vm.sh(f"mount -o remount,rw {DATA} && {inside} mount -o remount,bind,rw {DATA}")
    wait_until(rig.saved_game_is_the_twins, 30, "the save")


def test_saves_that_would_vanish(rigs, afterwards):
    afterwards(f"systemctl stop {SERVICE}; umount {DATA}")
    rig = rigs(before=f"mount -t tmpfs tmpfs {DATA}")
    rig.announce(news.saves_vanish())
    rig.expect()
    rig.play(SEATING)
    assert rig.saved_game_is_the_twins()


@pytest.mark.parametrize(
    "damage",
    ["truncate -s 0 {}", "truncate -s 5000 {}", "shred -n 1 -s 12K {}"],
    ids=["empty", "cut short", "overwritten"],
)
def test_a_damaged_save(rig, vm, damage):
    vm.sh(f"systemctl stop {SERVICE}; {damage.format(f'{DATA}/games.db')}")
    remains = vm.read(f"{DATA}/games.db")
    rig.restart_twin()
    rig.announce(news.recovered(1, 1))
    rig.tap.forget()
    vm.sh(f"systemctl start {SERVICE}")
    rig.expect()
    assert vm.read(f"{DATA}/games.db.damaged-1") == remains
    assert rig.saved_game_is_the_twins()


def test_a_broken_config_is_shown_and_the_last_good_one_used(rig, vm):
    broken = "language: en\ndisplay: {driver: crt}\n"
    with pytest.raises(ConfigError) as caught:
        parse_settings(broken.encode(), CONFIG)
    vm.write(CONFIG, broken)
    vm.sh(f"systemctl restart {SERVICE}")
    rig.restart_twin()
    rig.announce(news.broken_config(2, caught.value.cause))
    rig.expect()
    rig.play(rig.round())  # in `quick`, which only the last good config asks for
    vm.write(CONFIG, rig.config)  # `status` refuses a broken one
    assert rig.saved_game_is_the_twins()


@pytest.mark.parametrize("signal", ["KILL", "STOP"], ids=["crash", "freeze"])
def test_it_comes_back_in_the_middle_of_the_round(rig, vm, signal, measured):
    *first, last = rig.round().split(" ", 2)
    rig.play(" ".join(first))
    time.sleep(2)
    rig.restart_twin()
    rig.tap.look()
    rig.tap.oled.lose_power()
    pid, began = vm.show("MainPID"), time.monotonic()
    vm.sh(f"kill -{signal} {pid}")
    wait_until(lambda: vm.show("MainPID") not in (pid, "0") or time.sleep(1), 60, "a restart")
    rig.tap.forget()
    vm.wait_for_service()
    rig.expect()
    measured(f"picture back after SIG{signal}: {time.monotonic() - began:.0f} s")
    rig.play(last)
    assert rig.saved_game_is_the_twins()
    cause = "signal, KILL" if signal == "KILL" else "watchdog"
    assert f"The program was ended: {cause}" in vm.sh(f"{SERVICE} doctor")


def test_restarts_never_give_up(rig, vm, afterwards):
    afterwards("chmod 660 /dev/i2c-1")
    vm.sh(f"chmod 600 /dev/i2c-1; kill {vm.show('MainPID')}")
    wait_until(lambda: int(vm.show("NRestarts")) > 6 or time.sleep(2), 180, "seven restarts")
    assert "keeps failing" in vm.sh(f"{SERVICE} doctor", status=1)
    vm.sh("chmod 660 /dev/i2c-1")
    vm.wait_for_service()
    rig.restart_twin()
    rig.play(rig.round())
    assert rig.saved_game_is_the_twins()


def test_a_screen_that_keeps_crashing_cannot_trap_the_device(rig, vm, afterwards):
    rig.play("click")
    screen = f"/opt/{SERVICE}/current/lib/python3*/site-packages/*/ui/screens/round/quick.py"
    afterwards(f"sed -i '$d' {screen}")
    vm.sh(f"echo 'Quick.draw = lambda *_: __import__(\"os\").abort()' | tee -a {screen}")
    vm.sh(f"systemctl restart {SERVICE}", status=1)
    vm.wait_for_service()
    rig.restart_twin()
    rig.twin.stage.retreat(1, rig.twin.now)
    rig.announce(None)
    rig.come_to_rest()
    assert rig.saved_game_is_the_twins()


def test_the_clock_jumps(rig, vm):
    rig.come_to_rest()
    lit, pid = rig.tap.oled.contrast, vm.show("MainPID")
    for jump in ("+10 years", "-20 years", "+10 years"):
        vm.sh(f"date --set '{jump}'")
        time.sleep(3)
        rig.tap.forget()
        rig.expect(5)
        assert rig.tap.oled.contrast == lit
        rig.play(rig.round())
        rig.come_to_rest()
    assert vm.show("MainPID") == pid and rig.saved_game_is_the_twins()


def halts_showing(rig, farewell):
    assert rig.vm.wait_for_halt() == 0
    return rig.tap.look() == farewell.pixels()


def test_power_off_from_the_menu(rig, vm, measured):
    rig.play("hold")
    rig.choose("Power off")
    rig.choose("Yes")
    began = time.monotonic()
    assert halts_showing(rig, news.farewell(battery_empty=False, saved=True, cuts_power=False))
    measured(f"from the last screen to halted: {time.monotonic() - began:.0f} s")
    vm.boot()
    rig.after_boot()
    rig.expect()
    assert rig.saved_game_is_the_twins()


def test_power_off_when_left_alone(rigs):
    rig = rigs("power: {dim_after_minutes: 0.1, dark_after_minutes: 0.2, off_after_minutes: 0.3}")
    assert rig.vm.wait_for_halt() == 0 and not any(rig.tap.look())


def test_power_off_when_the_battery_is_empty(rigs, vm):
    rig = rigs("battery: {gauge: max17048}", before=max17048(73, 3900))
    rig.twin.stage.signs = replace(rig.twin.stage.signs, battery=73)
    rig.announce(None)
    rig.expect()
    assert "73%, 3.90 V" in vm.sh(f"{SERVICE} doctor")
    vm.sh(max17048(1, 3300))
    assert halts_showing(rig, news.farewell(battery_empty=True, saved=True, cuts_power=False))
