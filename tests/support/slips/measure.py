"""Seeded rounds with one slip each, and what came of them."""

import random
from typing import NamedTuple

from tests.support.slips import gadget as gadgets
from tests.support.slips import mending, mending_in_2_1
from tests.support.slips.gadget import Gadget, Seating
from tests.support.slips.party import Party, Slip, Truth, a_slip

TABLES = {
    "Dixit, 5": Seating("dixit", 5),
    "Dixit, 8": Seating("dixit", 8),
    "Dixit, 3": Seating("dixit", 3),
    "Odyssey with pegs, 12": Seating("odyssey", 12),
    "Odyssey with dials, 12": Seating("odyssey-2024", 12),
    "Team, 4 pairs": Seating("team", 4),
    "Dixit, 6, two with no button": Seating("dixit", 6, (4, 5)),
    "Odyssey, 9, one with no button": Seating("odyssey", 9, (8,)),
}


class Outcome(NamedTuple):
    slip: Slip
    right: bool  # at the end, by the second scorer
    mends: list[int]  # the inputs of each

    @property
    def needed_no_mend(self):
        return self.right and not self.mends


def outcomes(seating, kind, rounds, seconds=None):
    """`seconds` draws the slip's time from the dice, in place of the usual range."""
    mend = mending.mend if gadgets.plain else mending_in_2_1.mend
    gadget = None
    for number in range(rounds):
        dice, teller = random.Random(f"{seating} {kind} {number}"), number % seating.count
        slip, at = None, seconds(dice) if seconds else None
        while slip is None:
            truth = Truth(seating, teller, dice)
            slip = a_slip(kind, truth, dice, at)
        gadget = gadget or Gadget(seating, teller)
        before, party = gadget.table.standing, Party(gadget, truth, slip, dice)
        party.enter()
        mends = list(mend(party, len(before.rounds)))
        for _screen in range(3):
            gadget.skip(30)
        after = gadget.table.standing
        paid = [now - then for now, then in zip(after.totals, before.totals, strict=True)]
        right = paid == truth.points and gadget.screen in ("Home", "GameOver")
        yield Outcome(slip, right and not gadget.sim.scorekeeper.faults, mends)
        # The game must not end, or the last round's lines would not be one turn from Home.
        nearly_over = max(after.totals) > 70 or after.rounds_left in (1, 2)
        if not right or nearly_over:
            gadget = gadget.close()
    if gadget:
        gadget.close()
