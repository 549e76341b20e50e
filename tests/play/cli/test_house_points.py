"""A game with house points, wherever it is kept or shown, and the links of the newer boxes."""

import json
from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

import pytest

from dixit_scorekeeper.cli import main
from dixit_scorekeeper.config.settings import PointSettings
from dixit_scorekeeper.game.careers import Ledger, results_of
from dixit_scorekeeper.game.points import POINT_RANGES
from dixit_scorekeeper.game.rules import EDITIONS, HouseRules
from dixit_scorekeeper.game.stats import tallies
from dixit_scorekeeper.sheets import bg_stats
from dixit_scorekeeper.store.store import Store
from dixit_scorekeeper.ui.wording.points import cases
from tests.play.cli.test_export import Page, rows_of
from tests.support.evenings import evening
from tests.unit.game.test_people import finished
from tests.unit.store import samples

GAME = replace(samples.house_points(), started="2025-03-01T20:00:00+01:00")


@pytest.fixture
def run(tmp_path, capsys):
    with Store.open(tmp_path / "data") as store:
        store.add([GAME])

    def run(*words, data="data"):
        assert main([*map(str, words), "--data", str(tmp_path / data)]) == 0
        return capsys.readouterr().out

    return run


def play_in(game):
    return json.loads(parse_qs(urlsplit(bg_stats.link(game)).query)["data"][0])


def with_house_points(game):
    return replace(game, rules=HouseRules(points={"decoy": 2}).over(game.rules))


def test_the_terminal_marks_the_game_and_states_its_points(run):
    assert "(2 dials) (house points)" in run("history")
    told = run("history", "1")
    assert "house points" in told and "Storyteller -4, Each dial on it +3" in told
    assert "drew 2 votes" in told and "capped" not in told


def test_the_exports_mark_it_and_the_backup_brings_it_back(run, tmp_path):
    rows = rows_of(run("export", "--format", "csv"))
    assert {row["house_points"] for row in rows} == {"clue=-4 decoy=-1"}
    assert [row["total"] for row in rows[-3:]] == ["-4", "4", "0"]
    assert json.loads(run("history", "1", "--json"))["house_points"] == {"clue": -4, "decoy": -1}
    page = Page(run("export", "--format", "html"))
    assert "house points" in "".join(page.texts) and "Each vote on a decoy -1" in "".join(
        page.texts
    )
    heights = [
        int(p.split(",")[1]) for line in page.all("polyline") for p in line["points"].split()
    ]
    assert (min(heights), max(heights)) == (0, 280)
    run("export", tmp_path / "games.json")
    run("import", tmp_path / "games.json", data="other")
    with Store.open(tmp_path / "other") as store:
        assert list(store.games()) == [GAME]
        assert {person.best for person in store.people()} == {None}


def test_bg_stats_gets_the_mark_and_a_score_below_zero():
    play = play_in(GAME)
    assert (play["board"], play["players"][-1]["score"]) == ("house points", -4)


@pytest.mark.parametrize(
    ("edition", "name", "number"),
    [
        ("odyssey-2024", "Dixit: Odyssey", 92828),
        ("disney", "Dixit: Disney Edition", 381308),
        ("journey", "Dixit: Journey", 121288),
    ],
)
def test_bg_stats_gets_the_box(edition, name, number):
    play = play_in(evening(1, edition=edition, rounds=0))
    assert (play["game"]["name"], play["game"]["bggId"], "board" in play) == (name, number, False)


def test_house_points_set_no_score_record_and_are_none_to_beat():
    usual, better = finished(Ana=9, Bo=1, Cy=2), finished(Ana=12, Bo=5, Cy=2)
    house = with_house_points(finished(Ana=90, Bo=80, Cy=-7))

    def broken(earlier, game):
        return [
            (r.kind, r.name) for r in Ledger.of(earlier).records_broken_by(results_of(game), "")
        ]

    assert broken([usual], house) == [("streak", "Ana")]
    assert broken([house], usual) == [("streak", "Ana")]
    assert {("score", "Ana"), ("own best", "Bo")} <= set(broken([usual, house], better))
    careers = [career[:5] for career in Ledger.of([house, usual, house]).careers()]
    assert careers == [("Ana", 3, 3, 189, 9), ("Bo", 3, 0, 161, 1), ("Cy", 3, 0, -12, 2)]


def test_a_best_round_can_be_a_loss():
    assert tallies(GAME.standing)[0].best_round == -4


@pytest.mark.parametrize(
    ("edition", "points"),
    [
        ("party", {"clue": 9}),
        ("dixit", {"party_red": -1, "lone_finder": 5, "single_vote": 5}),
        ("odyssey-2024", {"all_found": 4}),
    ],
)
def test_points_that_change_nothing_leave_a_game_unmarked(edition, points):
    assert HouseRules(points=points).over(EDITIONS[edition]) == EDITIONS[edition]


def test_every_number_has_its_words_and_its_house_rule():
    worded = {key for rules in EDITIONS.values() for case in cases(rules) for key in case.paid}
    assert worded == set(POINT_RANGES) == set(vars(PointSettings()))
