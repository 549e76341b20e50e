"""Pictures in, bytes on the bus, and the picture decoded from them again."""

import gc
import logging
import random
import sys
import threading
import tracemalloc

import luma.oled.device
import pytest
import smbus2
from gpiozero.pins.mock import MockFactory
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from luma.core.interface.serial import i2c

from dixit_scorekeeper.config.settings import DRIVERS, INTERFACES, DisplaySettings
from dixit_scorekeeper.device.absent import NoHardware
from dixit_scorekeeper.device.display.panel import REFRESH_SECONDS, Picture, open_panel
from dixit_scorekeeper.device.display.panel_thread import PanelThread
from dixit_scorekeeper.sim.oled import EmulatedOled, stand_in_bus
from tests.support.bus import Wire
from tests.unit.device.chips import eventually

each_driver = pytest.mark.parametrize("driver", DRIVERS)
BLANK = bytes(1024)
NOISE = random.Random(0).randbytes(1024)


def painted(frame, left, width, pages, byte=0xFF):
    frame = bytearray(frame)
    for page in pages:
        for x in range(left, min(left + width, 128)):
            frame[page * 128 + x] = byte
    return bytes(frame)


class Rig:
    def __init__(self, driver="ssd1309", *, plugged=True, **display):
        self.now, self.wakes, self.pulses = 0.0, 0, 0
        display = DisplaySettings(driver=driver, **display)
        self.oled, self.factory = EmulatedOled(driver, display.rotate), MockFactory()
        self.wire = Wire(self.oled)
        self.wire.plugged = plugged
        self.panel = open_panel(display, self.factory, bus=self.wire.SMBus(), pause=self.pause)
        self.panel.tend(self.now)

    def pause(self, _seconds):
        if not self.factory.pin(25).state:
            self.pulses += 1
            self.oled.reset()

    def show(self, frame, brightness=80):
        before = self.wire.bytes, self.wire.transfers
        self.panel.show(Picture(frame, brightness), self.now)
        return self.wire.bytes - before[0], self.wire.transfers - before[1]

    def wait(self, seconds):
        end = self.now + seconds
        while self.panel.deadline is not None and self.panel.deadline <= end:
            self.now = max(self.now, self.panel.deadline)
            self.wakes += 1
            self.panel.tend(self.now)
        self.now = end


@each_driver
@pytest.mark.parametrize("interface", INTERFACES)
@pytest.mark.parametrize("rotate", [0, 180])
def test_the_picture_is_decoded_from_the_bytes(driver, interface, rotate):
    display = DisplaySettings(driver=driver, interface=interface, rotate=rotate)
    oled, factory = EmulatedOled(driver, rotate), MockFactory()
    bus = stand_in_bus(display, oled, factory)
    panel = open_panel(display, factory, bus=bus, pause=lambda _: None)
    for frame in (NOISE, painted(NOISE, 120, 8, [6, 7]), painted(BLANK, 0, 1, [0], 1)):
        panel.show(Picture(frame, 100), 0)
        assert (oled.pixels(), oled.contrast) == (frame, 255)
    assert oled.image().getbbox() == (0, 0, 1, 1)


