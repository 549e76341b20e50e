"""Our pin factory, with the kernel's line requests stood in for."""

import os
import queue
from pathlib import Path

import pytest

from dixit_scorekeeper.config.loader import parse_settings
from dixit_scorekeeper.config.settings import DisplaySettings, Settings
from dixit_scorekeeper.device.display.panel import open_panel
from dixit_scorekeeper.device.gpio import backends
from dixit_scorekeeper.device.gpio.pins import open_no_pins, open_pins
from dixit_scorekeeper.device.input.edges import Edge, wiring
from dixit_scorekeeper.device.parts.lights import open_lights
from dixit_scorekeeper.setup.session import Header, Session
from tests.support.bus import Wire

gpiod = pytest.importorskip("gpiod", minversion="2")
HIGH, LOW = gpiod.line.Value.ACTIVE, gpiod.line.Value.INACTIVE


class Request:
    def __init__(self, config):
        ((self.lines, self.settings),) = config.items()
        self.fd, self._ready = os.pipe()
        self.written, self.released = [], False
        self._batches = queue.SimpleQueue()

    def queue(self, *edges):
        falling = gpiod.EdgeEvent.Type.FALLING_EDGE.value
        self._batches.put([gpiod.EdgeEvent(falling, ns, line, 0, 0) for line, ns in edges])
        os.write(self._ready, b".")

    def read_edge_events(self):
        os.read(self.fd, 1)
        return self._batches.get()

    def get_value(self, line):
        return LOW if line == 6 else HIGH

    def set_value(self, _line, value):
        self.written.append(value)

    def reconfigure_lines(self, config):
        (self.settings,) = config.values()

    def release(self):
        self.released = True
        os.close(self.fd)
        os.close(self._ready)


@pytest.fixture
def requests(monkeypatch):
    made = []

    def request_lines(_path, config, consumer, event_buffer_size):
        made.append(Request(config))
        return made[-1]

    monkeypatch.setattr(gpiod, "request_lines", request_lines)
    monkeypatch.setattr(backends, "find_chip", lambda: Path("gpiochip0"))
    yield made
    assert all(request.released for request in made)


def test_inputs_share_one_request_and_edges_come_in_the_kernels_time_order(requests):
    edges = queue.Queue()
    pins = open_pins(Settings(), edges.put, clock=lambda: 5.0)
    (request,) = requests
    assert request.lines == tuple(wiring(Settings()).values())
    assert request.settings.bias == gpiod.line.Bias.PULL_UP
    assert (pins.backend, pins.closed_at_start) == ("gpiod", {2})
    request.queue((27, 2_000_000_000), (17, 1_000_000_000))
    assert [edges.get(), edges.get()] == [Edge("a", True, 1.0), Edge("b", True, 2.0)]
    pins.close()


def test_input_outlives_a_failing_callback(requests):
    edges = queue.Queue()
    pins = open_pins(Settings(), lambda edge: edges.put(edge.line + 0), clock=lambda: 5.0)
    requests[0].queue((17, 1), (5, 2))
    assert edges.get() == 1
    pins.close()


def test_the_reset_line_is_pulsed_and_left_pulled_up(requests):
    pins = open_pins(Settings(), print, clock=float)
    panel = open_panel(DisplaySettings(), pins.factory, bus=Wire().SMBus(), pause=lambda _: None)
    panel.tend(0)
    reset = requests[1]
    assert (reset.lines, reset.settings.output_value, reset.written) == ((25,), HIGH, [LOW, HIGH])
    # Also while it is driven, so that it stays high if the program dies.
    assert reset.settings.bias == gpiod.line.Bias.PULL_UP
    panel.close(keep_picture=True)
    assert reset.settings.bias == gpiod.line.Bias.PULL_UP
    pins.close()


def test_a_light_is_not_pulled_up(requests):
    settings = parse_settings(b"players: [{light: 9}]\nlights: {driver: gpio}", "test")
    pins = open_pins(settings, print, clock=float)
    lights = open_lights(settings, pins.factory)
    lights.show(frozenset({1}))
    lights.close()
    led = requests[1]
    assert (led.lines, led.settings.bias) == ((9,), gpiod.line.Bias.AS_IS)
    assert led.written[-2:] == [HIGH, LOW]
    pins.close()


def test_the_set_up_pulls_the_reset_pin_down_and_then_watches_it_with_the_rest(requests):
    pins, bus = open_no_pins("gpiod"), Wire().SMBus()
    session = Session(Header(pins, bus, lambda display: bus, pause=lambda seconds: None))
    probed, watched = requests
    assert (probed.lines, probed.settings.bias) == ((25,), gpiod.line.Bias.PULL_DOWN)
    assert probed.released and watched.settings.direction == gpiod.line.Direction.INPUT
    assert set(watched.lines) == set(range(4, 28)) - {14, 15}
    assert session.wizard.taps.closed == {6}
    session.close()
    pins.close()
