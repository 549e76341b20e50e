"""Going back from the end of a round. No answer is dropped on the way."""

from dixit_scorekeeper.game.entry import ways
from dixit_scorekeeper.game.entry.half import BY_NUMBER
from dixit_scorekeeper.ui.engine.screen import Go, Screen
from dixit_scorekeeper.ui.screens.round import chosen, opening, owners
from dixit_scorekeeper.ui.screens.round.entry import Entry, next_step
from dixit_scorekeeper.ui.screens.round.flow import after
from dixit_scorekeeper.ui.screens.round.votes import RedCard
from dixit_scorekeeper.ui.state.changes import TakeBack
from dixit_scorekeeper.ui.state.table import Table


def from_the_end(entry: Entry, here: Screen) -> Go:
    """To the last question that was asked."""
    if entry.only_mends:
        return entry.leave(here)
    if entry.rules.mode == "party":
        return Go(RedCard(entry.round.red_card or 1))
    if entry.draft.entry in BY_NUMBER:
        return owners.go_back(entry)
    return Go(next_step) if ways.needs(entry) else chosen.go_back(entry, here)


def take_back(table: Table) -> Go:
    """The round that has just been scored is open again."""
    return after(TakeBack(), from_the_end(Entry.of(TakeBack().on(table)), opening.Finders()))
