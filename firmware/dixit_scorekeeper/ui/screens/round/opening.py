"""The questions that everyone answers at once: who found the card, and who voted twice."""

from collections.abc import Sequence
from functools import partial

from dixit_scorekeeper.frozen import frozen, replace
from dixit_scorekeeper.game.entry import answers, ways
from dixit_scorekeeper.game.entry.half import Draft
from dixit_scorekeeper.game.round import PlayerId
from dixit_scorekeeper.ui.drawing.canvas import Canvas
from dixit_scorekeeper.ui.drawing.grid import name_grid, names_above_a_hint
from dixit_scorekeeper.ui.drawing.layout import BODY, STRONG, paragraph
from dixit_scorekeeper.ui.drawing.panel import frame
from dixit_scorekeeper.ui.drawing.sprites import CLICK, FOUND
from dixit_scorekeeper.ui.engine.screen import Go, Notice, Refused, Screen
from dixit_scorekeeper.ui.engine.who import Answer, Who
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.screens import routes
from dixit_scorekeeper.ui.screens.round import chosen, mend
from dixit_scorekeeper.ui.screens.round.entry import Entry, first_step, next_step
from dixit_scorekeeper.ui.screens.round.flow import Late, go_on
from dixit_scorekeeper.ui.state.changes import Enter
from dixit_scorekeeper.ui.state.table import Bookmark, Table
from dixit_scorekeeper.ui.timer import Timer
from dixit_scorekeeper.ui.view import Text, View
from dixit_scorekeeper.ui.wording.lines import on_turn_mend, too_early
from dixit_scorekeeper.ui.wording.names import fill
from dixit_scorekeeper.ui.wording.words import on_click, on_hold_back

MOST_ABOVE_A_LINE = 6  # more names need every line, so the words then go in the footer


@frozen
class _WhoOfYou(Screen):
    """Everyone that it applies to presses, in any order, and then someone clicks."""

    latest: PlayerId | None = None

    def answer(self, entry: Entry, player: PlayerId) -> Draft:
        raise NotImplementedError

    def pressed(self, entry: Entry) -> Sequence[PlayerId]:
        raise NotImplementedError

    def wording(self, entry: Entry) -> tuple[Text, Text, Text]:
        """The question, how to answer it, and a line to keep in view."""
        raise NotImplementedError

    def press(self, table: Table, button: int) -> Go:
        entry = Entry.of(table)
        player = entry.player_at(button)
        with entry.refusing():
            return Go(replace(self, latest=player), Enter(self.answer(entry, player)))

    def turn(self, table: Table, steps: int) -> Go:
        return Go(mend.lines(table, replace(self, latest=None)), closed=self._late(table))

    def click(self, table: Table) -> Go:
        entry = Entry.of(table)
        return replace(go_on(entry, ways.close(entry)), closed=self._late(table))

    def hold(self, table: Table) -> Go:
        return Entry.of(table).reopen(self)

    def _late(self, table: Table) -> Late:
        return Late.of(Entry.of(table), self.answer, quick=self.counts_quick_presses(table))

    def _latest_words(self, entry: Entry) -> Text:
        if self.latest is None:
            return ""
        if self.latest not in self.pressed(entry):
            return fill(_("{name} took it back"), name=entry.name(self.latest))
        return entry.line_words(self.latest)

    def who(self, table: Table) -> Who:
        entry = Entry.of(table)
        pressed, (asked, _how, _said) = self.pressed(entry), self.wording(entry)
        done = Answer(_("that's all") if pressed else _("nobody"), partial(self.click, table))
        own, voters = [done, mend.answer(table, self)], entry.by_button(entry.voters)
        return Who(asked, voters, own, entry.ticks(pressed), self._latest_words(entry))

    def view(self, table: Table, timer: Timer) -> View:
        entry = Entry.of(table)
        pressed, (asked, how, said) = self.pressed(entry), self.wording(entry)
        # The name in the list says all there is to say of a press, unless it was one of two dials.
        if self.latest not in pressed or entry.rules.two_dials:
            said = self._latest_words(entry) or said
        done = on_click(_("that's all") if pressed else _("nobody"))
        crowded = len(set(pressed)) > MOST_ABOVE_A_LINE and bool(said)
        # At the first question a second press mends all, unless it adds a dial.
        mends = entry.draft.closed or entry.rules.two_dials
        other = on_turn_mend() if mends else on_hold_back()
        return View(
            question=asked,
            lines=(how,),
            values=entry.name_cells(pressed),
            echo="" if crowded else said,
            footer=(said, done, CLICK) if crowded else (done, other),
            hints=(on_hold_back(), on_turn_mend()),
            lit=table.lights(pressed),
            both_ways=table.has_far_side,
            layout=self._lay_out,
        )

    @staticmethod
    def _lay_out(canvas: Canvas, view: View) -> None:
        body = frame(canvas, view)
        if body == BODY and names_above_a_hint(canvas, view.values, view.lines[0], body, FOUND):
            return
        if view.values:
            name_grid(canvas, view.values, body)
        else:
            paragraph(canvas, view.lines[0], body, STRONG)


