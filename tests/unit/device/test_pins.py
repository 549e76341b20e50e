"""Choosing a backend, finding the chip, and the documented wiring."""

import errno
import gc
import queue
import re
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from gpiozero import Device
from gpiozero.pins.mock import MockFactory

from dixit_scorekeeper.config.settings import GpioSettings, Settings
from dixit_scorekeeper.device.absent import NoHardware
from dixit_scorekeeper.device.gpio import backends, chip
from dixit_scorekeeper.device.gpio.backends import AUTO, FACTORIES
from dixit_scorekeeper.device.gpio.pins import open_pins
from dixit_scorekeeper.device.input.edges import Edge, wiring
from tests.support.paths import PROJECT


def failing(error):
    def make():
        raise error

    return make


def test_mock_shares_its_factory_and_opens_every_line():
    shared = Device.pin_factory = MockFactory()
    settings, edges = Settings(gpio=GpioSettings("mock")), []
    pins = open_pins(settings, edges.append, clock=lambda: 7.0)
    gc.collect()
    for number in wiring(settings).values():
        shared.pin(number).drive_low()
    pins.close()
    shared.pin(5).drive_high()
    assert edges == [Edge(line, True, 7.0) for line in ["a", "b", "switch", *range(1, 13)]]
    assert (pins.backend, pins.closed_at_start) == ("mock", frozenset())


def test_auto_takes_the_first_backend_that_opens(monkeypatch):
    monkeypatch.setitem(FACTORIES, "gpiod", failing(ImportError()))
    monkeypatch.setitem(FACTORIES, "lgpio", MockFactory)
    assert open_pins(Settings(), print, clock=float).backend == "lgpio"


def test_auto_never_falls_back_to_mock_and_names_every_cause(monkeypatch):
    errors = [OSError(errno.EBUSY, ""), ModuleNotFoundError(name="lgpio"), RuntimeError("no Pi")]
    for name, error in zip(AUTO, errors, strict=True):
        monkeypatch.setitem(FACTORIES, name, failing(error))
    expected = "gpiod: a pin is busy.*lgpio is not installed.*no Pi.*dixit-scorekeeper sim"
    with pytest.raises(NoHardware, match=expected):
        open_pins(Settings(), print, clock=float)
    assert Device.pin_factory is None


def test_an_empty_module_is_not_lgpio(monkeypatch):
    monkeypatch.setitem(sys.modules, "lgpio", SimpleNamespace())
    monkeypatch.setattr(backends, "find_chip", lambda: Path("gpiochip0"))
    with pytest.raises(NoHardware, match="an empty module"):
        open_pins(Settings(gpio=GpioSettings("lgpio")), print, clock=float)


@pytest.fixture
def original_rpi_gpio(monkeypatch):
    """As on a recent kernel: levels can be read, and edges cannot be asked for."""
    names = "BCM IN OUT I2C SPI HARD_PWM SERIAL UNKNOWN PUD_UP PUD_DOWN PUD_OFF BOTH RISING FALLING"
    gpio = SimpleNamespace(**{name: name for name in names.split()}, closed=set())
    gpio.setmode = gpio.setwarnings = gpio.setup = lambda *_, **__: None
    gpio.input = lambda number: int(number not in gpio.closed)
    monkeypatch.setitem(sys.modules, "RPi", SimpleNamespace(GPIO=gpio))
    usual_interval = sys.getswitchinterval()
    yield gpio
    sys.setswitchinterval(usual_interval)
    for name in ("gpiozero.pins.rpigpio", "dixit_scorekeeper.device.gpio.rpigpio_factory"):
        sys.modules.pop(name, None)


def test_the_original_rpi_gpio_is_polled(original_rpi_gpio):
    original_rpi_gpio.closed.add(6)
    edges = queue.Queue()
    pins = open_pins(Settings(gpio=GpioSettings("rpigpio")), edges.put, clock=lambda: 7.0)
    assert pins.closed_at_start == {2}
    original_rpi_gpio.closed.add(13)
    assert edges.get(timeout=10) == Edge(3, True, 7.0)
    original_rpi_gpio.closed.remove(6)
    assert edges.get(timeout=10) == Edge(2, False, 7.0)
    pins.close()
    assert edges.empty()


def test_the_original_rpi_gpio_on_a_pi_5_is_refused_with_the_cause(original_rpi_gpio):
    def setup(*_):
        raise RuntimeError("Cannot determine SOC peripheral base address")

    original_rpi_gpio.setup = setup
    with pytest.raises(NoHardware, match="cannot drive a Raspberry Pi 5; use rpi-lgpio"):
        open_pins(Settings(gpio=GpioSettings("rpigpio")), print, clock=float)


def test_the_chip_is_found_by_its_label(monkeypatch, tmp_path):
    monkeypatch.setattr(chip, "read_label", Path.read_text)
    with pytest.raises(OSError, match="not a Raspberry Pi"):
        chip.find_chip(tmp_path)
    (tmp_path / "gpiochip0").write_text("gpio-brcmstb")
    with pytest.raises(OSError, match="found gpio-brcmstb"):
        chip.find_chip(tmp_path)
    (tmp_path / "gpiochip4").write_text("pinctrl-rp1")
    assert chip.find_chip(tmp_path).name == "gpiochip4"


def test_the_pin_table_matches_the_defaults_and_the_header():
    table = (PROJECT / "hardware" / "pins.md").read_text()
    default, _, board = table.partition("## The HATs")
    rows = re.findall(r"\| (\d+) \| (\d+) \|$", default, re.MULTILINE)
    on_board = re.findall(r"\| SW\d+ \| (\d+) \| (\d+) \|", board)
    header = MockFactory().board_info.headers["J8"].pins
    assert len(on_board) == 12
    for bcm, place in rows + on_board:
        assert header[int(place)].name == f"GPIO{bcm}"
    assert set(wiring(Settings()).values()) <= {int(bcm) for bcm, _ in rows}
    for number, player in enumerate(Settings().players, 1):
        assert f"| {number} | {player.name} | {player.pin} |" in table
