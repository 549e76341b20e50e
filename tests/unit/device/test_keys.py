"""A stick and keys, from bouncing mock pins to gestures."""

import pytest
from gpiozero.pins.mock import MockFactory

from dixit_scorekeeper.config.loader import parse_settings
from dixit_scorekeeper.device.gpio.pins import open_pins
from dixit_scorekeeper.device.input.gestures import Click, Done, Hold, Press, Stuck, Tilt, Turn
from dixit_scorekeeper.device.input.keys import KeyReader
from dixit_scorekeeper.sim.hands import Hands
from tests.support.lone import hat_config


class Stick:
    def __init__(self, config=hat_config(), held=()):  # noqa: B008
        settings, factory = parse_settings(config.encode(), "test"), MockFactory()
        self.now, self.heard, self._edges, self.factory = 0.0, [], [], factory
        self.hands = Hands(settings, factory, self.wait, bounce=True)
        for pin in held:
            factory.pin(pin).drive_low()
        self.pins = open_pins(settings, self._edges.append, clock=lambda: self.now, factory=factory)
        self.reader = KeyReader(settings.encoder, self.pins.closed_at_start, 0.0)

    def wait(self, seconds):
        while self._edges:
            self.heard += self.reader.feed(self._edges.pop(0))
        end = self.now + seconds
        while (due := self.reader.next_gesture_at) is not None and due <= end:
            self.heard += self.reader.advance(due)
        self.now = end

    def hold(self, line, seconds):
        self.hands.down(line)
        self.wait(seconds)
        self.hands.up(line)
        return self.heard


@pytest.mark.parametrize(
    ("line", "gesture"),
    [
        *(("up", Tilt(-1)), ("left", Tilt(-1, True)), ("down", Tilt(1)), ("right", Tilt(1, True))),
        *(("switch", Click()), ("ok", Click()), ("done", Done()), ("back", Hold(0.0))),
    ],
)
def test_a_bouncing_push_is_one_gesture_and_then_the_reader_sleeps(line, gesture):
    stick = Stick()
    assert stick.hold(line, 0.4) == [gesture]
    assert stick.reader.next_gesture_at is None


@pytest.mark.parametrize(
    ("line", "gestures"),
    [
        ("down", [Tilt(1), *[Tilt(1, held=True)] * 13]),
        ("ok", [Click()]),
        ("back", [Hold(0.0)]),
        ("switch", [Hold()]),
    ],
)
def test_only_a_direction_repeats(line, gestures):
    assert Stick().hold(line, 2.0) == gestures


def test_a_direction_runs_through_the_longest_dial_before_it_counts_as_stuck():
    stick = Stick()
    _first, *turns, last = stick.hold("up", 60)
    assert set(turns) == {Tilt(-1, held=True)} and 99 <= len(turns) < 130 and last == Stuck("up")
    assert stick.hold("up", 0.1)[-1] == Tilt(-1)


def test_a_key_that_is_down_at_the_start_is_named_and_the_others_work():
    assert Stick(held=[6]).hold("down", 0.1) == [Stuck("up"), Tilt(1)]


def test_a_tilt_while_the_stick_is_pushed_in_moves_nothing():
    stick = Stick()
    stick.hands.down("switch")
    stick.hands.down("down")
    stick.wait(0.1)
    stick.hands.up("switch")
    stick.wait(1)
    assert stick.heard == [Click()]


@pytest.mark.parametrize("next_line", ["ok", "done", "back", "left"])
def test_a_quick_tilt_comes_before_the_key_that_follows_it(next_line):
    stick = Stick()
    stick.hands.down("down")
    stick.wait(0.02)
    stick.factory.pin(19).drive_high()
    stick.wait(0.02)
    first, _second = stick.hold(next_line, 0.1)
    assert first == Tilt(1)


def test_a_diagonal_is_one_step():
    stick = Stick()
    stick.hands.down("down")
    assert stick.hold("right", 0.1) == [Tilt(1)]


def test_a_back_key_works_beside_a_knob_and_crowds_no_button():
    stick = Stick("keys: {back: 7}")
    stick.hands.turn(1)
    stick.hands.down("back")
    assert stick.hold(1, 0.1) == [Turn(1), Hold(0.0), Press(1)]
