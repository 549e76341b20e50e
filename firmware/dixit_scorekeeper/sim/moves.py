"""The fewest moves that bring the cursor to a row."""

from dixit_scorekeeper.ui.engine.steering import steps_for
from dixit_scorekeeper.ui.view import View

# By script word: which way, and whether it is sideways.
TILTS = {"cw": (1, False), "ccw": (-1, False), "right": (1, True), "left": (-1, True)}


def moves_to(view: View, wanted: int, *, four_ways: bool) -> list[str]:
    """Script words, for a stick with `four_ways` or else for a knob."""
    if not four_ways:
        return ["cw"] * (wanted - view.cursor) + ["ccw"] * (view.cursor - wanted)
    routes: dict[int, list[str]] = {view.cursor: []}
    reached = [view.cursor]
    for at in reached:
        for word, (way, sideways) in TILTS.items():
            there = at + steps_for(view._replace(cursor=at), way, sideways=sideways)
            if there not in routes:
                routes[there] = [*routes[at], word]
                reached.append(there)
    return routes[wanted]
