"""A slip either changes nothing, or is on the screen in words before the table moves on."""

import pytest

from dixit_scorekeeper.ui.drawing.canvas import Box, Canvas
from dixit_scorekeeper.ui.drawing.symbols import symbol_of
from dixit_scorekeeper.ui.engine.plain_view import Action, Value
from dixit_scorekeeper.ui.screens.home.resting import RESTING_PAGE_SECONDS
from tests.play.screens.walks.resting import FIRST_PAGE, NEXT_PAGE
from tests.play.screens.walks.reveal import begin_show

REVEAL = "game: {entry: reveal}"
TO_NO_VOTE = "cw " * 6


@pytest.mark.parametrize(
    ("way", "words", "said"),
    [
        ("reveal", "p3 p5 click", "Found it: Green, Pink"),
        ("reveal", "p3 p5 click p3", "Green fooled Blue"),
        ("reveal", "p3 p5 click cw click", "Blue: no vote"),
        ("reveal", "p3 p5 click cw p2", "Blue: away"),
        ("reveal", "p3 p5 p3", "Green took it back"),
        ("quick", "p3", "Blue → Green"),
        ("quick", "p3 p1 p1 p2", "Pink → Blue"),
        ("cards", "p3 p3", "Green took it back"),
        ("cards", "p3 cw p3", "Green moved here"),
        ("cards", "p2 p3 cw p4 p5 click p4", "Card 1: Yellow"),
        ("cards", "p2 p3 cw p4 p5 click p4 p1", "Card 2: Red"),
    ],
)
def test_an_answer_stays_on_the_screen(switch_on, way, words, said):
    device = switch_on(f"game: {{entry: {way}}}").sit(5).play(f"click {words}")
    assert said in device.text and said in device.play("wait:60").text


def test_an_owners_answer_lights_their_button_and_sounds(switch_on):
    device = switch_on(REVEAL).sit(5).play("click p3 p5 click")
    sounds = device.status["sounds"]
    assert (device.play("p3").status["lit"], device.status["sounds"]) == ([3], [*sounds, "press"])
    assert device.play("wait:0.5").status["lit"] == [1, 2, 3, 5]


@pytest.mark.parametrize("way", ["reveal", "together"])
def test_finders_who_press_before_the_click_are_asked_again(switch_on, way):
    device = switch_on(f"game: {{entry: {way}}}").sit(5).play("p3 p5")
    for _click in range(2):
        text = device.play("click").text
        assert "Too early: Green, Pink" in text and "Press again" in text
    assert device.play("p3 p5 click").stage.table.sitting.draft.round.finders == [2, 4]


@pytest.mark.parametrize("words", ["p3 click click", "p3 p5 click click click"])
def test_nobody_found_it_can_still_be_the_answer(switch_on, words):
    assert "Nobody found it!" in switch_on(REVEAL).sit(5).play(words).text


@pytest.mark.parametrize("words", ["p1", "p3 wait:20", "p3 cw", "p3 wait:1000 p2"])
def test_a_look_at_the_score_is_not_too_early(switch_on, words):
    device = switch_on(REVEAL).sit(5).play(f"{words} click")
    assert device.screen == "Finders" and "Too early" not in device.text


@pytest.mark.parametrize(
    ("way", "words", "void", "away"),
    [
        ("reveal", "p2 p3 p4 click cw", "click", "p5"),
        ("quick", "p1 p1 p1 cw", "click click", "p5 click"),
        ("cards", f"p2 p3 p4 {TO_NO_VOTE}", "p5 click p1 click", "click p5 click p1 click"),
    ],
)
def test_a_voter_who_is_away_is_no_wrong_guess(switch_on, way, words, void, away):
    for answer, points in ((void, [3, 3, 3, 3, 0]), (away, [0, 2, 2, 2, 0])):
        device = switch_on(f"game: {{entry: {way}}}").sit(5).play(f"click {words}")
        assert "away" in device.text.lower()
        assert device.play(answer).scores == points
        assert device.restart().scores == points


def test_a_secret_voter_can_be_away(switch_on):
    def dial(face):
        while face not in device.play("cw").status["text"]:
            pass
        return device

    device = switch_on("game: {entry: secret}").sit(4).play("click")
    dial("1").play("p2")
    dial("1").play("p3")
    assert "Away? Press for Yellow" in dial("–").play("click").text
    assert device.play("p4 click p1 click").scores == [0, 2, 2, 0]


def test_the_show_says_who_was_paid_for_what_and_how_to_take_it_back(switch_on):
    device = switch_on(REVEAL).sit(5).play("click p3 p5 click p3")
    begin_show(device, "p2")
    device.sim.wait(1.5)
    assert device.reading.values == (
        Value("Red", "good clue: +3"),
        Value("Blue", "missed, fooled 1: +1"),
        Value("Green", "found it, fooled 1: +4"),
        Value("Yellow", "missed: 0"),
        Value("Pink", "found it: +3"),
    )
    assert device.status["lit"] == [3, 5] and "↻ mend" in device.text
    assert "hold: take it back" in device.text
    assert Action("hold", "take it back") in device.reading.actions


def test_a_press_that_comes_after_the_last_answer_does_not_hide_the_pay(switch_on):
    device = switch_on(REVEAL).sit(5).play("click p3 p5 click p3")
    begin_show(device, "p3")
    assert device.play("p2").screen == "Spotlight"
    device.sim.wait(6.5)
    assert "Green found it, fooled 2" in device.text
    assert "Who fooled Yellow?" in device.play("hold").text


