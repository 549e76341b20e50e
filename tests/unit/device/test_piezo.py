"""Notes in, the PWM channel's wave out."""

import pytest

from dixit_scorekeeper.config.settings import SoundSettings
from dixit_scorekeeper.device.parts import pwm
from dixit_scorekeeper.device.parts.piezo import open_piezo
from tests.unit.device.chips import PwmKernel, eventually

ZERO, PI_4, PI_5 = "3f20c000.pwm", "fe20c000.pwm", "1f00098000.pwm"
BEEP, DRONE = [(2000, 0.001)], [(440, 600)]


@pytest.fixture
def kernel(tmp_path, monkeypatch):
    return PwmKernel(tmp_path, monkeypatch, devices=())


@pytest.fixture
def piezo(kernel):
    kernel.add(ZERO)
    piezo = open_piezo(SoundSettings(18))
    yield piezo
    piezo.close()


def test_a_tune_goes_up_and_down_through_rests_and_ends_in_silence(kernel, piezo):
    piezo.play([(262, 0.001), (4186, 0.001), (0, 0.001), (4186, 0.001), (131, 0.001)])
    eventually(lambda: kernel.hertz() == [262, 0, 4186, 0, 4186, 0, 131, 0])


@pytest.mark.parametrize(
    ("devices", "channels"),
    [
        ([ZERO], [0, 1, 0, 1]),
        (["fe20c800.pwm", PI_4], [0, 1, 0, 1]),
        (["1f0009c000.pwm", "107d517a80.pwm", PI_5], [0, 1, 2, 3]),
    ],
)
def test_each_pin_has_its_channel_on_each_model(kernel, devices, channels):
    for device in devices:
        kernel.add(device)
    for count, pin in enumerate((12, 13, 18, 19), 1):
        piezo = open_piezo(SoundSettings(pin))
        piezo.play(BEEP)
        eventually(lambda count=count: len(kernel.heard) == 2 * count)
        piezo.close()
    assert kernel.heard[::2] == [(devices[-1], channel, 2000) for channel in channels]


@pytest.mark.parametrize(
    ("act", "then"),
    [
        (lambda piezo: piezo.play(BEEP), [2000, 0]),
        (lambda piezo: piezo.stop(), []),
        (lambda piezo: piezo.close(), []),
    ],
)
def test_a_tune_can_be_cut_short(kernel, piezo, act, then):
    piezo.play(DRONE * 2)
    eventually(kernel.hertz)
    act(piezo)
    eventually(lambda: kernel.hertz() == [440, 0, *then])


def test_a_note_that_a_crash_left_sounding_ends_at_the_next_start(kernel):
    kernel.add(ZERO)
    pwm.Channel(18).sound(440)
    open_piezo(SoundSettings(18)).close()
    assert kernel.hertz() == [440, 0]


@pytest.mark.parametrize("cause", ["not turned on", "Permission denied"])
def test_it_plays_as_soon_as_it_can(kernel, caplog, cause):
    kernel.permitted = False
    if "Permission" in cause:
        kernel.add(ZERO)
    piezo = open_piezo(SoundSettings(18))
    piezo.play(DRONE)
    eventually(lambda: cause in caplog.text)
    if "Permission" not in cause:
        kernel.add(ZERO)
    kernel.permitted = True
    piezo.play(BEEP)
    eventually(lambda: kernel.hertz() == [2000, 0])
    piezo.close()


def test_with_no_pin_nothing_is_exported(kernel):
    kernel.add(ZERO)
    piezo = open_piezo(SoundSettings())
    piezo.play(BEEP)
    piezo.close()
    assert not list(kernel.folder.glob("*/pwm*"))
