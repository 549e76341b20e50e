"""The Odyssey with two dials, through the pins."""

import random

import pytest

from dixit_scorekeeper.config.settings import LANGUAGES
from dixit_scorekeeper.game.points import POINT_RANGES
from dixit_scorekeeper.ui.state.changes import BoxChecked
from tests.play.core.test_show import watched
from tests.play.rounds.test_double_taps import tap
from tests.play.screens.walks.reveal import begin_show
from tests.play.screens.walks.steps import config
from tests.support import plain_scorer as plain

DIALS = "odyssey-2024"
# One for each language: every size, and three with house points.
TABLES = [*((n, False) for n in plain.PLAYERS[DIALS]), (3, True), (7, True), (12, True)]


@pytest.fixture
def table_of(switch_on):
    def table_of(count, **game):
        return switch_on(config(edition=DIALS, **game)).change(BoxChecked(DIALS)).sit(count)

    return table_of


def random_votes(rng, count, teller):
    """Each voter's two dials, by the seat whose card they are on. A few dials are void."""
    finding = rng.choice((0, 0.3, 0.6, 0.9, 1))
    votes = {}
    for voter in (seat for seat in range(count) if seat != teller):
        decoys = [seat for seat in range(count) if seat not in (voter, teller)]
        dials = range(2 - (finding < 1 and rng.random() < 0.05))
        votes[voter] = [teller if rng.random() < finding else rng.choice(decoys) for _ in dials]
    return votes


def words_for(votes, teller, rng):
    dials = [(voter, owner) for voter, owners in votes.items() for owner in owners]
    rng.shuffle(dials)
    finds = [f"p{voter + 1}" for voter, owner in dials if owner == teller]
    counts = [f"p{owner + 1}" for _voter, owner in dials if owner != teller]
    missed, void = len(finds) < 2 * len(votes), len(dials) < 2 * len(votes)
    return ["click", *finds, "click", *counts, *["click"] * missed, *["cw", "click"] * void]


@pytest.mark.parametrize(
    ("count", "has_house_points", "language"),
    [(*table, language) for table, language in zip(TABLES, LANGUAGES, strict=True)],
)
def test_a_whole_game_agrees_with_the_plain_scorer(switch_on, count, has_house_points, language):
    rng = random.Random(count)
    house = {key: rng.randint(*POINT_RANGES[key]) for key in POINT_RANGES if has_house_points}
    entry = ("cards", "quick", "secret", "reveal", "auto")[count % 5]  # which makes no difference
    faults = set()
    device = switch_on(
        config(language, edition=DIALS, entry=entry, points=house),
        on_draw=lambda stage, canvas: faults.update(canvas.faults),
    )
    device.change(BoxChecked(DIALS)).sit(count)
    totals, played = [0] * count, 0
    while not plain.is_over(DIALS, totals, played) and played < 20:
        assert not device.status["over"]
        teller = played % count
        votes = random_votes(rng, count, teller)
        *words, last = words_for(votes, teller, rng)
        begin_show(device.play(" ".join(words)), last)
        points = plain.score(DIALS, count, teller, votes, house=house)
        totals, played = [a + b for a, b in zip(totals, points, strict=True)], played + 1
        assert device.scores == totals
        assert device.oled.pixels() == device.sim.scorekeeper.canvas.pixels()
    assert (device.restart().scores, faults) == (totals, set())
    if not has_house_points:
        assert device.status["winners"] == [seat + 1 for seat in plain.winners(totals)]


def test_quick_presses_count_and_a_third_takes_both_back(table_of):
    device = table_of(4).play("click")
    for pressed, dials in ((2, (1, 1)), (1, ()), (1, (1,))):
        assert tap(device, *[2] * pressed).stage.table.sitting.draft.round.finds == [*dials]
        assert ("took it back" in device.text) <= (not dials)
    assert device.play("wait:1").restart().play("click").screen == "Counts"
    assert "5 votes left" in device.text


def test_every_voter_can_find_it_and_the_clue_be_just_right(table_of):
    device = table_of(4)
    said = watched(device, "click p2 p2 p3 p3 p4 click p2 click")
    assert any("Right dials: 5 of 6" in text for text in said)
    assert device.scores == [3, 7, 6, 3]


def test_someone_who_is_away_has_no_dials(table_of):
    assert table_of(4).play("click p2 p2 p3 p3 click click cw cw click").scores == [0, 4, 4, 0]


def test_nobody_can_count_their_own_dials(table_of):
    device = table_of(4).play("click p2 p2 p3 click p4 p4 p2")
    assert "1 vote too many" not in device.text and "That cannot be right" in device.text
    assert device.play("click").status["rounds"] == 0


def test_a_past_round_is_mended_dial_by_dial(table_of):
    """Every dial had found it, so that round has no counts yet."""
    device = table_of(4).play("click p2 p2 p3 p3 p4 p4 click")
    assert device.scores == [0, 4, 4, 4]
    device.menu("Corrections", "Past rounds").play("click cw p4 p4 click p2 click")
    assert device.play("wait:1").restart().scores == [3, 7, 6, 3]
    assert device.play("p4 cw p4 click cw p2 ccw click").scores == [0, 4, 4, 4]
