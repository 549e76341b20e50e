"""A name keeps the invisible characters that spell it, whichever way it comes in."""

import json

import pytest

from dixit_scorekeeper.cli import main
from dixit_scorekeeper.config.loader import parse_settings
from dixit_scorekeeper.game.people import person_key, typed_name
from dixit_scorekeeper.sheets import backup
from dixit_scorekeeper.sheets.text import harmless
from dixit_scorekeeper.store.reader import Reader
from dixit_scorekeeper.ui.wording.names import drawable
from tests.unit.store import samples

PERSIAN = "علی\u200cرضا"
SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
NAMES = [PERSIAN, "Zoe 👩\u200d🚀", "ශ්\u200dරී", f"Isla {SCOTLAND}", "Bo \U0001fae9"]


@pytest.mark.parametrize("name", NAMES)
def test_typed_or_in_the_config(name):
    assert typed_name(f" {name}\n") == name
    assert (
        parse_settings(f"players: [{name}, Bo, Cy]".encode(), "config.yaml").players[0].name == name
    )


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("renamed", [False, True])
def test_imported_or_renamed_and_then_shown(tmp_path, capsys, name, renamed):
    def run(*words):
        assert main([*map(str, words), "--data", str(tmp_path / "data")]) == 0
        return capsys.readouterr().out

    game = samples.game(1, names=("Ana", "Tom" if renamed else name, "Cy"), over=True)
    (tmp_path / "games.json").write_text("".join(backup.write([game])))
    run("import", tmp_path / "games.json")
    if renamed:
        run("history", "--rename", "Tom", name, "--yes")
    assert Reader(tmp_path / "data").people()[0].name == name
    assert json.loads(run("export"))["games"][0]["players"][1]["name"] == name
    assert name in run("history", "--hall-of-fame")
    assert name in run("export", "--format", "html")
    assert name in run("export", "--format", "csv")


def test_what_commands_a_terminal_or_reorders_a_line_is_still_kept_out():
    text = "A\x1b\u202e\u2066\u200b\x9b\u200dna"
    assert typed_name(text) == "A\u200dna"
    assert harmless(text) == "A\\x1b\\u202e\\u2066\\u200b\\x9b\u200dna"
    assert drawable(text) == "Ana"


def test_a_joiner_makes_neither_another_person_nor_a_name():
    assert person_key(PERSIAN) == person_key(PERSIAN.replace("\u200c", ""))
    assert not person_key(typed_name("\u200c\u200d"))
