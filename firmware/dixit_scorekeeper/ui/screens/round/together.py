"""The last step of entry by everyone at once: each counts the votes on their own card."""

from collections.abc import Sequence

from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.game.entry import together
from dixit_scorekeeper.game.round import ImpossibleRound, PlayerId
from dixit_scorekeeper.ui.drawing.canvas import Box, Canvas
from dixit_scorekeeper.ui.drawing.grid import grid, on_one_page, padded
from dixit_scorekeeper.ui.drawing.layout import STRONG, footer, paragraph
from dixit_scorekeeper.ui.drawing.panel import above_echo, echo, frame, heading
from dixit_scorekeeper.ui.drawing.sprites import FOUND
from dixit_scorekeeper.ui.engine.screen import Go, Refused, Screen
from dixit_scorekeeper.ui.engine.who import Answer, Who
from dixit_scorekeeper.ui.language import _, ngettext
from dixit_scorekeeper.ui.screens.round.entry import Entry
from dixit_scorekeeper.ui.screens.round.reveal import finish, take_back
from dixit_scorekeeper.ui.state.changes import Enter
from dixit_scorekeeper.ui.state.table import Bookmark, Table
from dixit_scorekeeper.ui.timer import Timer
from dixit_scorekeeper.ui.view import Cell, HoldHint, Text, View, wordings
from dixit_scorekeeper.ui.wording.names import either, fill, joined
from dixit_scorekeeper.ui.wording.reasons import right_dials
from dixit_scorekeeper.ui.wording.words import on_click, on_hold_back

MOST_ABOVE_A_LINE = 6  # more counts need the whole body to stay readable


@frozen
class Counts(Screen):
    latest: PlayerId | None = None  # whose press counted last
    refused: Text = ""  # stands in the title's place until the next answer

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
        drawn = entry.round.drawn
        marks = dict(zip(table.buttons(drawn), map(str, drawn.values()), strict=True))
        done = Answer(_("that's all"), lambda: self.click(table))
        seats = _seats(entry, together.may_count(entry))
        return Who(_title(), seats, [done], marks, self.refused or _votes_left(entry))

    def press(self, table: Table, button: int) -> Go:
        """A refusal is a line at the foot and no box, so that the counts stay in view."""
        entry = Entry.of(table)
        owner = entry.player_at(button)
        try:
            return Go(Counts(owner), Enter(together.count(entry, owner)))
        except ImpossibleRound as impossible:
            told = impossible.fault == "no decoy"
            why = _("{name} tells") if told else _("{name}: one too many")
            here = Counts(refused=fill(why, name=entry.name(owner)))
            raise Refused(_("Not counted"), "", here) from None

    def click(self, table: Table) -> Go:
        entry = Entry.of(table)
        return Go(VotesLeft()) if entry.round.votes_left else finish(entry, entry.draft)

    def hold(self, table: Table) -> Go:
        return take_back(Entry.of(table), self)

    def view(self, table: Table, timer: Timer) -> View:
        entry = Entry.of(table)
        played = entry.round
        so_far = f"{sum(played.drawn.values())}/{sum(played.unplaced.values())}"
        cells = [Cell(entry.name(p), str(n), p == self.latest) for p, n in played.drawn.items()]
        cells += [Cell(entry.name(player), _("away")) for player in played.away]
        back = HoldHint(_("hold: clear")) if cells else on_hold_back()
        return View(
            question=self.refused or _title(),
            corner="" if self.refused else so_far,
            lines=() if cells else (self.asks(table),),
            values=cells,
            echo=_taken_as(entry) if cells else _finders(entry),
            footer=(_votes_left(entry) or on_click(_("score it")), back),
            hints=(on_click(_("that's all")),),
            lit=table.lights(played.drawn),
            both_ways=table.has_far_side,
            layout=self._lay_out,
        )

    @staticmethod
    def _lay_out(canvas: Canvas, view: View) -> None:
        body, cells = heading(canvas, view), view.values
        if cells:
            roomy = len(cells) <= MOST_ABOVE_A_LINE and on_one_page(
                _places(cells), above_echo(body)
            )
            _draw_cells(canvas, cells, echo(canvas, view.echo, body) if roomy else body)
        else:
            paragraph(canvas, view.lines[0], echo(canvas, view.echo, body), STRONG)
        footer(canvas, *view.footer)


