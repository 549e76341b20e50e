"""Each way to play, by the players' buttons and the buttons with words on them alone."""

import pytest

from tests.play.page.test_gadget import ROUND, Tab


@pytest.fixture
def five(tmp_path):
    return Tab(tmp_path, {}).play("1 2 3 4 5")


def tap(tab, *steps):
    """Each step is the words on a button that the page shows, or players' buttons to press."""
    gadget = tab.gadget
    taps = {"click": lambda: gadget.pick(0), "turn": lambda: gadget.turn(1), "hold": gadget.back}
    for step in steps:
        offered = {words: gesture for gesture, words in tab.view["choices"]["actions"].items()}
        if step.replace(" ", "").isdigit():
            tab.play(step)
        elif step in tab.rows:
            tab.choose(step)
        else:
            taps[offered[step]]()
            tab.wait(0.4)
    return tab


def pick(tab, words, arrow=1):
    for _ in range(12):
        if words in tab.view["choices"]["picker"]["label"]:
            return tab
        tab.gadget.turn(arrow)
        tab.wait(0.5)
    raise AssertionError(f"the picker never offers {words}")


def test_everyone_counts_at_once_at_a_large_table_and_one_is_away(five):
    tap(
        pick(five, "Odyssey 2011"),
        "6 7",
        "start",
        "choose",
        "1",
        "enter votes",
        "2 3",
        "that's all",
    )
    tap(five, "nobody", "4 4 5", "that's all", "Purple: away")
    assert five.wait(12).scores("total") == [3, 4, 4, 2, 1, 0, 0]


def test_two_dials_are_checked_and_played(five):
    tap(
        pick(five, "2 dials"),
        "start",
        "choose",
        *["go on"] * 7,
        "1",
        "enter votes",
        "2 2 3",
        "that's all",
    )
    tap(five, "4 4 5 5 5", "score it")
    assert five.wait(12).scores("total") == [3, 6, 3, 2, 3]


def test_a_player_who_is_away_is_left_out(five):
    tap(five, "start", "choose", "1", "enter votes", "2 3 4", "that's all", "no vote, mend", "away")
    assert five.wait(12).scores("total") == [0, 2, 2, 2, 0]


def test_house_points_can_take_a_rabbit_below_zero(five):
    tap(five, "names", "House rules", "Points", "Nobody found it", "Storyteller")
    tap(
        pick(five, "-4", arrow=-1),
        "keep",
        *["back"] * 4,
        "start",
        "choose",
        "1",
        "enter votes",
        "nobody",
    )
    track = tap(five, "3 4 5 3").wait(12).view["track"]
    assert [track["spaces"][rabbit["space"]] for rabbit in track["rabbits"]] == [-4, 2, 4, 3, 3]
    assert five.scores("gain")[0] == "-4"


@pytest.mark.parametrize(("apart", "asked"), [(0.22, "Yellow"), (0.4, "Pink")])
def test_a_slow_page_tells_a_double_tap_by_the_fingers_time(five, apart, asked):
    tap(five, "start", "choose", "1", "enter votes", "3", "that's all").wait(1)
    began = five.now
    for at in (began, began + apart):
        five.gadget.press(3, at=at)
        five.wait(0.6)
    assert f"Who fooled {asked}?" in five.text


def test_a_hold_that_began_in_the_show_takes_the_round_back_however_late_it_is_heard(five):
    five.play(f"click click 1 {ROUND}")
    while five.view["choices"]["actions"]["hold"] == "take it back":
        five.wait(0.1)
    five.wait(1).gadget.hold(1.2)
    assert "Who fooled Green?" in five.wait(0.1).text
