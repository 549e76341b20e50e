import io
import json
import os
import random
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import pytest

from dixit_scorekeeper.cli import main
from dixit_scorekeeper.game import events as ev
from dixit_scorekeeper.sheets import backup, backup_file
from dixit_scorekeeper.store.format.rows import FORMAT
from dixit_scorekeeper.store.reader import BATCH, Reader
from dixit_scorekeeper.store.store import Store
from tests.support.evenings import evening, played_on, shelf
from tests.support.paths import FIXTURES
from tests.unit.store import samples

FIXTURE = FIXTURES / "export-1.json"
GOOD = FIXTURE.read_text()
GAMES = [samples.eventful(), samples.team(), samples.party()]


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def load(folder, tmp_path, capsys):
    def run(content, status=0, flags=()):
        path = tmp_path / "games.json"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        assert main(["import", str(path), "--data", str(folder), *flags]) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return run


def edited(change):
    document = json.loads(GOOD)
    change(document)
    return json.dumps(document)


def test_version_1_always_reads_whole(load, folder):
    assert load(GOOD) == "Added 3 games.\n"
    assert list(Reader(folder).games()) == GAMES
    assert Reader(folder).people()[0].name == "Борис"


def test_the_export_version_keeps_up_with_the_save_format():
    assert backup.VERSION >= FORMAT


def test_a_second_import_writes_nothing(load, folder):
    load(GOOD)
    before = samples.contents(folder)
    assert load(GOOD) == "Added 0 games; 3 were here already.\n"
    assert {name: data for name, (data, _) in samples.contents(folder).items()} == {
        name: data for name, (data, _) in before.items()
    }


def test_only_update_takes_in_another_state_and_names_the_games(load, folder):
    begun = [evening(seed, ("Ana", "Bo", "Cy", "Di"), rounds=2) for seed in (1, 2)]
    ours = [begun[0], played_on(begun[1], random.Random(1), 99)]
    theirs = [played_on(game, random.Random(2), 99) for game in begun]
    load("".join(backup.write(ours)))
    file = "".join(backup.write(theirs))
    assert "Kept the saved copy of 2 games" in load(file)
    assert list(Reader(folder).games()) == ours
    assert load(file, flags=["--update"]).splitlines()[:3] == [
        "Added 0 games.",
        "Updated: #1 (2025-03-01 20:00; Ana, Bo, Cy, Di)",
        "Two copies: #3 (2025-03-01 20:00; Ana, Bo, Cy, Di). "
        "#2 and #3 are one game. Only #2 counts. Delete one.",
    ]
    assert {person.games for person in Reader(folder).people()} == {2}
    assert load(file, flags=["--update"]) == "Added 0 games; 2 were here already.\n"


def test_export_import_export_gives_the_same_bytes(load, folder, tmp_path, capsys):
    with Store.open(tmp_path / "first") as store:
        store.add([*GAMES, *shelf(2 * BATCH + 1, rounds=2)])
        people = store.people()
    main(["export", "--data", str(store.folder)])
    first = capsys.readouterr().out
    load(first)
    main(["export", "--data", str(folder)])
    assert capsys.readouterr().out == first
    assert Reader(folder).count() == 204
    assert Reader(folder).people() == people


def test_a_game_that_was_played_on_is_kept_and_mentioned(load, folder):
    further = samples.team().after(samples.team().events[0])
    with Store.open(folder) as store:
        store.save(further, {"choices": {}})
    assert "Kept the saved copy of 1 game " in load(GOOD)
    assert Reader(folder).load() == (further, {"choices": {}})


def test_a_deleted_game_comes_back(load, folder):
    load(GOOD)
    with Store.open(folder) as store:
        store.delete("team")
    assert load(GOOD) == "Added 1 game; 2 were here already.\n"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_editor_may_save_it_its_own_way(load, folder, encoding):
    text = json.dumps(json.loads(GOOD), indent=2, sort_keys=True, ensure_ascii=False)
    load(text.replace("\n", "\r\n").encode(encoding))
    assert list(Reader(folder).games()) == GAMES
    assert "another state" not in load(GOOD)


def test_standard_input(folder, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(GOOD.encode())))
    assert main(["import", "-", "--data", str(folder)]) == 0
    assert Reader(folder).count() == 3


