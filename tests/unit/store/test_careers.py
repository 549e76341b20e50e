"""Streaks, which follow the dates, and rivals."""

import random
import shutil
from dataclasses import replace
from itertools import groupby

import pytest

from dixit_scorekeeper.game import events as ev
from dixit_scorekeeper.game.careers import Ledger
from dixit_scorekeeper.store.disk.files import SAVE_FILE
from dixit_scorekeeper.store.format.tables import Tables
from dixit_scorekeeper.store.reader import Reader
from dixit_scorekeeper.store.store import Store
from tests.support.paths import FIXTURES
from tests.unit.game.table import after, new_game, round_of, votes
from tests.unit.store import samples

# `OLD_CARD` as the first release of format 2 saved it, with its wrong totals. Never make it anew.
FIXTURE = FIXTURES / "format-2-careers.db"


def bo(wins, started, game_id=None):
    names = ("Ana", "Bo", "Cy") if wins else ("Bo", "Ana", "Cy")
    return replace(samples.game(game_id or started, names=names, over=True), started=started)


ZOE_AND_ABE = ev.Player(1, "Zoe", True, "Abe")


def teams(*events, first=ZOE_AND_ABE):
    pairs = (first, ev.Player(2, "Bob", True, "Flo"), ev.Player(3, "Green"))
    return after(replace(new_game("team", 3, laps=9), players=pairs), *events, ev.EndNow())


AGAIN, FINDS, MISSES = ev.ChooseStoryteller(0), "1>0 2>1", "1>2 2>0"
ZOE_TWICE = (FINDS, AGAIN, MISSES, AGAIN, FINDS, AGAIN, MISSES)
OLD_CARD = [
    teams(*ZOE_TWICE),
    bo(True, "2026-03-01T20:00:00"),
    bo(True, "2026-03-15T20:00:00"),
    bo(False, "2026-03-08T20:00:00"),
    samples.game("now"),
]


def bob_in(*games):
    return next(career for career in Ledger.of(games).careers() if career.name == "Bob")


@pytest.fixture
def store(tmp_path):
    with Store.open(tmp_path) as opened:
        yield opened


@pytest.mark.parametrize("view", [Reader, Store])
def test_a_card_with_the_wrong_totals_of_an_older_release_gives_the_right_ones(tmp_path, view):
    shutil.copyfile(FIXTURE, tmp_path / SAVE_FILE)
    with view.open(tmp_path) as card:
        assert list(card.games()) == OLD_CARD
        assert card.career("Bo")[5:7] == (1, 1)
        assert card.career("Bob").reads_best == ("Zoe", 2, 2)
        assert card.careers() == Ledger.of(OLD_CARD).careers()
    kept = SAVE_FILE if view is Reader else f"{SAVE_FILE}.format-2-1"
    assert (tmp_path / kept).read_bytes() == FIXTURE.read_bytes()


@pytest.mark.parametrize(
    ("games", "streak"),
    [
        ("W03-01 W03-15 L03-08", (1, 1)),
        ("W03-01 L03-15 W03-08", (0, 2)),
        ("W03-01T21:00 L03-01T19:00:00+01:00", (1, 1)),
        ("W03-01T21:00 L03-01", (0, 1)),  # only its day is known, and it was added later
        ("W03-15 W L03-08", (2, 2)),
        ("W03-15 L03-08 W", (2, 2)),
        ("W W L W", (1, 2)),
        ("W03-15 L13-45", (0, 1)),
    ],
)
def test_known_dates_order_a_streak(store, games, streak):
    for number, word in enumerate(games.split(), 1):
        store.add([bo(word[0] == "W", word[1:] and f"2026-{word[1:]}", number)])
    assert store.career("Bo")[5:7] == streak


def test_a_streak_record_counts_the_wins_that_led_up_to_that_game(store):
    store.add([bo(True, "2026-03-01"), bo(False, "2026-03-08"), bo(True, "2026-03-15")])
    assert store.broken_records(bo(True, "2026-03-09")) == []
    for day in ("2026-03-02", "2026-03-16"):
        assert [record[:3] for record in store.broken_records(bo(True, day))] == [
            ("streak", "Bo", 2)
        ]


@pytest.mark.parametrize("seed", range(3))
def test_streaks_agree_with_a_plain_count_through_any_changes(store, seed):
    dice, games = random.Random(seed), {}
    for day in dice.sample(range(1, 29), 20):
        game_id = str(dice.randrange(8))
        game = bo(dice.random() < 0.7, f"2026-03-{day:02}", game_id) if day % 5 else None
        unsaved = store.ledger({game_id: game}).career("Bo")
        store.replace(game) if game else store.delete(game_id)
        games[game_id] = game
        played = sorted(filter(None, games.values()), key=lambda each: each.started)
        wins = [each.players[1].name == "Bo" for each in played]
        runs = [len(list(run)) * won for won, run in groupby(wins)]
        assert store.career("Bo") == unsaved
        assert (unsaved and unsaved[5:7]) == ((runs[-1], max(runs)) if runs else None)


def test_only_a_streak_with_a_game_out_of_order_reads_every_game(store, monkeypatch):
    read, listed = set(), Tables.listed
    monkeypatch.setattr(Tables, "listed", lambda *both: read.add(both[1].id) or listed(*both))

    def games_read_for(*questions):
        read.clear()
        for question in questions:
            question()
        return len(read)

    store.add(bo(True, f"2026-03-{day}") for day in range(10, 30))
    assert games_read_for(store.people, store.names, store.careers) == 1
    store.add([bo(False, "2026-03-15T20:00")])
    assert games_read_for(store.people, store.names) == 1
    assert games_read_for(store.careers) == 21
    store.save(tonight := bo(True, "2026-04-01"), {})
    assert games_read_for(store.careers, lambda: store.broken_records(tonight)) == 1
    assert store.career("Bo")[5:7] == (15, 15)


def test_a_clue_belongs_to_the_partner_who_gave_it():
    assert bob_in(teams(*ZOE_TWICE)).reads_best == ("Zoe", 2, 2)
    skipped = teams(ev.SkipStoryteller(0), AGAIN, *ZOE_TWICE)
    assert bob_in(skipped).reads_best == ("Abe", 2, 2)
    # Another pair told round 1 after all, so it was no turn of Zoe's.
    corrected = teams(*ZOE_TWICE, AGAIN, MISSES, ev.Correction(1, round_of(2, votes("0>2 1>2"))))
    assert bob_in(corrected, corrected).reads_best == ("Abe", 2, 4)


def test_a_pair_with_one_name():
    assert bob_in(teams(*ZOE_TWICE, first=ev.Player(1, "Us", True))).reads_best == ("Us", 2, 4)
    assert bob_in(teams(*ZOE_TWICE, first=ev.Player(1, "Red", False, "Abe"))).reads_best is None


def test_the_decoy_of_the_telling_pair_belongs_to_the_one_who_did_not_tell():
    decoy = round_of(0, {2: [0]}).with_vote_for(1, 0, partner=True)
    assert bob_in(*[teams(decoy)] * 2).fooled_by == ("Abe", 2)
    assert bob_in(*[teams(FINDS, AGAIN, decoy)] * 2).fooled_by == ("Zoe", 2)
