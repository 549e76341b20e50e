"""Votes, card by card, and Party's red card."""

from dixit_scorekeeper.frozen import frozen, replace
from dixit_scorekeeper.game.entry import cards
from dixit_scorekeeper.ui.drawing.canvas import Box, Canvas, Text
from dixit_scorekeeper.ui.drawing.faces import SMALL
from dixit_scorekeeper.ui.drawing.layout import (
    footer,
    paragraph,
)
from dixit_scorekeeper.ui.drawing.sprites import CLICK, TURN
from dixit_scorekeeper.ui.engine.screen import Go, Refused, Screen, clamp
from dixit_scorekeeper.ui.engine.who import Answer, Turning, Who
from dixit_scorekeeper.ui.language import N_, _, ngettext
from dixit_scorekeeper.ui.screens.asking import ask_the_table, card_in, echo
from dixit_scorekeeper.ui.screens.round.entry import Entry, next_step
from dixit_scorekeeper.ui.state.changes import Enter
from dixit_scorekeeper.ui.state.table import Bookmark, Table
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
            return Go(Votes(self.card, away=True))
        if entry.missing:
            raise Refused(_("Votes are missing"), _still_to_vote(entry))
        if entry.rules.mode == "party":
            return Go(RedCard(entry.round.red_card or 1))
        return Go(next_step(table))

    def hold(self, table: Table) -> Go:
        return Go(Votes(self.card)) if self.away else Entry.of(table).leave(self)

    def draw(self, canvas: Canvas, table: Table) -> None:
        entry = Entry.of(table)
        if self.card <= entry.cards:
            self._draw_card(canvas, entry)
        else:
            self._draw_no_card(canvas, entry)
        entry.light(canvas, entry.missing)
        canvas.say(on_hold_back())
        if entry.missing:
            footer(canvas, _still_to_vote(entry), on_turn(_("card")), TURN)
        elif entry.two_votes:
            footer(canvas, _("Any second votes?"), on_click(_("go on")), CLICK)
        else:
            footer(canvas, on_click(_("go on")), _("All have voted"))

    def _offers_away(self, entry: Entry) -> bool:
        """In Party, an absence and a void vote score alike."""
        at_no_vote = self.card > entry.cards and not self.away
        return at_no_vote and bool(entry.missing) and entry.rules.mode != "party"

    def _no_card(self) -> str:
        return _("Who is away?") if self.away else _("Who has no vote?")

    def _draw_card(self, canvas: Canvas, entry: Entry) -> None:
        title = _("Who voted for…")
        body = ask_the_table(canvas, entry.table, f"{title} {self.card}", title=title)
        beside = echo(canvas, self.said, card_in(canvas, str(self.card), body))
        if not entry.round.votes:
            one, two = (
                _("Your vote? Press.\nTurn: next card"),
                _("Your vote? Press.\nYou may vote twice"),
            )
            paragraph(canvas, two if entry.two_votes else one, beside)
            return
        here = entry.round.voters_on(self.card)
        entry.draw_names(canvas, here, beside)
        if (entry.missing or entry.two_votes) and len(here) < 3 and not self.said:
            hint = _("Your vote? Press.") if entry.missing else _("Second vote? Press")
            # Under the names and not in their place, so that a turn sends few bytes to the panel.
            canvas.text(hint, Box(35, beside.y + beside.h - 10, 93, 9), (SMALL,))

    def _draw_no_card(self, canvas: Canvas, entry: Entry) -> None:
        beside = card_in(canvas, "–", ask_the_table(canvas, entry.table, self._no_card()))
        offer = on_click(_("someone is away")) if self._offers_away(entry) else ""
        beside = echo(canvas, self.said or offer, beside)
        votes, away = entry.round.votes, entry.round.away
        if here := [p for p, chosen in votes.items() if not chosen and (p in away) == self.away]:
            entry.draw_names(canvas, here, beside)
        elif self.away:
            paragraph(canvas, _("Press their button"), beside)
        else:
            paragraph(canvas, _("No vote? Press"), beside)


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

    def draw(self, canvas: Canvas, table: Table) -> None:
        body = ask_the_table(canvas, table, _("The red card"))
        beside = card_in(canvas, str(self.card), body, lit=True)
        paragraph(canvas, _("Turn to the card that was marked red"), beside)
        footer(canvas, on_click(_("go on")), on_turn(_("card")))
        canvas.say(on_hold_back())
