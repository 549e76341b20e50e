"""`doctor` on mock pins, a stand-in bus and a stand-in systemctl."""

import errno
import os
from contextlib import closing

import pytest
import smbus2
from gpiozero import Device
from gpiozero.pins.mock import MockFactory

from dixit_scorekeeper.app.core.effects import InputsStuck
from dixit_scorekeeper.app.runtime import play as program
from dixit_scorekeeper.cli import main
from dixit_scorekeeper.config import installed
from dixit_scorekeeper.config.loader import parse_settings
from dixit_scorekeeper.device.gpio import backends
from dixit_scorekeeper.device.gpio.status import status_of
from dixit_scorekeeper.device.input.edges import Edge
from dixit_scorekeeper.doctor import bus, data
from dixit_scorekeeper.sim.headless import Headless
from dixit_scorekeeper.store.store import Store
from dixit_scorekeeper.ui.screens.menus.wiring import WiringTest
from tests.support.bus import Wire

RUNNING = {
    "LoadState": "loaded",
    "UnitFileState": "enabled",
    "ActiveState": "active",
    "NRestarts": "0",
    "StatusText": "Reading the pins through gpiod",
}


class Bench:
    def __init__(self, folder, capsys):
        self.folder, self.data, self.wire, self._capsys = folder, folder / "data", Wire(), capsys

    def service(self, **changes):
        lines = "".join(f"echo '{key}={value}'\n" for key, value in (RUNNING | changes).items())
        (self.folder / "systemctl").write_text(f"#!/bin/sh\n{lines}")
        (self.folder / "systemctl").chmod(0o755)

    def doctor(self, config="", *options, pins="mock"):
        path = self.folder / "config.yaml"
        path.write_text(f"gpio: {{pin_factory: {pins}}}\n{config}")
        status = main(["doctor", "--config", str(path), "--data", str(self.data), *options])
        self.out, self.err = self._capsys.readouterr()
        return status

    def failures(self):
        lines = self.out.splitlines()
        found = [(line, lines[n + 1]) for n, line in enumerate(lines) if line.startswith("FAIL")]
        assert all(fix.lstrip().startswith("fix: ") for _, fix in found)
        return "\n".join(map("\n".join, found))


@pytest.fixture
def bench(tmp_path, monkeypatch, capsys):
    bench = Bench(tmp_path, capsys)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(smbus2, "SMBus", bench.wire.SMBus)
    monkeypatch.setattr(Device, "pin_factory", MockFactory())
    monkeypatch.setattr(bus, "DEVICES", tmp_path)
    monkeypatch.setattr(bus, "ADAPTERS", tmp_path)
    monkeypatch.setattr(data, "saves_would_vanish", lambda folder: False)
    return bench


def raising(number, text=None):
    def fail(*_):
        raise OSError(number, text or os.strerror(number))

    return fail


def test_a_good_build_passes_and_nothing_is_written_or_drawn(bench):
    assert bench.doctor() == 0
    assert "answers at 0x3c" in bench.out and "Nothing to fix." in bench.out
    assert not bench.data.exists() and not bench.wire.oled.on and not bench.wire.open_handles


def test_a_broken_config_is_named_and_the_rest_is_still_checked(bench):
    assert bench.doctor("display: {driver: crt}") == 2
    assert "line 2" in bench.failures() and "line 2" in bench.err
    assert "answers at 0x3c" in bench.out


@pytest.mark.parametrize(("address", "fix"), [(0x3D, "`address: 0x3d`"), (None, "SDA on GPIO 2")])
def test_a_panel_that_is_elsewhere_or_missing(bench, address, fix):
    bench.wire.address = address
    assert bench.doctor() == 1
    assert fix in bench.failures()


@pytest.mark.parametrize(("number", "fix"), [(errno.ENOENT, "reboot"), (errno.EACCES, "adduser")])
def test_a_bus_that_will_not_open(bench, monkeypatch, number, fix):
    monkeypatch.setattr(smbus2, "SMBus", raising(number))
    assert bench.doctor() == 1
    assert fix in bench.failures()


def test_a_slow_bus_is_only_noted(bench):
    node = bench.folder / "i2c-1/of_node"
    node.mkdir(parents=True)
    (node / "clock-frequency").write_bytes((100_000).to_bytes(4))
    assert bench.doctor() == 0
    assert "100 kHz, which is slow" in bench.out


def test_spi_that_is_off(bench):
    assert bench.doctor("display: {interface: spi}") == 1
    assert "install.sh --spi" in bench.failures()


