import re

import pytest

from dixit_scorekeeper.browser.settings import browser_settings
from dixit_scorekeeper.config.loader import ConfigError, load_settings, parse_settings
from dixit_scorekeeper.config.settings import PointSettings
from dixit_scorekeeper.game.points import POINT_RANGES
from dixit_scorekeeper.game.rules import EDITIONS
from tests.support.paths import PROJECT


def game(text):
    return parse_settings(f"game:\n  {text}\n".encode(), "test").game


@pytest.mark.parametrize(
    "boxes",
    ["[disney, party]", "Disney, PARTY", "\n    - disney\n    - party", "[disney, party, disney,]"],
)
def test_boxes_as_people_write_them(boxes):
    assert game(f"boxes: {boxes}").boxes == ("disney", "party")


def test_a_named_edition_comes_before_the_first_box():
    assert game("boxes: [disney]").edition == "disney"
    assert game("boxes: [disney]\n  edition: dixit").edition == "dixit"


@pytest.mark.parametrize("minus", "-−–－")
def test_points_with_any_minus(minus):
    typed = game(f"points: {{All-Found-Clue: {minus}3, clue: +4, decoy: 0, found: }}")
    assert typed.points == PointSettings(all_found_clue=-3, clue=4, decoy=0)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("points: {clue: -10}", "game.points.clue must be -9 to 9"),
        ("points: {clue: 1.5}", "a whole number"),
        ("points: {decoys: 1}", "did you mean 'decoy'"),
        ("points: 3", "game.points must hold"),
        ("points:\n  clue: 4", "'clue' belongs under game.points"),
        ("points:\n    clue: 4\n    target: 9", "'target' belongs under game"),
        ("boxes: [dixit, disny]", "did you mean 'disney'"),
        ("boxes: [[dixit]]", r"such as \[dixit, odyssey\]"),
        ("target: -3", "1 to 999"),
    ],
)
def test_a_mistake_is_named(text, said):
    with pytest.raises(ConfigError, match=said):
        game(text)


def test_what_we_ship_offers_every_box():
    shipped = [*map(load_settings, (PROJECT / "config").glob("*.yaml")), browser_settings("en")]
    assert {settings.game.boxes for settings in shipped} == {None}


def test_the_manual_has_every_box_and_every_number():
    named = set(re.findall(r"`([\w-]+)`", (PROJECT / "docs" / "configuration.md").read_text()))
    assert {*EDITIONS, *POINT_RANGES} <= named
