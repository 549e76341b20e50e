"""Mock pins in, gestures out, on a virtual clock."""

import random

import pytest
from gpiozero.pins.mock import MockFactory
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from dixit_scorekeeper.config.settings import EncoderSettings, Settings
from dixit_scorekeeper.device.gpio.pins import open_pins
from dixit_scorekeeper.device.input.edges import Edge
from dixit_scorekeeper.device.input.gestures import Click, GestureReader, Hold, Press, Stuck, Turn
from dixit_scorekeeper.device.input.quadrature import PHASES
from dixit_scorekeeper.sim.hands import Hands

each_knob = pytest.mark.parametrize("edges", [4, 2, 1])


class Rig:
    def __init__(self, *, bounce=True, held=(), **encoder):
        self.now, self.seen = 100.0, []
        config, factory = Settings(encoder=EncoderSettings(**encoder)), MockFactory()
        self.hands = Hands(config, factory, self.wait, bounce=bounce)
        for line in held:
            Hands(config, factory, self.wait).down(line)
        self.pins = open_pins(config, self.post, clock=lambda: self.now, factory=factory)
        self.reader = GestureReader(config.encoder, self.pins.closed_at_start, self.now)

    def post(self, edge):
        self.seen += self.reader.feed(edge)

    def wait(self, seconds):
        self.now += seconds
        self.seen += self.reader.advance(self.now)

    def set(self, line, closed, then=0.0):
        self.post(Edge(line, closed, self.now))
        self.wait(then)

    def tap(self, line, down, up):
        self.set(line, True, down)
        self.set(line, False, up)


def test_a_press_acts_on_its_first_edge():
    rig = Rig()
    assert rig.reader.feed(Edge(3, True, rig.now)) == [Press(3, False)]


def test_a_30_ms_press_with_5_ms_of_bounce_counts_once():
    rig = Rig()
    for _ in range(11):
        rig.hands.down(12)
        rig.wait(0.025)
        for closed in (False, True, False, True, False):
            rig.pins.factory.pin(4).drive_low() if closed else rig.pins.factory.pin(4).drive_high()
            rig.wait(0.00125)
        rig.wait(0.025)
    assert rig.seen == [Press(12, False)] * 11
    assert rig.reader.deadline is None


def test_a_click_acts_on_release():
    rig = Rig()
    rig.hands.down("switch")
    rig.wait(0.7)
    assert (rig.seen, rig.reader.hold_began, rig.reader.down) == ([], 100.0, {"switch"})
    rig.hands.up("switch")
    assert (rig.seen, rig.reader.hold_began, rig.reader.down) == ([Click()], None, set())


def test_a_hold_fires_while_down_and_cancels_the_click():
    rig = Rig()
    rig.hands.down("switch")
    assert rig.reader.deadline == pytest.approx(100.8)
    rig.wait(0.8)
    assert (rig.seen, rig.reader.hold_began) == ([Hold()], None)
    rig.hands.up("switch")
    assert rig.seen == [Hold()]


def test_a_release_just_short_of_a_hold_is_a_click():
    rig = Rig()
    rig.tap("switch", 0.795, 1)
    assert rig.seen == [Click()]


def test_a_click_keeps_its_place_before_a_press_right_behind_it():
    rig = Rig()
    rig.tap("switch", 0.05, 0.002)
    rig.tap(1, 0.05, 1)
    assert rig.seen == [Click(), Press(1, False)]


def test_a_press_is_crowded_only_while_another_button_is_down():
    rig = Rig()
    rig.set(1, True, 0.001)
    rig.set(1, False, 0.001)  # bounce
    rig.set(2, True, 0.001)
    rig.set(1, True, 0.1)
    rig.set(1, False)
    rig.set(2, False, 0.002)
    rig.set(3, True)
    assert rig.seen == [Press(1, False), Press(2, True), Press(3, False)]


