"""Votes, card by card, and Party's red card."""

from collections.abc import Sequence
from functools import partial

from dixit_scorekeeper.frozen import frozen, replace
from dixit_scorekeeper.game.entry import cards
from dixit_scorekeeper.game.entry.half import Draft
from dixit_scorekeeper.game.round import PlayerId
from dixit_scorekeeper.ui.drawing.canvas import Box, Canvas
from dixit_scorekeeper.ui.drawing.faces import SMALL
from dixit_scorekeeper.ui.drawing.grid import name_grid, names_above_a_hint
from dixit_scorekeeper.ui.drawing.layout import BODY, paragraph
from dixit_scorekeeper.ui.drawing.panel import frame
from dixit_scorekeeper.ui.drawing.sprites import CLICK, TURN
from dixit_scorekeeper.ui.engine.screen import Go, Refused, Screen, clamp
from dixit_scorekeeper.ui.engine.who import Answer, Turning, Who
from dixit_scorekeeper.ui.language import N_, _, ngettext
from dixit_scorekeeper.ui.screens.round.entry import Entry, next_step
from dixit_scorekeeper.ui.screens.round.flow import Late
from dixit_scorekeeper.ui.state.changes import Enter
from dixit_scorekeeper.ui.state.table import Bookmark, Table
from dixit_scorekeeper.ui.timer import Timer
from dixit_scorekeeper.ui.view import Text, View, wordings
from dixit_scorekeeper.ui.wording.names import either, fill, joined, like
from dixit_scorekeeper.ui.wording.words import on_click, on_hold_back, on_turn

_CHANGES = {
    "taken back": N_("{name} took it back"),
    "second vote": N_("{name}: second vote"),
    "moved": N_("{name} moved here"),
}


