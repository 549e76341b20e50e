"""Secret votes, for a table with no dials or tokens."""

from dataclasses import replace
from random import Random

from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.game.entry import secret
from dixit_scorekeeper.game.round import PlayerId
from dixit_scorekeeper.ui.drawing.canvas import Box, Canvas
from dixit_scorekeeper.ui.drawing.faces import SMALL
from dixit_scorekeeper.ui.drawing.grid import grid
from dixit_scorekeeper.ui.drawing.layout import (
    BESIDE_CARD,
    BODY,
    CARD,
    TALL_BODY,
    paragraph,
)
from dixit_scorekeeper.ui.drawing.panel import frame
from dixit_scorekeeper.ui.drawing.sprites import CLICK
from dixit_scorekeeper.ui.engine.screen import Go, Refused, Screen
from dixit_scorekeeper.ui.engine.who import Answer, Who
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.screens.round.entry import Entry, first_step, next_step
from dixit_scorekeeper.ui.state.changes import Enter, MoveTheSecretDial
from dixit_scorekeeper.ui.state.table import Bookmark, Table
from dixit_scorekeeper.ui.timer import Timer
from dixit_scorekeeper.ui.view import Cell, Text, View
from dixit_scorekeeper.ui.wording.lines import away_hint
from dixit_scorekeeper.ui.wording.names import fill
from dixit_scorekeeper.ui.wording.words import on_click, on_hold_back, on_turn

# The dialled card then turns over, so that it is not passed on face up.
DIGIT_SECONDS = 1.5


def _go_back(entry: Entry, before: PlayerId | None = None) -> Go:
    """To an earlier voter, whose vote stands unless they dial another."""
    earlier = entry.voters if before is None else entry.voters[: entry.voters.index(before)]
    voted = [voter for voter in earlier if voter in entry.round.votes]
    if not voted:
        return entry.leave(Secret(again=before))
    # The dial starts somewhere new. Otherwise, repeating the clicks would show the old vote.
    return Go(Secret(again=voted[-1]), MoveTheSecretDial())


