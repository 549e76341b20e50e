"""The show after a round, the finale, and the lights and sounds that go with them."""

from itertools import groupby

import pytest

from dixit_scorekeeper.app.core.effects import Light, Show
from dixit_scorekeeper.app.core.tunes import TUNES
from dixit_scorekeeper.device.display.spans import upside_down
from tests.play.screens.walks.reveal import begin_show

REVEAL = "game: {entry: reveal, target: 10}"
QUICK = "game: {entry: quick, target: 10}"


def watched(device, words):
    """Each different thing that the show said."""
    said = []
    *before, last = words.split()
    device.play(" ".join(before))
    device.sim.loop.subscribe(Show, lambda effect: said.append(device.text))
    device.play(last)
    return [text for text, _ in groupby(said)]


def in_order(said, *wanted):
    places = [next(n for n, text in enumerate(said) if each in text) for each in wanted]
    return places == sorted(places)


def test_the_show_tells_the_round_in_order(switch_on):
    said = watched(switch_on(REVEAL).sit(6), "click p2 click p2 p2 p2 p2")
    beats = (
        "Only Blue found it!",
        "found it, fooled 4 +7",
        "Blue fooled 4!",
        "Red 1 +3",
        "New leader: Blue",
    )
    assert "+7" in said[said.index(next(text for text in said if "New leader" in text)) - 1]
    assert in_order(said, *beats, "Match point: Blue", "R2")


def test_a_script_that_skims_the_show_ends_as_one_that_draws_every_frame(switch_on):
    config = "game: {entry: reveal, edition: odyssey, target: 4}"
    skimmed, whole = (
        switch_on(config, skims=skims).sit(12).play("click click click p3" + " p2" * 10)
        for skims in (True, False)
    )
    assert skimmed.status["over"] and skimmed.status == whole.status
    assert skimmed.oled.pixels() == whole.oled.pixels()


def test_an_old_leader_and_a_tie_are_not_announced(switch_on):
    device = switch_on("game: {entry: reveal}").sit(4)
    assert "leader" not in "".join(watched(device, "click p2 p3 p4 click"))
    assert "New leader: Green" in "".join(watched(device, "click p3 click p3 p3"))
    assert "leader" not in "".join(watched(device, "click p4 click p4 p1"))


def test_the_last_round_is_announced(switch_on):
    device = switch_on("game: {entry: reveal, rounds: 2}").sit(4)
    assert "Last round Last round" in watched(device, "click p2 p3 p4 click")


def test_rabbits_hop_one_after_another_each_with_its_light(switch_on):
    device = switch_on(REVEAL, skims=False).sit(4).play("click p2 p3 p4")
    lights = device.listen(Light)
    assert device.play("click").status["sounds"][-4:] == ["everyone", "hop", "hop", "hop"]
    assert [set(each.buttons) for each in lights] == [set(), {2}, {3}, {4}, {2}]


@pytest.mark.parametrize(
    ("config", "words", "gesture", "screen"),
    [
        (REVEAL, "click p2 click p2 p2", "click", "Finders"),
        (REVEAL, "click p2 click p2 p2", "p3", "Spotlight"),
        (REVEAL, "click p2 click p2 p2", "cw", "Lines"),
        (QUICK, "click p1 p2 p2 click", "click", "Quick"),
        (QUICK, "click p1 p2 p2 click", "hold", "Menu"),
    ],
)
def test_an_input_skips_the_show(switch_on, config, words, gesture, screen):
    *before, last = words.split()
    device = switch_on(config).sit(4).play(" ".join(before))
    begin_show(device, last)
    assert (device.play(gesture).screen, device.status["rounds"]) == (screen, 1)


def test_clicks_do_not_wipe_the_winners_off_the_screen(switch_on):
    device = switch_on("game: {entry: quick, target: 5}").sit(4).enter([1, 2, 2])
    for _ in range(12):
        device.sim.hands.click()
    assert device.screen == "GameOver"
    device.sim.wait(2)
    device.sim.hands.click()
    assert device.screen == "SamePlayers"


def end_the_game(switch_on, seconds):
    """The last round's show has run for that long."""
    device = switch_on("game: {entry: reveal, target: 5}", skims=False).sit(4)
    begin_show(device.play("click p2 click p2"), "p2")
    device.sim.wait(seconds)
    return device


def into_the_finale(switch_on, seconds):
    device = end_the_game(switch_on, 0)
    device.sim.wait(device.stage.busy_until - device.sim.now + seconds)
    assert device.screen == "GameOver"
    return device


@pytest.mark.parametrize("button", [2, 9], ids=["seated", "no seat"])
@pytest.mark.parametrize("seconds", [None, 0.3, 2, 5], ids=["show", "drum roll", "cheer", "after"])
def test_the_finale_and_the_awards_go_on_after_a_press(switch_on, seconds, button):
    device = into_the_finale(switch_on, seconds) if seconds else end_the_game(switch_on, 0.3)
    said = watched(device, f"p{button} wait:40")
    assert in_order(said[::-1], "The winner is Blue", "Biggest leap", "Best bluffer")
    assert device.status["sounds"].count("win") == 1


@pytest.mark.parametrize("in_the_show", [True, False])
@pytest.mark.parametrize(
    "fumble", [lambda hands: hands.press(2), lambda hands: hands.turn(1)], ids=["press", "turn"]
)
def test_a_press_or_a_turn_does_not_end_the_time_without_clicks(switch_on, fumble, in_the_show):
    device = (end_the_game if in_the_show else into_the_finale)(switch_on, 0.3)
    fumble(device.sim.hands)
    if device.screen == "Lines":  # the finale waits while the last round could be mended
        device.sim.hands.hold()
    device.sim.hands.click()
    assert device.screen == "GameOver"
    device.sim.wait(2)
    device.sim.hands.click()
    assert device.screen == "SamePlayers"


