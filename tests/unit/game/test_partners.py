from itertools import pairwise, product

import pytest

from dixit_scorekeeper.game.events import ChooseStoryteller, Join, Player, SkipStoryteller
from dixit_scorekeeper.game.partners import partner_to_tell
from tests.unit.game.table import after, all_find, new_game


def tellers(game, rounds):
    """Such as "0a 1a 0b": the pair, and which of its two."""
    told = []
    for _ in range(rounds):
        told.append(f"{game.standing.storyteller}{'ab'[partner_to_tell(game)]}")
        game = all_find(game)
    return " ".join(told)


def test_only_pairs_have_partners():
    assert partner_to_tell(new_game("dixit")) is None


def test_the_turn_goes_round_every_person_lap_after_lap():
    assert tellers(new_game("team", 3, laps=2), 12) == " ".join(["0a 1a 2a 0b 1b 2b"] * 2)


def test_a_skip_uses_up_one_partners_turn_until_it_is_undone():
    skipped = after(new_game("team", 3), SkipStoryteller(0))
    assert tellers(skipped, 3) == "1a 2a 0b"
    assert tellers(skipped.undo(), 1) == "0a"


def test_a_pair_that_is_passed_over_keeps_its_first_partner_next():
    game = after(all_find(new_game("team", 3)), ChooseStoryteller(0))
    assert tellers(game, 3) == "0b 1a 2a"


def test_nobody_tells_twice_running_when_a_pair_joins():
    game = after(all_find(new_game("team", 3, laps=2), 4), Join(Player(4, "Late"), after=2))
    assert tellers(game, 9) == "1b 3a 2b 3b 0a 1a 2a 3a 0b"


@pytest.mark.parametrize("pairs", [3, 4, 5])
def test_each_person_tells_once_a_lap_whenever_and_wherever_a_pair_joins(pairs):
    everyone = sorted(f"{pair}{who}" for pair in range(pairs + 1) for who in "ab")
    for played, neighbour in product(range(1, 2 * pairs), range(pairs)):
        game = new_game("team", pairs, laps=2)
        joined = after(all_find(game, played), Join(Player(pairs + 1, "Late"), after=neighbour))
        told = f"{tellers(game, played)} {tellers(joined, 2 * len(everyone) - played)}".split()
        assert sorted(told[: len(everyone)]) == sorted(told[len(everyone) :]) == everyone
        assert all(one[0] != other[0] for one, other in pairwise(told)), told