@frozen
class Secret(Screen):
    """The dial starts anywhere and wraps, so that counting clicks tells a listener nothing."""

    turned: int | None = None  # None shows no card yet
    away: bool = False  # a click at "no vote" has asked whether the voter is away
    again: PlayerId | None = None  # the table has gone back to this voter

    @property
    def bookmark(self) -> Bookmark:
        return Bookmark("secret")

    def _again(self, entry: Entry) -> PlayerId | None:
        need = secret.needs(entry)
        all_voted = need is None or need.voter is None  # after a restart that came on the way back
        return entry.voters[-1] if self.again is None and all_voted else self.again

    def _entry(self, table: Table) -> Entry:
        """Without the vote that is asked again."""
        entry = Entry.of(table)
        again = self._again(entry)
        return entry if again is None else entry.after(secret.without_vote(entry, again))

    def _keeps(self, table: Table) -> bool:
        return self.turned is None and self._again(Entry.of(table)) is not None

    def who(self, table: Table) -> Who:
        entry = self._entry(table)
        ((button, name),) = entry.by_button([self._voter(entry)]).items()
        if self.away:
            void = Answer(_("no vote"), lambda: replace(self, away=False).press(table, button))
            return Who(
                fill(_("{name} votes now"), name=name), {button: _("away")}, [void], about=name
            )
        clicks = self._offers_away(entry) or self._keeps(table)
        own = [Answer(_("no vote"), lambda: self.click(table))] * clicks
        return Who("", {button: name}, own, listed=False)

    def answers(self, table: Table) -> list[Answer]:
        entry = self._entry(table)
        voter = self._voter(entry)
        void = Answer(_("no vote"), lambda: Go(first_step, Enter(secret.vote(entry, voter, ()))))
        away = Answer(_("away"), lambda: Go(first_step, Enter(entry.with_away(voter))))
        return [void] if voter in entry.round.votes else [void, away]

    def turn(self, table: Table, steps: int) -> Go:
        return Go(Secret((self.turned or 0) + steps, again=self.again))

    def press(self, table: Table, button: int) -> Go:
        entry = self._entry(table)
        voter = self._voter(entry)
        if entry.player_at(button) != voter:
            whose = fill(_("{name} votes now"), name=entry.name(voter))
            raise Refused(_("Not your turn"), whose, Secret(again=self.again))
        if self.away:
            return Go(first_step, Enter(entry.with_away(voter)))
        if self.turned is None:
            raise Refused(_("No card yet"), _("Hide the screen and turn the knob"))
        with entry.refusing():
            return Go(first_step, Enter(secret.vote(entry, voter, self._dialled(entry))))

    def click(self, table: Table) -> Go:
        if self._keeps(table):
            return Go(first_step)
        if self._offers_away(self._entry(table)):
            return Go(replace(self, away=not self.away))
        raise Refused(_("Votes are missing"), _("Turn to your card and press your own button"))

    def hold(self, table: Table) -> Go:
        entry = Entry.of(table)
        return Go(replace(self, away=False)) if self.away else _go_back(entry, self._again(entry))

    def view(self, table: Table, timer: Timer) -> View:
        entry = self._entry(table)
        voter = self._voter(entry)
        second, name = voter in entry.round.votes, entry.name(voter)
        offer = ""
        lines: list[Text]
        if self.turned is None:
            face, lines = "?", [_("Hide the screen and turn the knob")]
            if not second:
                lines.insert(0, fill(_("Pass the box to {name}"), name=name))
        elif self.away:
            face, lines = "–", [away_hint(name)]
        elif timer.has_passed(DIGIT_SECONDS):
            face, lines = "?" * table.real_type, [_("Press to vote, or turn to change it")]
        elif dialled := self._dialled(entry):
            face, lines = str(dialled[0]), [_("This one? Press your button")]
        else:
            face, lines = "–", [_("No second vote? Press") if second else _("No vote? Press")]
            if self._offers_away(entry) and not table.real_type:
                offer = on_click(_("someone is away"))
        title = _("{name}: second vote") if second else _("{name} votes now")
        place = f"{entry.voters.index(voter) + 1}/{len(entry.voters)}"
        keep = on_click(_("keep"))
        return View(
            question=fill(title, name=name),
            card=face,
            endless=True,
            lines=lines,
            echo=offer,
            footer=(on_hold_back(), keep if self._keeps(table) else place),
            hints=(offer, on_turn(_("card"))),
            lit=table.lights([voter]),
            layout=self._lay_out,
        )

    @staticmethod
    def _lay_out(canvas: Canvas, view: View) -> None:
        beside = frame(canvas, view)
        if not view.card:  # it has turned face down
            canvas.outline(CARD)
            canvas.dot(CARD.inset(3, 3))
            beside = BESIDE_CARD
        if view.lines[1:]:
            paragraph(canvas, view.lines[0], Box(34, 14, 94, 21))
            paragraph(canvas, view.lines[1], Box(32, 35, 96, 20), (SMALL,))
        else:
            paragraph(canvas, view.lines[0], beside)

    def _offers_away(self, entry: Entry) -> bool:
        first_vote = self._voter(entry) not in entry.round.votes
        return first_vote and self.turned is not None and not self._dialled(entry)

    def _voter(self, entry: Entry) -> PlayerId:
        need = secret.needs(entry)
        assert need is not None and need.voter is not None
        return need.voter

    def _dialled(self, entry: Entry) -> tuple[int, ...]:
        voter, table = self._voter(entry), entry.table
        stops, first = secret.choices(entry, voter), voter not in entry.round.votes
        seed = f"{table.salt} {len(table.playing.events)} {voter} {first}"
        return stops[(Random(seed).randrange(len(stops)) + (self.turned or 0)) % len(stops)]


@frozen
class AllVotes(Screen):
    """Everyone has voted, and the votes are shown."""

    one_at_a_time = True

    @property
    def bookmark(self) -> Bookmark:
        return Bookmark("reveal")

    def asks(self, table: Table) -> Text:
        return _("The votes")

    def click(self, table: Table) -> Go:
        return Go(next_step(table))

    def press(self, table: Table, button: int) -> Go:
        raise Refused(_("The votes"), _("Click the knob to go on to the owners"))

    def hold(self, table: Table) -> Go:
        return _go_back(Entry.of(table))

    def view(self, table: Table, timer: Timer) -> View:
        entry = Entry.of(table)
        roomy = len(entry.voters) <= 8
        changed, hints = secret.changed_since_shown(entry), (on_click(_("go on")), on_hold_back())
        cells = [
            Cell(entry.name(p), _dials(entry.round.votes[p]) + "!" * (p in changed), p in changed)
            for p in entry.voters
        ]

        def draw(canvas: Canvas, view: View) -> None:
            frame(canvas, view)
            grid(canvas, view.values, BODY if roomy else TALL_BODY)

        # Translators: explains a mark. This vote was changed after all votes had been shown.
        title = _("! changed after the reveal") if changed else _("The votes")
        corner = "" if roomy else CLICK
        return View(
            title, corner=corner, values=cells, footer=hints * roomy, hints=hints, layout=draw
        )


def _dials(cards: tuple[int, ...]) -> str:
    return "+".join(map(str, cards)) or "–"
