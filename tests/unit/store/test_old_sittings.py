"""Half-entered rounds and the knob's choices, as each release saved them.

Release 2.1 wrote `format-3-sittings`: five colours, with French, a brightness of 40 and each way
of entry chosen on the knob. Its config named no way of entry, or for `cards` there was none.
"""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from dixit_scorekeeper.game.round import Round
from dixit_scorekeeper.store.disk.files import SAVE_FILE, SPARE_FILE
from dixit_scorekeeper.store.format.codec import from_json
from dixit_scorekeeper.store.format.rows import State, checksum
from dixit_scorekeeper.store.store import Store
from tests.support.device import Device
from tests.support.paths import FIXTURES
from tests.unit.store.test_upgrades import evenings

ASKED = {
    "cards": "Votes",
    "quick": "Quick",
    "secret": "Secret",
    "reveal": "Fooled",
    "together": "Counts",
    "auto": "Finders",
}


@pytest.mark.parametrize("config", ["", "game: {entry: auto}", "game: {entry: cards}"])
@pytest.mark.parametrize("way", ASKED)
def test_a_format_3_round_goes_on_where_it_stood(tmp_path, way, config):
    shutil.copyfile(FIXTURES / "format-3-sittings" / f"{way}.db", tmp_path / SAVE_FILE)
    with closing(sqlite3.connect(tmp_path / SAVE_FILE)) as db:
        saved = json.loads(db.execute("SELECT session FROM state").fetchone()[0])
    with closing(Device(tmp_path, config, entry=None)) as device:
        for _start in range(2):
            table = device.play("wait:1").stage.table
            chosen = table.settings
            assert (chosen.game.entry, chosen.language, chosen.display.brightness) == (
                way,
                "fr",
                40,
            )
            assert table.sitting.draft.round == from_json(Round, saved["draft"]["round"])
            assert device.screen == ASKED[way]
            device.restart()


def choose_quick(folder, version, in_file):
    """Writes the choice into that format's save file, with the flags that its release wrote."""
    flags = dict.fromkeys(("knows_reveal", "knows_auto")[: version - 1], True)
    choice = {"class": "Choice", "chosen": '"quick"', "in_file": json.dumps(in_file), **flags}
    if version == 3:
        shutil.copyfile(FIXTURES / "format-3-sittings" / "quick.db", folder / SAVE_FILE)
    else:
        (evenings(folder, version) / SPARE_FILE).unlink()
    with closing(sqlite3.connect(folder / SAVE_FILE)) as db, db:
        *values, _seal = db.execute("SELECT * FROM state").fetchone()
        at = State._fields.index("session")
        values[at] = json.dumps(json.loads(values[at]) | {"choices": {"game.entry": choice}})
        seal = checksum(values, version)
        db.execute("UPDATE state SET session = ?, checksum = ?", (values[at], seal))


@pytest.mark.parametrize(
    ("version", "then", "now", "way"),
    [
        *((version, "cards", now, "quick") for version in (1, 2, 3) for now in (None, "cards")),
        (1, "cards", "reveal", "quick"),
        (1, "cards", "auto", "quick"),
        (2, "reveal", "auto", "quick"),
        (3, "auto", "auto", "quick"),
        # In these the builder changed the file.
        (2, "secret", "auto", "auto"),
        (3, "reveal", "auto", "auto"),
        (3, "cards", "reveal", "reveal"),
    ],
)
def test_only_a_builders_edit_overrules_an_old_choice(tmp_path, version, then, now, way):
    choose_quick(tmp_path, version, then)
    Store.open(tmp_path).close()  # a command may upgrade the file before the gadget starts
    with closing(Device(tmp_path, f"game: {{entry: {now}}}" if now else "", entry=None)) as device:
        assert device.stage.table.sitting.draft
        assert device.play("wait:1").restart().stage.table.settings.game.entry == way


def test_after_the_first_start_any_edit_overrules_it(tmp_path):
    choose_quick(tmp_path, 3, "cards")
    with closing(Device(tmp_path, "game: {entry: cards}")) as device:
        device.play("wait:1").restart("game: {entry: auto}")
        assert device.stage.table.settings.game.entry == "auto"
