"""One question for each vote: whose card was it? Each way of entry words it differently."""

from functools import partial
from typing import ClassVar, NamedTuple

from dixit_scorekeeper.frozen import frozen, replace
from dixit_scorekeeper.game.entry import answers
from dixit_scorekeeper.game.entry.half import Draft
from dixit_scorekeeper.game.round import PlayerId
from dixit_scorekeeper.ui.drawing.canvas import Box, Canvas
from dixit_scorekeeper.ui.drawing.faces import BOLD
from dixit_scorekeeper.ui.drawing.layout import BIG, PLAIN, STRONG, footer, header, paragraph
from dixit_scorekeeper.ui.drawing.panel import frame
from dixit_scorekeeper.ui.engine.screen import Go, Notice, Refused, Screen
from dixit_scorekeeper.ui.engine.who import Answer, Who
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.screens import routes
from dixit_scorekeeper.ui.screens.round import mend
from dixit_scorekeeper.ui.screens.round.entry import Entry, next_step
from dixit_scorekeeper.ui.screens.round.flow import Late, go_on
from dixit_scorekeeper.ui.screens.round.owners import StoryOrDecoy
from dixit_scorekeeper.ui.state.changes import Enter
from dixit_scorekeeper.ui.state.table import Bookmark, Step, Table
from dixit_scorekeeper.ui.timer import Timer
from dixit_scorekeeper.ui.view import Cell, Text, View
from dixit_scorekeeper.ui.wording.lines import away_hint, without_a_vote
from dixit_scorekeeper.ui.wording.names import either, fill, like
from dixit_scorekeeper.ui.wording.words import on_click, on_hold_back, on_turn

_QUESTION = Box(1, 15, 127, 16)
_ASKING, _NO_VOTE, _AWAY = -1, 0, 1
_STEP_OF_WAY: dict[str, Step] = {"reveal": "fooled", "listed": "listed"}


class Asked(NamedTuple):
    voter: PlayerId
    standing: int | None = None  # if it has an answer, its place in `answers.given`


def answered(entry: Entry) -> list[Asked]:
    """The questions that have an answer, in the order that they are asked."""
    found_first = entry.draft.entry == "reveal"
    asked = [
        Asked(voter, place)
        for voter in entry.voters
        for place, vote in enumerate(answers.given(entry, voter) or [None])
        if voter in entry.round.votes and not (found_first and answers.is_find(entry, vote))
    ]
    asked_last = () if entry.draft.entry in ("reveal", "listed") else entry.draft.seconds
    seconds = {p: n for n, p in enumerate(asked_last, 1)}
    return sorted(asked, key=lambda each: seconds.get(each.voter, 0) if each.standing else 0)


def go_back(entry: Entry, here: Screen, steps: int = 1) -> Go:
    """To the answer that is so many from the end, or else to the question before them all."""
    if entry.draft.entry == "together" or steps > len(answered(entry)):
        return entry.reopen(here)
    step = _STEP_OF_WAY.get(entry.draft.entry, "quick")
    return Go(routes.step(Bookmark(step, steps + 1)))


