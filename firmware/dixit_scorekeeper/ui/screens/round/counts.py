"""Everyone counts the votes on their own card, and the round waits until the total is right."""

from collections.abc import Sequence
from functools import partial

from dixit_scorekeeper.frozen import frozen, replace
from dixit_scorekeeper.game.entry import answers, lines
from dixit_scorekeeper.game.entry.half import Draft
from dixit_scorekeeper.game.round import PlayerId
from dixit_scorekeeper.ui.drawing.canvas import Box, Canvas, fits
from dixit_scorekeeper.ui.drawing.faces import SMALL
from dixit_scorekeeper.ui.drawing.grid import grid, lowest_row, on_one_page, padded
from dixit_scorekeeper.ui.drawing.layout import BODY, STRONG, TALL_BODY, footer, header, paragraph
from dixit_scorekeeper.ui.drawing.panel import LOW_BODY, above_echo, echo, heading
from dixit_scorekeeper.ui.drawing.sprites import CLICK, TURN
from dixit_scorekeeper.ui.engine.screen import Go, Refused, Screen
from dixit_scorekeeper.ui.engine.who import Answer, Who
from dixit_scorekeeper.ui.language import _, ngettext
from dixit_scorekeeper.ui.screens.round import mend
from dixit_scorekeeper.ui.screens.round.entry import Entry
from dixit_scorekeeper.ui.screens.round.flow import Late, score
from dixit_scorekeeper.ui.screens.widgets import Dial, Menu, Row
from dixit_scorekeeper.ui.state.changes import Enter
from dixit_scorekeeper.ui.state.table import Bookmark, Table
from dixit_scorekeeper.ui.timer import Timer
from dixit_scorekeeper.ui.view import Cell, Text, View, wordings
from dixit_scorekeeper.ui.wording.lines import line_marks, on_turn_mend, without_a_vote
from dixit_scorekeeper.ui.wording.names import fill
from dixit_scorekeeper.ui.wording.words import on_click, on_hold_back

_CROWD = 12  # places, of which the storyteller leaves the last one free
_LAST_PLACE = Box(66, 55, 62, 9)


@frozen
class Counts(Screen):
    latest: PlayerId | None = None
    checking: bool = False  # votes were missed, so the lines show even if none has been counted

    flashes_answers = True

    @property
    def bookmark(self) -> Bookmark:
        return Bookmark("counts")

    def counts_quick_presses(self, table: Table) -> bool:
        return True

    def asks(self, table: Table) -> Text:
        return _("Press once for each vote on your card")

    def who(self, table: Table) -> Who:
        entry = Entry.of(table)
        owners = _owners(entry)
        marks = dict(
            zip(table.buttons(owners), map(line_marks, map(entry.line, owners)), strict=True)
        )
        own = [Answer(_("that's all"), partial(self.click, table)), mend.answer(table, Counts())]
        said = _votes_left(entry) if self.latest is None else entry.line_words(self.latest)
        return Who(
            _fault(entry) or _("Votes on your card?"), entry.by_button(owners), own, marks, said
        )

    def press(self, table: Table, button: int) -> Go:
        """A refusal is a line at the foot and no box, so that the counts stay in view."""
        entry = Entry.of(table)
        owner = entry.player_at(button)
        if not entry.has_a_decoy(owner):
            raise Refused(fill(_("{name} tells"), name=entry.name(owner)), "")
        return Go(Counts(owner), Enter(answers.count(entry, owner)))

    def turn(self, table: Table, steps: int) -> Go:
        return Go(mend.lines(table, Counts()), closed=_late(Entry.of(table)))

    def click(self, table: Table) -> Go:
        entry = Entry.of(table)
        if _fault(entry):
            raise Refused(f"{_('Check your line')}  {on_turn_mend()}", "")
        if not answers.adds_up(entry):
            return Go(_missing(entry))
        return replace(score(entry, entry.draft, self), closed=_late(entry))

    def hold(self, table: Table) -> Go:
        entry = Entry.of(table)
        return entry.leave(self) if entry.only_mends else entry.reopen(self)

    def view(self, table: Table, timer: Timer) -> View:
        entry = Entry.of(table)
        owners, fault = _owners(entry), _fault(entry)
        counted = [owner for owner in owners if entry.line(owner).drawn]
        in_lines = bool(counted or self.checking or entry.only_mends)
        so_far = sum(map(entry.round.votes_drawn, counted))
        state = on_click(_("score it")) if answers.adds_up(entry) else _votes_left(entry)
        return View(
            question=fault or _("Votes on your card?"),
            corner=f"{so_far}/{so_far + answers.votes_left(entry)}",
            lines=() if in_lines else (self.asks(table),),
            values=[entry.line_cell(p, marked=p == self.latest) for p in owners if in_lines],
            echo=entry.who_found if self.latest is None else entry.line_words(self.latest),
            footer=(_("Check your line") if fault else state, on_turn_mend(), TURN),
            hints=(on_click(_("that's all")), on_hold_back()),
            lit=table.lights(counted),
            both_ways=table.has_far_side,
            layout=self._lay_out,
        )

    def _lay_out(self, canvas: Canvas, view: View) -> None:
        cells, hints = view.values, view.footer
        if not on_one_page(cells, LOW_BODY if view.both_ways else BODY) and _fit_tall(cells):
            return _lay_out_a_crowd(canvas, view)
        body = heading(canvas, view)
        rows = above_echo(body).h // lowest_row([cell.label for cell in cells])
        if not cells:
            paragraph(canvas, view.lines[0], echo(canvas, view.echo, body), STRONG)
        elif len(cells) <= 2 * rows:
            grid(canvas, cells, echo(canvas, view.echo, body))
        else:  # a cut name is better than one that waits on a second page
            grid(canvas, cells, body, 2 if on_one_page(cells, body) else 3)
            if self.latest is not None and CLICK not in hints[0]:
                hints = view.echo, *hints[1:]
        return footer(canvas, *hints)


