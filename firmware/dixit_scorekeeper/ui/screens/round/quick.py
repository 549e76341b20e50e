"""Quick entry: one press a vote, by the owner of the card that got it."""

from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.game.entry import quick
from dixit_scorekeeper.game.round import PlayerId
from dixit_scorekeeper.ui.drawing.canvas import Box, Canvas
from dixit_scorekeeper.ui.drawing.faces import SMALL
from dixit_scorekeeper.ui.drawing.layout import BIG, PLAIN, paragraph
from dixit_scorekeeper.ui.drawing.panel import frame
from dixit_scorekeeper.ui.drawing.sprites import DONE, TO_DO
from dixit_scorekeeper.ui.engine.screen import Go, Refused, Screen
from dixit_scorekeeper.ui.engine.who import Answer, Who
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.screens import routes
from dixit_scorekeeper.ui.screens.round.answers import away_hint
from dixit_scorekeeper.ui.screens.round.entry import Entry, next_step
from dixit_scorekeeper.ui.screens.round.owners import StoryOrDecoy
from dixit_scorekeeper.ui.state.changes import Enter
from dixit_scorekeeper.ui.state.table import Bookmark, Table
from dixit_scorekeeper.ui.timer import Timer
from dixit_scorekeeper.ui.view import Text, View
from dixit_scorekeeper.ui.wording.names import either, fill, like
from dixit_scorekeeper.ui.wording.words import on_click, on_hold_back, on_turn


def take_back(table: Table) -> Go:
    entry = Entry.of(table)
    draft = quick.without_last_vote(entry)
    return Go(Quick(), Enter(draft)) if draft else entry.leave(Quick())


def _voted(entry: Entry, voter: PlayerId, owner: PlayerId | None, partner: bool = False) -> Enter:
    with entry.refusing():
        return Enter(quick.vote(entry, voter, owner, partner))


def _own_card(entry: Entry, voter: PlayerId, again: Screen) -> Refused:
    return Refused(entry.name(voter), _("Really your own card? Turn the knob: no vote"), again)


def _question(
    entry: Entry, voter: PlayerId, no_vote: bool, title: str, corner: str, beads: str = ""
) -> View:
    # Translators: follows a player's name, which stands on the line above.
    asked, name = _("has no vote") if no_vote else _("voted for whose card?"), entry.name(voter)
    sentence = like(fill("{name} {asked}", name=name, asked=asked), lambda every: every[:1])
    brief = fill(_("{name}: no vote") if no_vote else _("{name} chose…"), name=name)

    def draw(canvas: Canvas, view: View) -> None:
        body = frame(canvas, view)
        if view.both_ways:
            paragraph(canvas, view.lines[0], body._replace(h=22))
        else:
            canvas.text(name, Box(0, 14, 128, 20), BIG, "centre")
            canvas.text(asked, Box(0, 34, 128, 12), PLAIN, "centre")
        canvas.text(beads, Box(0, 47, 128, 7), (SMALL,), "centre")
        for line in view.lines[1:]:
            canvas.text(line, Box(0, 46, 128, 9), (SMALL,), "centre")

    return View(
        title,
        either(sentence, brief),
        corner,
        lines=(_("no vote") if no_vote else _("Owner, press your button"),),
        both_ways=entry.table.has_far_side,
        layout=draw,
    )


