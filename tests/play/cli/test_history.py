import io
import json
import os

import pytest

from dixit_scorekeeper.cli import main
from dixit_scorekeeper.config import installed
from dixit_scorekeeper.game import events as ev
from dixit_scorekeeper.sheets.story import story
from dixit_scorekeeper.store.disk import files
from dixit_scorekeeper.store.format.codec import to_json
from dixit_scorekeeper.store.format.rows import Packed
from dixit_scorekeeper.store.reader import Reader
from dixit_scorekeeper.store.store import Store
from dixit_scorekeeper.ui.state.changes import Choose
from dixit_scorekeeper.ui.state.evening import Tonight
from dixit_scorekeeper.ui.state.table import Sitting
from tests.support.evenings import evening
from tests.unit.store import samples
from tests.unit.store.harms import flipped


@pytest.fixture
def folder(tmp_path):
    with Store.open(tmp_path / "data") as store:
        store.add([samples.eventful(), samples.game("second", rounds=2, over=True)])
        store.save(samples.party(), {})
    return store.folder


@pytest.fixture
def history(folder, capsys):
    def run(*words, status=0, data=folder):
        assert main(["history", "--data", str(data), *map(str, words)]) == status
        printed = capsys.readouterr()
        return printed.err if status == 2 else printed.out

    return run


def ids_in(folder):
    return [game.id for game in Reader(folder).games()]


def test_two_who_have_sat_down_together_do_not_become_one(history, folder):
    with Store.open(folder) as store:
        lineup = (ev.Player(1, "Ana", True), ev.Player(2, "Zed", True))
        store.save(None, to_json(Sitting(lineup=lineup)))
    assert "both sat down" in history("--rename", "Ana", "Zed", "--yes", status=2)
    assert "Zed" not in Reader(folder).names()


def test_the_list_counts_from_the_first(history):
    assert [" ".join(line.split()) for line in history().splitlines()[1:]] == [
        "1 2025-03-01 20:00 Reprint 4 2 won by Борис with 16",
        "2 2025-03-01 20:00 Dixit 3 2 won by Bo with 8",
        "3 date unknown Party 6 1 unfinished (on the device)",
    ]


def test_an_empty_folder_is_not_made_by_looking(history, tmp_path):
    assert history(data=tmp_path / "none") == "No games yet.\n"
    assert json.loads(history("--json", data=tmp_path / "none")) == []
    assert "has no games" in history(1, "--delete", "--yes", data=tmp_path / "none", status=2)
    assert not (tmp_path / "none").exists()


def test_one_game_shows_each_mishap_as_such(history):
    lines = [" ".join(line.split()) for line in history(1).splitlines()]
    wanted = [
        "left Yellow 0",
        "Starting scores: Ana +4, Борис +10",
        "Round 1 (corrected): Ana tells",
        "Борис +4 = 14 found, drew 1 vote",
        "美咲 0 = 0 missed, voted for Борис",
        "Round 1 corrected: 美咲 got 0, not 3",
        "Dee joins with 10 points",
        "Black is now called Dee",
        "Yellow leaves",
        "Points by hand: 美咲 +4",
        "Борис 0 0 0 2 of 2 1 4 Ana, 美咲",
        "Mind reader Борис 2 cards found",
    ]
    assert [line for line in lines if line in wanted] == wanted


def test_an_unfinished_game_has_no_awards_yet(history):
    assert "Award" not in history(3)
    assert json.loads(history(3, "--json"))["awards"] == []


def test_one_game_as_json(history):
    game = json.loads(history(1, "--json"))
    assert [player["score"] for player in game["players"]] == [9, 16, 4, 0, 12]
    assert [player["rank"] for player in game["players"]] == [3, 1, 4, None, 2]
    first, second = (entry for entry in game["history"] if entry["kind"] == "round")
    assert (first["corrected"], first["points"]) == (True, [3, 4, 0, 0])
    assert (second["corrected"], second["points"]) == (False, [2, 2, 0, None, 2])
    assert {"title": "finder", "players": [1], "count": 2} in game["awards"]
    assert json.loads(history("--json"))[0].items() <= game.items()


@pytest.mark.parametrize("game", [samples.eventful(), samples.team(), samples.party(), evening(1)])
def test_the_story_adds_up_to_the_scores(game):
    entries = list(story(game))
    assert entries[-1].totals == game.standing.totals
    assert [e.totals for e in entries if e.scored] == [r.totals for r in game.standing.rounds]


