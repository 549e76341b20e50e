"""The installed service after a reboot: a whole game, its sandbox, and its cost at rest."""

import json
import re
import time

import pytest

from dixit_scorekeeper.ui.screens.menus.wiring import WiringTest
from tests.system.vm.machine import AS_USER, CONFIG, DATA, SERVICE, wait_until
from tests.system.vm.rig import QUICK, SEATING, Rig, max17048

REST_SECONDS = 60
PYTHON = f"/opt/{SERVICE}/current/bin/python"


@pytest.fixture(params=["gpiod", "lgpio"])
def backend(request, vm):
    if request.param == "lgpio":
        needs_lgpio(vm)
    return request.param


def needs_lgpio(vm):
    if "VERSION_CODENAME=trixie" in vm.sh("cat /etc/os-release"):
        pytest.skip("the Trixie image has no lgpio")


def test_it_starts_by_itself_on_gpiod_and_plays_by_reveal(vm, tmp_path):
    rig = Rig(vm, tmp_path, vm.read(CONFIG).decode())
    rig.expect()
    rig.play("p1 p2 p3 p4 p5 click click p1 click p4 p5 click p4 p2")
    assert [player["score"] for player in vm.status()["players"]] == [3, 1, 0, 4, 3]
    assert vm.journal() == "Pins are read through gpiod"
    assert vm.sh("cat /sys/module/wires/parameters/i2c_hertz") == "400000"
    rig.close()


def test_the_sandbox(vm, measured):
    rating = float(
        re.search(r": (\S+) \w+", vm.sh(f"systemd-analyze security {SERVICE} | tail -1"))[1]
    )
    measured(f"systemd-analyze security: {rating}")
    assert rating <= 2.5
    process = f"/proc/{vm.show('MainPID')}"
    assert vm.sh(f"stat -c %U {process}") == SERVICE
    assert "CapBnd:\t0000000000000000" in vm.sh(f"cat {process}/status")
    assert vm.sh(f"readlink {process}/ns/net") != vm.sh("readlink /proc/1/ns/net")
    assert "network" not in vm.show("After") + vm.show("Wants")


def test_the_services_user_may_power_off_and_not_reboot(vm):
    ask = f"runuser -u {SERVICE} -- busctl call org.freedesktop.login1 /org/freedesktop/login1"
    assert vm.sh(f"{ask} org.freedesktop.login1.Manager CanPowerOff") == 's "yes"'
    assert vm.sh(f"{ask} org.freedesktop.login1.Manager CanReboot") != 's "yes"'


def test_a_whole_game(rigs, vm, backend):
    rig = rigs(QUICK + f"gpio: {{pin_factory: {backend}}}")
    rig.play(SEATING)
    while not rig.twin.report()["over"]:
        rig.play(rig.round())
    assert rig.saved_game_is_the_twins()
    assert vm.journal() == f"Pins are read through {backend}"


def detents_after_a_fast_spin(rig):
    """Of 100 one way and 30 back. The panel must show the same count."""
    rig.play("hold")
    rig.choose("Settings")
    rig.choose("Hardware")
    rig.choose("Wiring test")
    spin = "cw " * 100 + "ccw " * 30  # at 50 detents a second
    rig.send(spin)
    rig.rehearse(spin)
    rig.come_to_rest()
    return rig.twin.stage.screen.detents


def test_no_detent_of_a_fast_spin_is_lost(rigs, vm, backend):
    assert detents_after_a_fast_spin(rigs(f"gpio: {{pin_factory: {backend}}}")) == 70


def test_an_ordinary_user_needs_no_flags(rigs, vm):
    rig = rigs()
    rig.play(SEATING)
    rig.play(rig.round())
    assert "1 round played" in vm.sh(f"{AS_USER} '{SERVICE} status'")
    assert "Red" in vm.sh(f"{AS_USER} '{SERVICE} history 1'")
    assert json.loads(vm.sh(f"{AS_USER} '{SERVICE} export | tee games.json'"))
    assert "held by the service, through gpiod" in vm.sh(f"{AS_USER} '{SERVICE} doctor'")
    assert "answers at 0x3c" in vm.sh(f"{SERVICE} doctor")
    for command in ("doctor --wiring", "import games.json", "history 1 --delete --yes"):
        refusal = vm.sh(f"{AS_USER} '{SERVICE} {command}'", status=2)
        assert "systemctl stop" in refusal and "systemctl start" in refusal
    rig.come_to_rest()


