"""Whose card each voted card was."""

from collections.abc import Callable, Sequence

from dixit_scorekeeper.frozen import frozen, replace
from dixit_scorekeeper.game.entry import cards
from dixit_scorekeeper.game.round import PlayerId
from dixit_scorekeeper.ui.drawing.canvas import Box, Canvas
from dixit_scorekeeper.ui.drawing.faces import SMALL
from dixit_scorekeeper.ui.drawing.layout import STRONG, paragraph
from dixit_scorekeeper.ui.drawing.lists import draw_buttons
from dixit_scorekeeper.ui.drawing.panel import echo, frame
from dixit_scorekeeper.ui.drawing.sprites import STORY
from dixit_scorekeeper.ui.engine.screen import Go, Notice, Refused, Screen, clamp
from dixit_scorekeeper.ui.engine.who import Answer, Turning, Who
from dixit_scorekeeper.ui.language import _, ngettext
from dixit_scorekeeper.ui.screens.round.entry import Entry, first_step, next_step
from dixit_scorekeeper.ui.state.changes import Enter
from dixit_scorekeeper.ui.state.table import Bookmark, Table
from dixit_scorekeeper.ui.timer import Timer
from dixit_scorekeeper.ui.view import Cell, Text, View
from dixit_scorekeeper.ui.wording.names import fill
from dixit_scorekeeper.ui.wording.words import on_click, on_hold_back, on_turn


def go_back(entry: Entry, before: int | None = None) -> Go:
    """To a card that has been claimed, or else to the votes. Every claim stands."""
    claimed = [card for card in entry.round.owners if before is None or card < before]
    return Go(Owners(max(claimed), again=True) if claimed else first_step)


