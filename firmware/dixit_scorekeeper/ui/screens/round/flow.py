"""After an answer: the next question or the score, and presses that come just too late."""

from collections.abc import Callable
from functools import partial

from dixit_scorekeeper.frozen import frozen, replace
from dixit_scorekeeper.game.entry import answers, ways
from dixit_scorekeeper.game.entry.half import Draft
from dixit_scorekeeper.game.events import Correction
from dixit_scorekeeper.game.round import PlayerId
from dixit_scorekeeper.ui.engine.screen import Go, Notice, Screen
from dixit_scorekeeper.ui.screens import routes
from dixit_scorekeeper.ui.screens.happen import happen
from dixit_scorekeeper.ui.screens.round.entry import Entry, next_step
from dixit_scorekeeper.ui.state.changes import Change, Enter, Score, TakeBack, several
from dixit_scorekeeper.ui.state.table import Bookmark, Table

# What a player's press does to the draft, at one question.
Answering = Callable[[Entry, PlayerId], Draft]


def go_on(entry: Entry, draft: Draft) -> Go:
    """The last answer scores the round, unless it is a past one or its way ends in Review."""
    reviewed = draft.entry in ways.REVIEWED or draft.corrects is not None
    if reviewed or ways.needs(entry.after(draft)):
        return Go(next_step, Enter(draft))
    return score(entry, draft, routes.step(Bookmark("review")))


def score(entry: Entry, draft: Draft, here: Screen, *, rest_void: bool = False) -> Go:
    """`here` is where the table stays if it is asked something first, and says no."""
    with entry.refusing():
        played = answers.whole(entry.after(draft), rest_void=rest_void)
    if draft.corrects is not None:
        return happen(entry.table, Correction(draft.corrects, played), here)
    show = partial(routes.after_round, before=entry.standing, reviewed=draft.entry in ways.REVIEWED)
    return Go(show, Score(draft, played))


def after(first: Change, go: Go) -> Go:
    return replace(go, change=several(first, go.change) if go.change else first)


@frozen
class Late(Screen):
    """A question that the knob has just closed. It is never shown, and takes only presses."""

    answer: Answering
    rounds: int  # that had been scored when it closed
    corrects: int | None
    quick: bool = False

    guards_taps = flashes_answers = True

    @classmethod
    def of(cls, entry: Entry, answer: Answering, *, quick: bool = False) -> "Late":
        """`quick` is for a question at which a player may press more than once."""
        return cls(answer, len(entry.standing.rounds), entry.draft.corrects, quick)

    def counts_quick_presses(self, table: Table) -> bool:
        return self.quick

    def press(self, table: Table, button: int) -> Go:
        if len(table.standing.rounds) > self.rounds:  # the click scored the round
            return after(TakeBack(), self.press(TakeBack().on(table), button))
        if not (table.sitting.correction if self.corrects else table.sitting.draft):
            return Go(routes.at_rest)  # the correction has been made
        entry = Entry.of(table)
        player = entry.player_at(button)
        with entry.refusing():
            draft = self.answer(entry, player)
        go, said = go_on(entry, draft), entry.after(draft).line_words(player)
        everyone_sees = not (self.quick or draft.entry in ways.REVIEWED)
        return replace(go, notice=Notice(said)) if everyone_sees else go
