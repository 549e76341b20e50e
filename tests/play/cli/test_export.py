import csv
import errno
import gettext
import io
import json
import os
import re
from collections import Counter
from dataclasses import replace
from html.parser import HTMLParser
from itertools import pairwise
from urllib.parse import parse_qs, urlsplit

import pytest

from dixit_scorekeeper.cli import main
from dixit_scorekeeper.game import events as ev
from dixit_scorekeeper.sheets import bg_stats, graph, spreadsheet
from dixit_scorekeeper.sheets.page import write as write_page
from dixit_scorekeeper.store.history.people import Record
from dixit_scorekeeper.store.store import Store
from dixit_scorekeeper.ui.language import current_language
from tests.support.evenings import evening
from tests.support.paths import PROJECT
from tests.unit.store import samples
from tools import catalogues

HOSTILE = ("<script>alert(1)</script>", '"><img src=x>', "=1+1", "a,b\n\x1b[2J", "</svg>&amp;")


@pytest.fixture
def folder(tmp_path):
    with Store.open(tmp_path / "data") as store:
        store.add([samples.eventful(), evening(1, HOSTILE), samples.party(), evening(2, rounds=0)])
    return store.folder


@pytest.fixture
def export(folder, capsys):
    def run(*words, status=0, data=folder):
        assert main(["export", *map(str, words), "--data", str(data)]) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return run


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.texts.append(data)

    def all(self, name):
        return [attributes for tag, attributes in self.tags if tag == name]


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def test_json_has_a_version_and_each_result(export):
    document = json.loads(export())
    assert (document["format"], document["version"]) == ("dixit-scorekeeper", 4)
    assert [game["id"] for game in document["games"]] == [
        *("eventful", "evening-1", "party", "evening-2")
    ]
    assert [p["score"] for p in document["games"][0]["result"]["players"]] == [9, 16, 4, 0, 12]
    assert json.loads(export("--game", 3))["games"] == document["games"][2:3]


@pytest.mark.parametrize("kind", ["json", "csv", "html"])
def test_a_file_gets_the_format_of_its_ending(export, tmp_path, kind):
    path = tmp_path / f"games.{kind.upper()}"
    assert export(path) == f"Wrote 4 games to {path}.\n"
    assert path.read_bytes().decode() == export("--format", kind)


def test_the_points_in_the_csv_add_up(export):
    rows, sums = rows_of(export("--format", "csv", "--game", 1)), Counter()
    for row in rows:
        sums[row["player"]] += int(row["points"])
        assert sums[row["player"]] == int(row["total"])
    assert sums == {"Ana": 9, "Борис": 16, "美咲": 4, "Yellow": 0, "Dee": 12}
    assert {row["round"] for row in rows if row["corrected"] == "1"} == {"1"}
    assert {row["player"] for row in rows if row["winner"] == "1"} == {"Борис"}
    assert [row["player"] for row in rows if row["kind"] == "points by hand"] == ["美咲"]


def test_no_cell_of_the_csv_is_a_formula(export):
    rows = rows_of(export("--format", "csv", "--game", 2))
    assert {"'=1+1", r"a,b\n\x1b[2J"} <= {row["player"] for row in rows}
    cells = [cell for row in rows for cell in row.values()]
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]


@pytest.mark.parametrize("name", ["=A1", "+1", "-x", "@me", "＝1", "007", "1/2", "TRUE", "May 4"])
def test_what_a_spreadsheet_would_work_out_is_marked_as_text(name):
    assert spreadsheet.as_text(name) == f"'{name}"


def test_ordinary_names_are_left_alone_and_semicolons_are_guarded():
    names = ["May", "Anne-Marie", "O'Neil", "美咲", "Marco"]
    assert [spreadsheet.as_text(name) for name in names] == names
    assert spreadsheet.as_text("a;=1+1") == "a;'=1+1"


def test_the_page_fetches_nothing_and_names_stay_text(export):
    text = export("--format", "html")
    page = Page(text)
    assert len(page.all("section")) == 1 + 4
    assert not {"script", "img", "link", "iframe"} & {tag for tag, _ in page.tags}
    assert {tag for tag, a in page.tags if {"src", "href"} & set(a)} == {"a"}
    assert all(link["href"].startswith(bg_stats.ADDRESS) for link in page.all("a"))
    assert "url(" not in text
    assert {HOSTILE[0], HOSTILE[1], HOSTILE[4]} <= set(page.texts)


def test_the_graph_follows_each_score():
    page = Page(graph.graph(samples.eventful(), ()))
    lines = [[p.split(",") for p in line["points"].split()] for line in page.all("polyline")]
    # It is 16 points high, and the lowest score is drawn first.
    scores = [{int(x): round(16 - 16 * int(y) / graph.HEIGHT) for x, y in line} for line in lines]
    assert scores[-2:] == [{1: 10, 2: 12}, {0: 10, 1: 14, 2: 16}]
    assert [line[2] for line in scores] == [0, 4, 9, 12, 16]


