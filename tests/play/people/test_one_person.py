"""A person is one record in games, the redo list, the seating, the draft and the totals.

These are a sample of the sequences. `one_person/sequences.py` says how to run more.
"""

import pytest

from tests.play.people.one_person import sequences

A_GAME = [("press", 1, 3, 5), ("begin",), ("round", 1), ("round", 2), ("new_game",)]
TWO_SAMS = [("press", 1, 2, 4), ("begin",), ("new_game",), ("press", 1, 2, 4)]
BY_HAND = {
    "a join that is undone": [
        *A_GAME,
        *(("press", 1, 2, 5), ("begin",), ("join", 3), ("undo",), ("rename", "Tom", "Thomas")),
    ],
    "the first of two Sams": [*TWO_SAMS, ("rename_while_off", "Sam", "Samuel")],
    "the second of two Sams": [*TWO_SAMS, ("rename", "Sam (2)", "Samira")],
    "a Sam who used to be the second": [
        *(("press", 1, 2, 4), ("begin",), ("name", 1, "Bo"), ("rename", "Sam", "Zed")),
    ],
    "a name that is in the seating": [
        *(("import_game", -1, ["Ana", "Bo", "Cy"], 0), ("press", 1, 5, 6)),
        *(("rename", "Ana", "Zed"), ("rename_while_off", "Ana", "Zed")),
    ],
}


@pytest.mark.parametrize("case", BY_HAND)
def test_a_rename_meets(case):
    sequences.play(BY_HAND[case])


@pytest.mark.parametrize("seed", range(3))
def test_the_device_agrees_with_a_recount(seed):
    sequences.play_seed(seed)


@pytest.mark.exhaustive
@pytest.mark.parametrize("seed", range(3, 25))
def test_through_more_sequences(seed):
    sequences.play_seed(seed)
