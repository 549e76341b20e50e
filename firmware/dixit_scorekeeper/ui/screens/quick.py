"""Quick entry: one press a vote, by the owner of the card that got it."""

from dataclasses import dataclass

from dixit_scorekeeper.game.round import PlayerId
from dixit_scorekeeper.ui import screens
from dixit_scorekeeper.ui.canvas import Box, Canvas, Text
from dixit_scorekeeper.ui.faces import SMALL
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.layout import BIG, BODY, PLAIN, footer, header, paragraph
from dixit_scorekeeper.ui.screen import Go, Notice, Refused, Screen
from dixit_scorekeeper.ui.screens.entry import Entry
from dixit_scorekeeper.ui.sprites import DONE, TO_DO
from dixit_scorekeeper.ui.table import Bookmark, Table
from dixit_scorekeeper.ui.words import on_click, on_turn


def next_step(table: Table) -> Screen:
    entry = Entry(table)
    if entry.missing:
        return Quick()
    return Seconds() if entry.two_votes else screens.review.Review()


def take_back(table: Table) -> Go:
    entry = Entry(table)
    if not entry.round.votes:
        return entry.leave(Quick())
    last = [*entry.round.votes][-1]
    return Go(Quick(), entry.with_round(entry.round.without_vote(last)))


def _vote_for(
    entry: Entry, voter: PlayerId, owner: PlayerId, partner: bool = False, second: bool = False
) -> Table:
    seconds = (*entry.draft.seconds, voter) if second else entry.draft.seconds
    with entry.refusing():
        return entry.with_round(
            entry.round.with_vote_for(voter, owner, partner=partner), seconds=seconds
        )


def _own_card(entry: Entry, voter: PlayerId, again: Screen) -> Refused:
    return Refused(entry.name(voter), _("Really your own card? Turn the knob: no vote"), again)


def _draw_question(canvas: Canvas, name: Text, no_vote: bool) -> None:
    # Translators: follows a player's name, which stands on the line above.
    asked = _("has no vote") if no_vote else _("voted for whose card?")
    canvas.text(name, Box(0, 14, 128, 20), BIG, "centre")
    canvas.text(asked, Box(0, 34, 128, 12), PLAIN, "centre")


@dataclass(frozen=True)
class Quick(Screen):
    no_vote: bool = False

    one_at_a_time = True

    @property
    def bookmark(self) -> Bookmark:
        return Bookmark("quick")

    def press(self, table: Table, button: int) -> Go:
        entry = Entry(table)
        owner, voter = entry.player_at(button), entry.missing[0]
        if owner == voter:
            raise _own_card(entry, voter, Quick())

        def vote(partner: bool) -> Go:
            voted = _vote_for(entry, voter, owner, partner)
            return Go(next_step(voted), voted)

        return (
            Go(screens.owners.StoryOrDecoy(Quick(), vote))
            if entry.tells_as_pair(owner)
            else vote(False)
        )

    def turn(self, table: Table, steps: int) -> Go:
        return Go(Quick(self.no_vote ^ bool(steps % 2)))

    def click(self, table: Table) -> Go:
        entry = Entry(table)
        if not self.no_vote:
            raise Refused(_("Votes are missing"), _("The owner of the chosen card presses"))
        voted = entry.with_round(entry.round.with_vote(entry.missing[0], ()))
        return Go(next_step(voted), voted)

    def hold(self, table: Table) -> Go:
        return take_back(table)

    def draw(self, canvas: Canvas, table: Table) -> None:
        entry = Entry(table)
        voter, done = entry.missing[0], len(entry.round.votes)
        header(canvas, _("Owner, press"), f"{done + 1}/{len(entry.voters)}")
        _draw_question(canvas, entry.name(voter), self.no_vote)
        beads = " ".join(DONE * done + TO_DO * len(entry.missing))
        canvas.text(beads, Box(0, 47, 128, 7), (SMALL,), "centre")
        if self.no_vote:
            footer(canvas, on_click(_("yes")), _("hold: back"))
        elif done:
            footer(
                canvas, screens.review.vote_words(entry, [*entry.round.votes][-1]), _("hold: back")
            )
        else:
            footer(canvas, on_turn(_("no vote")), _("hold: back"))


@dataclass(frozen=True)
class Seconds(Screen):
    """Second votes: the voter presses, and then the owner."""

    voter: PlayerId | None = None
    void: bool = False  # the second vote was on their own card

    one_at_a_time = True

    @property
    def bookmark(self) -> Bookmark:
        return Bookmark("seconds")

    def press(self, table: Table, button: int) -> Go:
        entry = Entry(table)
        player = entry.player_at(button)
        if player == self.voter:
            raise _own_card(entry, player, Seconds(player))
        if self.voter is not None:
            voted = _vote_for(entry, self.voter, player, second=True)
            said = screens.review.vote_words(Entry(voted), self.voter)
            return Go(Seconds(), voted, Notice(said, seconds=2))
        if player == entry.round.storyteller:
            raise Refused(entry.name(player), _("The storyteller does not vote"))
        if entry.round.votes_cast(player) == 2:
            raise Refused(entry.name(player), _("Two votes is the most"))
        if not entry.round.votes[player]:
            raise Refused(entry.name(player), _("A second vote needs a first"))
        return Go(Seconds(player))

    def turn(self, table: Table, steps: int) -> Go:
        return Go(Seconds(self.voter, self.voter is not None and self.void ^ bool(steps % 2)))

    def click(self, table: Table) -> Go:
        entry = Entry(table)
        if self.voter is None:
            return Go(screens.review.Review())
        if not self.void:
            raise Refused(_("Votes are missing"), _("The owner of the chosen card presses"))
        entered, seconds = entry.round.with_void_second(self.voter), entry.draft.seconds
        return Go(Seconds(), entry.with_round(entered, seconds=(*seconds, self.voter)))

    def hold(self, table: Table) -> Go:
        entry = Entry(table)
        if self.voter is not None:
            return Go(Seconds())
        # A mended vote may have two cards with no press of its own to take back.
        twice = [p for p in (*entry.voters, *entry.draft.seconds) if entry.round.votes_cast(p) == 2]
        if not twice:
            return take_back(table)
        last = twice[-1]
        entered = entry.round.with_vote(last, entry.round.votes[last][:1])
        seconds = tuple(voter for voter in entry.draft.seconds if voter != last)
        return Go(Seconds(last), entry.with_round(entered, seconds=seconds))

    def draw(self, canvas: Canvas, table: Table) -> None:
        entry = Entry(table)
        cast = sum(entry.round.votes_cast(voter) == 2 for voter in entry.voters)
        header(canvas, _("Second votes"), str(cast))
        if self.voter is None:
            paragraph(canvas, _("Voted twice? Press. Then that card's owner presses"), BODY)
            footer(canvas, on_click(_("go on")), _("hold: back"))
        else:
            _draw_question(canvas, entry.name(self.voter), self.void)
            hint = on_click(_("yes")) if self.void else on_turn(_("no vote"))
            footer(canvas, hint, _("hold: back"))