@frozen
class VotesLeft(Screen):
    """The counts fall short. Nothing is scored until the table has said why."""

    @property
    def bookmark(self) -> Bookmark:
        return Bookmark("counts")

    def who(self, table: Table) -> Who:
        entry = Entry.of(table)
        marks = dict.fromkeys(table.buttons(entry.round.away), _("away"))
        done = Answer(_scoring(entry), lambda: self.click(table))
        seats = _seats(entry, together.may_be_away(entry))
        return Who(_("Void, or someone away?"), seats, [done], marks, _votes_left(entry))

    def press(self, table: Table, button: int) -> Go:
        entry = Entry.of(table)
        player = entry.player_at(button)
        try:
            return Go(self, Enter(together.away(entry, player)))
        except ImpossibleRound:
            headline = fill(_("{name} is not away"), name=entry.name(player))
            raise Refused(headline, _("More votes to count? Hold the knob")) from None

    def click(self, table: Table) -> Go:
        entry = Entry.of(table)
        return finish(entry, entry.draft)

    def hold(self, table: Table) -> Go:
        return Go(Counts(), Enter(together.nobody_away(Entry.of(table))))

    def view(self, table: Table, timer: Timer) -> View:
        entry = Entry.of(table)
        away = entry.round.away
        return View(
            question=_("Void, or someone away?") if entry.round.votes_left else _("No votes left"),
            lines=() if away else (_("Void? Click.\nSomeone away? Press their button"),),
            values=[Cell(entry.name(player), _("away")) for player in away],
            footer=(on_click(_scoring(entry)), on_hold_back()),
            lit=table.lights(away),
            both_ways=table.has_far_side,
            layout=self._lay_out if away else None,
        )

    @staticmethod
    def _lay_out(canvas: Canvas, view: View) -> None:
        _draw_cells(canvas, view.values, frame(canvas, view))


def _title() -> str:
    return _("Votes on your card?")


def _votes_left(entry: Entry) -> str:
    left = entry.round.votes_left
    return ngettext("{n} vote left", "{n} votes left", left) if left else ""


def _scoring(entry: Entry) -> str:
    left = entry.round.votes_left
    return ngettext("{n} vote is void", "{n} votes are void", left) if left else _("score it")


def _finders(entry: Entry) -> Text:
    """So that a finder whose press came too late can notice."""
    finders = entry.round.finders
    if not finders:
        return _("Nobody found it!")
    if entry.rules.two_dials:
        finds = entry.round.finds
        each = [fill("{name} {n}", name=entry.name(p), n=FOUND * finds.count(p)) for p in finders]
        return either(joined(each), right_dials(entry.round))
    named = fill(f"{FOUND} {{names}}", names=joined([entry.name(finder) for finder in finders]))
    return either(named, ngettext("{n} found it!", "{n} found it!", len(finders)))


def _taken_as(entry: Entry) -> Text:
    """A find that comes after the click is the first count, and the total cannot tell."""
    played = entry.round
    first = next(iter(played.drawn)) if len(played.drawn) == 1 else None
    if first is None or first not in played.unplaced or first in played.finders:
        return _finders(entry)
    missed = fill("{name}: {did}", name=entry.name(first), did=_("missed"))
    fooled = _("fooled {n}").format(n=played.drawn[first])
    return either(f"{wordings(missed)[0]}, {fooled}", missed)


def _seats(entry: Entry, players: list[PlayerId]) -> dict[int, Text]:
    return dict(zip(entry.table.buttons(players), map(entry.name, players), strict=True))


def _places(cells: Sequence[Cell]) -> list[Cell]:
    return padded(cells, 4 if len(cells) <= 4 else 6)


def _draw_cells(canvas: Canvas, cells: Sequence[Cell], body: Box) -> None:
    grid(canvas, _places(cells), body, 2 if on_one_page(cells, body) else 3)
