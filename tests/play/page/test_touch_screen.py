"""What the page shows round the panel, and what a finger can do, as the firmware tells it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dixit_scorekeeper.browser.track import MOST_SPACES, spaces_for
from tests.play.page.tab import ROUND, Tab


@pytest.fixture
def empty(tmp_path):
    return Tab(tmp_path / "first", {})


@pytest.fixture
def tab(empty):
    return empty.play("1 2 3 4 5 click click 1")


def shown(tab):
    return [button for button, seat in enumerate(tab.view["seats"], 1) if seat["shown"]]


def rabbits(tab):
    track = tab.view["track"]
    return [track["spaces"][rabbit["space"]] for rabbit in track["rabbits"]]


def touch(tab, x, y):
    """Whether the tap changed the screen."""
    before = tab.screen
    tab.gadget.touch(x, y)
    return tab.wait(0.1).screen != before


@pytest.fixture
def gadget_view(tmp_path):
    return Tab(tmp_path / "first", {}, real_type=False)


def test_each_button_has_its_total_place_and_gain_and_says_them(tab):
    tab.play(ROUND).wait(12)
    assert tab.scores("total") == [3, 1, 0, 4, 3]
    assert tab.scores("place") == ["=2nd", "4th", "5th", "1st", "=2nd"]
    assert tab.scores("gain") == ["+3", "+1", "0", "+4", "+3"]
    assert [seat["spoken"] for seat in tab.view["seats"][1:4:2]] == [
        "Blue: 1 point, 4th. Round 1: +1, missed, fooled 1. Storyteller",
        "Yellow: 4 points, 1st. Round 1: +4, found it, fooled 1",
    ]
    tab.play("hold").choose("Undo").choose("Yes")
    assert rabbits(tab) == tab.scores("total") == [0] * 5 and tab.scores("gain") == [""] * 5


def test_rabbits_and_totals_move_one_by_one_as_the_show_lights_them(tab):
    tab.play(ROUND)
    seen = [([0] * 5, None)]
    for _ in range(200):
        assert rabbits(tab.wait(0.05)) == tab.scores("total")
        if rabbits(tab) != seen[-1][0]:
            seen.append((rabbits(tab), tab.view["lit"]))
    assert seen[1:] == [
        ([3, 0, 0, 0, 0], [1]),
        ([3, 1, 0, 0, 0], [2]),
        ([3, 1, 0, 4, 0], [4]),
        ([3, 1, 0, 4, 3], [5]),
    ]


def test_a_show_that_is_cut_short_leaves_nobody_behind(tab):
    assert rabbits(tab.play(ROUND)) == [0] * 5
    assert rabbits(tab.play("click")) == [3, 1, 0, 4, 3]


@settings(max_examples=200, derandomize=True)
@given(st.lists(st.integers(-999, 2000), min_size=1), st.none() | st.integers(1, 999))
def test_the_track_has_a_place_for_any_score(scores, target):
    spaces = spaces_for(scores, target)
    assert spaces == sorted(set(spaces)) and 2 <= len(spaces) <= MOST_SPACES + 2
    assert spaces[0] <= min(scores)
    assert spaces[-1] == target or max(scores) < spaces[-1] < (target or 9999)


@pytest.mark.parametrize(
    ("scores", "target", "first", "last"),
    [
        ([0, 34], 30, 0, 30),
        ([-3, 8], 30, -5, 30),
        ([0, 8], 999, 0, 30),
        ([412, 431], 999, 410, 440),
        ([980, 1002], 999, 965, 999),
        ([22, 41], None, 20, 50),
    ],
)
def test_a_space_is_one_point_wherever_the_rabbits_are_together(scores, target, first, last):
    assert spaces_for(scores, target) == list(range(first, last + 1))


def test_empty_seats_come_back_for_a_latecomer(tab):
    assert shown(tab) == [1, 2, 3, 4, 5] and "Someone joins" in tab.extras
    tab.tap("Someone joins")
    assert len(shown(tab.wait(0.1))) == 12
    assert shown(tab.play("7").choose("Pink")) == [1, 2, 3, 4, 5, 7]


def test_a_name_that_is_tapped_sits_down_and_regulars_are_offered(empty):
    empty.name(1, "Ana").name(2, "Bo").name(3, "Cy")
    empty.gadget.name(4)
    assert not empty.wait(0.1).gadget.typed("ana")
    empty.play("5 click click 1")  # the next player need not wait for that name
    assert [seat["name"] for seat in empty.view["seats"] if seat["taken"]] == [
        *("Ana", "Bo", "Cy", "Yellow", "Pink")
    ]
    assert "Type a name" in empty.play("4").extras
    assert empty.name(4, "Di").view["seats"][3]["name"] == "Di"

    empty.play(ROUND).wait(12).play("hold").choose("Game").choose("End game now").choose(
        "Yes"
    ).wait(9)
    empty.play("hold").tap("Game", "New game").gadget.name(9)
    assert {"Ana", "Bo", "Cy", "Di"} <= set(empty.wait(0.1).rows)
    assert empty.choose("Cy").view["seats"][8]["name"] == "Cy"


def test_a_pair_is_asked_for_both_names(empty):
    while "Teams" not in empty.screen["picker"]["label"]:
        empty.gadget.turn(1)
        empty.wait(0.1)
    assert empty.name(1, "Ana").screen["heading"] == "Partner of Ana"
    empty.gadget.typed("Bo")
    assert empty.wait(0.1).view["seats"][0]["name"] == "Ana & Bo"


def test_a_name_is_read_whole_where_the_panel_has_no_letters_for_it(empty):
    empty.name(1, "محمد").name(2, "Zoë 🐇").play("3")
    assert [name for name, _ in empty.values] == ["محمد", "Zoë 🐇", "Green"]
    assert empty.play("click click 1").values == [("محمد", "0"), ("Zoë 🐇", "0"), ("Green", "0")]
    assert "محمد tells" in empty.text and "Red" not in empty.wait(13).text
    assert "Who found محمد's card?" in empty.play("click").text


def test_the_panel_itself_can_be_tapped(gadget_view):
    first = gadget_view.screen["picker"]["label"]
    assert touch(gadget_view, 115, 49) and gadget_view.screen["picker"]["label"] != first
    assert touch(gadget_view, 3, 49) and gadget_view.screen["picker"]["label"] == first
    gadget_view.play("1 2 3 4 5")
    assert not touch(gadget_view, 60, 25)
    assert touch(gadget_view, 15, 60) and "What is in your box?" in gadget_view.text
    gadget_view.play("click click 1")
    assert touch(gadget_view, 110, 60) and "Menu" in gadget_view.text
    assert not touch(gadget_view, 20, 8)
    assert touch(gadget_view, 20, 39) and gadget_view.rows[2] == "End game now"
    assert touch(gadget_view, 120, 39) and "End the game?" in gadget_view.text
    assert touch(gadget_view, 58, 47) and "Game" in gadget_view.text
    assert (
        touch(gadget_view, 5, 39)
        and touch(gadget_view, 70, 47)
        and "Shared win" in gadget_view.wait(2).text
    )


@pytest.mark.parametrize(("x", "name"), [(15, "Priya"), (110, "Red")])
def test_a_typed_name_is_taken_by_the_panels_click_and_not_by_its_way_back(gadget_view, x, name):
    gadget_view.gadget.name(1)
    gadget_view.wait(0.1).gadget.touch(x, 60, "Priya")
    assert gadget_view.wait(0.1).view["seats"][0]["name"] == name and not gadget_view.view["typing"]


def test_a_row_of_a_picture_that_is_held_back_is_not_taken(tab):
    tab.play("hold").choose("Players").choose("Storyteller").outcome = None
    tab.choose("Green")
    tab.choose("Blue")  # the list is still up, while the card is being written
    tab.gadget.begin_storing()
    tab.outcome = "stored"
    tab.gadget.end_storing("stored")
    assert "Green tells" in tab.wait(4).text and "Someone joins" in tab.extras


@pytest.mark.parametrize("flat", [False, True])
def test_home_turns_upside_down_only_while_the_screen_lies_flat(tab, flat):
    tab.gadget.use_real_type(False)
    tab.gadget.lay_flat(flat)
    tab.wait(13)
    pictures = {bytes.fromhex(tab.wait(5).view["pixels"]) for _ in range(10)}
    turned = {bytes(int(f"{byte:08b}"[::-1], 2) for byte in each[::-1]) for each in pictures}
    assert bool(pictures & turned) == flat


def test_a_page_has_no_wiring_test_and_no_sheet_before_its_first_game(empty):
    assert not empty.view["hasGame"]
    assert "Sound" in empty.play("hold").choose("Settings").rows
    assert "Hardware" not in empty.rows
    assert empty.play("hold hold 1 2 3 click click 1").view["hasGame"]
