"""Entry as the table reveals. It asks what the table says aloud, and needs no card numbers."""

from functools import partial

from dixit_scorekeeper.frozen import frozen, replace
from dixit_scorekeeper.game.entry import reveal, ways
from dixit_scorekeeper.game.entry.half import Draft
from dixit_scorekeeper.game.round import PlayerId
from dixit_scorekeeper.ui.drawing.canvas import Box, Canvas
from dixit_scorekeeper.ui.drawing.faces import BOLD
from dixit_scorekeeper.ui.drawing.grid import name_grid
from dixit_scorekeeper.ui.drawing.layout import STRONG, footer, header, paragraph
from dixit_scorekeeper.ui.drawing.panel import echo, frame
from dixit_scorekeeper.ui.drawing.sprites import CLICK
from dixit_scorekeeper.ui.engine.screen import Go, Notice, Refused, Screen
from dixit_scorekeeper.ui.engine.who import Answer, Who
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.screens import routes
from dixit_scorekeeper.ui.screens.round import answers
from dixit_scorekeeper.ui.screens.round.entry import Entry, first_step, next_step
from dixit_scorekeeper.ui.state.changes import Enter, Happen
from dixit_scorekeeper.ui.state.table import Bookmark, Table
from dixit_scorekeeper.ui.timer import Timer
from dixit_scorekeeper.ui.view import Text, View
from dixit_scorekeeper.ui.wording.names import fill
from dixit_scorekeeper.ui.wording.words import on_click, on_hold_back, on_turn

QUESTION = Box(1, 15, 127, 16)


def take_back(entry: Entry, here: Screen) -> Go:
    draft = ways.step_back(entry)
    return Go(next_step, Enter(draft)) if draft else entry.leave(here)


def _go_on(entry: Entry, draft: Draft) -> Go:
    return Go(next_step, Enter(draft)) if ways.needs(entry.after(draft)) else finish(entry, draft)


def finish(entry: Entry, draft: Draft) -> Go:
    """The last answer scores the round. Only a past round's goes to Review first."""
    if draft.corrects is not None:
        return Go(routes.step(Bookmark("review")), Enter(draft))
    said = answers.who_fooled(entry.table, draft)
    show = partial(routes.after_round, before=entry.standing, reopen=entry.draft, said=said)
    return Go(show, Happen(draft.round))


@frozen
class _WhoOfYou(Screen):
    """Everyone that it applies to presses, in any order, and then someone clicks."""

    took_back: PlayerId | None = None  # with the latest press

    def click(self, table: Table) -> Go:
        entry = Entry.of(table)
        return _go_on(entry, ways.close(entry))

    def hold(self, table: Table) -> Go:
        return take_back(Entry.of(table), self)

    def _who(self, entry: Entry, asked: Text, pressed: tuple[PlayerId, ...]) -> Who:
        done = Answer(_("that's all") if pressed else _("nobody"), partial(self.click, entry.table))
        return Who(asked, entry.by_button(entry.voters), [done], entry.ticks(pressed))

    def _view(
        self, entry: Entry, asked: Text, hint: Text, pressed: tuple[PlayerId, ...], said: Text
    ) -> View:
        if self.took_back is not None:
            said = fill(_("{name} took it back"), name=entry.name(self.took_back))
        done = on_click(_("that's all") if pressed else _("nobody"))
        # Many names need every line, so the words then go in the footer.
        crowded = len(pressed) > 6 and bool(said)
        return View(
            question=asked,
            lines=() if pressed else (hint,),
            values=entry.name_cells(pressed),
            echo="" if crowded else said,
            footer=(said, done, CLICK) if crowded else (done, on_hold_back()),
            hints=(on_hold_back(),),
            lit=entry.table.lights(pressed),
            both_ways=entry.table.has_far_side,
            layout=self._lay_out,
        )

    @staticmethod
    def _lay_out(canvas: Canvas, view: View) -> None:
        body = frame(canvas, view)
        if view.values:
            name_grid(canvas, view.values, body)
        else:
            paragraph(canvas, view.lines[0], body, STRONG)