def test_the_winners_face_the_far_side_too(switch_on):
    device = into_the_finale(switch_on, 4)
    near = device.oled.pixels()
    assert device.play("wait:3").oled.pixels() == upside_down(near)
    assert device.play("wait:30").oled.pixels() == near


@pytest.mark.parametrize(
    ("language", "name", "seconds", "lines"),
    [
        ("en", "Yellow", 0, ["Only Yellow", "found it!"]),
        ("fr", "Alexandra", 4, ["Alexandra :", "2 votes piégés !"]),
        ("es", "Łucja Żółć", 0, ["¡Solo acertó Łucja", "Żółć!"]),
    ],
)
def test_a_call_parts_at_its_colon_or_evenly_if_that_fits(
    switch_on, language, name, seconds, lines
):
    device = switch_on(f"language: {language}\nplayers: [Al, Bo, Cy, {name}]\n{REVEAL}")
    begin_show(device.sit(4).play("click p4 click p4"), "p4")
    device.sim.wait(seconds)
    assert [line.replace("\u00a0", " ") for line in device.drawn[:2]] == lines


def test_the_awards_follow_the_winner_by_themselves_and_then_it_rests(switch_on):
    device = switch_on("game: {entry: quick, target: 5}").sit(4).score([1, 2, 2])
    assert "The winner is Blue" in device.text
    assert (device.status["lit"], device.status["sounds"][-1]) == ([2], "win")
    said = watched(device, "wait:5 wait:55")
    assert in_order(said, "Best bluffer", "Biggest leap", "The winner is Blue")
    assert watched(device, "wait:30") == [] and device.status["sounds"].count("win") == 1


def test_a_correction_and_its_undo_say_whose_score_moved(switch_on):
    device = switch_on(QUICK).sit(4).score([1, 2, 2])
    device.menu("Corrections", "Past rounds").play("click cw cw click ccw ccw click")
    assert "Blue\u00a0-1, Yellow\u00a0+1" in device.text
    assert "Blue\u00a0+1, Yellow\u00a0-1" in device.menu("Undo: {what}", "Yes").text


@pytest.mark.parametrize(
    ("config", "words", "lit"),
    [
        ("", "", []),
        ("", "p5 p2 p7 p2", [5, 7]),
        ("", "p1 p2 p3 p4 click p3", [3]),
        ("", "p1 p2 p3 p4 click p1 click p3", [2, 4]),
        ("", "p1 p2 p3 p4 click p1 click p3 p2 cw p4 click", [1, 4]),
        (REVEAL, "p1 p2 p3 p4 click p1 click", []),
        (REVEAL, "p1 p2 p3 p4 click p1 click p2 p4", [2, 4]),
        (REVEAL, "p1 p2 p3 p4 click p1 click p2 click", [1, 2, 4]),
        ("", "p1 p2 p3 p4 click p3 wait:901", []),
        ("", "p1 p2 p3 p4 click p3 wait:901 cw", [3]),
        ("", "p1 p2 p3 p4 click p3 wait:3601", []),
    ],
)
def test_what_is_lit(switch_on, config, words, lit):
    assert switch_on(config).play(words).status["lit"] == lit


def test_nothing_blinks_or_sounds_at_rest(switch_on):
    device = switch_on(REVEAL).sit(4).play("click p2 click p2 p2")
    lights, sounds = device.listen(Light), device.status["sounds"]
    assert (device.play("wait:800").status["sounds"], lights) == (sounds, [])


@pytest.mark.parametrize(
    ("words", "sounds"),
    [
        ("click p1", ["refusal"]),
        ("click click p3 p2 p2", [*["press"] * 3, "nobody", *["hop"] * 3]),
        ("click p2 click p2 p2", [*["press"] * 3, "some", "hop", "hop"]),
    ],
)
def test_what_is_played(switch_on, words, sounds):
    assert switch_on(REVEAL).sit(4).play(words).status["sounds"] == ["press"] * 5 + sounds


def test_sound_is_turned_off_on_the_knob_and_stays_off(switch_on):
    device = (
        switch_on(f"{REVEAL}\nplayers: [A, B, C, D]\nsound: {{pin: 12}}")
        .menu("Settings", "Sound")
        .play("wait:1")
        .restart()
    )
    assert device.sit(4).play("click p1 p2 click p2 p2").status["sounds"] == []


def test_every_secret_vote_looks_and_sounds_the_same(switch_on):
    def given_away(turns):
        device = switch_on("game: {entry: secret, edition: odyssey}").sit(7).play("click")
        lights = device.listen(Light)
        device.play(f"{'cw ' * turns} p2 cw p2 {'ccw ' * turns} p3 cw p3")
        return tuple(lights), tuple(device.status["sounds"])

    assert len({given_away(turns) for turns in range(1, 9)}) == 1


def test_the_wiring_test_lights_every_button_but_the_pressed_one_and_plays(switch_on):
    device = switch_on("players: [A, B, C]").menu("Settings", "Hardware", "Wiring test")
    assert (device.status["lit"], device.status["sounds"]) == ([1, 2, 3], ["some"])
    assert device.play("down:p2").status["lit"] == [1, 3]


def test_the_tunes_differ_and_are_short_and_audible_on_a_piezo():
    assert len(set(TUNES.values())) == len(TUNES)
    for notes in TUNES.values():
        assert sum(seconds for _, seconds in notes) < 2.5
        assert all(hertz == 0 or 1000 <= hertz <= 4000 for hertz, _ in notes)
