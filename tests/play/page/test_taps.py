"""Each way to play, by the players' buttons and the buttons with words on them alone."""

import re

import pytest

from dixit_scorekeeper.ui.wording.controls import WITH_A_STICK, WITH_NO_BUTTON
from dixit_scorekeeper.ui.wording.page import WITH_FINGERS
from tests.play.page.evening import evening
from tests.play.page.tab import ROUND, Tab
from tools import catalogues


@pytest.fixture
def five(tmp_path):
    return Tab(tmp_path, {}).play("1 2 3 4 5")


def pick(tab, words, arrow=1):
    for _ in range(12):
        if words in tab.screen["picker"]["label"]:
            return tab
        tab.gadget.turn(arrow)
        tab.wait(0.5)
    raise AssertionError(f"the picker never offers {words}")


def begun(tab):
    """Past the box and the check of its points, with Red to tell."""
    while "Who tells first?" not in tab.go_on().text:
        pass
    return tab.tap("1")


def test_everyone_counts_at_once_at_a_large_table_and_one_is_away(five):
    begun(pick(five, "Odyssey 2011").tap("6 7")).tap("enter votes", "2 3", "that's all")
    five.tap("nobody", "4 4 5", "that's all", "Purple: away")
    assert five.wait(12).scores("total") == [3, 4, 4, 2, 1, 0, 0]


def test_two_dials_are_checked_and_played(five):
    begun(pick(five, "2 dials")).tap("enter votes", "2 2 3", "that's all", "4 4 5 5 5", "score it")
    assert five.wait(12).scores("total") == [3, 6, 3, 2, 3]


@pytest.mark.parametrize(
    ("answer", "totals"), [("away", [0, 2, 2, 2, 0]), ("no vote", [3, 3, 3, 3, 0])]
)
def test_away_and_no_vote_are_both_buttons_and_neither_is_gold(five, answer, totals):
    begun(five).tap("enter votes", "2 3 4", "that's all")
    assert {"no vote", "away"} <= set(five.extras) and not five.screen["next"]
    assert five.tap(answer).wait(12).scores("total") == totals


def test_a_seat_shows_this_round_and_its_owner_takes_a_vote_back(five):
    def lines():
        return [line[0] if line else "" for line in five.scores("line")]

    begun(five).play(ROUND).wait(12).tap("enter votes", "3", "that's all", "1 1")
    assert lines() == ["missed, fooled 2", "Storyteller", "found it", "missed", "missed"]
    assert five.scores("gain") == [""] * 5 and five.view["seats"][0]["pencil"] == "mend"
    five.gadget.mend(1)
    five.wait(0.1).gadget.turn(-1)
    five.wait(0.1).tap("found it", "keep")
    assert lines()[0] == "found it, fooled 1"


def test_a_line_is_mended_from_its_seat_after_the_round_is_scored(five):
    begun(five).play(ROUND).wait(12).tap("3", "mend", "found it", "keep")
    while five.screen["rows"] or "Who" in five.text:
        five.go_on()
    assert five.wait(12).scores("total")[2] == 3


def test_a_number_is_typed_as_one_turn_and_a_rabbit_can_go_below_zero(five):
    five.back().tap("House rules", "Points", "Nobody found it", "Storyteller")
    number = five.screen["picker"]["number"]
    assert (number["least"], number["most"]) == (-9, 9)
    five.gadget.turn(-4 - number["value"])
    five.wait(0.1).tap("keep", *["back"] * 4)
    track = begun(five).tap("enter votes", "nobody", "3 4 5 3").wait(12).view["track"]
    assert [track["spaces"][rabbit["space"]] for rabbit in track["rabbits"]] == [-4, 2, 4, 3, 3]
    assert five.scores("gain")[0] == "-4"


@pytest.mark.parametrize(("apart", "asked"), [(0.22, "Yellow"), (0.4, "Pink")])
def test_a_slow_page_tells_a_double_tap_by_the_fingers_time(five, apart, asked):
    begun(five).tap("enter votes", "3", "that's all").wait(1)
    began = five.now
    for at in (began, began + apart):
        five.gadget.press(3, at=at)
        five.wait(0.6)
    assert f"Who fooled {asked}?" in five.text


def after_the_show(five):
    begun(five).play(ROUND)
    while five.screen["back"] == "take it back":
        five.wait(0.1)
    return five.wait(0.4)


def test_a_hold_that_began_in_the_show_takes_the_round_back_however_late_it_is_heard(five):
    after_the_show(five).gadget.hold(1.2)
    assert "Who fooled Green?" in five.wait(0.1).text


def test_menu_just_after_the_show_is_the_menu(five):
    assert after_the_show(five).tap("menu").rows[0] == "Undo: Round 1"