BAD = {
    "is empty": " \n",
    "not JSON": "\ufeffgame,started,edition\n",
    "save file": b"SQLite format 3\0\xff",
    "compressed": b"\x1f\x8b\x08",
    "cut short": GOOD[: len(GOOD) // 2],
    "line 3: not valid JSON": GOOD.replace('"id":"team"', '"id" "team"'),
    "not an export": "[]",
    "nested too deeply": "[" * 200_000,
    "thousands of digits": "[" + "1" * 5000 + "]",
    "'id' is given twice": GOOD.replace('"id":"team"', '"id":"team","id":"b"'),
    "'version' must be": edited(lambda d: d.update(version=True)),
    "newer release": edited(
        lambda d: (d.update(version=backup.VERSION + 1), d["games"][0].update(new=1))
    ),
    "'games' must be a list": edited(lambda d: d.pop("games")),
    "game 4: expected an object": edited(lambda d: d["games"].append(None)),
    "game 3: 'rules' is missing": edited(lambda d: d["games"][2].pop("rules")),
    "game 3: another game has the id": edited(lambda d: d["games"][2].update(id="team")),
    "game 2: event 1: own card": edited(
        lambda d: d["games"][1]["events"][0]["votes"].update({"1": [3]})
    ),
    "game 1: players[0].name: expected text": edited(
        lambda d: d["games"][0]["players"][0].update(name=7)
    ),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_names_the_cause_and_changes_nothing(load, folder, cause):
    assert cause in load(BAD[cause], status=2)
    assert not folder.exists()


def test_an_oversized_file_is_refused(load, folder, monkeypatch):
    monkeypatch.setattr(backup_file, "MOST_MEGABYTES", 1)
    assert "larger than 1 MB" in load(GOOD + " " * 2**20, status=2)
    assert not folder.exists()


def test_a_running_device_is_left_alone(load, folder):
    with Store.open(folder) as store:
        assert "systemctl stop dixit-scorekeeper" in load(GOOD, status=2)
        assert store.count() == 0


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can act as another user")
def test_root_leaves_no_files_of_its_own_in_the_services_folder():
    program = (
        "import pathlib, sys; from dixit_scorekeeper.cli import main;"
        "from dixit_scorekeeper.config import installed;"
        "installed.SERVICE_DATA = pathlib.Path(sys.argv[1]);"
        "sys.exit(main(['import', sys.argv[2]]))"
    )
    # Not under tmp_path, which only its owner may enter.
    with tempfile.TemporaryDirectory() as folder:
        os.chown(folder, 4321, 4321)
        subprocess.run([sys.executable, "-c", program, folder, FIXTURE], check=True)
        owners = {(path.stat().st_uid, path.stat().st_gid) for path in Path(folder).iterdir()}
        assert owners == {(4321, 4321)}
        assert Reader(Path(folder)).count() == 3


def test_an_earlier_game_goes_last_and_the_help_says_so(load, folder, capsys):
    with Store.open(folder) as store:
        store.add([replace(samples.game("new"), started="2026-01-01")])
    load(GOOD)
    assert [game.id for game in Reader(folder).games()][:2] == ["new", "eventful"]
    with pytest.raises(SystemExit):
        main(["history", "--help"])
    assert "first that was played or imported here" in " ".join(capsys.readouterr().out.split())


def test_a_partners_name_has_the_limit_of_any_other(load):
    team, pair = samples.team(), ev.Player(5, "Ana", True, "x" * 1001)
    for where, game in {
        "players[0].partner": replace(team, players=(pair, *team.players[1:])),
        "events[1].newcomer.partner": team.after(ev.Join(pair, 0)),
        "undone[0].newcomer.partner": team.after(ev.Join(pair, 0)).undo(),
        "the name in events[1]": team.after(ev.Rename(0, pair.partner, partner=True)),
    }.items():
        refusal = load("".join(backup.write([game])), status=2)
        assert f"game 1: the length of {where} must be 0 to 1000" in refusal


@pytest.mark.parametrize(
    ("text", "cause", "games"),
    [
        ('{"format":"dixit-scorekeeper","version":99,"games":[unread', "newer release", 0),
        (json.dumps({**json.loads(GOOD), "version": 99}, sort_keys=True), "newer release", 0),
        (GOOD[:-30], "cut short", 0),
        (edited(lambda document: document["games"][0].update(id="")), "game 1:", 1),
    ],
    ids=["newer", "newer and sorted", "cut short", "a bad game"],
)
def test_a_refusal_does_not_wait_for_games_to_be_played_through(
    load, monkeypatch, text, cause, games
):
    checked, check = [], backup.game_from_json
    monkeypatch.setattr(backup, "game_from_json", lambda data: checked.append(1) or check(data))
    assert cause in load(text, status=2)
    assert len(checked) == games


@pytest.mark.parametrize(
    ("saved", "in_file", "further"), [(4, 2, "the saved copy"), (2, 4, "the file's copy")]
)
def test_plain_import_says_which_copy_is_further_on(load, saved, in_file, further):
    for rounds in (saved, in_file):
        said = load("".join(backup.write([evening(1, ("Ana", "Bo", "Cy", "Di"), rounds=rounds)])))
    assert f"#1: {further} is further on, with 4 rounds to 2." in said
    assert "--update" in said and "delete" not in said