def test_a_repeated_level_is_no_edge():
    rig = Rig()
    for line, closed in [(1, False), (1, True), (1, True), ("a", True), ("a", True)]:
        rig.set(line, closed, 0.1)
    assert rig.seen == [Press(1, False)]


def test_leaning_on_a_button_is_not_stuck():
    rig = Rig()
    rig.tap(1, 3.5, 1)
    assert rig.seen == [Press(1, False)]


def test_a_stuck_button_is_named_once_and_left_out_until_it_lets_go():
    rig = Rig()
    rig.hands.down(1)
    rig.wait(600)
    assert (rig.reader.stuck, rig.reader.deadline) == ({1}, None)
    rig.hands.press(2)
    rig.hands.up(1)
    rig.hands.press(1)
    assert rig.seen == [Press(1, False), Stuck(1), Press(2, False), Press(1, False)]
    assert not rig.reader.stuck


def test_what_is_down_at_start_is_stuck_and_does_not_block_the_knob():
    rig = Rig(held=[4, "switch"])
    rig.wait(1)
    rig.hands.turn(1)
    rig.hands.up("switch")
    assert rig.seen == [Stuck("switch"), Stuck(4), Turn(1)]


@pytest.mark.parametrize("line", [5, "switch"])
@pytest.mark.parametrize(
    ("down", "up", "most"), [(0.002, 0.002, 1), (0.02, 0.02, 13), (0.04, 0.04, 39), (0.001, 0.2, 6)]
)
def test_chatter_is_named_once_and_ignored_until_it_stops(line, down, up, most):
    rig = Rig()
    for _ in range(500):
        rig.tap(line, down, up)
    assert rig.seen.index(Stuck(line)) == len(rig.seen) - 1 <= most
    assert Hold() not in rig.seen
    rig.wait(2)
    rig.seen.clear()
    rig.tap(line, 0.05, 0.05)
    assert rig.seen == [Click() if line == "switch" else Press(line, False)]


def test_a_long_run_of_quick_presses_is_not_chatter():
    rig = Rig(bounce=False)
    for _ in range(200):
        rig.hands.press(1)
    assert rig.seen == [Press(1, False)] * 200


@pytest.mark.parametrize(("reverse", "steps"), [(False, 1), (True, -1)])
def test_a_closes_first_clockwise(reverse, steps):
    rig = Rig(reverse=reverse)
    for line, closed in [("a", True), ("b", True), ("a", False), ("b", False)]:
        rig.set(line, closed, 0.005)
    assert rig.seen == [Turn(steps)]


def test_half_a_detent_and_back_is_no_turn():
    rig = Rig()
    for line, closed in [("a", True), ("b", True), ("b", False), ("a", False)]:
        rig.set(line, closed, 0.05)
    assert rig.seen == []


@each_knob
def test_ten_thousand_bouncing_detents_at_100_a_second(edges):
    rig, dice = Rig(edges_per_detent=edges), random.Random(edges)
    pins = [rig.pins.factory.pin(17), rig.pins.factory.pin(27)]
    gap, way, made = 0.01 / edges, 1, []
    for _ in range(10_000):
        way = -way if dice.random() < 0.1 else way
        made.append(Turn(way))
        for _ in range(edges):
            pin = pins[(pins[0].state == pins[1].state) != (way > 0)]
            flips = dice.choice([1, 3, 5])
            for _ in range(flips):
                pin.drive_low() if pin.state else pin.drive_high()
                rig.wait(0.0003)
            rig.wait(gap - 0.0003 * flips)
    rig.wait(0.02)
    assert rig.seen == made
    assert max(len(pin.states) for pin in pins) < 200


def test_wobble_is_ignored_while_the_knob_is_down_and_briefly_after():
    rig = Rig(edges_per_detent=1)
    rig.set("switch", True, 0.02)
    rig.set("a", True, 0.05)
    rig.set("switch", False, 0.03)
    rig.set("a", False, 0.02)
    assert rig.seen == [Click()]
    rig.set("a", True)
    assert rig.seen == [Click(), Turn(1)]


