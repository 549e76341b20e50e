"""Everything that is written, against `fixtures/written-format.txt`.

If this fails, an older release can no longer read what is saved. Follow "Changing the format" in
`docs/saves.md`. While the format is unreleased, this records the pin and its fixtures again:

    python -m tests.unit.store.test_format_pin
"""

import re
import shutil
import sqlite3
import tempfile
from contextlib import closing
from dataclasses import MISSING, fields, is_dataclass
from pathlib import Path
from typing import get_args, get_type_hints

import pytest

from dixit_scorekeeper.game.events import Rename
from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.sheets import backup
from dixit_scorekeeper.store.disk import files
from dixit_scorekeeper.store.format.codec import to_json
from dixit_scorekeeper.store.format.rows import FORMAT, as_text, pack
from dixit_scorekeeper.store.store import Store
from dixit_scorekeeper.ui.state.table import Sitting
from tests.support.paths import FIXTURES
from tests.unit.store import samples

PIN = FIXTURES / "written-format.txt"
# The newest format that people have files of. Its fixtures and the older ones are never made anew.
RELEASED = 3
# What the fixtures of each format hold. A game with a new field or event goes into the last list.
GAMES_OF = {1: [samples.eventful(), samples.team(), samples.party()]}
GAMES_OF[2] = [
    samples.eventful(),
    samples.team().after(Rename(1, "Zoë", partner=True)),
    samples.party(),
]
GAMES_OF[3] = [samples.house_points(), *GAMES_OF[2]]
GAMES_OF[4] = [samples.with_versions(), *GAMES_OF[3]]
GAMES = GAMES_OF[FORMAT]


def classes_in(kind, found):
    if is_dataclass(kind) and kind.__name__ not in found:
        found[kind.__name__] = kind
        for hint in get_type_hints(kind).values():
            classes_in(hint, found)
    for part in get_args(kind):
        classes_in(part, found)
    return found


def spelled(kind):
    """The same in every Python, and wherever a class is kept."""
    if not get_args(kind):
        return getattr(kind, "__name__", repr(kind))
    name = re.sub("UnionType|Optional", "Union", getattr(kind, "__name__", "Union"))
    return f"{name}[{', '.join(map(spelled, get_args(kind)))}]"


def class_lines():
    for name, kind in sorted(classes_in(tuple[Game, Sitting], {}).items()):
        yield f"class {name}"
        for field in fields(kind):
            default = field.default if field.default_factory is MISSING else field.default_factory()
            shown = "" if default is MISSING else f" = {as_text(to_json(default))}"
            yield f"    {field.name}: {spelled(get_type_hints(kind)[field.name])}{shown}"


def write_folder(folder):
    with files.drafting(folder / files.SAVE_FILE, origin="0123456789abcdef"):
        pass
    files.install(folder / files.SAVE_FILE)
    with Store.open(folder) as store:
        store.save(GAMES[-1], {"language": "fr"}, [samples.game("deleted"), *GAMES[:-1]])
        store.delete("deleted")
    return store.path


def written(folder):
    lines = [*class_lines(), ""]
    with closing(sqlite3.connect(write_folder(folder))) as db:
        for pragma in ("user_version", "application_id", "page_size", "auto_vacuum"):
            lines.append(f"{pragma} {db.execute(f'PRAGMA {pragma}').fetchone()[0]}")
        for table, sql in db.execute("SELECT name, sql FROM sqlite_master WHERE sql NOT NULL"):
            lines += ["", sql, *map(repr, db.execute(f"SELECT * FROM {table}"))]
    return "\n".join([*lines, "", "".join(backup.write(GAMES))])


def record(fixtures, released=RELEASED):
    if released >= min(FORMAT, backup.VERSION):
        raise SystemExit(f"Format {released} is released: raise FORMAT and VERSION first.")
    with tempfile.TemporaryDirectory() as scratch:
        (fixtures / PIN.name).write_text(written(Path(scratch)), "utf-8")
        shutil.copyfile(Path(scratch, files.SAVE_FILE), fixtures / f"format-{FORMAT}.db")
    (fixtures / f"export-{backup.VERSION}.json").write_text("".join(backup.write(GAMES)), "utf-8")


def test_a_released_format_is_never_recorded_again(tmp_path):
    with pytest.raises(SystemExit, match="is released"):
        record(tmp_path, released=FORMAT)
    assert samples.contents(tmp_path) == {}


def test_what_is_written_has_not_changed(tmp_path):
    assert written(tmp_path).splitlines() == PIN.read_text("utf-8").splitlines()


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_save_file_and_an_export_of_each_format_open_whole(tmp_path, version):
    wanted = GAMES_OF[version]
    shutil.copyfile(FIXTURES / f"format-{version}.db", tmp_path / files.SAVE_FILE)
    with Store.open(tmp_path) as store:
        assert (list(store.games()), store.recovery) == (wanted, None)
    exported = (FIXTURES / f"export-{version}.json").read_text()
    assert f'"version":{version},' in exported
    assert backup.read(exported) == list(map(pack, wanted))


if __name__ == "__main__":
    record(FIXTURES)
