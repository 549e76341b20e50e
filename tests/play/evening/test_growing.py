"""A table that grows and shrinks keeps its scores, and is told what changes."""

import csv
from dataclasses import replace

import pytest

from dixit_scorekeeper.game import events as ev
from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.game.replay import ImpossibleGame
from dixit_scorekeeper.game.rules import EDITIONS, Ending, HouseRules
from dixit_scorekeeper.sheets import spreadsheet
from dixit_scorekeeper.sheets.story import story
from dixit_scorekeeper.store.format.bounds import check_game
from tests.support.lone import hat_config
from tests.support.paths import PROJECT

# Blue finds the card and draws six votes, which Odyssey would cap at 3.
FIRST_ROUND, ITS_POINTS = [1, *[2] * 6], [3, 9, 0, 0, 0, 0, 0, 0]


@pytest.fixture
def full(switch_on):
    device = switch_on("game: {entry: quick}").sit(8).score(FIRST_ROUND)
    return device.menu("Players", "Someone joins")


@pytest.mark.parametrize(
    ("row", "edition", "says"),
    [
        ("Same rules, more players", "dixit", ""),
        ("Odyssey 2011, pegs", "odyssey", "You may add a second vote"),
    ],
)
def test_a_ninth_joins_and_the_scores_stay(full, row, edition, says):
    full.pick(row).play("p9 p8")
    assert " ".join(full.reading.notice).strip() == f"Black joined {says}".strip()
    assert (full.restart().scores, full.status["edition"]) == ([*ITS_POINTS, 0], edition)
    full.enter([2, *[3] * 7]).play("click click" if says else "click")
    assert full.scores[2] == (3 + 1 + 3 if says else 3 + 7)
    assert full.menu("Players", "Someone joins").screen == "FreeButton"


def test_a_guest_who_thinks_better_of_it_changes_no_rule(full):
    before = full.stage.table.game
    assert full.pick("Odyssey 2011, pegs").play("p9" + " hold" * 5).stage.table.game is before


def test_a_round_from_before_is_mended_by_its_own_rules(full):
    full.pick("Odyssey, 2 dials").play("click " * 7 + "p9 p8")
    assert full.reading.notice == ("Black joined", "Two dials each")
    full.menu("Corrections", "Past rounds", "R1  Red told").play("cw p3 p3 click")
    full.play("p2 p2 click" * (full.screen != "Home"))
    assert full.stage.table.standing.rounds[0].corrected
    assert full.scores == [3, 8, 3, 0, 0, 0, 0, 0, 0]


def test_the_sheets_tell_which_rules_each_round_had(full):
    full.pick("Odyssey 2011, pegs").play("p9 p8").enter([2, *[3] * 7]).play("click click")
    game = full.stage.table.game
    first = game.events[0]
    game = game.after(ev.Correction(1, first))
    check_game(game)
    told = {entry.kind: entry.words for entry in story(game)}
    assert (told["rules"], told["correction"]) == (
        "Odyssey for up to 12",
        "Round 1 corrected: no points changed",
    )
    lines = csv.DictReader("".join(spreadsheet.write([(1, game)])).splitlines())
    editions = {(row["round"], row["edition"]) for row in lines if row["kind"] == "round"}
    assert editions == {("1", "dixit"), ("2", "odyssey")}


def test_a_larger_box_keeps_the_ending_and_the_house_rules():
    house = HouseRules(target=40, bonus_cap=5, expansions=1, points={"clue": 4})
    moved = house.over(EDITIONS["dixit"]).moved_to(EDITIONS["odyssey-2024"])
    assert moved == house.over(EDITIONS["odyssey-2024"])
    assert EDITIONS["original"].moved_to(EDITIONS["dixit"]).ending == Ending(last_card=True)


@pytest.mark.parametrize("rules", [EDITIONS["party"], replace(EDITIONS["dixit"], most=3)])
def test_rules_that_cannot_follow_are_refused(rules):
    players = tuple(ev.Player(n, "") for n in range(1, 7))
    with pytest.raises(ImpossibleGame):
        _ = Game("a", "", EDITIONS["dixit"], players, 0, (ev.ChangeRules(rules),)).standing


@pytest.mark.parametrize(
    ("edition", "seats", "coming", "going"),
    [
        ("odyssey", 6, "You may add a second vote", "One vote each"),
        (
            "dixit",
            3,
            "Hold 6 cards each Lay one decoy each",
            "Hold 7 cards each Lay two decoys each",
        ),
    ],
)
def test_the_screen_says_what_an_arrival_or_a_departure_changes(
    switch_on, edition, seats, coming, going
):
    def said():
        return " ".join(" ".join(device.play("wait:10").reading.notice[1:]).split())

    device = switch_on(f"game: {{edition: {edition}}}").sit(seats)
    device.menu("Players", "Someone joins").play("p9 p2")
    assert said() == coming
    for rows in (("Players", "Black", "Sit out"), ("Players", "Black", "Come back")):
        device.menu(*rows)
        assert said() == (going if "Sit out" in rows else coming)
    device.menu("Players", "Black", "Leave the game", "Yes")
    assert said() == going
    device.menu("Undo: {what}", "Yes")
    assert said() == coming


@pytest.mark.parametrize("build", [hat_config(), ""])
def test_a_guest_joins_where_the_config_names_every_seat(switch_on, build):
    device = switch_on(build + "players: [Ana, Bo, Cy, Dee, Eli]")
    device.play("click " * 7 if build else "p1 p2 p3 p4 p5 click p1")
    device.menu("Players", "Someone joins", "White", "Bo")
    assert [each["name"] for each in device.restart().status["players"]][1:4] == [
        "Bo",
        "White",
        "Cy",
    ]


@pytest.mark.parametrize(("edition", "seats"), [("party", 6), ("team", 3)])
@pytest.mark.parametrize("played", [1, 2, 4])
@pytest.mark.parametrize("after", [0, 1, 2])
def test_everyone_tells_once_whenever_someone_joins(edition, seats, played, after):
    rules = EDITIONS[edition]
    game = Game("a", "", rules, tuple(ev.Player(n + 1, "") for n in range(seats)), 0)
    told = []
    while not game.standing.over:
        if len(told) == played:
            game = game.after(ev.Join(ev.Player(12, ""), after))
        told.append(game.standing.storyteller)
        game = game.after(ev.SkipStoryteller(told[-1]))
    assert sorted(told) == sorted([*range(seats + 1)] * rules.people_per_seat)


def test_undoing_a_ninth_guest_brings_back_the_rules_for_eight(switch_on):
    device = switch_on((PROJECT / "config" / "table-12.yaml").read_text()).sit(8)
    device.menu("Players", "Someone joins").play("pick:odyssey p9 p8 wait:1")
    device.menu("Undo: White joined", "Yes").restart()
    assert (device.status["edition"], len(device.scores)) == ("dixit", 8)
    device.menu("Corrections", "Redo: White joined")
    assert (device.status["edition"], len(device.scores)) == ("odyssey", 9)
    device.menu("Undo: White joined", "Yes").play("click p2 click" + " p2" * 6)
    assert device.scores[:2] == [3, 9]  # Odyssey would pay three of the six votes
