import os
import random

import pytest

from dixit_scorekeeper.config.clashes import find_clashes
from dixit_scorekeeper.config.loader import (
    LARGEST_FILE,
    ConfigError,
    load_settings,
    parse_settings,
    salvage_settings,
)
from dixit_scorekeeper.config.settings import Settings
from tests.support.paths import PROJECT

DEFAULT = PROJECT / "config" / "default.yaml"
DOUBLING = "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 60))


def refusal(text):
    with pytest.raises(ConfigError) as caught:
        parse_settings(text.encode(), "test.yaml")
    return caught.value


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("game:\n\tedition: team", 2, "a tab is used to indent"),
        ("language: en\nplayers: [Ana, Bo\ngame: {}", 2, "']' is missing"),
        ("players:\n- 'Ana\n- Bo", 2, "a quote is never closed"),
        ("game:\n  entry: quick\n target: 4", 3, "wrong indent"),
        ("game:\n  editon: team", 2, "did you mean 'edition'?"),
        ("game:\nedition: team", 2, "'edition' belongs under game"),
        ("game: {edition:team}", 1, "with a colon and a space"),
        ("language: en\n\nLanguage: fr", 3, "given twice, first on line 1"),
        ("game:\n  edition: odysey", 2, "did you mean 'odyssey'?"),
        ("game:\n  target: 0", 2, "game.target must be 1 to 999, not '0'"),
        ("game:\n  target: 2.5", 2, "a whole number"),
        ("game:\n  target: [3]", 2, "takes one value"),
        ("display:\n  address: 0x78", 2, "answers at 0x3c"),
        ("battery:\n  address: 43", 2, "did you mean 0x43?"),
        ("battery:\n  empty_percent: 20", 2, "must be below low_percent"),
        ("power:\n  dim_after_minutes: 1,000", 2, "must be 0 to"),
        ("players: Ana", 1, "must be a list"),
        ("players:\n" + "- Ana\n" * 13, 14, "12 is the most"),
        ("players:\n- Player #1", 2, "cuts the name"),
        ("players:\n- Ana, Bo, Cy", 2, "'Ana, Bo, Cy' is read as one name"),
        ("players:\n- Ana\n- 小红，小刚", 3, "is read as one name"),
        ("players: [Ana; Bo; Cy]", 1, "is read as one name"),
        ("players:\n- Ana - Bo - Cy", 2, "is read as one name"),
        ("players: [“Ana, Bo, Cy]", 1, "a quote is never closed"),
        ("players:\n- {name: 小明，pin：5}", 2, "write 'pin: '"),
        ("players:\n- name: 小明，pin：5", 2, "'pin' has run into the name '小明'"),
        ("players:\n- !Bo", 2, "cannot start with '!'"),
        ("players:\n- Ana\n  - Bo", 3, "does not line up"),
        ("players:\n- {name: Ana, pin: 40}", 2, "BCM"),
        ("players:\n- {name: Ana, pin: 6}\n- Bo", 2, "GPIO 6 is used twice"),
        ("players:\n- {name: Ana, pin: 25}", 2, "reset: off"),
        ("encoder:\n  a: 3", 2, "GPIO 3 is taken by the I2C bus"),
        ("encoder:\n  a: 8\ndisplay:\n  interface: spi", 2, "GPIO 8 is taken by the SPI bus"),
        ("language: en\n---\nlanguage: fr", 3, "a second document"),
        ("language: en\n\x07", 2, "stray character"),
        ("```yaml\nlanguage: fr\n```", 1, "came with the copied text"),
        ("- a list", 1, "must hold 'key: value' lines"),
        pytest.param("game: " + "[" * 100_000, 1, "nested too deeply", id="nesting"),
        pytest.param(DOUBLING, 18, "too many aliases", id="aliases"),
        pytest.param("players: [" + "a," * 50_000, 1, "far too many entries", id="entries"),
        pytest.param("#" * (LARGEST_FILE + 1), None, "larger than 256 KB", id="size"),
    ],
)
def test_a_mistake_gets_its_line_and_its_cause(text, line, cause):
    error = refusal(text)
    assert cause in str(error)
    assert error.line == line


def test_the_message_is_about_the_first_mistake_and_safe_to_print():
    error = refusal('language: en\n"\\e[2J": 1\ngame: {target: 0}')
    assert str(error).startswith(r"test.yaml, line 2: unknown key '\x1b[2J'")


def test_what_is_not_a_file_is_refused_without_waiting(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for name, cause in (("pipe", "a pipe"), ("missing", "no such file"), (".", "a folder")):
        with pytest.raises(ConfigError, match=cause):
            load_settings(tmp_path / name)
        assert salvage_settings(tmp_path / name) == Settings()


@pytest.mark.parametrize(
    "text",
    [
        "players: [Ana, Bo\ndisplay:\n  driver: sh1106\n  address: 0x3D",
        "display:\n\tdriver: sh1106\n\taddress: 0x3D",
        "dispaly: {driver: sh1106, address: 0x3D}",
        "display:\ndriver: sh1106\naddress: 0x3D\nrotate: 90",
    ],
)
def test_a_broken_file_still_tells_which_panel_can_show_the_mistake(tmp_path, text):
    (tmp_path / "config").write_text(text)
    display = salvage_settings(tmp_path / "config").display
    assert (display.driver, display.address) == ("sh1106", 0x3D)


def test_reset_is_never_driven_against_a_switch(tmp_path):
    (tmp_path / "config").write_text("players: [{name: Ana, pin: 25}]")
    settings = salvage_settings(tmp_path / "config")
    assert (settings.players[0].pin, settings.display.reset) == (25, None)


def test_any_slip_gives_one_line_or_settings_and_the_salvage_can_be_opened(tmp_path):
    dice, refused = random.Random(1), 0
    clean = b"\n".join(line.split(b"#")[0].rstrip() for line in DEFAULT.read_bytes().split(b"\n"))
    for _ in range(150):
        data = bytearray(clean)
        for _ in range(dice.randint(1, 3)):
            at = dice.randrange(len(data))
            data[at : at + dice.randrange(3)] = [dice.choice(b" \t\n:-,[]{}'\"&*!|>%@?#12\\\0\xff")]
        (tmp_path / "config").write_bytes(data)
        try:
            load_settings(tmp_path / "config")
        except ConfigError as error:
            refused += 1
            assert error.line and str(error).isprintable()
        assert not list(find_clashes(salvage_settings(tmp_path / "config"), {}))
    assert refused > 100
