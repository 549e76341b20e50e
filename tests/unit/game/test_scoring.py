import itertools
import random

import pytest

from dixit_scorekeeper.game.points import POINT_RANGES
from dixit_scorekeeper.game.round import Round, check_whole
from dixit_scorekeeper.game.rules import EDITIONS, SECOND_HAND
from dixit_scorekeeper.game.scoring import Gain, score_round
from tests.support import plain_scorer as plain
from tests.unit.game.table import after, new_game, round_of, votes

TABLES = [(edition, players) for edition in plain.PLAYERS for players in plain.PLAYERS[edition]]
IMAGINARIUM = {
    "clue_per_finder": 1,
    "all_found": 0,
    "all_found_clue": -3,
    "none_found": 0,
    "none_found_clue": -2,
}


def points(edition, players, played):
    seats = tuple(range(players))
    gains = score_round(check_whole(played, EDITIONS[edition], seats), EDITIONS[edition], seats)
    return [gains[seat].total for seat in seats]


def cards_on_table(edition, players, teller):
    """Each card's owner."""
    decoys = [seat for seat in range(players) if seat != teller]
    if edition == "team":
        return [teller, plain.PARTNER, *decoys]
    return [teller, *decoys * (2 if players == 3 else 1)]


def both_forms(teller, table, cards):
    """The round by card numbers, and the votes as the plain scorer takes them."""
    laid = dict(enumerate(table, 1))
    voted = {card: laid[card] for chosen in cards.values() for card in chosen}
    owners = {card: teller if owner == plain.PARTNER else owner for card, owner in voted.items()}
    partner = next((card for card in voted if voted[card] == plain.PARTNER), None)
    by_owner = {voter: [laid[card] for card in chosen] for voter, chosen in cards.items()}
    return Round(teller, cards, owners, partner), by_owner


def test_the_editions_seat_the_right_numbers():
    assert {name: range(r.fewest, r.most + 1) for name, r in EDITIONS.items()} == plain.PLAYERS


@pytest.mark.parametrize(
    ("edition", "players"),
    [
        pytest.param(edition, players, marks=[pytest.mark.exhaustive] * (players > 4))
        for edition, players in TABLES
        # Two dials give far more rounds. Disney and Journey differ from Dixit only in their ends.
        if players <= (4 if edition in SECOND_HAND else 6) and edition != "party"
    ],
)
def test_every_legal_round(edition, players):
    for teller in range(players):
        table = cards_on_table(edition, players, teller)
        random.Random(teller).shuffle(table)
        voters = [seat for seat in range(players) if seat != teller]
        options = [[(), *((n,) for n, o in enumerate(table, 1) if o != v)] for v in voters]
        if edition == "odyssey-2024":
            pairs = (itertools.combinations_with_replacement(each, 2) for each in options)
            options = [[one + other for one, other in each] for each in pairs]
        for cards in itertools.product(*options):
            played, by_owner = both_forms(teller, table, dict(zip(voters, cards, strict=True)))
            expected = plain.score(edition, players, teller, by_owner)
            assert points(edition, players, played) == expected, by_owner
            if players < 6:
                assert points(edition, players, round_of(teller, by_owner)) == expected, by_owner


@pytest.mark.exhaustive
def test_every_party_round_of_six():
    """Cards differ only in being red or not, so one red card stands for all."""
    for cards in itertools.product(range(1, 7), repeat=6):
        played = Round(0, {seat: (card,) for seat, card in enumerate(cards)}, red_card=3)
        assert points("party", 6, played) == plain.score_party(cards, 3), cards


def random_round(dice, edition, players, teller, house=None):
    if edition == "party":
        cards, red = (
            [dice.choice((None, 1, 1, 1, 2, 3, players)) for _ in range(players)],
            dice.randint(1, 4),
        )
        chosen = {seat: (card,) if card else () for seat, card in enumerate(cards)}
        return Round(teller, chosen, red_card=red), plain.score_party(cards, red, house)
    table = cards_on_table(edition, players, teller)
    most = 2 if edition == "odyssey" and players >= 7 else 1
    # Votes must bunch up for the cap and the all-found rule to come into play.
    favourites = dice.choice((2, 3, len(table)))
    chosen = {}
    for voter in set(range(players)) - {teller}:
        allowed = [n for n, owner in enumerate(table, 1) if owner != voter][:favourites]
        chosen[voter] = tuple(dice.sample(allowed, dice.choice((0, 1, 1, 1, most, most, most))))
        if edition == "odyssey-2024":
            chosen[voter] = tuple(dice.choices(allowed, k=dice.choice((1, 2, 2, 2, 2, 2))))
    played, by_owner = both_forms(teller, table, chosen)
    return played, plain.score(edition, players, teller, by_owner, house=house)


@pytest.mark.parametrize(("edition", "players"), TABLES)
def test_any_house_points(edition, players):
    dice, seats = random.Random(f"{edition} {players}"), tuple(range(players))
    for _ in range(30):
        house = {key: dice.randint(*POINT_RANGES[key]) for key in dice.sample([*POINT_RANGES], 9)}
        rules = new_game(edition, players, points=house).rules
        played, expected = random_round(dice, edition, players, 0, house)
        assert [gain.total for gain in score_round(played, rules, seats).values()] == expected