@frozen
class Quick(Screen):
    no_vote: bool = False

    one_at_a_time = flashes_answers = True

    @property
    def bookmark(self) -> Bookmark:
        return Bookmark("quick")

    def asks(self, table: Table) -> Text:
        entry = Entry.of(table)
        return fill(_("{name} chose…"), name=entry.name(entry.missing[0]))

    def who(self, table: Table) -> Who:
        entry = Entry.of(table)
        owners = entry.by_button(seat for seat in entry.seats if seat != entry.missing[0])
        void = Answer(_("no vote"), lambda: Quick(no_vote=True).click(table))
        away = Answer(_("away"), lambda: Go(next_step, Enter(entry.with_away(entry.missing[0]))))
        return Who(self.asks(table), owners, [void, away], note=entry.latest)

    def press(self, table: Table, button: int) -> Go:
        entry = Entry.of(table)
        owner, voter = entry.player_at(button), entry.missing[0]
        if owner == voter:
            if self.no_vote:
                return Go(next_step, Enter(entry.with_away(voter)))
            raise _own_card(entry, voter, Quick())

        def vote(partner: bool) -> Go:
            return Go(next_step, _voted(entry, voter, owner, partner))

        return Go(StoryOrDecoy(Quick(), vote)) if entry.tells_as_pair(owner) else vote(False)

    def turn(self, table: Table, steps: int) -> Go:
        return Go(Quick(self.no_vote ^ bool(steps % 2)))

    def click(self, table: Table) -> Go:
        entry = Entry.of(table)
        if not self.no_vote:
            raise Refused(_("Votes are missing"), _("The owner of the chosen card presses"))
        return Go(next_step, _voted(entry, entry.missing[0], None))

    def hold(self, table: Table) -> Go:
        return take_back(table)

    def view(self, table: Table, timer: Timer) -> View:
        entry = Entry.of(table)
        voter, done = entry.missing[0], len(entry.round.votes)
        count = f"{done + 1}/{len(entry.voters)}"
        beads = "" if self.no_vote else " ".join(DONE * done + TO_DO * len(entry.missing))
        view = _question(entry, voter, self.no_vote, _("Owner, press"), count, beads)
        if self.no_vote:
            return view._replace(
                lines=(*view.lines, away_hint(entry.name(voter))),
                footer=(on_click(_("yes")), on_hold_back()),
                lit=table.lights([voter]),
            )
        return view._replace(
            footer=(entry.latest or on_turn(_("no vote")), on_hold_back()),
            hints=(on_turn(_("no vote")),),
            lit=table.lights(set(entry.seats) - {voter}),
        )


@frozen
class Seconds(Screen):
    """Second votes: the voter presses, and then the owner."""

    voter: PlayerId | None = None
    void: bool = False  # the second vote was on their own card

    one_at_a_time = flashes_answers = True

    @property
    def bookmark(self) -> Bookmark:
        return Bookmark("seconds")

    def asks(self, table: Table) -> Text:
        if self.voter is None:
            return _("Who voted twice?")
        return fill(_("{name} chose…"), name=table.names[self.voter])

    def who(self, table: Table) -> Who:
        entry = Entry.of(table)
        if self.voter is None:
            twice = entry.ticks(v for v in entry.voters if entry.round.votes_cast(v) == 2)
            done = Answer(_("go on"), lambda: self.click(table))
            return Who(self.asks(table), entry.by_button(entry.voters), [done], twice, entry.latest)
        owners = entry.by_button(seat for seat in entry.seats if seat != self.voter)
        void = Answer(_("no vote"), lambda: Seconds(self.voter, void=True).click(table))
        return Who(self.asks(table), owners, [void])

    def press(self, table: Table, button: int) -> Go:
        entry = Entry.of(table)
        player = entry.player_at(button)
        if player == self.voter:
            raise _own_card(entry, player, Seconds(player))
        if self.voter is not None:
            return Go(Seconds(), _voted(entry, self.voter, player))
        with entry.refusing():
            quick.check_may_vote_again(entry, player)
        return Go(Seconds(player))

    def turn(self, table: Table, steps: int) -> Go:
        return Go(Seconds(self.voter, self.voter is not None and self.void ^ bool(steps % 2)))

    def click(self, table: Table) -> Go:
        entry = Entry.of(table)
        if self.voter is None:
            return Go(routes.step(Bookmark("review")))
        if not self.void:
            raise Refused(_("Votes are missing"), _("The owner of the chosen card presses"))
        return Go(Seconds(), _voted(entry, self.voter, None))

    def hold(self, table: Table) -> Go:
        entry = Entry.of(table)
        if self.voter is not None:
            return Go(Seconds())
        if undone := quick.without_last_second_vote(entry):
            draft, voter = undone
            return Go(Seconds(voter), Enter(draft))
        return take_back(table)

    def view(self, table: Table, timer: Timer) -> View:
        entry = Entry.of(table)
        twice = [voter for voter in entry.voters if entry.round.votes_cast(voter) == 2]
        title, count = _("Second votes"), str(len(twice))
        if self.voter is not None:
            hint = on_click(_("yes")) if self.void else on_turn(_("no vote"))
            return _question(entry, self.voter, self.void, title, count)._replace(
                footer=(hint, on_hold_back()), lit=table.lights(set(entry.seats) - {self.voter})
            )
        hint = _("Voted twice? Press. Then that card's owner presses")
        return View(
            title,
            self.asks(table),
            count,
            lines=((hint, _("Two votes?\nPress your button")),),
            echo=entry.latest,
            footer=(on_click(_("go on")), on_hold_back()),
            lit=table.lights(twice),
            both_ways=table.has_far_side,
        )