@frozen
class Votes(Screen):
    card: int = 1  # one past the last card is "no vote"
    away: bool = False  # a click at "no vote" has asked who is away
    said: Text = ""  # what the latest press did, if the names on the card do not show it

    @property
    def bookmark(self) -> Bookmark:
        return Bookmark("votes", self.card)

    def who(self, table: Table) -> Who:
        entry = Entry.of(table)
        on_a_card, votes = self.card <= entry.cards, entry.round.votes
        asked = f"{_('Who voted for…')} {self.card}" if on_a_card else self._no_card()
        label = f"{_('card')} {self.card}" if on_a_card else _("no vote")
        click = _("away") if self._offers_away(entry) else _("go on")
        own = (Answer(click, lambda: self.click(table)), Turning(label))
        dials = ("+".join(map(str, chosen)) or "–" for chosen in votes.values())
        marks = dict(zip(table.buttons(votes), dials, strict=True))
        return Who(asked, entry.by_button(entry.voters), own, marks)

    def answers(self, table: Table) -> list[Answer]:
        entry = Entry.of(table)
        void, away = Votes(entry.cards + 1), Votes(entry.cards + 1, away=True)
        # In Party, an absence and a void vote score alike.
        asked = [(_("no vote"), void), (_("away"), away)][: 1 if entry.rules.mode == "party" else 2]
        return [Answer(label, partial(Go, question)) for label, question in asked]

    def turn(self, table: Table, steps: int) -> Go:
        return Go(Votes(clamp(self.card + steps, 1, Entry.of(table).cards + 1)))

    def press(self, table: Table, button: int) -> Go:
        entry = Entry.of(table)
        voter = entry.player_at(button)
        if self.away and voter not in entry.round.away:
            return Go(replace(self, said=""), Enter(entry.with_away(voter)))
        with entry.refusing():
            draft, change = cards.vote(
                entry, voter, self.card if self.card <= entry.cards else None
            )
        said = fill(_(_CHANGES[change]), name=entry.name(voter)) if change in _CHANGES else ""
        return Go(Votes(self.card, self.away, said), Enter(draft))

    def click(self, table: Table) -> Go:
        entry = Entry.of(table)
        if self._offers_away(entry):
            return Go(Votes(self.card, away=True), closed=Late.of(entry, self._vote_late))
        if entry.missing:
            raise Refused(_("Votes are missing"), _still_to_vote(entry))
        party = entry.rules.mode == "party"
        then = RedCard(entry.round.red_card or 1) if party else next_step(table)
        return Go(then, closed=Late.of(entry, self._vote_late))

    def _vote_late(self, entry: Entry, voter: PlayerId) -> Draft:
        return cards.vote(entry, voter, self.card if self.card <= entry.cards else None)[0]

    def hold(self, table: Table) -> Go:
        return Go(Votes(self.card)) if self.away else Entry.of(table).leave(self)

    def view(self, table: Table, timer: Timer) -> View:
        entry = Entry.of(table)
        hints: Sequence[Text] = on_click(_("go on")), _("All have voted")
        if entry.missing:
            hints = _still_to_vote(entry), on_turn(_("card")), TURN
        elif entry.two_votes:
            hints = _("Any second votes?"), on_click(_("go on")), CLICK
        offer, title, votes = "", "", entry.round.votes
        if self.card <= entry.cards:
            title, face = _("Who voted for…"), str(self.card)
            asked, here = f"{title} {self.card}", entry.round.voters_on(self.card)
            line = self._how_to_vote(entry)
        else:
            asked, face, away = self._no_card(), "–", entry.round.away
            if self._offers_away(entry) and not table.real_type:
                offer = on_click(_("someone is away"))
            here = [p for p, chosen in votes.items() if not chosen and (p in away) == self.away]
            line = "" if here else _("Press their button") if self.away else _("No vote? Press")
        return View(
            title,
            asked,
            card=face,
            lines=(line,),
            values=entry.name_cells(here),
            echo=self.said or offer,
            footer=hints,
            hints=(offer, on_hold_back(), on_turn(_("card"))),
            lit=table.lights(entry.missing),
            both_ways=table.has_far_side,
            layout=self._lay_out if here or title else None,
        )

    def _offers_away(self, entry: Entry) -> bool:
        """In Party, an absence and a void vote score alike."""
        at_no_vote = self.card > entry.cards and not self.away
        return at_no_vote and bool(entry.missing) and entry.rules.mode != "party"

    def _no_card(self) -> str:
        return _("Who is away?") if self.away else _("Who has no vote?")

    def _how_to_vote(self, entry: Entry) -> Text:
        """The last wording is one short line, for when the names leave little room."""
        if self.said or not (entry.missing or entry.two_votes):
            return ""
        if not entry.missing:
            return _("Second vote? Press")
        twice, once = (
            _("Your vote? Press.\nYou may vote twice"),
            _("Your vote? Press.\nTurn: next card"),
        )
        return twice if entry.two_votes else once, _("Your vote? Press.")

    @staticmethod
    def _lay_out(canvas: Canvas, view: View) -> None:
        beside, (hint,) = frame(canvas, view), view.lines
        if beside.h == BODY.h and names_above_a_hint(canvas, view.values, hint, beside):
            return
        name_grid(canvas, view.values, beside)
        if not view.values:
            paragraph(canvas, hint, beside)
        elif len(view.values) < 3:
            canvas.text(wordings(hint)[-1], Box(35, beside.y + beside.h - 10, 93, 9), (SMALL,))


def _still_to_vote(entry: Entry) -> Text:
    names = joined([entry.name(voter) for voter in entry.missing])
    whole = like(fill(_("To vote: {names}"), names=names), lambda every: every[:6])
    return either(whole, ngettext("{n} still to vote", "{n} still to vote", len(entry.missing)))


@frozen
class RedCard(Screen):
    card: int = 1

    @property
    def bookmark(self) -> Bookmark:
        return Bookmark("red card", self.card)

    def turn(self, table: Table, steps: int) -> Go:
        return Go(RedCard(clamp(self.card + steps, 1, Entry.of(table).cards)))

    def click(self, table: Table) -> Go:
        entry = Entry.of(table)
        return Go(next_step, entry.entering(replace(entry.round, red_card=self.card)))

    def hold(self, table: Table) -> Go:
        return Go(Votes())

    def view(self, table: Table, timer: Timer) -> View:
        return View(
            question=_("The red card"),
            card=str(self.card),
            lines=(_("Turn to the card that was marked red"),),
            footer=(on_click(_("go on")), on_turn(_("card"))),
            hints=(on_hold_back(),),
            both_ways=table.has_far_side,
            layout=self._lay_out,
        )

    @staticmethod
    def _lay_out(canvas: Canvas, view: View) -> None:
        paragraph(canvas, view.lines[0], frame(canvas, view, lit_card=True))
