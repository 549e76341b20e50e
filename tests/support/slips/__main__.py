"""Prints the tables under "Slips" in docs/performance.md.

python -m tests.support.slips [ROUNDS]          for each table and each kind of slip
python -m tests.support.slips window [ROUNDS]   for each length of the window for late presses
"""

import sys

from tests.support.slips.measure import TABLES, outcomes
from tests.support.slips.party import QUICKEST, SLIPS

WINDOWS = (0.0, 0.3, 0.5, 0.6, 0.8)


def share(played):
    return f"{sum(each.needed_no_mend for each in played) / len(played):.0%}"


def row(label, played):
    wrong = sum(not each.right for each in played)
    mends = [inputs for each in played for inputs in each.mends]
    over = f"{sum(inputs > 6 for inputs in mends)} of {len(mends)}"
    in_all = max(sum(each.mends) for each in played)
    print("", label, share(played), wrong, max(mends, default=0), over, in_all, "", sep=" | ")


def by_table_and_slip(rounds):
    played = {
        (table, kind): list(outcomes(seating, kind, rounds))
        for table, seating in TABLES.items()
        for kind in SLIPS
    }
    print(" | | right with no mend | wrong at the end | longest mend | over six | all in a round |")
    for label in (*TABLES, *SLIPS):
        row(label, [each for key, some in played.items() if label in key for each in some])
    row("all", [each for some in played.values() for each in some])


def by_window(rounds):
    from dixit_scorekeeper.app.core import taps

    seconds = {
        "late": lambda dice: 0.06 + dice.expovariate(1 / 0.3),
        "early": lambda dice: dice.triangular(0.1, 2 * QUICKEST, QUICKEST + 0.1),
    }
    print(" | window | late, right with no mend | eager, right with no mend |")
    for taps.LATE_SECONDS in WINDOWS:
        shares = [
            share([*outcomes(TABLES["Dixit, 5"], kind, rounds, when)])
            for kind, when in seconds.items()
        ]
        print("", taps.LATE_SECONDS, *shares, "", sep=" | ")


if __name__ == "__main__":
    numbers = [int(word) for word in sys.argv[1:] if word.isdigit()]
    (by_window if "window" in sys.argv else by_table_and_slip)(*numbers or [20])