@frozen
class Owners(Screen):
    card: int = 1  # it asks for the first unclaimed card from this one on
    # Someone who claimed a card that they voted for. The knob then offers to strike their vote.
    culprit: PlayerId | None = None
    striking: bool = False
    again: bool = False  # the table has gone back to `card`, whose claim stands

    one_at_a_time = True

    @property
    def bookmark(self) -> Bookmark:
        return Bookmark("owners", self.card)

    def asks(self, table: Table) -> Text:
        return _whose(self._asked(Entry.of(table)))

    def who(self, table: Table) -> Who:
        entry, own = Entry.of(table), list[Answer | Turning]()
        if self.culprit is not None:
            label = fill(_("{name}: no vote"), name=entry.name(self.culprit))
            own.append(Answer(label, lambda: replace(self, striking=True).click(table)))
        elif self._goes_back(entry):
            own.append(Answer(_("keep"), lambda: self.click(table)))
        elif entry.round.unclaimed_cards[1:]:
            own.append(Turning(f"{_('card')} {self._asked(entry)}"))
        return Who(self.asks(table), entry.by_button(entry.seats), own, note=entry.latest)

    def _goes_back(self, entry: Entry) -> bool:
        return self.card in entry.round.owners and (self.again or not entry.round.unclaimed_cards)

    def _asked(self, entry: Entry) -> int:
        if self._goes_back(entry):
            return self.card
        unclaimed = entry.round.unclaimed_cards
        return next((each for each in unclaimed if each >= self.card), unclaimed[0])

    def press(self, table: Table, button: int) -> Go:
        entry = Entry.of(table)
        owner, asked = entry.player_at(button), self._asked(entry)
        here = Owners(asked, again=self.again)
        later = [card for card in entry.round.owners if card > asked and self.again]
        then = Owners(min(later), again=True) if later else next_step
        if owner in entry.round.voters_on(asked):
            raise Refused(
                fill(_("{name} voted for {card}"), name=entry.name(owner), card=asked),
                _("Really your own card? Turn the knob: no vote"),
                replace(here, culprit=owner),
            )

        def claim(partner: bool) -> Go:
            with entry.refusing():
                claimed = Enter(cards.claim(entry, asked, owner, partner=partner))
            after = entry.after(claimed.draft)
            if asked == after.round.story_card:
                # A storyteller who reveals first may take any card for their own. Say what it did.
                return Go(then, claimed, Notice(f"{STORY} {_story_words(asked)}"))
            return Go(then, claimed)

        return Go(StoryOrDecoy(here, claim)) if entry.tells_as_pair(owner) else claim(False)

    def turn(self, table: Table, steps: int) -> Go:
        if self.culprit is None:
            entry = Entry.of(table)
            back = self._goes_back(entry)
            among = sorted(entry.round.owners) if back else entry.round.unclaimed_cards
            place = clamp(among.index(self._asked(entry)) + steps, 0, len(among) - 1)
            return Go(Owners(among[place], again=back))
        return Go(replace(self, striking=self.striking ^ bool(steps % 2)))

    def click(self, table: Table) -> Go:
        entry = Entry.of(table)
        asked = self._asked(entry)
        if self._goes_back(entry) and not self.striking:
            return Go(next_step)
        if self.culprit is None or not self.striking:
            raise Refused(_("Owners are missing"), _("Owner, press your button"))
        entered = entry.round.with_void_vote(self.culprit, asked)
        struck = entry.entering(entered)
        said = fill(_("{name}: no vote"), name=entry.name(self.culprit))
        return Go(next_step, struck, Notice(said, seconds=2))

    def hold(self, table: Table) -> Go:
        entry = Entry.of(table)
        return go_back(entry, self.card if self._goes_back(entry) else None)

    def view(self, table: Table, timer: Timer) -> View:
        entry = Entry.of(table)
        asked, story = self._asked(entry), entry.round.story_card
        said: Text = ""
        lit: Sequence[PlayerId] = ()
        if self.culprit is not None and self.striking:
            lines = [fill(_("{name}: no vote"), name=entry.name(self.culprit))]
            hints = on_click(_("yes")), on_hold_back()
        else:
            votes = ngettext("{n} vote", "{n} votes", len(entry.round.voters_on(asked)))
            # Translators: a label for the storyteller's card, with its number.
            note = votes if story is None else _("Story: card {card}").format(card=story)
            lines, said = [_("Owner, press your button"), note], entry.latest
            lit = cards.possible_owners(entry, asked)
            other_card = on_turn(_("card")) if entry.round.unclaimed_cards[1:] else ""
            hints = on_hold_back(), other_card if self.culprit is None else on_turn(_("no vote"))
            if self._goes_back(entry) and self.culprit is None:
                said, hints = entry.card_words(asked), (on_click(_("keep")), on_hold_back())
        return View(
            _("Whose card is…"),
            _whose(asked),
            card=str(asked),
            lines=lines,
            echo=said,
            footer=hints,
            hints=[on_turn(_("card"))] * (self._goes_back(entry) and self.culprit is None),
            lit=table.lights(lit),
            both_ways=table.has_far_side,
            layout=self._lay_out,
        )

    @staticmethod
    def _lay_out(canvas: Canvas, view: View) -> None:
        beside = frame(canvas, view, lit_card=True)
        if not view.lines[1:]:
            paragraph(canvas, view.lines[0], beside)
            return
        press, note = view.lines
        paragraph(canvas, press, beside._replace(h=22), align="left")
        if not view.both_ways:
            canvas.text(note, beside._replace(y=36, h=9), (SMALL,))
        elif not view.echo:
            echo(canvas, note, beside)


def _whose(card: int) -> str:
    return _("Whose is card {card}?").format(card=card)


def _story_words(card: int) -> str:
    return _("Card {card} is the story").format(card=card)


@frozen
class StoryOrDecoy(Screen):
    """The storyteller's pair laid two cards and has one button."""

    back: Screen
    then: Callable[[bool], Go]
    decoy: bool = False

    @property
    def bookmark(self) -> Bookmark | None:
        return self.back.bookmark

    def turn(self, table: Table, steps: int) -> Go:
        return Go(replace(self, decoy=steps > 0))

    def click(self, table: Table) -> Go:
        return self.then(self.decoy)

    def hold(self, table: Table) -> Go:
        return Go(self.back)

    def view(self, table: Table, timer: Timer) -> View:
        return View(
            question=_("Story or decoy?"),
            rows=(Cell(_("The story card")), Cell(_("Partner's decoy"))),
            cursor=self.decoy,
            footer=(on_click(_("choose")), on_hold_back()),
            layout=self._lay_out,
        )

    @staticmethod
    def _lay_out(canvas: Canvas, view: View) -> None:
        frame(canvas, view)
        draw_buttons(canvas, view, (Box(0, 16, 128, 17), Box(0, 35, 128, 17)), STRONG)