@pytest.mark.parametrize(("edition", "players"), TABLES)
def test_whole_games(edition, players):
    dice = random.Random(players)
    for _ in range(5):
        game, totals, rounds = new_game(edition, players), [0] * players, 0
        while not plain.is_over(edition, totals, rounds):
            assert not game.standing.over
            assert game.standing.storyteller == rounds % players
            played, gains = random_round(dice, edition, players, rounds % players)
            game, rounds = game.after(played), rounds + 1
            totals = [total + gain for total, gain in zip(totals, gains, strict=True)]
            assert list(game.standing.totals) == totals
        assert list(game.standing.winners) == plain.winners(totals)
        assert [game.standing.rank(seat) for seat in range(players)] == plain.places(totals)


@pytest.mark.parametrize(
    ("edition", "cast", "expected"),
    [
        ("original", "1>2 2>0 3>2 4>1", [3, 1, 5, 0, 0]),
        ("dixit", "1>0 2>0 3>0", [0, 2, 2, 2]),
        ("dixit", "1>2 2>1 3>1", [0, 4, 3, 2]),
        ("dixit", "1>0 2>1", [3, 4, 0]),
        ("original", "1>0 2>1", [4, 5, 0]),
        ("dixit", "1>0 2>1 3>1 4>1 5>1", [3, 7, 0, 0, 0, 0]),
        ("odyssey", "1>0 2>1 3>1 4>1 5>1", [3, 6, 0, 0, 0, 0]),
        ("odyssey", "1>0 2>0,1 3>1 4>1,2 5>1 6>3,4", [3, 7, 4, 1, 1, 0, 0]),
        ("odyssey-2024", "1>0,0 2>0,1 3>1,1", [3, 9, 3, 0]),
        ("odyssey-2024", "1>0,0 2>0,0 3>0,1", [3, 7, 6, 3]),
        ("odyssey-2024", "1>2,2 2>1,3 3>1,2", [0, 4, 5, 3]),
        ("odyssey-2024", "1>0,0 2>0,0 3>0,0", [0, 4, 4, 4]),
        # A void dial is a wrong guess, and the other earns no point for being the only one.
        ("odyssey-2024", "1>0,0 2>0,0 3>0", [3, 6, 6, 3]),
        ("team", "1>0 2>partner 3>1", [4, 4, 0, 0]),
        # The single vote's point stands when everyone found the card.
        ("odyssey", "1>0 2>0,1 3>0 4>0 5>0 6>0", [0, 4, 2, 3, 3, 3, 3]),
        # No vote is a wrong guess, so not everyone found the card.
        ("dixit", "1>0 2>0 3>", [3, 3, 3, 0]),
        ("dixit", "1> 2> 3>", [0, 2, 2, 2]),
    ],
)
def test_worked_examples(edition, cast, expected):
    assert points(edition, len(expected), round_of(0, votes(cast))) == expected
    assert plain.score(edition, len(expected), 0, votes(cast)) == expected


def test_the_worked_example_of_party_mode():
    cards, expected = [1] * 6 + [2, 2, 3], [5] * 6 + [0, 0, 0]
    played = Round(0, {seat: (card,) for seat, card in enumerate(cards)}, red_card=2)
    assert points("party", 9, played) == plain.score_party(cards, 2) == expected


@pytest.mark.parametrize(
    ("edition", "house_rules", "cast", "expected"),
    [
        ("original", {"four_point_rule": "off"}, "1>0 2>1", (3, 4, 0)),
        ("dixit", {"four_point_rule": "all"}, "1>0 2>1 3>1", (4, 6, 0, 0)),
        ("dixit", {"four_point_rule": "all"}, "1>0 2>0 3>1", (3, 4, 3, 0)),
        ("dixit", {"bonus_cap": 1}, "1>0 2>1 3>1", (3, 4, 0, 0)),
        ("odyssey", {"bonus_cap": 0}, "1>0 2>1 3>1 4>1 5>1", (3, 7, 0, 0, 0, 0)),
        ("dixit", {"points": IMAGINARIUM}, "1>0 2>0 3>1", (5, 4, 3, 0)),
        ("dixit", {"points": IMAGINARIUM}, "1>0 2>0 3>0", (-3, 0, 0, 0)),
        ("dixit", {"points": IMAGINARIUM}, "1>2 2>1 3>1", (-2, 2, 1, 0)),
        # The 4-point rule adds to the house's points, and the cap limits them both ways.
        ("original", {"points": {"clue": 1, "found": 5}}, "1>0 2>1", (2, 7, 0)),
        ("odyssey", {"points": {"decoy": 2}}, "1>0 2>1 3>1", (3, 6, 0, 0)),
        ("odyssey", {"points": {"decoy": -2}}, "1>0 2>1 3>1", (3, 0, 0, 0)),
    ],
)
def test_house_rules(edition, house_rules, cast, expected):
    assert after(new_game(edition, len(expected), **house_rules), cast).standing.totals == expected


def test_each_gain_has_its_reason():
    game = after(new_game("odyssey", 7), "1>0 2>0,1 3>1 4>1 5>1 6>")
    gains = game.standing.rounds[0].gains
    assert gains[1] == Gain("found", base=3, single_vote=1, bonus=3, votes_drawn=4)
    assert [gains[seat].reason for seat in (0, 3, 6)] == ["just right", "missed", "no vote"]


def test_a_finder_whose_second_vote_was_void_did_not_cast_one_vote_only():
    played = round_of(0, votes("1>0,2 2>0 3> 4> 5> 6>")).with_void_vote(1, card=2)
    assert points("odyssey", 7, played)[:3] == [3, 3, 4]