@frozen
class Finders(_WhoOfYou):
    early: tuple[PlayerId, ...] = ()  # they pressed on Home, and have not pressed again

    @property
    def bookmark(self) -> Bookmark:
        return Bookmark("finders")

    def counts_quick_presses(self, table: Table) -> bool:
        return table.standing.rules.two_dials

    def who(self, table: Table) -> Who:
        entry = Entry.of(table)
        asked = fill(_("Who found {name}'s card?"), name=entry.name(entry.round.storyteller))
        # Translators: click a name in the list. One short line.
        each_dial = _("One click for each dial") * entry.rules.two_dials
        note = answers.too_early(table, self.early) or each_dial
        return self._who(entry, asked, entry.draft.finders)._replace(note=note)

    def press(self, table: Table, button: int) -> Go:
        entry = Entry.of(table)
        player = entry.player_at(button)
        early = tuple(other for other in self.early if other != player)
        with entry.refusing():
            draft = reveal.toggle_finder(entry, player)
        return Go(Finders(None if player in draft.finders else player, early), Enter(draft))

    def click(self, table: Table) -> Go:
        if not self.early:
            return _WhoOfYou.click(self, table)
        # One press on Home may have been for a look at the score. Several were answers.
        if self.early[1:] and not Entry.of(table).draft.finders:
            raise Refused(
                answers.too_early(table, self.early), _("Found it?\nPress again"), Finders()
            )
        return replace(
            _WhoOfYou.click(self, table), notice=Notice(answers.too_early(table, self.early))
        )

    def view(self, table: Table, timer: Timer) -> View:
        entry = Entry.of(table)
        # Translators: the name is the storyteller's.
        asked = fill(_("Who found {name}'s card?"), name=entry.name(entry.round.storyteller))
        hint = _("Found it?\nPress again") if self.early else _("Found it?\nPress your button")
        if entry.rules.two_dials:
            hint = _("Press once for each dial on it")
        return self._view(
            entry, asked, hint, entry.draft.finders, answers.too_early(table, self.early)
        )


def reminding(begin: Go, table: Table, pressed: tuple[PlayerId, ...]) -> Go:
    """A round begins, in any way of entry, and names those who pressed just before it."""
    begun = begin.change.on(table) if begin.change else table
    if not isinstance(first_step(begun), Finders):
        return replace(begin, notice=Notice(answers.too_early(table, pressed)))
    entry = Entry.of(begun)
    waiting = set(entry.voters) - set(entry.draft.finders)
    return replace(begin, screen=Finders(early=tuple(p for p in pressed if p in waiting)))


@frozen
class Twice(_WhoOfYou):
    @property
    def bookmark(self) -> Bookmark:
        return Bookmark("twice")

    def who(self, table: Table) -> Who:
        entry = Entry.of(table)
        return self._who(entry, _("Who voted twice?"), entry.draft.seconds)

    def press(self, table: Table, button: int) -> Go:
        entry = Entry.of(table)
        player = entry.player_at(button)
        took_back = player if player in entry.draft.seconds else None
        with entry.refusing():
            return Go(Twice(took_back), Enter(reveal.toggle_twice(entry, player)))

    def view(self, table: Table, timer: Timer) -> View:
        entry, hint = Entry.of(table), _("Two votes?\nPress your button")
        # A find that comes after the click lands here, so the finders stay while there is room.
        said = "" if entry.draft.seconds[3:] else answers.who_found(table, entry.draft)
        return self._view(entry, _("Who voted twice?"), hint, entry.draft.seconds, said)