@frozen
class Chosen(Screen):
    """The owner of the chosen card presses. Turning lists the other answers."""

    back: int = 0  # how many answers the table has gone back. Each stands until it is replaced
    cursor: int = _ASKING

    step: ClassVar[Step]
    one_at_a_time = flashes_answers = True

    @property
    def bookmark(self) -> Bookmark:
        return Bookmark(self.step, self.back + 1)

    def asked(self, entry: Entry) -> Asked:
        voters = entry.to_place
        return Asked(voters[0]) if voters and not self.back else answered(entry)[-max(1, self.back)]

    def words(self, entry: Entry, asked: Asked) -> Text:
        """An answer that has been given."""
        return entry.vote_words(asked.voter)

    def listed(self, entry: Entry) -> list[PlayerId]:
        """The owners that a list of names offers."""
        return self.owners(entry)

    def owners(self, entry: Entry) -> list[PlayerId]:
        """Whose card it could be."""
        asked = self.asked(entry)
        votes = answers.given(entry, asked.voter)
        others = [vote for place, vote in enumerate(votes) if vote and place != asked.standing]
        taken = {asked.voter, *(entry.round.owners[card] for card in others)}
        return [player for player in entry.seats if player not in taken]

    def other_answers(self, entry: Entry) -> list[Answer]:
        voter = self.asked(entry).voter
        void = Answer(_("no vote"), lambda: self._clicked(entry, self._chose(entry, None)))
        away = Answer(_("away"), lambda: self._clicked(entry, entry.with_away(voter)))
        return [void, away] if voter in answers.may_be_away(entry) else [void]

    def owner_presses(self, entry: Entry, owner: PlayerId) -> Go:
        return self._go_on(entry, self._chose(entry, owner, partner=entry.tells_as_pair(owner)))

    def who(self, table: Table) -> Who | None:
        entry = Entry.of(table)
        keep = [Answer(_("keep"), lambda: self.click(table))] * self._stands(entry)
        own = [*self._rows(entry), *keep]
        owners, voter = entry.by_button(self.listed(entry)), entry.name(self.asked(entry).voter)
        return Who(self.asks(table), owners, own, note=self._echo(entry), about=voter)

    def press(self, table: Table, button: int) -> Go:
        entry = Entry.of(table)
        player, voter = entry.player_at(button), self.asked(entry).voter
        if self.cursor != _ASKING and (press := self._rows(entry)[self.cursor].press):
            return press(button)
        if player != voter:
            return self.owner_presses(entry, player)
        if self.cursor in (_NO_VOTE, _AWAY) and voter in answers.may_be_away(entry):
            return self._go_on(entry, entry.with_away(voter))
        headline = fill(_("Not you, {name}"), name=entry.name(voter))
        raise Refused(headline, _("The owner of the chosen card presses"), self._asking)

    def turn(self, table: Table, steps: int) -> Go:
        """The question is one more stop on the list, which wraps."""
        entry = Entry.of(table)
        cursor = (self.cursor + 1 + steps) % (len(self._rows(entry)) + 1) - 1
        bumped = self._late(entry, self.asked(entry)) if self.cursor == _ASKING else None
        return Go(replace(self, cursor=cursor), closed=bumped if steps < 0 else None)

    def click(self, table: Table) -> Go:
        entry = Entry.of(table)
        if self.cursor != _ASKING:
            return self._rows(entry)[self.cursor].go()
        if self._stands(entry):
            return go_on(entry, entry.draft)
        raise Refused(self.asks(table), _("The owner of the chosen card presses"))

    def hold(self, table: Table) -> Go:
        entry = Entry.of(table)
        if self.cursor != _ASKING:
            return Go(self._asking)
        return go_back(entry, self, max(self.back, self._stands(entry)) + 1)

    def view(self, table: Table, timer: Timer) -> View:
        entry = Entry.of(table)
        if self.cursor != _ASKING:
            return self._list(entry)
        done, stands = len(answered(entry)), self._stands(entry)
        # Translators: turning the knob lists "no vote", "away" and "mend". One short line.
        turn, hold = on_turn(_("no vote, mend")), on_hold_back()
        return View(
            question=self.asks(table),
            corner=f"{done + 1 - max(self.back, stands)}/{done + len(entry.to_place)}",
            lines=(_("Was it your card?\nPress your button"),),
            echo=self._echo(entry),
            footer=(on_click(_("keep")), hold) if stands else (turn, hold),
            hints=(turn,),
            lit=table.lights(self.owners(entry)),
            both_ways=table.has_far_side,
            layout=_lay_out,
        )

    def _list(self, entry: Entry) -> View:
        rows, voter = self._rows(entry), self.asked(entry).voter
        hint = rows[self.cursor].hint or on_click(_("choose"))
        if self.cursor == _NO_VOTE and voter in answers.may_be_away(entry):
            hint = away_hint(entry.name(voter))
        return View(
            question=self.asks(entry.table),
            rows=[Cell(row.label) for row in rows],
            cursor=self.cursor,
            footer=(hint, on_hold_back()),
            hints=(on_click(_("choose")),),
        )

    @property
    def _asking(self) -> "Chosen":
        return replace(self, cursor=_ASKING)

    def _stands(self, entry: Entry) -> bool:
        return self.asked(entry).standing is not None

    def _rows(self, entry: Entry) -> list[Answer]:
        return [*self.other_answers(entry), mend.answer(entry.table, self._asking)]

    def _echo(self, entry: Entry) -> Text:
        if self._stands(entry):
            return self.words(entry, self.asked(entry))
        if given := answered(entry):
            return self.words(entry, given[-1])
        return entry.who_found if entry.draft.closed else ""

    def _chose(self, entry: Entry, owner: PlayerId | None, *, partner: bool = False) -> Draft:
        voter, standing = self.asked(entry)
        with entry.refusing():
            return answers.chose(entry, voter, owner, partner=partner, instead_of=standing)

    def _go_on(self, entry: Entry, draft: Draft) -> Go:
        if self.back > 1:
            return Go(type(self)(self.back - 1), Enter(draft))
        return go_on(entry, draft)

    def _clicked(self, entry: Entry, draft: Draft) -> Go:
        """The card's owner may be pressing just as the knob says that there is none."""
        voter = self.asked(entry).voter
        last = max(0, len(answers.given(entry.after(draft), voter)) - 1)
        return replace(self._go_on(entry, draft), closed=self._late(entry, Asked(voter, last)))

    @staticmethod
    def _late(entry: Entry, asked: Asked) -> Late:
        def answer(now: Entry, owner: PlayerId) -> Draft:
            pair = now.tells_as_pair(owner) and now.draft.entry == "reveal"
            return answers.chose(now, asked.voter, owner, partner=pair, instead_of=asked.standing)

        return Late.of(entry, answer)


