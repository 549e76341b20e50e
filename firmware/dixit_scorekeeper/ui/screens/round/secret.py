"""Secret votes, for a table with no dials or tokens."""

from dataclasses import replace
from random import Random

from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.game.entry import secret
from dixit_scorekeeper.game.round import PlayerId
from dixit_scorekeeper.ui.drawing.canvas import Box, Canvas, Text
from dixit_scorekeeper.ui.drawing.faces import SMALL
from dixit_scorekeeper.ui.drawing.layout import (
    BESIDE_CARD,
    BODY,
    CARD,
    TALL_BODY,
    Cell,
    card,
    footer,
    footer_if,
    grid,
    header,
    paragraph,
    question,
)
from dixit_scorekeeper.ui.drawing.sprites import CLICK
from dixit_scorekeeper.ui.engine.screen import Go, Refused, Screen
from dixit_scorekeeper.ui.engine.who import Answer, Who
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.screens.asking import echo
from dixit_scorekeeper.ui.screens.round.answers import away_hint
from dixit_scorekeeper.ui.screens.round.entry import Entry, first_step, next_step
from dixit_scorekeeper.ui.state.changes import Enter, MoveTheSecretDial, several
from dixit_scorekeeper.ui.state.table import Bookmark, Table
from dixit_scorekeeper.ui.wording.names import fill
from dixit_scorekeeper.ui.wording.words import on_click, on_hold_back

# The dialled card then turns over, so that it is not passed on face up.
DIGIT_SECONDS = 1.5


def _take_back(table: Table) -> Go:
    entry = Entry.of(table)
    draft = secret.without_last_vote(entry)
    if draft is None:
        return entry.leave(Secret())
    # The dial starts somewhere new. Otherwise, repeating the clicks would show the old vote.
    return Go(Secret(), several(Enter(draft), MoveTheSecretDial()))


@frozen
class Secret(Screen):
    """The dial starts anywhere and wraps, so that counting clicks tells a listener nothing."""

    turned: int | None = None  # None shows no card yet
    away: bool = False  # a click at "no vote" has asked whether the voter is away

    @property
    def bookmark(self) -> Bookmark:
        return Bookmark("secret")

    def who(self, table: Table) -> Who:
        entry = Entry.of(table)
        ((button, name),) = entry.by_button([self._voter(entry)]).items()
        if self.away:
            void = Answer(_("no vote"), lambda: replace(self, away=False).press(table, button))
            return Who(fill(_("{name} votes now"), name=name), {button: _("away")}, [void])
        own = [Answer(_("no vote"), lambda: self.click(table))] * self._offers_away(entry)
        return Who("", {button: name}, own, listed=False)

    def turn(self, table: Table, steps: int) -> Go:
        return Go(Secret((self.turned or 0) + steps))

    def press(self, table: Table, button: int) -> Go:
        entry = Entry.of(table)
        voter = self._voter(entry)
        if entry.player_at(button) != voter:
            raise Refused(
                _("Not your turn"), fill(_("{name} votes now"), name=entry.name(voter)), Secret()
            )
        if self.away:
            return Go(first_step, Enter(entry.with_away(voter)))
        if self.turned is None:
            raise Refused(_("No card yet"), _("Hide the screen and turn the knob"))
        with entry.refusing():
            return Go(first_step, Enter(secret.vote(entry, voter, self._dialled(entry))))

    def click(self, table: Table) -> Go:
        if self._offers_away(Entry.of(table)):
            return Go(replace(self, away=not self.away))
        raise Refused(_("Votes are missing"), _("Turn to your card and press your own button"))

    def hold(self, table: Table) -> Go:
        return Go(replace(self, away=False)) if self.away else _take_back(table)

    def draw(self, canvas: Canvas, table: Table) -> None:
        entry = Entry.of(table)
        voter = self._voter(entry)
        second = voter in entry.round.votes
        title = _("{name}: second vote") if second else _("{name} votes now")
        question(canvas, fill(title, name=entry.name(voter)))
        entry.light(canvas, [voter])
        if self.turned is not None and canvas.age < DIGIT_SECONDS:
            canvas.change_at(DIGIT_SECONDS)
        if self.turned is None:
            card(canvas, "?")
            hide = _("Hide the screen and turn the knob")
            if second:
                paragraph(canvas, hide, BESIDE_CARD)
            else:
                box = fill(_("Pass the box to {name}"), name=entry.name(voter))
                paragraph(canvas, box, Box(34, 14, 94, 21))
                paragraph(canvas, hide, Box(32, 35, 96, 20), (SMALL,))
        elif self.away:
            card(canvas, "–")
            paragraph(canvas, away_hint(entry.name(voter)), BESIDE_CARD)
        elif canvas.age >= DIGIT_SECONDS:
            canvas.outline(CARD)
            canvas.dot(CARD.inset(3, 3))
            paragraph(canvas, _("Press to vote, or turn to change it"), BESIDE_CARD)
        elif dialled := self._dialled(entry):
            card(canvas, str(dialled[0]))
            paragraph(canvas, _("This one? Press your button"), BESIDE_CARD)
        else:
            card(canvas, "–")
            nothing = _("No second vote? Press") if second else _("No vote? Press")
            offer = on_click(_("someone is away")) if self._offers_away(entry) else ""
            paragraph(canvas, nothing, echo(canvas, offer, BESIDE_CARD))
        footer(canvas, on_hold_back(), f"{entry.voters.index(voter) + 1}/{len(entry.voters)}")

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
        return _take_back(table)

    def draw(self, canvas: Canvas, table: Table) -> None:
        entry = Entry.of(table)
        roomy = len(entry.voters) <= 8
        changed = secret.changed_since_shown(entry)
        # Translators: explains a mark. This vote was changed after all votes had been shown.
        title = _("! changed after the reveal") if changed else _("The votes")
        header(canvas, title, "" if roomy else CLICK)
        cells = [
            Cell(
                entry.name(voter),
                _dials(entry.round.votes[voter]) + "!" * (voter in changed),
                voter in changed,
            )
            for voter in entry.voters
        ]
        grid(canvas, cells, BODY if roomy else TALL_BODY)
        footer_if(roomy, canvas, on_click(_("go on")), on_hold_back())


def _dials(cards: tuple[int, ...]) -> str:
    return "+".join(map(str, cards)) or "–"
