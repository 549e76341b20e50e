"""`doctor` on the optional parts, and on what the installer asks of Raspberry Pi OS."""

import os
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
import smbus2

from dixit_scorekeeper.device import logbook
from dixit_scorekeeper.device.parts.clock import Clock
from dixit_scorekeeper.doctor import parts, pi_os
from tests.play.cli import test_doctor
from tests.unit.device.chips import Aw9523Chip, Ds3231Chip, PartsWire, PwmKernel

bench = test_doctor.bench

THREE = "players: [Ana, Bo, Cy]\n"
EVENING = datetime(2026, 3, 1, 19, 45, tzinfo=UTC)


@pytest.fixture
def wire(bench, monkeypatch):
    wire = PartsWire({0x58: Aw9523Chip(), 0x68: Ds3231Chip()})
    monkeypatch.setattr(smbus2, "SMBus", wire.SMBus)
    return wire


@pytest.fixture
def pi(bench, monkeypatch):
    def write(path, text=""):
        (pi_os.ROOT / path).parent.mkdir(parents=True, exist_ok=True)
        (pi_os.ROOT / path).write_text(text)

    monkeypatch.setattr(pi_os, "ROOT", bench.folder / "root")
    write("etc/rpi-issue")
    return write


def test_the_led_driver_is_found_or_looked_for_and_never_written_to(bench, wire):
    config = "lights: {driver: aw9523}"
    assert bench.doctor(config) == 0
    assert "answers at 0x58, for 12 buttons" in bench.out
    wire.chips[0x5B] = wire.chips.pop(0x58)
    assert bench.doctor(config) == 1
    assert "`address: 0x5b`" in bench.failures()
    assert wire.chips.pop(0x5B).registers == Aw9523Chip().registers
    assert bench.doctor(config) == 1
    assert "SDA on GPIO 2" in bench.failures()


def test_the_clock_chip_unset_set_and_missing(bench, wire):
    config = "clock: {chip: ds3231}"
    assert bench.doctor(config) == 0
    assert "never set, or has lost power" in bench.out
    Clock(1).write(EVENING)
    assert bench.doctor(config) == 0
    assert "2026-03-01 19:45 UTC" in bench.out
    del wire.chips[0x68]
    assert bench.doctor(config) == 1
    assert "no answer from ds3231 at 0x68" in bench.failures()


@pytest.mark.parametrize(
    ("gauge", "address", "registers", "said"),
    [
        ("ina219", 0x43, {0x01: "ff38", 0x02: "1f42"}, "draining at 200 mA"),
        ("max17048", 0x36, {0x02: "c800", 0x04: "5040", 0x16: "ffd8"}, "8.3% an hour, or 83 mA"),
        ("pisugar3", 0x57, {0x02: "ec", 0x22: "0e", 0x23: "ba", 0x2A: "49"}, "external power"),
    ],
)
def test_the_current_is_reported_where_the_gauge_has_it(bench, gauge, address, registers, said):
    bench.wire.registers[address] = {key: bytes.fromhex(text) for key, text in registers.items()}
    assert bench.doctor(f"battery: {{gauge: {gauge}}}") == 0
    assert said in bench.out


def test_sound_needs_pwm_that_the_service_may_write_to(bench, monkeypatch):
    kernel, config = PwmKernel(bench.folder, monkeypatch, ()), THREE + "sound: {pin: 19}"
    assert bench.doctor(config) == 1
    assert "PWM is not turned on" in bench.failures()
    kernel.add("1f00098000.pwm")
    bench.service()
    user = SimpleNamespace(pw_uid=os.getuid() + 1, pw_gid=os.getgid())
    monkeypatch.setattr(parts, "pwd", SimpleNamespace(getpwnam=lambda name: user))
    (kernel.folder / "pwmchip0/export").chmod(0o200)
    assert bench.doctor(config) == 1
    assert "no permission to write" in bench.failures()
    (kernel.folder / "pwmchip0/export").chmod(0o220)
    assert bench.doctor(config) == 0
    assert "GPIO 19 is channel 3 of pwmchip0" in bench.out


def test_the_power_switch_needs_the_installer_and_then_a_reboot(bench, pi):
    config = THREE + "power: {off_pin: 26}"
    assert bench.doctor(config) == 1
    assert "lacks `dtoverlay=gpio-poweroff,gpiopin=26`" in bench.failures()
    pi("boot/firmware/config.txt", "dtoverlay=gpio-poweroff,gpiopin=26\r\n")
    assert bench.doctor(config) == 1
    assert "lacks" not in bench.out and "nothing will drive GPIO 26" in bench.failures()
    pi("sys/bus/platform/drivers/poweroff-gpio/power_ctrl")
    assert bench.doctor(config) == 0
    assert bench.doctor(THREE) == 0
    assert "which the config does not need" in bench.out


@pytest.mark.parametrize(
    ("path", "text", "failure"),
    [
        ("proc/swaps", "Filename Type Size\n/dev/zram0 partition 425980 0 100\n", ""),
        ("sys/block/zram0/backing_dev", "none\n", ""),
        ("proc/mounts", "/dev/mmcblk0p2 / ext4 rw,noatime 0 0\n", "the overlay did not start"),
        ("proc/swaps", "Filename Type Size\n/var/swap file 524284 0 -2\n", "swap file"),
        ("sys/block/zram0/backing_dev", "/dev/loop0\n", "swap file"),
    ],
)
def test_a_read_only_system(bench, pi, path, text, failure):
    pi("proc/cmdline", "rootwait overlayroot=tmpfs:recurse=0\n")
    pi("proc/mounts", "overlayroot / overlay rw,lowerdir=/media/root-ro 0 0\n")
    pi(path, text)
    assert bench.doctor() == bool(failure)
    assert failure in bench.failures() and "system " in bench.out


def test_the_last_power_off_and_fault_are_shown(bench):
    logbook.note_power_off(bench.data, "battery empty", EVENING)
    logbook.note_fault(bench.data, "Traceback:\n  here\nKeyError: '\x1b[2J'", EVENING)
    assert bench.doctor() == 0
    assert "battery empty (2026-03-01 19:45:00+00:00)" in bench.out
    assert r"KeyError: '\x1b[2J'" in bench.out


def test_namesakes_are_noted(bench):
    assert bench.doctor("players: [Sam, Sam, Cy, Di]") == 0
    assert "players 1 and 2 are both called 'Sam'" in bench.out