@each_knob
@pytest.mark.parametrize(
    ("turns", "seen"),
    [([3], []), ([-2], []), ([2, -2], []), ([1], [Hold()]), ([1, -1, -1, 1, 1], [Hold()])],
)
def test_turning_cancels_a_hold_and_a_wobble_does_not(edges, turns, seen):
    rig = Rig(edges_per_detent=edges)
    rig.hands.down("switch")
    rig.wait(0.3)
    for steps in turns:
        rig.hands.turn(steps)
    assert (rig.reader.hold_began is not None) == bool(seen)
    rig.wait(0.6)
    rig.hands.up("switch")
    assert rig.seen == seen
    rig.hands.hold()
    assert rig.seen == [*seen, Hold()]


@pytest.mark.parametrize("reverse", [False, True])
@pytest.mark.parametrize("edges", [4, 2])
def test_a_contact_that_switches_on_the_detent_still_gives_one_step_a_click(edges, reverse):
    rig, dice = Rig(edges_per_detent=edges, reverse=reverse), random.Random(edges)
    leader, follower = "ba" if reverse else "ab"
    position = detent = 0  # in edges; the follower switches between each detent and the edge before

    def move_to(target):
        nonlocal position
        while position != target:
            position += 1 if target > position else -1
            leads, follows = PHASES[position % 4]
            rig.set(leader, leads)
            rig.set(follower, follows, 0.01)

    for _ in range(1000):
        way = dice.choice([1, 1, -1])
        detent += way * edges
        rig.seen.clear()
        for _ in range(dice.randint(1, 3)):  # it may also flicker where it rests
            move_to(detent - (dice.random() < 0.3))
        rig.wait(dice.choice([0.05, 2]))
        assert rig.seen == [Turn(way)]


def test_a_stuck_button_tells_how_many_of_its_presses_were_false():
    rig = Rig(held=[4])
    rig.hands.press(1)
    rig.hands.down(1)
    rig.hands.press(2)
    rig.wait(6)
    assert [rig.reader.false_presses(button) for button in (1, 2, 3, 4)] == [1, 0, 0, 0]
    rig.seen.clear()
    while Stuck(2) not in rig.seen:
        rig.tap(2, 0.02, 0.02)
    assert rig.reader.false_presses(2) == rig.seen.count(Press(2)) == 13


def test_a_knob_caught_between_detents_at_start_finds_its_rest():
    rig = Rig(held=["a", "b"])
    rig.hands.up("a")
    rig.hands.up("b")
    rig.wait(2)
    rig.hands.turn(1)
    rig.hands.turn(-1)
    assert rig.seen == [Turn(1), Turn(-1)]


def test_the_knob_can_be_set_up_afresh():
    rig = Rig()
    rig.reader.encoder = rig.hands.encoder = EncoderSettings(edges_per_detent=2, reverse=True)
    rig.hands.turn(-3)
    assert rig.seen == [Turn(-1)] * 3


def test_a_button_that_is_not_wired_does_nothing():
    rig = Rig()
    rig.hands.press(13)
    assert (rig.seen, rig.now) == ([], 100.0)


@each_knob
@seed(1)
@settings(max_examples=40, deadline=None, database=None)
@given(
    st.lists(st.sampled_from([Click(), Hold(), Turn(1), Turn(-1), Press(1), Press(7)])),
    st.booleans(),
    st.booleans(),
)
def test_whatever_hands_do_is_read_back(edges, gestures, bounce, reverse):
    rig = Rig(bounce=bounce, edges_per_detent=edges, reverse=reverse)
    for gesture in gestures:
        match gesture:
            case Turn(steps):
                rig.hands.turn(steps)
            case Press(button):
                rig.hands.press(button)
            case _:
                rig.hands.click() if gesture == Click() else rig.hands.hold()
        assert rig.reader.deadline is None
    assert rig.seen == gestures