def _fit_tall(cells: Sequence[Cell]) -> bool:
    return TALL_BODY.h // lowest_row([cell.label for cell in cells]) >= _CROWD // 2


def _lay_out_a_crowd(canvas: Canvas, view: View) -> None:
    """Whole names need the footer's room. So the header says when to click."""
    state, mend_hint, sign = view.footer
    header(canvas, state if CLICK in state else view.question, view.corner)
    grid(canvas, padded(view.values, _CROWD), TALL_BODY)
    has_room = fits(wordings(mend_hint)[0], _LAST_PLACE, SMALL)
    canvas.text(mend_hint if has_room else sign, _LAST_PLACE, (SMALL,), "right")


@frozen
class Missing(Menu):
    """The counts fall short. A press still counts, and the knob can say why there will be none."""

    flashes_answers = True

    def counts_quick_presses(self, table: Table) -> bool:
        return True

    def press(self, table: Table, button: int) -> Go:
        return Counts().press(table, button)


@frozen
class AwayCard(Dial):
    """The votes on the card of someone who is away, which they cannot count themselves."""

    flashes_answers = True

    def counts_quick_presses(self, table: Table) -> bool:
        return True

    def press(self, table: Table, button: int) -> Go:
        return Counts().press(table, button)


def _missing(entry: Entry) -> Screen:
    left = answers.votes_left(entry)

    def void(table: Table, here: Screen) -> Go:
        return replace(score(entry, entry.draft, here, rest_void=True), closed=_late(entry))

    rows = [
        Row(_("keep counting"), lambda table, here: Go(Counts(checking=True))),
        Row(ngettext("{n} vote is void", "{n} votes are void", left), void),
    ]
    for voter in answers.may_be_away(entry):
        if 0 < entry.to_place.count(voter) <= left:
            rows.append(Row(without_a_vote(entry.name(voter), away=True), partial(_away, voter)))
    title = ngettext("Waiting for {n} vote", "Waiting for {n} votes", left)
    return Missing(Counts(checking=True), title, lambda table: rows)


def _away(voter: PlayerId, table: Table, here: Screen) -> Go:
    entry = Entry.of(table)
    draft = entry.with_away(voter)
    left, drawn = answers.votes_left(entry.after(draft)), entry.round.votes_drawn(voter)
    if not left:
        return _score_if_right(entry, draft)

    def keep(table: Table, votes: int) -> Go:
        entry = Entry.of(table)
        return _score_if_right(entry, lines.mend(entry, voter, drawn=votes))

    title = fill(_("Votes on {name}'s card?"), name=entry.name(voter))
    note = _votes_left(entry.after(draft))
    return Go(
        AwayCard(Counts(), title, drawn, (0, drawn + left), keep, str, lambda n: note), Enter(draft)
    )


def _score_if_right(entry: Entry, draft: Draft) -> Go:
    if not answers.adds_up(entry.after(draft)):
        return Go(Counts(), Enter(draft))
    return replace(score(entry, draft, Counts()), closed=_late(entry))


def _late(entry: Entry) -> Late:
    return Late.of(entry, answers.count, quick=True)


def _owners(entry: Entry) -> list[PlayerId]:
    return [player for player in entry.seats if entry.has_a_decoy(player)]


def _votes_left(entry: Entry) -> str:
    left = answers.votes_left(entry)
    return ngettext("{n} vote left", "{n} votes left", left) if left > 0 else ""


def _fault(entry: Entry) -> str:
    """The device cannot know whose line is wrong, so this names nobody."""
    left = answers.votes_left(entry)
    if left < 0:
        return ngettext("{n} vote too many", "{n} votes too many", -left)
    all_in = left <= answers.void_before(entry)
    return _("That cannot be right") if all_in and not answers.adds_up(entry) else ""
