"""Lights, sound, the clock chip and the power switch, from inside the service's sandbox."""

import pytest

from tests.system.vm.machine import CONFIG, SERVICE, wait_until
from tests.system.vm.rig import QUICK, SEATING, WIRES
from tests.system.vm.test_service import PYTHON

PLAYERS = "players: [{light: 8}, {light: 9}, {light: 10}, {light: 11}]\n"
PARTS = QUICK + PLAYERS + "lights: {driver: aw9523}\nsound: {pin: 18}\nclock: {chip: ds3231}\n"
PLUG = f"echo 0x58 > {WIRES}/lights; echo 0x68 > {WIRES}/clock"


@pytest.fixture(scope="module", autouse=True)
def with_parts(vm):
    vm.write(CONFIG, PARTS + "power: {off_pin: 26}\n")
    before = vm.sh(f"{SERVICE} doctor", status=1)
    assert "PWM is not turned on" in before and "no AW9523 answers" in before
    # The one step of the installer that matters here. All of it would take minutes.
    vm.sh(f"{PYTHON} -I -m dixit_scorekeeper.config.overlays {CONFIG} >> /boot/firmware/config.txt")
    vm.reboot()
    vm.wait_for_service()


def parameter(vm, name):
    return [int(each) for each in vm.sh(f"cat {WIRES}/{name}").split(",")]


def lit_by_the_chip(vm):
    currents = parameter(vm, "lights_registers")[0x20:0x24]  # of outputs 8 to 11
    return [button for button, current in enumerate(currents, 1) if current]


def test_doctor_notices_that_nothing_took_the_power_switchs_line(vm):
    report = vm.sh(f"{SERVICE} doctor", status=1)  # a PC has no device tree
    assert "lacks" not in report and "nothing will drive GPIO 26" in report


def test_lights_and_sound(rigs, vm):
    rig = rigs(PARTS, before=f"{PLUG}; echo 0 > {WIRES}/notes")
    rig.play("p1 p3")
    wait_until(lambda: lit_by_the_chip(vm) == [1, 3], 20, "the seated players' lights")
    assert parameter(vm, "lights_registers")[0x11:0x14] == [3, 0, 0]
    wait_until(lambda: parameter(vm, "notes") == [2], 20, "a note for each press")
    wait_until(lambda: parameter(vm, "hertz") == [0], 20, "silence")
    assert vm.journal() == "Pins are read through gpiod"
    report = vm.sh(f"{SERVICE} doctor")
    assert "channel 0 of pwmchip" in report and "an AW9523 answers" in report
    assert "never set" in report
    vm.sh(f"systemctl stop {SERVICE}")
    assert lit_by_the_chip(vm) == []


def test_play_goes_on_without_the_led_driver_which_then_comes_back(rigs, vm):
    rig = rigs(PARTS, before=f"echo 0 > {WIRES}/lights")
    rig.play(SEATING)
    assert "without the lights" in vm.journal()
    vm.sh(PLUG)
    rig.play(rig.round())
    rig.come_to_rest()
    wait_until(lambda: lit_by_the_chip(vm) == rig.twin.report()["lit"] == [2], 20, "the teller's")


def test_leds_on_pins(rigs, vm):
    rig = rigs(PLAYERS + "lights: {driver: gpio}")
    rig.play("p2 p4")
    levels = "cat /run/pins/sim_gpio{8..11}/value"
    wait_until(lambda: vm.sh(levels).split() == ["0", "1", "0", "1"], 20, "two LEDs")


def test_the_sandbox_opens_nothing_but_pwm_in_sys(rigs, vm):
    rigs(PARTS)
    inside = f"nsenter --mount --target {vm.show('MainPID')} runuser -u {SERVICE} --"
    writable = vm.sh(f"{inside} find /sys -type f -writable 2> /dev/null", status=None).split()
    assert writable and all("/3f20c000.pwm/pwm/" in path for path in writable)


def test_the_systems_time_is_true_only_once_synchronised(rigs, vm):
    rigs(PARTS)
    ask = "from dixit_scorekeeper.device.parts.clock import *; print(system_time_is_true())"
    inside = f"nsenter --mount --target {vm.show('MainPID')} runuser -u {SERVICE} --"
    assert vm.sh(f"{inside} {PYTHON} -c '{ask}'") == "False"
    vm.write("/run/systemd/timesync/synchronized", "")
    assert vm.sh(f"{inside} {PYTHON} -c '{ask}'") == "True"
    vm.sh("rm /run/systemd/timesync/synchronized")