@frozen
class Fooled(Chosen):
    """The voter's light is out and their name is never alone, as it is not their turn to press."""

    step = "fooled"

    def asks(self, table: Table) -> Text:
        entry = Entry.of(table)
        voter, standing = self.asked(entry)
        again = len(entry.line(voter).chose) > (standing is not None)
        # Translators: whose decoy did this player vote for? Its owner presses, not this player.
        asked = _("Who fooled {name}?")
        return fill(_("Who else fooled {name}?") if again else asked, name=entry.name(voter))

    def words(self, entry: Entry, asked: Asked) -> Text:
        voter = entry.name(asked.voter)
        card = [*answers.given(entry, asked.voter), None][asked.standing or 0]
        if card is None:
            return without_a_vote(voter, away=asked.voter in entry.round.away)
        owner = entry.name(entry.round.owners[card])
        # Translators: the voter chose the owner's decoy.
        return fill(_("{owner} fooled {voter}"), owner=owner, voter=voter)

    def listed(self, entry: Entry) -> list[PlayerId]:
        return [owner for owner in self.owners(entry) if entry.has_a_decoy(owner)]

    def other_answers(self, entry: Entry) -> list[Answer]:
        """A pair's press is for the partner's decoy, so a find needs a row too."""
        found = Answer(_("found it"), partial(self._found, entry))
        could = self.asked(entry).voter not in entry.round.finders
        return [*Chosen.other_answers(self, entry), *[found] * could]

    def owner_presses(self, entry: Entry, owner: PlayerId) -> Go:
        if entry.has_a_decoy(owner):
            return Chosen.owner_presses(self, entry, owner)
        return self._found(entry)

    def _found(self, entry: Entry) -> Go:
        draft = self._chose(entry, entry.round.storyteller)
        said = entry.after(draft).line_words(self.asked(entry).voter)
        return replace(self._go_on(entry, draft), notice=Notice(said))


@frozen
class Quick(Chosen):
    step = "quick"

    def asks(self, table: Table) -> Text:
        entry = Entry.of(table)
        name = entry.name(self.asked(entry).voter)
        # Translators: follows a player's name.
        asked = fill("{name} {asked}", name=name, asked=_("voted for whose card?"))
        return either(like(asked, lambda every: every[:1]), fill(_("{name} chose…"), name=name))

    def view(self, table: Table, timer: Timer) -> View:
        """The voter's name is large, and little else changes from one answer to the next."""
        view, entry = Chosen.view(self, table, timer), Entry.of(table)
        if view.rows or view.both_ways or self._stands(entry):
            return view
        name = entry.name(self.asked(entry).voter)

        def draw(canvas: Canvas, view: View) -> None:
            header(canvas, _("Owner, press"), view.corner)
            canvas.text(name, Box(0, 14, 128, 20), BIG, "centre")
            canvas.text(_("voted for whose card?"), Box(0, 34, 128, 12), PLAIN, "centre")
            footer(canvas, view.echo or view.footer[0], *view.footer[1:])

        return view._replace(layout=draw)

    def owner_presses(self, entry: Entry, owner: PlayerId) -> Go:
        def vote(partner: bool) -> Go:
            return self._go_on(entry, self._chose(entry, owner, partner=partner))

        return Go(StoryOrDecoy(self._asking, vote)) if entry.tells_as_pair(owner) else vote(False)

    def hold(self, table: Table) -> Go:
        """Going back from a second vote that has no answer yet means that there was none."""
        entry = Entry.of(table)
        voter, standing = self.asked(entry)
        if self.cursor == _ASKING and standing is None and voter in entry.draft.seconds:
            return Go(next_step, Enter(answers.toggle_twice(entry, voter)))
        return Chosen.hold(self, table)


def _lay_out(canvas: Canvas, view: View) -> None:
    if view.both_ways:
        top = frame(canvas, view).y + 1
    else:
        header(canvas, view.echo or _("Owner, press"), view.corner)
        # Not centred, so that only the name has to be sent to the panel after an answer.
        canvas.text(view.question, _QUESTION, STRONG)
        footer(canvas, *view.footer)
        top = _QUESTION.y + _QUESTION.h + 1
    card = Box(1, top, 16, 21)
    canvas.text("?", card.inset(1, 1), (BOLD,), "centre")
    canvas.highlight(card)
    paragraph(canvas, view.lines[0], Box(21, top, 107, 21), align="left")
