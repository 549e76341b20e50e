"""Files as people really save and type them."""

import re
from dataclasses import fields, replace

import pytest

from dixit_scorekeeper.config import schema
from dixit_scorekeeper.config.loader import (
    ConfigError,
    load_settings,
    parse_settings,
    salvage_settings,
)
from dixit_scorekeeper.config.settings import (
    COLOURS,
    ButtonSettings,
    GameSettings,
    PointSettings,
    Settings,
)
from tests.support.paths import PROJECT

DEFAULT = PROJECT / "config" / "default.yaml"
CLEAN = "language: fr\ngame:\n  edition: odyssey\nplayers:\n  - Zoé\n  - {name: Bo, pin: 7}\n"
MEANT = Settings(
    language="fr",
    game=GameSettings(edition="odyssey"),
    players=(ButtonSettings("Zoé", 5, named=True), ButtonSettings("Bo", 7, named=True)),
    asks_for_the_box=False,
)


def parse(text, encoding="utf-8"):
    return parse_settings(text.encode(encoding), "test.yaml")


def test_the_commented_default_is_the_built_in_one():
    assert load_settings(DEFAULT) == Settings()


def test_a_file_that_names_no_way_of_entry_gets_auto():
    assert parse("game: {target: 40}").game.entry == Settings().game.entry == "auto"


def test_the_lines_that_it_comments_out_work():
    text = re.sub(r"(?m)^  # (\w+: )", r"  \1", DEFAULT.read_text())
    assert parse(text).game == GameSettings(
        "dixit", "auto", 40, 10, 2, 1, 100, 3, "all", False, PointSettings(clue=4)
    )


@pytest.mark.parametrize("section", schema.SECTIONS)
def test_every_setting_has_a_key_a_line_in_the_default_and_a_row_in_the_manual(section):
    keys = {field.name for field in fields(getattr(Settings(), section))}
    assert keys == set(schema.keys_of(section))
    for key in keys:
        assert f" {key}: " in DEFAULT.read_text()
        assert f"`{key}`" in (PROJECT / "docs" / "configuration.md").read_text()


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_encodings_and_line_ends(encoding, line_end):
    assert parse(CLEAN.replace("\n", line_end), encoding) == MEANT


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Борис", "cp1251"), ("Łucja", "cp1250"), ("美咲", "cp932"), ("Léa", "cp1252")],
)
def test_a_code_page_is_refused_and_keeps_the_pins_but_no_garbled_name(tmp_path, name, encoding):
    config = tmp_path / "config.yaml"
    config.write_text(f"language: ru\nplayers: [{{name: {name}, pin: 7}}, Bo, Cy]", encoding)
    with pytest.raises(ConfigError, match=r"line 2: .*save the file as UTF-8"):
        load_settings(config)
    players = salvage_settings(config).players
    assert [(player.name, player.pin) for player in players[:2]] == [("Red", 7), ("Bo", 6)]


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("language: fr", "LANGUAGE: Fr"),
        ("language: fr", "---\n'language' : \"fr\"   # français"),
        ("language: fr", "“language”: ‘fr’"),
        ("edition: odyssey", "Edition:\tODYSSEY\t"),
        ("  edition: ", "\u00a0\u00a0edition:\u00a0"),
        ("{name: Bo, pin: 7}", "Name: Bo\n    PIN: GPIO7"),
        ("pin: 7", "pin: '07'"),
        ("pin: 7", "ｐｉｎ: ７"),
        ("players:", "display:\nencoder: {}\npower: ~\n\t\nplayers:"),
        ("odyssey", "odyssey\n  target:"),
    ],
)
def test_ways_of_typing(clean, typed):
    assert parse(CLEAN.replace(clean, typed)) == MEANT


@pytest.mark.parametrize(
    "text", ["", "\n\n", "\ufeff", "# nothing\n", "---\n", "{}", "players: []"]
)
def test_an_empty_file_gives_the_defaults(text):
    assert parse(text) == Settings()


@pytest.mark.parametrize(
    "name", ["No", "on", "007", "1e3", "0x3C", "1.50", "null", "~", "12:30", "2001-01-01", "O'Neil"]
)
def test_a_name_stays_as_it_was_typed(name):
    players = parse(f"players:\n- {name}\n- name: {name}\n").players
    assert [player.name for player in players] == [name, name]


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("[小明，小红，小刚]", ["小明", "小红", "小刚"]),
        ("[美咲、\u3000健\u3000太 、陽菜]", ["美咲", "健\u3000太", "陽菜"]),
        ("[Ana, Bo，Cy, Di]", ["Ana", "Bo", "Cy", "Di"]),
        ("[{name: 小明，pin: 7}，'小，红'，“小，刚”]", ["小明", "小，红", "小，刚"]),
        ("[“Ana”, “Smith, Jo”, “Cy”]", ["Ana", "Smith, Jo", "Cy"]),
        ('[„Ana“, « Bo: 2 », 「Cy」, ”Di”, “Ed"]', ["Ana", "Bo: 2", "Cy", "Di", "Ed"]),
        ("[‘O’Neil, Jo’, ’t Hart, Chris]", ["O’Neil, Jo", "’t Hart", "Chris"]),
        ("[“Big” Al, “Cy”, '“Di”']", ["“Big” Al", "Cy", "“Di”"]),
        ("\n- “Ana #1” # first\n- name: ‘Bo’\n- Al, “Big”", ["Ana #1", "Bo", "Al, “Big”"]),
        ("\n- Smith, Jo\n- Bo\n- Cy/Di", ["Smith, Jo", "Bo", "Cy/Di"]),
    ],
)
def test_quotes_and_commas_from_other_keyboards(typed, names):
    assert [player.name for player in parse(f"players: {typed}").players] == names


def test_a_buttons_own_colour_is_not_a_person():
    players = parse("players: [Red, {pin: 7}, Ana]").players
    assert players == (
        ButtonSettings("Red", 5),
        ButtonSettings("Blue", 7),
        ButtonSettings("Ana", 13, named=True),
    )


def test_a_build_may_list_its_colours_in_any_order():
    settings = parse("players: [Red, {name: Green, pin: 7}, {name: Ana, pin: 9}, Bo, Brown]")
    assert [player.named for player in settings.players] == [False, False, True, True, True]
    colours = [settings.colour_of(button) for button in range(1, 13)]
    assert colours == ["Red", "Green", "Blue", *COLOURS[3:]]


@pytest.mark.parametrize(
    ("section", "line", "changes"),
    [
        ("display", "address: 3d", {"address": 0x3D}),
        ("display", "address: 61", {"address": 0x3D}),
        ("display", "reset: off", {"reset": None}),
        ("display", "brightness: 50 %", {"brightness": 50}),
        ("encoder", "edges-per-detent: 2", {"edges_per_detent": 2}),
        ("encoder", "reverse: Yes", {"reverse": True}),
        ("game", "bonus_cap: off", {"bonus_cap": 0}),
        ("game", "four_point_rule: false", {"four_point_rule": "off"}),
        ("power", "dim_after_minutes: 1,5", {"dim_after_minutes": 1.5}),
        ("power", "off_after_minutes: 0", {"off_after_minutes": None}),
    ],
)
def test_values(section, line, changes):
    read = getattr(parse(f"{section}:\n  {line}"), section)
    assert read == replace(getattr(Settings(), section), **changes)
