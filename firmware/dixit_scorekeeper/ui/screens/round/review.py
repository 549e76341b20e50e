"""Review: each player's points and why, who voted for whom, and scoring the round."""

from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.game.events import Correction
from dixit_scorekeeper.game.round import PlayerId
from dixit_scorekeeper.game.scoring import Gain, judge_clue, score_round
from dixit_scorekeeper.ui.boards.gains import draw_gains, gain_cells
from dixit_scorekeeper.ui.drawing.canvas import WIDTH, Canvas
from dixit_scorekeeper.ui.drawing.faces import SMALL, width_of
from dixit_scorekeeper.ui.drawing.layout import BODY, TALL_BODY
from dixit_scorekeeper.ui.drawing.panel import frame
from dixit_scorekeeper.ui.drawing.sprites import CLICK, TURN
from dixit_scorekeeper.ui.engine.screen import Go, Notice, Screen, clamp
from dixit_scorekeeper.ui.language import _, ngettext
from dixit_scorekeeper.ui.screens import routes
from dixit_scorekeeper.ui.screens.happen import happen
from dixit_scorekeeper.ui.screens.round import owners, quick, reveal
from dixit_scorekeeper.ui.screens.round.entry import Entry
from dixit_scorekeeper.ui.screens.round.mend import entries
from dixit_scorekeeper.ui.screens.round.votes import RedCard
from dixit_scorekeeper.ui.state.changes import Happen
from dixit_scorekeeper.ui.state.table import Bookmark, Table
from dixit_scorekeeper.ui.timer import Timer
from dixit_scorekeeper.ui.view import Cell, Text, View, wordings
from dixit_scorekeeper.ui.wording.names import fill
from dixit_scorekeeper.ui.wording.reasons import all_reasons, main_reason, part_words, right_dials
from dixit_scorekeeper.ui.wording.words import on_click, on_hold_back, on_turn, signed


@frozen
class Review(Screen):
    row: int = 0  # 0 is the points, and the rest are the entries

    @property
    def bookmark(self) -> Bookmark:
        return Bookmark("review")

    def turn(self, table: Table, steps: int) -> Go:
        return Go(Review(clamp(self.row + steps, 0, len(entries(Entry.of(table))))))

    def press(self, table: Table, button: int) -> Go:
        entry = Entry.of(table)
        player = entry.player_at(button)
        gain = _gains(entry)[player]
        headline = fill("{name} {points}", name=entry.name(player), points=signed(gain.total))
        lines = [f"{part_words(part)}: {signed(part.points)}" for part in gain.parts]
        return Go(self, notice=Notice(headline, "\n".join(lines)))

    def click(self, table: Table) -> Go:
        entry = Entry.of(table)
        if self.row:
            return Go(entries(entry)[self.row - 1].mend())
        if entry.draft.corrects is not None:
            if not entry.differs:
                return entry.back_to_past_rounds()
            return happen(table, Correction(entry.draft.corrects, entry.round), Review())
        return Go(lambda scored: routes.after_round(scored, entry.standing), Happen(entry.round))

    def hold(self, table: Table) -> Go:
        entry = Entry.of(table)
        if self.row:
            return Go(Review())
        past = entry.draft.corrects
        # A past round has presses to take back only if it was entered afresh, for another teller.
        if past and table.standing.rounds[past - 1].round.storyteller == entry.round.storyteller:
            return entry.leave(self)
        if entry.rules.mode == "party":
            return Go(RedCard(entry.round.red_card or 1))
        if entry.draft.entry == "together" and entry.round.counted:
            return Go(routes.step(Bookmark("counts")))
        if entry.draft.entry in ("reveal", "together"):
            return reveal.take_back(entry, self)
        if entry.draft.entry != "quick":
            return owners.take_back(table)
        return Go(quick.Seconds()) if entry.two_votes else quick.take_back(table)

    def view(self, table: Table, timer: Timer) -> View:
        entry = Entry.of(table)
        if self.row:
            return self._entries(entry)
        roomy, past = len(entry.seats) <= 10, entry.draft.corrects
        verdict, gains = _verdict(entry), _gains(entry)
        if past:
            corner = _("R{n}").format(n=past) + f" {TURN}" * (not roomy)
        else:
            corner = _beside(verdict, entry, "" if roomy else CLICK)
        # A table of five or more sees marks in place of words, so every other round says how to
        # have them explained.
        explains = len(entry.seats) > 4 and len(table.standing.rounds) % 2 == 0 and not past
        click, turn = on_click(_("keep") if past else _("score it")), on_turn(_("votes"))

        def draw(canvas: Canvas, view: View) -> None:
            frame(canvas, view)
            draw_gains(canvas, BODY if roomy else TALL_BODY, view.values, gains.values())

        return View(
            verdict,
            corner=corner,
            values=gain_cells(gains, table.names),
            footer=(click, _("press: why?") * explains, turn) * roomy,
            hints=(click, turn, on_hold_back()),
            lit=table.lights(entry.round.finders),
            layout=draw,
        )

    def _entries(self, entry: Entry) -> View:
        why: Text = ""
        if self.row <= len(entry.voters):
            gain = _gains(entry)[entry.voters[self.row - 1]]
            why = tuple(
                f"{words}: {signed(gain.total)}" for words in (all_reasons(gain), main_reason(gain))
            )
        return View(
            _("Votes as counted") if entry.round.counted else _("Who chose whom"),
            rows=[Cell(each.label) for each in entries(entry)],
            cursor=self.row - 1,
            footer=(on_click(_("mend")), why, on_hold_back()),
        )


def _beside(verdict: str, entry: Entry, hint: str) -> str:
    """The answer that led here, in as many letters as have room."""
    room = WIDTH - width_of(verdict, SMALL) - 4
    corners = (f"{words} {hint}".strip() for words in wordings(entry.latest))
    return next((corner for corner in corners if width_of(corner, SMALL) <= room), hint)


def _gains(entry: Entry) -> dict[PlayerId, Gain]:
    return score_round(entry.round, entry.rules, entry.seats)


def _verdict(entry: Entry) -> str:
    if entry.rules.mode == "party":
        return _("Red card: {card}").format(card=entry.round.red_card)
    clue = judge_clue(entry.round, entry.rules)
    if clue == "just right" and entry.rules.two_dials:
        return right_dials(entry.round)
    if clue == "just right":
        some = ngettext(
            "{n} of {voters} found it", "{n} of {voters} found it", len(entry.round.finders)
        )
        return some.format(voters=len(entry.round.present_voters))
    return _("All found it") if clue == "too easy" else _("Nobody found it")