def test_twelve_labels_keep_apart():
    page = Page(graph.graph(evening(1, [None] * 12, "odyssey", rounds=1), ()))
    heights = sorted(int(label["y"]) for label in page.all("text") if "class" not in label)
    assert len(heights) == 12
    assert 0 <= heights[0] < heights[-1] <= graph.HEIGHT
    assert min(below - above for above, below in pairwise(heights)) >= graph.LABEL_HEIGHT


def symbols_in(text):
    """Each symbol at the end of a line, and the name beside it."""
    return dict(re.findall(r'"symbol (\w+)" x="21".*?<text[^>]*>(.*?)<', text))


@pytest.mark.parametrize("table", ["table-8", "table-12"])
def test_each_line_has_the_symbol_of_its_button(export, tmp_path, table):
    config = PROJECT / f"config/{table}.yaml"
    caps = re.findall(r"- {name: .*# (\w+)", config.read_text())
    names = [None if table == "table-8" else "Ana", "Red", *(f"P{n}" for n in range(2, len(caps)))]
    with Store.open(tmp_path / "other") as store:
        store.add([evening(1, names, "odyssey", rounds=3)])
    text = export("--format", "html", "--config", config, data=store.folder)
    assert {cap: name[:3] for cap, name in symbols_in(text).items()} == {
        cap: name or "Red" for cap, name in zip(caps, names, strict=True)
    }
    drawn = Counter(re.findall(r'"symbol (\w+)"', text))
    assert drawn == dict.fromkeys(caps, 1 + graph.SYMBOLS_ON_A_LINE)
    assert len(set(re.findall(r'<path fill="[^"]*" d="([^"]*)"', text))) == len(caps)


def test_a_leaver_gives_up_the_symbol_of_a_button_that_was_taken_over():
    game = evening(1, ["Ana", "Bo", "Cy", "Di"], rounds=1).after(ev.Leave(0))
    shown = symbols_in(graph.graph(game.after(ev.Join(ev.Player(1, "Ed", True), 1)), ()))
    assert (shown["heart"], shown["flower"]) == ("Ed", "Ana")


@pytest.mark.parametrize("name", ["games.db", "games.spare", "games.db-journal", "games.db.new"])
def test_the_save_files_are_never_overwritten(export, folder, tmp_path, name):
    before = samples.contents(folder)
    (tmp_path / "link.json").symlink_to(folder / name)
    for path in (folder / name, tmp_path / "link.json"):
        assert "belongs to the saved games" in export(path, "--format", "json", status=2)
    assert samples.contents(folder) == before


def test_nor_is_the_save_file_of_another_folder(export, tmp_path):
    Store.open(tmp_path / "other").close()
    refusal = export(tmp_path / "other/games.db", "--format", "csv", status=2)
    assert "belongs to the saved games" in refusal


def test_a_full_disk_leaves_the_old_export(export, tmp_path, monkeypatch):
    def full(_handle):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    path = tmp_path / "games.json"
    path.write_text("last week's")
    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in export(path, status=2)
    assert path.read_text() == "last week's"
    assert sorted(each.name for each in tmp_path.iterdir()) == ["data", "games.json"]


def test_a_folder_with_no_games_does_not_empty_a_backup(export, tmp_path):
    path = tmp_path / "games.json"
    export(path)
    assert "has no games" in export(path, data=tmp_path / "mistyped", status=2)
    assert len(json.loads(path.read_text())["games"]) == 4
    assert json.loads(export(data=tmp_path / "mistyped"))["games"] == []


def test_a_private_file_stays_private(export, tmp_path):
    path = tmp_path / "games.csv"
    path.touch(0o600)
    export(path)
    assert path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("games.txt", "give --format"),
        ("3", "--game 3"),
        ("a.json --delimiter ;", "only goes with CSV"),
        ("a.csv --delimiter ;;", "--delimiter must be"),
        ("--format pdf", "invalid choice"),
        ("a.json --game 5", "numbered 1 to 4"),
        ("missing/a.json", "folder does not exist"),
        ("data --format json", "Is a directory"),
    ],
)
def test_a_mistake_names_its_cause(export, tmp_path, monkeypatch, words, cause):
    monkeypatch.chdir(tmp_path)
    assert cause in export(*words.split(), status=2)
    assert [each.name for each in tmp_path.iterdir()] == ["data"]