@frozen
class Fooled(Screen):
    """The voter's light is out and their name is never alone, as it is not their turn to press."""

    no_vote: bool = False

    one_at_a_time = flashes_answers = True

    @property
    def bookmark(self) -> Bookmark:
        return Bookmark("fooled")

    def asks(self, table: Table) -> Text:
        entry = Entry.of(table)
        voter = _voter(entry)
        again = any(fooled == voter and owner is not None for fooled, owner in entry.draft.fooled)
        # Translators: whose decoy did this player vote for? Its owner presses, not this player.
        asked = _("Who fooled {name}?")
        return fill(_("Who else fooled {name}?") if again else asked, name=entry.name(voter))

    def who(self, table: Table) -> Who:
        entry = Entry.of(table)
        own = [Answer(_("no vote"), partial(Fooled(no_vote=True).click, table))]
        if _may_be_away(entry):
            own.append(Answer(_("away"), lambda: _go_on(entry, entry.with_away(_voter(entry)))))
        note = _latest(entry)
        return Who(self.asks(table), entry.by_button(reveal.possible_owners(entry)), own, note=note)

    def press(self, table: Table, button: int) -> Go:
        entry = Entry.of(table)
        owner = entry.player_at(button)
        if owner == _voter(entry):
            if self.no_vote:
                return _go_on(entry, entry.with_away(owner))
            headline = fill(_("Not you, {name}"), name=entry.name(owner))
            raise Refused(headline, _("The owner of the chosen card presses"), Fooled())
        with entry.refusing():
            return _go_on(entry, reveal.answer(entry, owner))

    def turn(self, table: Table, steps: int) -> Go:
        return Go(Fooled(self.no_vote ^ bool(steps % 2)))

    def click(self, table: Table) -> Go:
        entry = Entry.of(table)
        if not self.no_vote:
            raise Refused(self.asks(table), _("The owner of the chosen card presses"))
        return _go_on(entry, reveal.answer(entry, None))

    def hold(self, table: Table) -> Go:
        return take_back(Entry.of(table), self)

    def view(self, table: Table, timer: Timer) -> View:
        entry = Entry.of(table)
        done, voter = len(entry.draft.fooled), _voter(entry)
        lines: list[Text] = [_("Was it your card?\nPress your button")]
        hint, lit = on_turn(_("no vote")), reveal.possible_owners(entry)
        if self.no_vote:
            hint, lit = on_click(_("yes")), [voter] * _may_be_away(entry)
            lines = [_("no vote"), answers.away_hint(entry.name(voter)) if lit else ""]
        return View(
            question=self.asks(table),
            corner=f"{done + 1}/{done + reveal.questions_left(entry)}",
            lines=lines,
            echo=_latest(entry),
            footer=(hint, on_hold_back()),
            lit=table.lights(lit),
            both_ways=table.has_far_side,
            layout=self._lay_out,
        )

    def _lay_out(self, canvas: Canvas, view: View) -> None:
        if view.both_ways:
            top = frame(canvas, view).y + 1
        else:
            header(canvas, view.echo or view.question, view.corner)
            # Not centred, so that only the name has to be sent to the panel after an answer.
            canvas.text(view.question, QUESTION, STRONG)
            footer(canvas, *view.footer)
            top = QUESTION.y + QUESTION.h + 1
        card, beside = Box(1, top, 16, 21), Box(21, top, 107, 21)
        canvas.text("–" if self.no_vote else "?", card.inset(1, 1), (BOLD,), "centre")
        if self.no_vote:
            canvas.outline(card)
            canvas.text(view.lines[0], echo(canvas, view.lines[1], beside), STRONG)
        else:
            canvas.highlight(card)
            paragraph(canvas, view.lines[0], beside, align="left")


def _latest(entry: Entry) -> Text:
    return answers.who_fooled(entry.table, entry.draft) or answers.who_found(
        entry.table, entry.draft
    )


def _may_be_away(entry: Entry) -> bool:
    return _voter(entry) not in (*entry.draft.finders, *entry.draft.seconds)


def _voter(entry: Entry) -> PlayerId:
    need = reveal.needs(entry)
    assert need is not None and need.voter is not None
    return need.voter