def test_a_second_correction_is_told_against_the_first():
    nobody_found = samples.ROUND.with_vote(1, ())
    game = samples.game(1).after(ev.Correction(1, nobody_found))
    *_, first, second = story(game.after(ev.Correction(1, samples.ROUND)))
    assert first.words == "Round 1 corrected: Ana got 0, not 3; Bo got 3, not 4; Cy got 2, not 0"
    assert second.words == "Round 1 corrected: Ana got 3, not 0; Bo got 4, not 3; Cy got 0, not 2"


def test_the_hall_of_fame_shares_places(history):
    people = json.loads(history("--hall-of-fame", "--json"))
    assert [(p["rank"], p["name"], p["wins"]) for p in people[:3]] == [
        (1, "Борис", 1),
        (1, "Bo", 1),
        (3, "Ana", 0),
    ]
    assert history("--hall-of-fame").splitlines()[3].split() == ["3", "Ana", "0", "2", "15", "9"]


def test_names_cannot_command_the_terminal(history, folder):
    names = ("\x1b[2J\x9b1m", "a\nb\r\x07", "\u202eevil")
    with Store.open(folder) as store:
        store.add([evening(1, names).after(ev.Rename(0, "\x1b]0;x"))])
    for words in ((), (4,), ("--hall-of-fame",), (4, "--json")):
        assert history(*words).replace("\n", "").isprintable()
    assert r"a\nb\r\x07" in history(4)


def test_a_game_that_cannot_be_played_back_keeps_its_number(history, folder):
    with files.writing(folder / files.SAVE_FILE) as tables:
        tables.put(Packed("eventful", "[]", "{}"))
    assert [game["number"] for game in json.loads(history("--json"))] == [2, 3]
    assert json.loads(history(2, "--json"))["id"] == "second"
    assert "cannot be played back" in history(1, status=2)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("0", "numbered 1 to 3"),
        ("4", "numbered 1 to 3"),
        ("-1", "numbered 1 to 3"),
        ("9" * 30, "numbered 1 to 3"),
        ("two", "invalid int"),
        ("--delete", "which game"),
        ("1 --yes", "only goes with --delete"),
        ("1 --delete --json", "does not go with"),
        ("--date 2026-03-01", "which game"),
        ("1 --date 2026-02-30", "not a date"),
        ("1 --date 01/03/2026", "as in 2026-03-01"),
        ("1 --date 2026-03-01 --delete", "does not go with"),
        ("9 --date 2026-03-01", "numbered 1 to 3"),
        ("1 --rename Ana Anna", "leave out the number"),
        ("--rename Ana", "expected 2 arguments"),
        ("--rename Nobody Anna", "nobody is called 'Nobody'"),
        ("--rename Ana \u200b", "blank"),
        ("--rename Ana \udcff", "not valid text"),
        ("--rename Bo Cy --yes", "stay two people"),
        ("1 --hall-of-fame", "leave out the number"),
        ("--config /no/such.yaml", "no such file"),
    ],
)
def test_a_mistake_names_its_cause(history, words, cause):
    assert cause in history(*words.split(), status=2)


@pytest.mark.parametrize(
    ("answer", "status", "left"), [("y\n", 0, 2), ("\n", 1, 3), ("no\n", 1, 3), ("", 2, 3)]
)
def test_deleting_asks_first(history, folder, monkeypatch, answer, status, left):
    monkeypatch.setattr("sys.stdin", io.StringIO(answer))
    history(2, "--delete", status=status)
    assert len(ids_in(folder)) == left


def test_a_deleted_game_leaves_the_hall_of_fame(history, folder):
    history(2, "--delete", "--yes")
    assert ids_in(folder) == ["eventful", "party"]
    assert "Bo" not in [person.name for person in Reader(folder).people()]


@pytest.mark.parametrize(("number", "screen"), [(2, "Seating"), (1, "Quick")])
def test_only_deleting_the_current_game_clears_its_round(history, switch_on, number, screen):
    device = switch_on("game: {entry: quick}")
    device.store.add([samples.eventful()])
    device.change(Choose("display.brightness", 30))
    device.sit(4).play("click p1 wait:1")
    assert device.store.load().session["draft"]
    device.store.close()
    history(number, "--delete", "--yes", data=device.folder)
    table = device.restart().stage.table
    assert screen in device.screen
    assert (table.sitting.draft is None) == (table.game is None) == (number == 2)
    assert table.settings.display.brightness == 30


def test_deleting_the_current_game_does_not_end_the_evening(history, folder):
    session = to_json(Sitting(tonight=Tonight(frozenset({"second"}), "2026-03-01T20:00:00")))
    with Store.open(folder) as store:
        store.save(store.load().game, session)
    history(3, "--delete", "--yes")
    assert Reader(folder).load() == (None, session)


