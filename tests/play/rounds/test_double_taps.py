"""The same control twice within 300 ms is one input, while a round is entered."""

import pytest

from dixit_scorekeeper.device.input.edges import Edge
from dixit_scorekeeper.sim.hands import Hands
from dixit_scorekeeper.ui.screens.round.opening import Finders
from tests.play.page.tab import Tab
from tests.play.screens.walks.reveal import begin_show

REVEAL = "game: {entry: reveal}"


def tap(device, *lines, apart=0.22):
    """Real fingers, that many seconds from one push to the next."""
    for line in lines:
        device.sim.hands.down(line)
        device.sim.wait(0.04)
        device.sim.hands.up(line)
        device.sim.wait(apart - 0.1)
    return device


def finders(device):
    return tuple(device.stage.table.sitting.draft.round.finders)


@pytest.mark.parametrize("bounce", [False, True])
@pytest.mark.parametrize(("apart", "rounds"), [(0.1, 0), (0.22, 0), (0.28, 0), (0.32, 1)])
def test_an_owner_who_taps_twice_answers_once(switch_on, apart, rounds, bounce):
    device = switch_on(REVEAL, bounce=bounce).sit(5).play("click p3 p5 click wait:1")
    assert tap(device, 3, 3, apart=apart).status["rounds"] == rounds


def test_a_refused_press_between_two_taps_leaves_them_one_answer(switch_on):
    device = switch_on(REVEAL).sit(5).play("click p3 p5 click wait:1")
    nobodys_button = 9
    assert tap(device, 3, nobodys_button, 3, apart=0.11).status["rounds"] == 0
    assert "Who fooled Yellow?" in device.play("wait:5").text


def test_a_refused_press_between_two_clicks_leaves_them_one_step(switch_on):
    device = switch_on(REVEAL).sit(5).play("wait:1")
    assert tap(device, "switch", 9, "switch", apart=0.11).screen == "Finders"


def test_three_taps_are_one_too(switch_on):
    device = tap(switch_on(REVEAL).sit(5).play("click p3 p5 click wait:1"), 3, 3, 3)
    assert "Who fooled Yellow?" in device.text


def test_finders_keep_their_find_though_others_press_between_their_taps(switch_on):
    device = tap(switch_on(REVEAL).sit(5).play("click"), 3, 5, 3, 5, apart=0.11)
    assert finders(device) == (2, 4)


def test_different_owners_in_turn_are_not_slowed(switch_on):
    device = tap(switch_on(REVEAL).sit(5).play("click click wait:1"), 3, 2, 3, 2, apart=0.1)
    assert device.scores == [0, 4, 4, 2, 2]


@pytest.mark.parametrize(
    ("config", "before", "screen"),
    [
        (REVEAL, "", "Finders"),
        ("game: {entry: reveal, edition: odyssey}", "click p2", "Twice"),
        (REVEAL, "click p2 p3 p4 p5 p6 p7", "RevealShow"),
        ("game: {entry: quick}", "click p1 p2 p2 p2 p2 p2", "RoundShow"),
    ],
)
def test_a_double_click_goes_one_step(switch_on, config, before, screen):
    device = switch_on(config).sit(7).play(before + " wait:1")
    assert tap(device, "switch", "switch").screen == screen


def test_the_second_half_of_the_last_answer_does_not_skip_the_show(switch_on):
    device = switch_on(REVEAL).sit(5).play("click p3 p5 click p4")
    assert tap(device, 3, 3).screen == "RevealShow"


def test_menus_and_seating_count_every_tap(switch_on):
    assert tap(switch_on(REVEAL), 1, 2, 2).status["lit"] == [1]
    assert tap(switch_on(REVEAL).sit(4).play("hold"), "switch", "switch").screen == "FreeButton"


def test_a_screen_can_count_every_quick_press(switch_on, monkeypatch):
    monkeypatch.setattr(Finders, "counts_quick_presses", lambda self, table: True)
    assert finders(tap(switch_on(REVEAL).sit(5).play("click"), 3, 3)) == ()


def test_presses_that_waited_in_the_queue_are_timed_by_their_edges(switch_on):
    device = switch_on(REVEAL).sit(5).play("click p3 p5 click wait:2")
    for ago, closed in ((1.0, True), (0.9, False), (0.5, True), (0.4, False)):
        device.sim.loop.send(Edge(3, closed, device.sim.now - ago))
    assert device.play("wait:0").status["rounds"] == 1


def test_a_scripts_words_all_count_and_take_no_longer(switch_on):
    device = switch_on(REVEAL).sit(5)
    began = device.sim.now
    assert "Who fooled Pink?" in device.play("click p3 p3 p2 click p2 p2").text
    assert device.sim.now - began == pytest.approx(7 * 0.12)


def test_hands_on_the_pins_alone_are_deliberate_too(switch_on):
    device = switch_on(REVEAL).sit(5).play("wait:1")
    hands = Hands(device.stage.table.settings, device.sim.pins.factory, device.sim.wait)
    hands.click()
    hands.click()
    for button in (3, 2, 2, 2):
        hands.press(button)
    assert device.scores == [0, 5, 3, 2, 2]


def test_the_browser_has_the_same_guard(tmp_path):
    tab = Tab(tmp_path, {}).play("1 2 3 4 5 click click 1 click 3 5 click")
    for _ in range(2):
        tab.gadget.press(3)
        tab.wait(0.22)
    assert "Who fooled Yellow?" in tab.text


@pytest.mark.parametrize("before_the_end", [0.05, 0.4, 0.75])
def test_a_hold_begun_as_the_show_ends_reopens_the_round(switch_on, tmp_path, before_the_end):
    device = switch_on(REVEAL).sit(4).play("click p2 click p2")
    begin_show(device, "p2")
    seconds = device.stage.screen.seconds
    device.sim.wait(seconds - 0.12 - before_the_end)
    device.sim.hands.hold()
    assert "Who fooled Yellow?" in device.text
    # The page says nothing of a hold until it is complete.
    tab = Tab(tmp_path / "tab", {}).play("1 2 3 4 click click 1 click 2 click 2 2")
    tab.wait(seconds - 0.1 - before_the_end + 0.8).gadget.hold()
    assert "Who fooled Yellow?" in tab.wait(0.1).text
