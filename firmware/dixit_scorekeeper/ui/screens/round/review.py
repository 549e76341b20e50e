"""Review: each player's points and why, before a round is scored or for a past one."""

from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.game.entry import answers
from dixit_scorekeeper.game.round import PlayerId
from dixit_scorekeeper.game.scoring import Gain, judge_clue, score_round
from dixit_scorekeeper.ui.boards.gains import draw_gains, gain_cells
from dixit_scorekeeper.ui.drawing.canvas import WIDTH, Canvas
from dixit_scorekeeper.ui.drawing.faces import SMALL, width_of
from dixit_scorekeeper.ui.drawing.layout import BODY, TALL_BODY
from dixit_scorekeeper.ui.drawing.panel import frame
from dixit_scorekeeper.ui.drawing.sprites import CLICK, TURN
from dixit_scorekeeper.ui.engine.screen import Go, Notice, Screen
from dixit_scorekeeper.ui.language import _, ngettext
from dixit_scorekeeper.ui.screens.round import back, mend
from dixit_scorekeeper.ui.screens.round.entry import Entry
from dixit_scorekeeper.ui.screens.round.flow import score
from dixit_scorekeeper.ui.state.table import Bookmark, Table
from dixit_scorekeeper.ui.timer import Timer
from dixit_scorekeeper.ui.view import View, wordings
from dixit_scorekeeper.ui.wording.lines import on_turn_mend
from dixit_scorekeeper.ui.wording.names import fill
from dixit_scorekeeper.ui.wording.reasons import part_words, right_dials
from dixit_scorekeeper.ui.wording.words import on_click, on_hold_back, signed


@frozen
class Review(Screen):
    @property
    def bookmark(self) -> Bookmark:
        return Bookmark("review")

    def turn(self, table: Table, steps: int) -> Go:
        return Go(mend.lines(table, self))

    def press(self, table: Table, button: int) -> Go:
        entry = Entry.of(table)
        player = entry.player_at(button)
        gain = _gains(entry)[player]
        headline = fill("{name} {points}", name=entry.name(player), points=signed(gain.total))
        lines = [f"{part_words(part)}: {signed(part.points)}" for part in gain.parts]
        return Go(self, notice=Notice(headline, "\n".join(lines)))

    def click(self, table: Table) -> Go:
        entry = Entry.of(table)
        if entry.draft.corrects is not None and not entry.differs:
            return entry.back_to_past_rounds()
        return score(entry, entry.draft, self)

    def hold(self, table: Table) -> Go:
        return back.from_the_end(Entry.of(table), self)

    def view(self, table: Table, timer: Timer) -> View:
        entry = Entry.of(table)
        roomy, past = len(entry.seats) <= 10, entry.draft.corrects
        verdict, gains = _verdict(entry), _gains(entry)
        if past:
            corner = _("R{n}").format(n=past) + f" {TURN}" * (not roomy)
        else:
            corner = _beside(verdict, entry, "" if roomy else CLICK)
        # A table of five or more sees marks in place of words, so every other round says how to
        # have them explained.
        explains = len(entry.seats) > 4 and len(table.standing.rounds) % 2 == 0 and not past
        click, turn = on_click(_("keep") if past else _("score it")), on_turn_mend()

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


def _beside(verdict: str, entry: Entry, hint: str) -> str:
    """The answer that led here, in as many letters as have room."""
    room = WIDTH - width_of(verdict, SMALL) - 4
    corners = (f"{words} {hint}".strip() for words in wordings(entry.latest))
    return next((corner for corner in corners if width_of(corner, SMALL) <= room), hint)


def _gains(entry: Entry) -> dict[PlayerId, Gain]:
    return score_round(answers.whole(entry), entry.rules, entry.seats)


def _verdict(entry: Entry) -> str:
    if entry.rules.mode == "party":
        return _("Red card: {card}").format(card=entry.round.red_card)
    played = answers.whole(entry)
    clue = judge_clue(played, entry.rules)
    if clue == "just right" and entry.rules.two_dials:
        return right_dials(played)
    if clue == "just right":
        some = ngettext("{n} of {voters} found it", "{n} of {voters} found it", len(played.finders))
        return some.format(voters=len(played.present_voters))
    return _("All found it") if clue == "too easy" else _("Nobody found it")