def test_deleting_while_the_service_runs_says_how_to_stop_it(history, folder, monkeypatch):
    monkeypatch.setattr(installed, "SERVICE_DATA", folder)
    with Store.open(folder):
        assert len(history().splitlines()) == 4
        refusal = history(1, "--delete", "--yes", status=2)
    assert "sudo systemctl stop dixit-scorekeeper" in refusal
    assert "sudo systemctl start dixit-scorekeeper" in refusal
    assert len(ids_in(folder)) == 3


def test_deleting_without_permission_says_to_use_sudo(history, folder, monkeypatch):
    monkeypatch.setattr(installed, "SERVICE_DATA", folder)
    monkeypatch.setattr(os, "access", lambda *_: False)
    refusal = history(1, "--delete", "--yes", status=2)
    assert "no permission" in refusal
    assert "again with sudo" in refusal


def test_a_wrong_link_in_the_file_cannot_make_it_delete_another_game(history, folder):
    whole = {path: path.read_bytes() for path in folder.iterdir()}
    data = whole[folder / files.SAVE_FILE]
    pages = {at - at % 4096 for at in (data.index(b'second["'), data.index(b'eventful["'))}
    for at in (page + offset for page in pages for offset in (4, 8, 9, 10, 11, 12, 13)):
        for path, original in whole.items():
            path.write_bytes(flipped(data, at, 0) if original is data else original)
        history(2, "--delete", "--yes")
        assert ids_in(folder) == ["eventful", "party"]


def test_nothing_is_deleted_by_a_number_that_a_lost_game_has_shifted(history, folder, tmp_path):
    for path in (folder / files.SAVE_FILE, folder / files.SPARE_FILE):
        path.write_bytes(path.read_bytes().replace(b'"id":"eventful"', b'"id":"eventfux"'))
    (backup := tmp_path / "backup.json").write_text("last week's")
    assert main(["export", str(backup), "--data", str(folder)]) == 2
    assert backup.read_text() == "last week's"
    assert "1 game could not be recovered" in history(2, "--delete", "--yes", status=2)
    assert ids_in(folder) == ["second", "party"]


def test_a_date_is_mended_and_can_be_taken_back(history, folder):
    assert history(3, "--date", "2026-03-01").startswith("Game 3: 2026-03-01, Party")
    history(2, "--date", "unknown")
    history(1, "--date", "2025-03-01")  # the day was right, so its time stays
    started = [game.started for game in Reader(folder).games()]
    assert started == ["2025-03-01T20:00:00", "", "2026-03-01"]
    assert history(2).startswith("Game 2: date unknown, Dixit")
    assert Reader(folder).load().game.id == "party"


@pytest.mark.parametrize(("answer", "status", "name"), [("y\n", 0, "Anna"), ("\n", 1, "Ana")])
def test_renaming_asks_first(history, folder, monkeypatch, answer, status, name):
    monkeypatch.setattr("sys.stdin", io.StringIO(answer))
    history("--rename", "ana", "Anna", status=status)
    assert [game.players[0].name for game in Reader(folder).games()] == [name, name, "Guest 1"]


def test_a_merge_says_what_it_leaves_and_what_the_config_still_holds(
    history, folder, tmp_path, monkeypatch
):
    with Store.open(folder) as store:
        store.add([samples.game("third", names=("Ana", "Di", "Ed"), over=True)])
    (config := tmp_path / "config.yaml").write_text("players: [ANA, Bo, Cy]")
    monkeypatch.setattr("sys.stdin", io.StringIO())
    assert "add --yes" in history("--rename", "Ana", "Bo", status=2)
    assert history("--rename", "Ana", "Bo", "--yes", "--config", config).splitlines() == [
        "Ana is now Bo in 2 games.",
        "Ana stays in 1 game that Bo played too.",
        "The config still has Ana under `players`. Change it there too.",
    ]
    games = {person.name: person.games for person in Reader(folder).people()}
    assert (games["Bo"], games["Ana"]) == (3, 1)


def test_a_pair_is_shown_with_both_names(history, folder):
    with Store.open(folder) as store:
        named = samples.team().after(ev.Rename(0, "Al")).after(ev.Rename(0, "Di", partner=True))
        store.add([named.after(ev.EndNow())])
    assert "won by Al & Di and Pair 2 with 4" in history(4)
    assert "Di plays with Al" in history(4)
    assert json.loads(history(4, "--json"))["players"][0]["partner"] == "Di"