def test_doctor_and_its_wiring_test_with_the_service_stopped(rigs, vm, backend):
    rig = rigs(f"gpio: {{pin_factory: {backend}}}")
    vm.sh(f"systemctl stop {SERVICE}")
    assert f"15 inputs, through {backend}" in vm.sh(f"{SERVICE} doctor")
    rig.twin.stage.screen = WiringTest(rig.twin.stage.screen)
    rig.announce(None)
    rig.tap.forget()
    vm.sh(f"systemd-run --unit wiring --working-directory /root {SERVICE} doctor --wiring")
    try:
        rig.expect(90)
        rig.play("p1 p12 cw click " + "ccw " * 8 + "click")
    finally:
        vm.sh("systemctl stop wiring")
    assert rig.twin.stage.table.settings.encoder.reverse
    assert vm.sh(f"find {DATA} ! -user {SERVICE}") == ""


def cost_at_rest(vm, pid, watch_for=REST_SECONDS):
    """Wake-ups a second over all threads, percent of a CPU, and resident MB."""
    count = f"cat /proc/uptime /proc/{pid}/task/*/status /proc/{pid}/task/*/schedstat"
    output = vm.sh(f"{count}; echo then; sleep {watch_for}; {count}")

    def totals(text):
        sleeps = re.findall(r"^voluntary_ctxt_switches:\s+(\d+)", text, re.M)
        running = re.findall(r"^(\d+) \d+ \d+$", text, re.M)
        return float(text.split()[0]), sum(map(int, sleeps)), sum(map(int, running))

    before, after = map(totals, output.split("then\n"))
    seconds, sleeps, nanoseconds = (b - a for a, b in zip(before, after, strict=True))
    megabytes = int(re.findall(r"VmRSS:\s+(\d+)", output)[-1]) / 1024
    said = f"{nanoseconds / seconds / 1e7:.1f}% of the emulated CPU, {megabytes:.1f} MB resident"
    return sleeps / seconds, f"{sleeps / seconds:.2f} wake-ups/s, {said}"


def test_at_rest(rigs, vm, backend, measured):
    rig = rigs(QUICK + f"gpio: {{pin_factory: {backend}}}")
    rig.play(SEATING)
    rig.play(rig.round())
    rig.come_to_rest()
    time.sleep(15)  # until Home turns its pages
    pid = vm.show("MainPID")
    written = vm.sh(f"grep ^write_bytes /proc/{pid}/io")
    rig.tap.look()
    sent, began = rig.tap.bytes, time.monotonic()
    wake_ups, cost = cost_at_rest(vm, pid)
    rig.tap.look()
    rate = (rig.tap.bytes - sent) / (time.monotonic() - began)
    measured(f"at rest on Home, {backend}: {cost}, {rate:.0f} bus bytes/s")
    assert vm.sh(f"grep ^write_bytes /proc/{pid}/io") == written
    assert rate <= 250
    assert backend == "lgpio" or wake_ups <= 1


def test_at_rest_with_a_gauge(rigs, vm, measured):
    rigs("battery: {gauge: max17048}\npower: {dim_after_minutes: 9}", before=max17048(73, 3900))
    time.sleep(20)
    wake_ups, cost = cost_at_rest(vm, vm.show("MainPID"), 120)
    measured(f"at rest on Seating with a gauge, gpiod: {cost}")
    assert wake_ups <= 1


def test_at_rest_and_dark(rigs, vm, measured):
    rig = rigs("power: {dim_after_minutes: 0.1, dark_after_minutes: 0.3}")
    lit = rig.twin.oled.contrast
    wait_until(lambda: rig.tap.look() and rig.tap.oled.contrast < lit, 30, "dimming")
    wait_until(lambda: rig.tap.look() and not rig.tap.oled.on, 30, "darkness")
    sent = rig.tap.bytes
    wake_ups, cost = cost_at_rest(vm, vm.show("MainPID"))
    measured(f"at rest and dark, gpiod: {cost}")
    assert rig.tap.look() == bytes(1024) and rig.tap.bytes == sent
    assert wake_ups < 1


def test_the_usual_way_wakes_more(vm, measured):
    needs_lgpio(vm)
    vm.sh(f"systemctl stop {SERVICE}; systemd-run --unit usual {PYTHON} /rig/usual_way.py")
    try:
        wait_until(lambda: "ready" in vm.sh("journalctl -o cat -u usual"), 90, "its start")
        wake_ups, cost = cost_at_rest(vm, vm.sh("systemctl show --value -p MainPID usual"))
    finally:
        vm.sh("systemctl stop usual")
    measured(f"at rest, gpiozero's Button and RotaryEncoder on lgpio, with no panel: {cost}")
    assert wake_ups > 100