def rows_of(image, top):
    return image.crop((0, top, 128, top + 11))


@pytest.mark.parametrize(
    ("way", "words", "asked"),
    [
        ("reveal", "", "Who found Red's card?"),
        ("reveal", "p3 click p3", "Who fooled Yellow?"),
        ("quick", "", "Blue voted for whose card?"),
        ("cards", "cw", "Who voted for… 2"),
        ("cards", "p2 p3 p4 p5 click", "Whose is card 1?"),
    ],
)
def test_the_question_reads_both_ways_up_for_a_far_side(switch_on, way, words, asked):
    device = switch_on(f"game: {{entry: {way}}}\ndisplay: {{far_side: [1, 2]}}").sit(5)
    assert device.play(f"click {words}").drawn.count(asked) == 2
    image = device.oled.image()
    far, near = rows_of(image, 0).rotate(180), rows_of(image, 11)
    words_alone = far.getbbox()
    assert far.crop(words_alone).tobytes() == near.crop(words_alone).tobytes()
    assert device.reading.question == asked


@pytest.mark.parametrize("way", ["reveal", "cards"])
@pytest.mark.parametrize("pressed", [1, 3, 6])
def test_all_who_have_pressed_stay_in_view_for_a_far_side(switch_on, way, pressed):
    players = "players: [Tom, Maximilian, Priya, Christopher, Sarah, Miguel, Alexandra, Kai]"
    device = switch_on(f"game: {{entry: {way}}}\ndisplay: {{far_side: [1]}}\n{players}").sit(8)
    device.play("click " + " ".join(f"p{n + 2}" for n in range(pressed)) + " p8 p8")
    names = [player["name"][:3] for player in device.status["players"][1 : pressed + 1]]
    for _look in range(4):
        assert all(words in device.text for words in [*names, "Kai took it back"])
        device.play("wait:1.5")


def test_the_resting_pages_of_eight_come_round_in_twenty_seconds(switch_on):
    device = switch_on(REVEAL).sit(8).play(FIRST_PAGE)
    first = device.oled.pixels()
    lap = [device.play(NEXT_PAGE).oled.pixels() for _ in range(int(20 / RESTING_PAGE_SECONDS))]
    assert first in lap[1:] and len(set(lap)) == 3


def test_seats_in_any_order_are_offered_the_order_of_the_buttons(switch_on):
    device = switch_on(REVEAL).play("p3 p1 p5 p2 p4 click")
    assert "Order: Green, Red" in device.text and "order by buttons" in device.text
    assert [p["button"] for p in device.play("click p3").status["players"]] == [1, 2, 3, 4, 5]
    kept = switch_on(REVEAL).play("p3 p1 p5 p2 p4 click p3")
    assert [p["button"] for p in kept.status["players"]] == [3, 1, 5, 2, 4]
    assert "order" not in switch_on(REVEAL).play("p4 p7 p1 p2 click").text.lower()


def test_a_table_of_the_wrong_size_is_offered_a_box_that_takes_it(switch_on):
    nine = " ".join(f"p{n}" for n in range(1, 10))
    device = switch_on().play(f"{nine} click")
    assert device.selected == "Pegs"
    assert device.play("click p1").status["edition"] == "odyssey"
    assert switch_on().play(f"{nine} cw click p1").status["edition"] == "odyssey"
    assert switch_on("game: {edition: party}").play("p1 p2 p3 click").selected == "One dial each"


@pytest.mark.parametrize("count", [5, 12])
@pytest.mark.parametrize("rounds", [1, 2])
def test_a_past_round_says_that_turning_leads_to_its_votes(switch_on, count, rounds):
    device = switch_on("game: {entry: reveal, edition: odyssey}").sit(count)
    for teller in range(1, rounds + 1):
        finders = " ".join(f"p{n}" for n in range(1, count + 1) if n != teller)
        device.play(f"click {finders} click" + " click" * (count > 6))
    assert "↻" in device.menu("Corrections", "Past rounds").play("click").text


def test_home_shows_the_rounds_left_and_the_click_together(switch_on):
    device = switch_on("game: {entry: reveal, edition: original}").sit(3)
    device.play("click p2 p3 click click p1 p3 click")
    assert "11 rounds left" in device.text and "⊙ enter votes" in device.text
    assert "⊙ enter votes hold: menu" in device.play("wait:3").text


def test_someone_who_joins_late_is_offered_the_regulars(switch_on):
    device = switch_on(f"{REVEAL}\nplayers: [Ana, Bo, Cy, Di, Purple]").sit(4)
    device.play("click p2 p3 p4 click").menu("Game", "End game now", "Yes")
    device.play("wait:3 click cw click").sit(3).menu("Players", "Someone joins")
    assert "↻ Di" in device.text and "Ana" not in device.text
    assert device.play("cw p5 p3").status["players"][-1]["name"] == "Di"


def test_each_group_of_letters_has_its_buttons_symbol_and_light(switch_on):
    device = switch_on("players: [{name: Teal, pin: 5}, B, C, D, E, F, G, H]")
    device.sit(3).menu("Players", "Teal", "Name", "Spell a name")
    assert (device.play("p3").selected, device.status["lit"]) == ("G", [3])
    ring = Canvas()
    ring.stamp(symbol_of("Teal", 1), 1, 22)
    shown = device.sim.scorekeeper.canvas
    for outside in (Box(0, 0, 128, 15), Box(0, 22, 128, 42), Box(8, 0, 120, 64)):
        shown.fill(outside)
        shown.invert(outside)
    assert shown.pixels() == ring.pixels()