@pytest.mark.parametrize(("given", "delimiter"), [(";", ";"), ("tab", "\t")])
def test_another_delimiter_gives_the_same_cells(export, given, delimiter):
    text = export("--delimiter", given).removeprefix("\ufeff")
    rows = list(csv.DictReader(io.StringIO(text), delimiter=delimiter))
    assert rows == rows_of(export("--format", "csv"))
    assert {row["started"] for row in rows} == {"2025-03-01 20:00:00", "unknown"}


def test_with_semicolons_no_comma_starts_a_formula():
    text = "".join(spreadsheet.write([(1, samples.game(1, names=("a,=1", "b;c", "d")))], ";"))
    assert ";a,'=1;" in text and ';"b;c";' in text


def test_the_sheet_is_in_the_language_of_the_config_or_the_knob(export, tmp_path):
    (config := tmp_path / "config.yaml").write_text("language: de")
    page = Page(export("--format", "html", "--config", config))
    assert page.all("html") == [{"lang": "de"}]
    assert "Gelb" in page.texts and "Yellow" not in page.texts
    assert current_language() == "en"
    assert "Yellow" in export("--format", "csv", "--config", config)
    with Store.open(tmp_path / "data") as store:
        choice = {"chosen": '"fr"', "in_file": '"de"'}
        store.save(None, {"choices": {"language": choice}})
    assert "Jaune" in Page(export("--format", "html", "--config", config)).texts


class Shouted(gettext.NullTranslations):
    """Leaves no small letter in a message, and notes which were asked for."""

    def __init__(self):
        super().__init__()
        self.asked = set()

    def gettext(self, message):
        self.asked.add(message)
        return re.sub(r"\{\w+\}|[a-z]", lambda m: m[0] if m[0][1:] else m[0].upper(), message)

    def ngettext(self, one, many, n):
        return self.gettext(one)


def test_every_word_of_the_sheet_can_be_translated(monkeypatch):
    shouted = Shouted()
    monkeypatch.setattr("dixit_scorekeeper.ui.language._catalogue", lambda language: shouted)
    games = [samples.eventful(), samples.team(), samples.party(), evening(1, "ABCDEFG", "odyssey")]
    page = Page("".join(write_page(enumerate(games), [Record("A", 1, 1, 1, 1)])))
    hints = [a.get(key, "") for _, a in page.tags for key in ("title", "aria-label")]
    text = " ".join(each for each in [*page.texts, *hints] if ":root" not in each)
    assert set(re.findall(r"[A-Za-z]*[a-z]+", text)) == {"Ana", "Dee", "Pair", "Guest", "Odyssey"}
    known = catalogues.messages()
    assert not [asked for asked in shouted.asked if asked not in known]


def play_in(game):
    (link,) = Page("".join(write_page([(1, game)], ()))).all("a")
    assert link["href"].startswith("https://app.bgstatsapp.com/createPlay.html?data=%7B")
    return json.loads(parse_qs(urlsplit(link["href"]).query)["data"][0])


def test_the_link_to_bg_stats():
    game = samples.game("g", names=("A&b #+%", "Zoë", None), over=True)
    play = play_in(replace(game, started="2026-03-01T00:30:00+01:00"))
    keys = ("name", "sourcePlayerId", "startPlayer", "winner", "score", "rank")
    assert play.pop("players") == [
        dict(zip(keys, player, strict=True))
        for player in (
            ("Zoë", "zoë", False, True, 4, 1),
            ("A&b #+%", "a&b #+%", True, False, 3, 2),
            ("Red", "g:2", False, False, 0, 3),
        )
    ]
    box = {"name": "Dixit", "sourceGameId": "39856", "bggId": 39856}
    assert play == {
        "sourceName": "Dixit scorekeeper",
        "sourcePlayId": "g",
        "playDate": "2026-02-28 23:30:00",
        "game": {**box, "highestWins": True, "noPoints": False},
    }


@pytest.mark.parametrize("started", ["2026-03-01", "2026-03-01T23:05:00"])
def test_a_pair_is_two_players_and_a_time_with_no_zone_gives_only_the_day(started):
    game = samples.team().after(ev.Rename(0, "Al")).after(ev.Rename(0, "Di", partner=True))
    play = play_in(replace(game.after(ev.EndNow()), started=started))
    assert (play["playDate"], play["game"]["bggId"]) == ("2026-03-01 12:00:00", 92828)
    winners = [(p["name"], p["startPlayer"]) for p in play["players"] if p["winner"]]
    assert winners == [("Al", True), ("Di", False), ("Pair 2", False)]


@pytest.mark.parametrize("started", ["", "last spring", "0001-01-01T00:00:00+05:00"])
def test_no_date_is_made_up_for_bg_stats(started):
    page = Page("".join(write_page([(1, replace(samples.eventful(), started=started))], ())))
    assert page.all("a") == []
    assert "To log this play in BG Stats, give the game a date first." in page.texts