@frozen
class Finders(_WhoOfYou):
    early: tuple[PlayerId, ...] = ()  # they pressed on Home

    @property
    def bookmark(self) -> Bookmark:
        return Bookmark("finders")

    def counts_quick_presses(self, table: Table) -> bool:
        return table.standing.rules.two_dials

    def answer(self, entry: Entry, player: PlayerId) -> Draft:
        return answers.toggle_finder(entry, player)

    def pressed(self, entry: Entry) -> Sequence[PlayerId]:
        return entry.round.finds

    def _too_early(self, entry: Entry) -> Text:
        return too_early([entry.name(p) for p in self.early if p not in entry.round.finders])

    def wording(self, entry: Entry) -> tuple[Text, Text, Text]:
        # Translators: the name is the storyteller's.
        asked = fill(_("Who found {name}'s card?"), name=entry.name(entry.round.storyteller))
        how = _("Found it?\nPress again") if self.early else _("Found it?\nPress your button")
        if entry.rules.two_dials:
            how = _("Press once for each dial on it")
        return asked, how, self._too_early(entry)

    def who(self, table: Table) -> Who:
        entry, who = Entry.of(table), _WhoOfYou.who(self, table)
        # Translators: click a name in the list. One short line.
        each_dial = _("One click for each dial") * entry.rules.two_dials
        # So far a second click on a name mends all there is to mend.
        return who._replace(own=who.own[:1], note=self._too_early(entry) or who.note or each_dial)

    def click(self, table: Table) -> Go:
        entry = Entry.of(table)
        early = self._too_early(entry)
        # One press on Home may have been for a look at the score. Several were answers.
        if self.early[1:] and not entry.round.finders:
            raise Refused(early, _("Found it?\nPress again"), Finders())
        go = _WhoOfYou.click(self, table)
        return replace(go, notice=Notice(early)) if early else go


def reminding(begin: Go, table: Table, pressed: tuple[PlayerId, ...]) -> Go:
    """A round begins, in any way of entry, and names those who pressed just before it."""
    begun = begin.change.on(table) if begin.change else table
    if not isinstance(first_step(begun), Finders):
        return replace(begin, notice=Notice(too_early([table.names[p] for p in pressed])))
    entry = Entry.of(begun)
    waiting = set(entry.voters) - set(entry.round.finders)
    return replace(begin, screen=Finders(early=tuple(p for p in pressed if p in waiting)))


@frozen
class Twice(_WhoOfYou):
    @property
    def bookmark(self) -> Bookmark:
        return Bookmark("twice")

    def answer(self, entry: Entry, player: PlayerId) -> Draft:
        return answers.toggle_twice(entry, player)

    def pressed(self, entry: Entry) -> Sequence[PlayerId]:
        return entry.draft.seconds

    def wording(self, entry: Entry) -> tuple[Text, Text, Text]:
        # A find that comes very late lands here, so the finders stay while there is room.
        said = "" if entry.draft.seconds[3:] else entry.who_found
        return _("Who voted twice?"), _("Two votes?\nPress your button"), said

    def _latest_words(self, entry: Entry) -> Text:
        if self.latest is not None and self.latest in entry.draft.seconds:
            return fill(_("{name}: second vote"), name=entry.name(self.latest))
        return _WhoOfYou._latest_words(self, entry)


@frozen
class Seconds(Twice):
    """In quick entry this comes last, and each second vote is asked for at once."""

    one_at_a_time = True

    @property
    def bookmark(self) -> Bookmark:
        return Bookmark("seconds")

    def wording(self, entry: Entry) -> tuple[Text, Text, Text]:
        asked, how, _finders = Twice.wording(self, entry)
        return asked, how, entry.latest

    def asks(self, table: Table) -> Text:
        return _("Who voted twice?")

    def press(self, table: Table, button: int) -> Go:
        entry, go = Entry.of(table), Twice.press(self, table, button)
        return go if entry.player_at(button) in entry.draft.seconds else Go(next_step, go.change)

    def click(self, table: Table) -> Go:
        return Go(routes.step(Bookmark("review")), closed=self._late(table))

    def hold(self, table: Table) -> Go:
        return chosen.go_back(Entry.of(table), self)