def test_the_gauge_is_read_and_a_wrong_model_is_put_right(bench):
    bench.wire.registers[0x57] = {0x02: b"\0", 0x2A: b"\x49", 0x22: b"\x0e", 0x23: b"\xba"}
    assert bench.doctor("battery: {gauge: pisugar3}") == 0
    assert "73%, 3.77 V" in bench.out
    assert bench.doctor("battery: {gauge: ina219}") == 1
    assert "`gauge: pisugar3`" in bench.failures()


def test_a_button_that_is_closed_is_named(bench):
    pin = Device.pin_factory.pin(13)
    pin.input_with_pull("up")
    pin.drive_low()
    assert bench.doctor() == 1
    assert "button 3 (GPIO 13)" in bench.failures()


def test_inputs_that_the_running_service_finds_stuck_are_named(bench):
    bench.service(StatusText=status_of("gpiod", [22, 4]))
    assert bench.doctor("keys: {up: 17, down: 22, click: 4, back: 5}") == 1
    assert "through gpiod" in bench.out and "GPIO 17" not in bench.failures()
    assert "the key 'down' (GPIO 22) is stuck" in bench.failures()
    assert "the key 'click' (GPIO 4) is stuck" in bench.failures()


def test_the_core_tells_of_keys_that_stick_and_come_free(tmp_path):
    settings = parse_settings(b"keys: {up: 17, down: 22, click: 4}", "a config")
    with Store.open(tmp_path) as store:
        gadget, told = Headless(settings, store), []
        gadget.loop.subscribe(InputsStuck, lambda stuck: told.append(stuck.lines))
        for closed, seconds in ((True, 16), (False, 3)):
            gadget.loop.send(Edge("up", closed, gadget.now))
            gadget.wait(seconds)
    assert told == [{"up"}, set()]


def test_a_hats_keys_are_counted_and_a_closed_one_is_named(bench):
    for number in (22, 4):
        pin = Device.pin_factory.pin(number)
        pin.input_with_pull("up")
        pin.drive_low()
    assert bench.doctor("keys: {up: 17, down: 22, click: 4, back: 5}") == 1
    assert "4 inputs" in bench.out and "the key 'down' (GPIO 22)" in bench.failures()
    assert "the key 'click' (GPIO 4)" in bench.failures()


def test_busy_pins_are_healthy_only_when_the_service_holds_them(bench, monkeypatch):
    monkeypatch.setitem(backends.FACTORIES, "gpiod", raising(errno.EBUSY))
    assert bench.doctor(pins="gpiod") == 1
    assert "gpioinfo" in bench.failures()
    bench.service()
    monkeypatch.setattr(smbus2, "SMBus", raising(errno.EACCES))
    assert bench.doctor(pins="gpiod") == 0
    assert "held by the service, through gpiod" in bench.out


@pytest.mark.parametrize(
    ("state", "fix"),
    [
        ({"UnitFileState": "disabled"}, "systemctl enable"),
        ({"ActiveState": "activating", "NRestarts": "4"}, "journalctl"),
    ],
)
def test_a_service_that_will_not_start(bench, state, fix):
    bench.service(**state)
    assert bench.doctor() == 1
    assert fix in bench.failures()


def test_a_damaged_save_is_reported_and_left_as_it_is(bench):
    with closing(Store.open(bench.data)) as store:
        store.refresh_spare()
    store.path.write_bytes(b"")
    assert bench.doctor() == 1
    assert "is damaged" in bench.failures()
    assert store.path.read_bytes() == b""


def test_a_card_that_is_nearly_full_is_only_noted(bench, monkeypatch):
    monkeypatch.setattr(data, "is_nearly_full", lambda folder: True)
    assert bench.doctor() == 0
    assert "nearly full" in bench.out


def test_saves_that_would_vanish(bench, monkeypatch):
    monkeypatch.setattr(data, "saves_would_vanish", lambda folder: True)
    assert bench.doctor() == 1
    assert "--read-only" in bench.failures()


def test_the_services_folder_in_other_hands(bench, monkeypatch):
    bench.data.mkdir()
    monkeypatch.setattr(installed, "SERVICE_DATA", bench.data)
    assert bench.doctor() == 1
    assert "chown" in bench.failures()


def test_the_wiring_test_says_how_to_stop_and_restart_the_service(bench):
    bench.service()
    assert bench.doctor("", "--wiring") == 2
    assert "systemctl stop" in bench.err and "systemctl start" in bench.err


def test_the_wiring_test_opens_on_its_screen(bench, monkeypatch):
    shown = []
    monkeypatch.setattr(program, "_on_signal", lambda act: None)
    monkeypatch.setattr(
        program,
        "serve",
        lambda loop, _: shown.append(loop.collect() or loop.scorekeeper.stage.screen),
    )
    assert bench.doctor("", "--wiring") == 0
    assert isinstance(shown[0], WiringTest)