def test_the_gold_button_keeps_the_order_in_which_people_sat_down(tmp_path):
    tab, tellers = begun(Tab(tmp_path, {}).tap("1 9 2 3 10")), []
    for _round in range(5):
        teller = next(
            seat for seat in tab.view["seats"] if seat["score"] and seat["score"]["tells"]
        )
        tellers.append(teller["name"])
        others = [str(n) for n in (1, 9, 2, 3, 10) if tab.view["seats"][n - 1] is not teller]
        tab.go_on().play(" ".join(others)).go_on().wait(12)
    assert tellers == ["Red", "Black", "Blue", "Green", "Brown"]


@pytest.mark.parametrize("players", [5, 12])
def test_no_screen_speaks_of_a_knob_or_says_a_thing_twice(tmp_path, players):
    for name, tab in evening(tmp_path, "en", players):
        buttons = [*tab.rows, *tab.extras, *filter(None, (tab.screen["next"], tab.screen["back"]))]
        assert not re.search(r"(?i)\b(knob|click|turn|hold)", " ".join([tab.text, *buttons])), name
        assert len({each.lower() for each in buttons}) == len(buttons), name


def test_every_message_about_the_knob_has_words_for_fingers():
    for_the_stick = {*WITH_A_STICK.values(), *WITH_NO_BUTTON.values()}
    left = {
        (WITH_A_STICK | WITH_FINGERS).get(message.id, message.id)
        for message in catalogues.messages()
        if isinstance(message.id, str) and message.id not in for_the_stick
        if any(place.startswith(("screens/", "engine/")) for place, _line in message.locations)
    }
    assert {
        each for each in left if re.search(r"(?i)knob|\bclick|\bturn\b|\bHold\b(?!:)", each)
    } == {
        "One click for each dial",  # for seats with no button, which the page does not have
        "Not your turn",
    }


def test_a_table_is_shown_whole_with_names_in_any_script(tmp_path):
    names = ["محمد", "Bo", "Cy", "Di", "Eve", "Flo"]
    seen = {
        name: (tab.text, tab.values, tab.screen) for name, tab in evening(tmp_path, "en", 6, names)
    }
    assert sorted(label for label, _wins in seen["hall"][1]) == sorted(names)
    assert seen["hall"][2]["next"] == "done" and len(seen["race"][2]["graph"]) == 6
    assert "محمد" in seen["code"][2]["code"]["text"] and "Mhmd" not in seen["hall"][0]


def entering_by(way, tab):
    begun(tab).tap("menu", "Settings", "Way of entry", way)
    while tab.screen["next"] != "enter votes":
        tab.back()
    return tab.go_on()


def test_a_round_by_cards_has_steppable_cards_and_words_for_no_vote_and_away(five):
    tab = entering_by("By cards", five)
    assert not tab.screen["next"] and tab.extras == ["no vote", "away"]
    tab.tap("away", "5", "no vote", "4")
    pick(tab, "3", -1).play("2")
    pick(tab, "1", -1).play("3")
    assert tab.screen["picker"], "a vote can still be moved when all have voted"
    tab.go_on().play("3")
    assert tab.extras == ["Green: no vote"] and not tab.screen["next"]
    tab.play("1 3").tap("score it").wait(20)
    assert tab.scores("total") == [3, 0, 4, 0, 0]


def test_a_secret_card_can_be_stepped_after_it_has_turned_over(five):
    tab = entering_by("Secret", five)
    for voter in "23":
        pick(tab, "4").wait(5)
        assert tab.screen["picker"]["label"] == "?" and not tab.screen["next"]
        tab.play(voter)
    tab.tap("no vote", "away")
    assert tab.values[:3] == [("Blue", "4"), ("Green", "4"), ("Yellow", "–")]
    tab.go_on().play("1").tap("score it").wait(20)
    assert tab.scores("total") == [3, 3, 3, 0, 0]


def test_party_and_its_red_card(five):
    tab = begun(pick(five.play("6"), "Party")).go_on().play("1 2 3")
    pick(tab, "2").play("4 5").tap("no vote", "6").go_on()
    pick(tab, "2").go_on().tap("score it").wait(20)
    assert tab.scores("total") == [3, 3, 3, 0, 0, 0]


def test_in_teams_the_partner_who_is_renamed_is_asked_for(tmp_path):
    tab = pick(Tab(tmp_path, {}).play("1 2 3 4"), "Teams").name(1, "Cy")
    assert tab.gadget.typed("Di")
    begun(tab.wait(0.1)).play("1").tap("Type a name")
    assert tab.rows == ["Cy", "Di"]
    assert tab.tap("Di").gadget.typed("Diana")
    assert tab.wait(1).view["seats"][0]["name"] == "Cy & Diana"
