"""Whatever the table does: no crash, no dead end, sound totals, and a restart changes nothing."""

import random
import tempfile
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from dixit_scorekeeper.config.settings import ENTRIES
from dixit_scorekeeper.game.events import Join, PointsByHand
from dixit_scorekeeper.ui.state.changes import BoxChecked
from tests.support import plain_scorer as plain
from tests.support.device import Device

RESTING = ("Home", "Seating", "GameOver", "FirstStoryteller")
WANT_THE_KNOB = ("Home", "Votes", "Secret", "AllVotes", "Finders", "Counts", "Twice")
WORDS = [*["click"] * 7, *["cw"] * 6, "ccw", "ccw", "hold", "hold", "wait:5"]
# Pure chance would seldom finish a round or get deep into a menu.
RUNS = [
    *("hold " + "cw " * row + "click" for row in range(11)),
    *("cw " * row + "click" for row in (1, 1, 1, 2, 3, 4, 5)),
    *(f"hold {'cw ' * row}click p2 click click" for row in (2, 3)),  # towards spelling a name
    *(f"hold {'cw ' * row}click click" for row in (2, 3)),  # towards someone joining
    "down:p2 p3 up:p2",
    "round",
    "round",
    "round",
]


def fumble_through_a_round(device, count, rng):
    buttons = [f"p{n}" for n in range(1, count + 1)]
    for _ in range(12 * count):
        if device.screen not in (
            "Home",
            "Votes",
            "Owners",
            "Quick",
            "Secret",
            "AllVotes",
            "Finders",
            "Twice",
            "Fooled",
            "Counts",
        ):
            break
        extra = ["click", "cw"] if device.screen in WANT_THE_KNOB else []
        device.play(rng.choice(buttons + extra * count))
    device.play("click" if rng.random() < 0.7 else "cw click")


def expected_totals(game):
    """From the recorded rounds, by the plain scorer where no house rule is in force."""
    now = game.standing
    totals = [0] * len(game.players) + [e.score for e in game.events if isinstance(e, Join)]
    for event in game.events:
        for player, points in event.points.items() if isinstance(event, PointsByHand) else ():
            totals[player] += points
    usual = plain_rules(game.rules)
    for scored in now.rounds:
        points = [scored.gains[player].total for player in scored.seats]
        if usual and not scored.round.half_void:
            assert points == plain_points(game.rules.edition, scored.round, scored.seats)
        for player, gained in zip(scored.seats, points, strict=True):
            totals[player] += gained
    return tuple(totals)


def plain_rules(rules):
    cap = 3 if rules.edition in ("odyssey", "team") else None
    four = "three" if rules.edition == "original" else "off"
    return (rules.bonus_cap, rules.four_point_rule, rules.house_points) == (cap, four, {})


def plain_points(edition, played, seats):
    if edition == "party":
        return plain.score_party([(*played.votes[p], None)[0] for p in seats], played.red_card)

    def owner(card):
        return plain.PARTNER if card == played.partner_card else seats.index(played.owners[card])

    votes = {seats.index(voter): list(map(owner, cards)) for voter, cards in played.votes.items()}
    for voter, missed in played.unplaced.items():
        votes[seats.index(voter)] += [None] * missed
    teller = played.storyteller
    counted = [
        plain.PARTNER if p == teller else seats.index(p) for p in Counter(played.drawn).elements()
    ]
    away = list(map(seats.index, played.away))
    return plain.score(edition, len(seats), seats.index(teller), votes | {"anyone": counted}, away)


def check_restart(device):
    device.play("wait:1")
    table, screen = device.stage.table, device.stage.screen
    passing = dict.fromkeys(("text", "selected", "off", "lit", "sounds"))
    status = device.status | passing
    device.restart()
    assert device.status | passing == status
    assert (device.stage.table.game, device.stage.table.sitting) == (table.game, table.sitting)
    assert device.stage.screen.bookmark == screen.bookmark


def check_way_out(device):
    for _ in range(80):
        if device.screen in RESTING:
            return
        # Giving up a correction is the one step back that asks first.
        device.play("cw click" if "Drop the change?" in device.text else "hold")
    raise AssertionError(f"no way out of {device.screen}")


def play(edition, entry, count, moves, rng, seen=lambda stage, canvas: None):
    with tempfile.TemporaryDirectory() as folder:
        config = f"game: {{edition: {edition}, entry: {entry}, target: 12}}"
        device = Device(Path(folder), config, on_draw=seen).change(BoxChecked(edition)).sit(count)
        for move in moves:
            if move == "restart" or device.status["off"]:
                check_restart(device)
            elif move == "round":
                fumble_through_a_round(device, count, rng)
            else:
                device.play(move)
            if game := device.stage.table.game:
                assert game.standing.totals == expected_totals(game)
        check_restart(device)
        if device.stage.table.settings.language == "en":
            check_way_out(device)
        device.close()


def moves_for(count):
    return [*WORDS, *RUNS, "restart", *(f"p{n}" for n in range(1, min(12, count + 1) + 1))]


# Disney and Journey have no screen or rule that the others lack.
@pytest.mark.parametrize("edition", [e for e in plain.PLAYERS if e not in ("disney", "journey")])
@settings(max_examples=12, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_random_gestures(edition, data):
    count = data.draw(st.sampled_from(plain.PLAYERS[edition]))
    entry = data.draw(st.sampled_from(ENTRIES))
    moves = data.draw(st.lists(st.sampled_from(moves_for(count)), min_size=40, max_size=120))
    play(edition, entry, count, moves, random.Random(data.draw(st.integers(0, 999))))


@pytest.mark.exhaustive
def test_random_gestures_reach_deep_into_the_menus():
    kinds, rng = set(), random.Random(1)

    def seen(stage, canvas):
        kinds.add(type(stage.screen).__name__)

    for edition, count in (("dixit", 4), ("odyssey", 7), ("party", 6), ("team", 3)):
        for entry in ENTRIES:
            play(edition, entry, count, rng.choices(moves_for(count), k=250), rng, seen)
    assert kinds >= {
        *("Votes", "Owners", "Quick", "Seconds", "Secret", "AllVotes", "RedCard", "StoryOrDecoy"),
        *(
            "Review",
            "RoundShow",
            "RevealShow",
            "Finders",
            "Twice",
            "Fooled",
            "GameOver",
            "Menu",
            "Confirm",
            "Dial",
            "Pages",
            "FreeButton",
            "Spell",
        ),
    }