@each_driver
@pytest.mark.parametrize("rotate", [0, 180])
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_the_emulator_agrees_with_lumas_own_drawing(driver, rotate):
    rig = Rig(driver)
    rig.show(NOISE)
    wire = Wire(EmulatedOled(driver, rotate))
    device = getattr(luma.oled.device, driver)(i2c(bus=wire.SMBus()), rotate=rotate // 90)
    device.display(rig.oled.image())
    assert wire.oled.pixels() == NOISE


def test_an_sh1106_driven_as_an_ssd1306_shows_noise():
    wire = Wire(EmulatedOled("sh1106"))
    display = DisplaySettings(driver="ssd1306", reset=None)
    open_panel(display, None, bus=wire.SMBus()).show(Picture(BLANK, 80), 0)
    assert wire.oled.pixels().count(0) < 256


@pytest.mark.parametrize(
    ("driver", "first", "digit", "corners", "everything"),
    [
        ("ssd1306", (1062, 4), (26, 2), (22, 4), (1034, 2)),
        ("ssd1309", (1062, 4), (26, 2), (22, 4), (1034, 2)),
        ("sh1106", (1111, 18), (30, 4), (16, 4), (1080, 16)),
    ],
)
def test_bytes_and_transfers(driver, first, digit, corners, everything):
    rig = Rig(driver)
    assert rig.show(BLANK) == first
    assert rig.show(BLANK) == (0, 0)
    assert rig.show(BLANK, 10) == (5, 1)
    frame = painted(BLANK, 40, 8, [2, 3])
    assert rig.show(frame, 10) == digit
    assert rig.show(painted(painted(frame, 0, 1, [0]), 127, 1, [7]), 10) == corners
    assert rig.show(NOISE, 10) == everything


@each_driver
def test_rest_is_cheap(driver):
    rig = Rig(driver)
    rig.show(NOISE)
    transfers_before = rig.wire.transfers
    for _ in range(20):
        bytes_before, wakes_before = rig.wire.bytes, rig.wakes
        rig.wait(5)
        assert 0 < rig.wire.bytes - bytes_before < 500
        assert rig.wakes - wakes_before <= 2
        assert rig.oled.pixels() == NOISE
    # On a real kernel the thread also sleeps, and wakes, in each transfer.
    assert rig.wakes + rig.wire.transfers - transfers_before <= 75


def test_a_dark_panel_gets_no_bytes_and_wakes_right_after_a_reset():
    rig = Rig()
    rig.show(BLANK)
    assert rig.show(BLANK, 0) == (3, 1)
    assert (rig.oled.on, rig.show(NOISE, 0), rig.panel.deadline) == (False, (0, 0), None)
    rig.oled.lose_power()
    rig.show(NOISE)
    assert rig.oled.pixels() == NOISE


@each_driver
@pytest.mark.parametrize("after", [0, 3, 7, 27, 42])
@pytest.mark.parametrize("in_play", [False, True])
def test_a_silent_reset_heals(driver, after, in_play):
    rig = Rig(driver)
    rig.show(NOISE, 40)
    rig.wait(after)
    rig.oled.lose_power()
    for second in range(47):
        frame = painted(NOISE, 60, 8, [3], second) if in_play else NOISE
        rig.show(frame, 40)
        rig.wait(1)
    assert (rig.oled.pixels(), rig.oled.contrast) == (frame, 102)


@each_driver
def test_a_panel_unplugged_at_rest_is_reset_and_redrawn(driver):
    rig = Rig(driver)
    rig.show(NOISE)
    assert rig.pulses == 1
    rig.wire.unplug()
    rig.wait(3)
    assert not rig.panel.online
    rig.wire.plug()
    rig.wait(0.5)
    assert (rig.oled.pixels(), rig.panel.online, rig.pulses) == (NOISE, True, 2)


def test_a_panel_missing_at_start_is_mentioned_once(caplog):
    rig = Rig(plugged=False)
    for _ in range(1000):
        rig.show(NOISE)
        rig.wait(1)
    assert [record.levelname for record in caplog.records] == ["WARNING"]
    assert "0x3c" in caplog.text
    rig.wire.plug()
    rig.wait(0.5)
    assert rig.oled.pixels() == NOISE


def test_a_thousand_reconnections_leak_nothing(caplog):
    caplog.set_level(logging.ERROR)
    rig = Rig()

    def reconnect(times):
        for _ in range(times):
            rig.wire.fail_after = 0
            rig.wait(REFRESH_SECONDS + 0.5)
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    rig.show(NOISE)
    rig.oled.data = len  # decoding every byte under tracemalloc is slow
    tracemalloc.start()
    try:
        before, after = reconnect(100), reconnect(1000)
    finally:
        tracemalloc.stop()
    assert after - before < 30_000
    assert (rig.pulses, rig.wire.open_handles) == (1101, 1)


@each_driver
@pytest.mark.parametrize("brightness", [0, 80])
@pytest.mark.parametrize("arrived", range(8))
def test_a_command_cut_short_swallows_nothing_after_it(driver, brightness, arrived):
    rig, frame = Rig(driver, reset=None), painted(NOISE, 1, 1, [1])
    rig.show(NOISE)
    rig.wire.fail_after = arrived
    rig.show(frame, 10)
    rig.show(frame, brightness)
    rig.wait(0.5)
    assert rig.oled.pixels() == (frame if brightness else BLANK)


strokes = st.tuples(
    st.integers(0, 127), st.integers(1, 128), st.sets(st.integers(0, 7)), st.integers(0, 255)
)
steps = st.tuples(
    st.lists(strokes, max_size=4),
    st.sampled_from([0, 10, 80, 80, 80]),
    st.none() | st.integers(0, 40) | st.integers(0, 1200),
    st.sampled_from([0, 0.3, 3, 6]),
)


@each_driver
@seed(2)
@settings(max_examples=100, deadline=None, database=None)
@given(st.lists(steps, min_size=1, max_size=12), st.sampled_from([0, 180]), st.booleans())
def test_any_run_of_frames_and_bus_errors_ends_on_the_last_frame(driver, run, rotate, wired):
    rig, frame = Rig(driver, rotate=rotate, reset=25 if wired else None), BLANK
    for marks, brightness, fail_after, seconds in run:
        for mark in marks:
            frame = painted(frame, *mark)
        rig.wire.fail_after = fail_after
        rig.show(frame, brightness)
        if rig.panel.online:
            assert rig.oled.pixels() == (frame if brightness else BLANK)
        rig.wait(seconds)
    rig.wire.fail_after = None
    rig.wait(0.5)
    assert rig.oled.pixels() == (frame if brightness else BLANK)


@pytest.mark.parametrize("keep", [True, False])
def test_closing_sends_the_last_picture_and_keeps_or_blanks_it(keep):
    rig = Rig()
    thread = PanelThread(rig.panel)
    thread.show(Picture(NOISE, 80))
    thread.close(keep)
    assert rig.oled.pixels() == (NOISE if keep else BLANK)
    assert (thread.alive, rig.wire.open_handles, rig.factory.pin(25).state) == (False, 0, True)


def test_a_busy_bus_holds_nobody_up_and_stale_frames_are_dropped():
    rig, shown = Rig(), []
    busy, free = threading.Event(), threading.Event()

    def slowly(picture, _now):
        shown.append(picture.brightness)
        busy.set()
        free.wait()

    rig.panel.show = slowly
    thread = PanelThread(rig.panel)
    thread.show(Picture(BLANK, 1))
    busy.wait()
    for brightness in range(2, 50):
        thread.show(Picture(BLANK, brightness))
    assert not thread.flush(0)
    free.set()
    assert thread.flush(None)
    thread.close(True)
    assert shown == [1, 49]


def test_on_a_quick_bus_the_caller_sends_the_picture_and_the_thread_still_tends_the_panel():
    rig = Rig()
    thread = PanelThread(rig.panel, lambda: rig.now, quick_bus=True)
    thread.show(Picture(BLANK, 0))
    assert thread.flush(None)
    senders = set()
    rig.oled.watch(lambda: senders.add(threading.current_thread()))
    eventually(lambda: thread._resting)
    thread.show(Picture(NOISE, 80))
    assert (rig.oled.pixels(), senders) == (NOISE, {threading.current_thread()})
    rig.now += REFRESH_SECONDS  # the thread had no deadline while the panel was dark
    eventually(lambda: len(senders) == 2)
    thread.close(True)


@pytest.mark.parametrize(
    ("error", "cause"), [(FileNotFoundError, "no /dev/i2c-1"), (PermissionError, "group i2c")]
)
def test_a_bus_that_will_not_open_names_the_cause(monkeypatch, error, cause):
    def refuse(_bus):
        raise error

    monkeypatch.setattr(smbus2, "SMBus", refuse)
    with pytest.raises(NoHardware, match=f"{cause}.*dixit-scorekeeper sim"):
        open_panel(DisplaySettings(), MockFactory())


def test_spi_without_spidev_names_the_module(monkeypatch):
    monkeypatch.setitem(sys.modules, "spidev", None)
    with pytest.raises(NoHardware, match="spidev is not installed"):
        open_panel(DisplaySettings(interface="spi"), MockFactory())
