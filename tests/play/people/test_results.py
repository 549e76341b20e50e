"""The QR codes, read back from the panel's bytes by a decoder that we did not write."""

import subprocess
import sys
from dataclasses import replace

import pytest
import zxingcpp
from PIL import Image, ImageFilter

from dixit_scorekeeper.game.events import Rename
from dixit_scorekeeper.ui.drawing import qr
from dixit_scorekeeper.ui.view import View
from tests.support.cards import break_card
from tests.support.evenings import evening

EIGHT = ["Sarah", "Tom", "Priya", "Miguel", "Chris", "Ines", "Jon", "Noor"]


def scan(device):
    """Enlarged and a little out of focus, in a dark bezel."""
    photo = Image.new("L", (600, 340))
    photo.paste(device.oled.image().resize((512, 256), Image.NEAREST), (40, 40))
    found = zxingcpp.read_barcodes(photo.filter(ImageFilter.GaussianBlur(1)), try_invert=False)
    return found[0].text if found else None


def at_game_over(switch_on, game, config=""):
    device = switch_on(config)
    device.store.save(game, {})
    return device.restart()


def lines_of(game):
    standing = game.standing
    scores = zip(standing.totals, (player.name for player in standing.players), strict=True)
    return [
        f"{1 + sum(other > score for other in standing.totals)}. {name} {score}"
        for score, name in sorted(scores, key=lambda each: -each[0])
    ]


@pytest.mark.parametrize(
    "names", [EIGHT, ["Zoë", "René", "Ana"], ["小明", "محمد", "דוד", "Ana 🐇", "Їжак"]]
)
def test_the_last_page_of_game_over_holds_the_result(switch_on, names):
    game = evening(1, names)
    device = at_game_over(switch_on, game).play("ccw")
    assert scan(device).split("\n") == ["Dixit, 2025-03-01", *lines_of(game)]


def test_the_code_is_at_full_brightness_and_nothing_else_is(switch_on):
    device = at_game_over(switch_on, evening(1), "display: {brightness: 100}")
    full = device.oled.contrast
    assert device.restart("display: {brightness: 20}").oled.contrast < full
    assert device.play("ccw").oled.contrast == full > device.play("cw").oled.contrast


def test_a_long_result_takes_a_second_code(switch_on):
    game = evening(1, [f"Maximiliane-Sophie {n}" for n in "ABCDEFGHIJKL"], "odyssey")
    device = at_game_over(switch_on, game)
    assert "1/2" in device.play("ccw ccw").text
    first, second = scan(device), scan(device.play("cw"))
    assert f"{first}\n{second}".split("\n")[1:] == lines_of(game)


@pytest.mark.parametrize(("letter", "most"), [("x", 230), ("é", 229)])
def test_the_fullest_code_keeps_its_margin_and_reads(switch_on, letter, most):
    lines = [letter + "x" * 100, "x" * (most - 101 - len(letter.encode()))]
    assert qr.split([lines[0], lines[1] + "x"]) == [lines[0], lines[1] + "x"]
    (text,), device = qr.split(lines), switch_on()
    device.put_up(View(layout=lambda canvas, view: qr.draw_code(canvas, text)))
    dark = device.oled.image().crop((0, 0, 64, 64)).point(lambda value: not value)
    assert scan(device) == text and dark.getbbox() == (5, 5, 58, 58)


@pytest.mark.exhaustive
def test_a_name_cannot_add_a_line_or_outgrow_a_code(switch_on):
    game = evening(1, ["Ana\n1. Eve\x1b 99", "界" * 900, "Cy"], "team")
    game = replace(game.after(Rename(1, "é" * 900, partner=True)), started="")
    device = at_game_over(switch_on, game)
    parts = []
    while part := scan(device.play("ccw")):
        parts.insert(0, part)
    text = "\n".join(parts)
    assert text.count("\n") == 3 and "Ana 1. Eve 99" in text and text.startswith("Dixit, no date")


@pytest.mark.exhaustive
def test_the_code_reads_under_a_warning_and_in_another_language(switch_on, monkeypatch):
    device = switch_on("{language: de, game: {entry: quick, rounds: 1}}").sit(3)
    break_card(device, monkeypatch, "full")
    assert "1. Blau 4" in scan(device.score([1, 2]).play("wait:9 ccw"))


@pytest.mark.exhaustive
@pytest.mark.parametrize("row", ["Scores", "Share"])
def test_a_past_game_ends_on_its_standings_and_its_code(switch_on, row):
    game, device = evening(1, EIGHT), switch_on()
    device.store.add([game])
    device.menu("Statistics", "Past games").play("click").pick(row).play("cw " * 5)
    assert scan(device).split("\n")[1:] == lines_of(game)
    shown = device.play("ccw").text
    for line in lines_of(game):
        place, name, score = line.split()
        assert f"{score} {place[:-1]} {name}" in shown


@pytest.mark.parametrize("names", [EIGHT, [f"佐々木{n}" for n in "一二三四五六七八"]])
def test_eight_fit_one_picture_that_stays_still(switch_on, names):
    canvas = at_game_over(switch_on, evening(1, names)).play("ccw ccw").sim.scorekeeper.canvas
    assert (len(canvas.strings), canvas.faults, canvas.timer.next_change) == (17, [], None)


def test_a_click_still_leaves_the_scores(switch_on):
    device = switch_on()
    device.store.add([evening(1)])
    device.menu("Statistics", "Past games").play("click").pick("Scores")
    assert device.play("click click").selected == "Scores"


@pytest.mark.exhaustive
def test_no_room_loads_a_library_that_it_may_never_need():
    program = """
import sys
from dixit_scorekeeper.ui.screens.routes import SCREEN_MODULES
list(map(__import__, SCREEN_MODULES))
sys.exit(any(name in sys.modules for name in ("segno", "anyascii")))
"""
    subprocess.run([sys.executable, "-c", program], check=True)
