"""Every number in the scoring. The names are the keys under `game.points` in the config."""

from dataclasses import fields

from dixit_scorekeeper.frozen import frozen


@frozen
class Points:
    # When some find the storyteller's card.
    clue: int = 3
    clue_per_finder: int = 0
    found: int = 3  # for each vote on that card
    # When all do, and when nobody does: for the others, and for the storyteller.
    all_found: int = 2
    all_found_clue: int = 0
    none_found: int = 2
    none_found_clue: int = 0
    # Extras, added to the points above.
    decoy: int = 1  # for each vote on a player's decoy
    lone_finder: int = 1  # the 4-point rule: for the finder, and for the storyteller
    single_vote: int = 1  # for a finder who could have voted twice
    # Party uses these and no others.
    party_vote: int = 1  # for each player on a shared card
    party_most: int = 5  # how many of those players count
    party_alone: int = 0
    party_red: int = 0


# The lowest and highest value of each: in the config, on the knob and in an imported game.
POINT_RANGES = {each.name: (-9, 9) for each in fields(Points)} | {"party_most": (1, 12)}
