"""Spelling on the knob and the buttons, by someone who reads only the panel."""

import json
import string
import unicodedata

import pytest

from dixit_scorekeeper.app.core.messages import Typed
from dixit_scorekeeper.ui.drawing.canvas import Canvas
from dixit_scorekeeper.ui.drawing.faces import can_draw
from dixit_scorekeeper.ui.drawing.panel import lay_out
from dixit_scorekeeper.ui.drawing.sprites import FOUND, GLOBE
from dixit_scorekeeper.ui.screens.seating.spelling import Spell
from dixit_scorekeeper.ui.timer import Timer
from dixit_scorekeeper.ui.wording.alphabets import ALPHABETS, FIRST_ALPHABET, groups_of, letters_of

FIVE = ["Sarah", "Tom", "Priya", "Miguel", "Chris"]


def spelling(switch_on, config=""):
    return switch_on(config).sit(3).menu("Players", "Red", "Name", "Spell a name")


def first_name(device):
    return device.status["players"][0]["name"]


@pytest.mark.parametrize("name", ["علی\u200cرضا", "Zoe 👩\u200d🚀"])
def test_a_typed_name_keeps_its_joiners(switch_on, name):
    assert first_name(spelling(switch_on).send(Typed(name + "\u202e"))) == name


def taps(letter, buttons):
    for button, group in enumerate(groups_of(0, buttons), 1):
        if letter in group:
            return [f"p{button}"] * (group.index(letter) + 1)
    raise AssertionError(letter)


@pytest.mark.parametrize(("buttons", "count"), [(12, 108), (8, 113), (6, 117), (5, 132)])
def test_the_inputs_that_five_names_take(switch_on, buttons, count):
    """From an empty table to the question of who tells first, and never turning for a letter."""
    colours = ["Red", "Blue", "Green", "Yellow", "Pink", "White", "Purple", "Orange"]
    device = switch_on(json.dumps({"players": colours[:buttons]}) if buttons < 12 else "")
    inputs = ["p1", "p2", "p3", "p4", "p5", "hold", "click"]
    for seat, name in enumerate(FIVE, 1):
        inputs += [f"p{seat}", "click"]
        for letter in name.lower():
            inputs += [*taps(letter, buttons), "click"]
        inputs += ["p9", "click"] if buttons > 8 else ["p1", "ccw", "click"]
    inputs += ["hold", "hold", "click"]
    assert "Who tells first?" in device.play(" ".join(inputs)).text
    assert [player["name"] for player in device.status["players"]] == FIVE
    assert len(inputs) == count


def test_a_button_goes_round_its_letters_and_starts_again_after_a_click(switch_on):
    device = spelling(switch_on)
    assert [device.play("p6").selected for _ in range(5)] == list("PQRSP")
    assert device.play("p6 click p6").selected == "p"
    assert device.play("cw cw cw cw p6").selected == "p"


def test_one_click_on_the_globe_leads_back_from_an_accent(switch_on):
    device = spelling(switch_on).play("p4 p4 p4 click p1 ccw ccw ccw click")
    device.play("p3 p3 click p1 ccw ccw ccw click p1 click ccw click")
    assert first_name(device) == "Léa"


def test_rare_letters_do_not_push_the_common_ones_further_from_a_button():
    cyrillic = groups_of(FIRST_ALPHABET["ru"], 8)
    assert max(map(len, cyrillic[:-1])) == 5 and cyrillic[-1].startswith("ыьэюя")


def reach(device, key):
    """Turns once round each alphabet, and clicks the globe until the key is among them."""
    for _alphabet in range(ALPHABETS + 1):
        screen = device.stage.screen
        wanted = key if key in screen.keys else key.lower()
        goal = wanted if wanted in screen.keys else GLOBE
        steps = (screen.keys.index(goal) - screen.at + 20) % len(screen.keys) - 20
        device.play(("cw " if steps > 0 else "ccw ") * abs(steps) + "click")
        if goal != GLOBE:
            return
    raise AssertionError(f"{key} is not offered")


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", ["Gergő", "Çağla", "Jiří", "Ștefan", "İpek", "O'Neil"])
def test_these_can_be_spelled(switch_on, name):
    device = spelling(switch_on)
    for key in (*name, FOUND):
        reach(device, key)
    assert first_name(device) == name


def test_every_small_letter_that_can_be_drawn_is_offered():
    offered = "".join(letters_of(alphabet) for alphabet in range(ALPHABETS))
    scripts = ("LATIN SMALL LETTER", "CYRILLIC SMALL LETTER", "GREEK SMALL LETTER")
    scripts += ("HIRAGANA LETTER", "KATAKANA LETTER")
    letters = [c for c in map(chr, range(0x3100)) if unicodedata.name(c, "").startswith(scripts)]
    drawn = {unicodedata.normalize("NFC", letter) for letter in letters if can_draw(letter)}
    assert drawn > set(string.ascii_lowercase) and drawn - set(offered) == set()


@pytest.mark.exhaustive
@pytest.mark.parametrize("alphabet", range(ALPHABETS))
def test_every_key_fits_its_place(switch_on, alphabet):
    table, faults = switch_on().stage.table, set()
    for letters in ("", "A"):
        for at in range(len(letters_of(alphabet)) + 5):
            canvas = lay_out(Canvas(Spell(None, None, letters, alphabet, at).view(table, Timer())))
            faults.update(canvas.faults)
    assert faults == set()
