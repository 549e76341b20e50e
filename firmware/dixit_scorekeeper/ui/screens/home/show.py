"""The few seconds after a round: the verdict, the pay, the hop, and what is at stake."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.game.highlights import highlights
from dixit_scorekeeper.game.round import PlayerId
from dixit_scorekeeper.game.scoring import judge_clue
from dixit_scorekeeper.game.standing import Standing
from dixit_scorekeeper.ui.boards.calls import draw_call, draw_dash, draw_tokens
from dixit_scorekeeper.ui.boards.track import draw_lanes, heats_of, track_view
from dixit_scorekeeper.ui.drawing.canvas import Canvas
from dixit_scorekeeper.ui.engine.screen import Go, Passing, Screen
from dixit_scorekeeper.ui.language import _, ngettext
from dixit_scorekeeper.ui.screens import routes
from dixit_scorekeeper.ui.screens.home.payslip import payslip_pages, payslip_view
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.timer import Cue, Timer
from dixit_scorekeeper.ui.view import HoldHint, Text, View
from dixit_scorekeeper.ui.wording.lines import on_turn_mend
from dixit_scorekeeper.ui.wording.names import either, fill, joined
from dixit_scorekeeper.ui.wording.people import first_few
from dixit_scorekeeper.ui.wording.reasons import right_dials
from dixit_scorekeeper.ui.wording.words import on_click, on_hold_menu

CALL_SECONDS, STRIP_SECONDS = 1.2, 0.6
PAYSLIP_SECONDS = 2.5
# Each rabbit gets its own moment, but a full table must not take much longer than a small one.
HOP_SECONDS, ALL_HOPS_SECONDS = 0.4, 2.2
BEFORE_HOPS_SECONDS, AFTER_HOPS_SECONDS = 0.15, 0.6
MOST_NAMED = 2


class Beat(NamedTuple):
    seconds: float
    view: Callable[[Timer, float], View]  # given the age at which the beat begins
    hoppers: Sequence[tuple[float, int, int]] = ()  # when in the beat, the button, the old score


@frozen
class RoundShow(Passing):
    beats: tuple[Beat, ...]

    @property
    def seconds(self) -> float:
        return sum(beat.seconds for beat in self.beats)

    @property
    def busy_seconds(self) -> float:
        return self.seconds

    def view(self, table: Table, timer: Timer) -> View:
        starts = list(accumulate((beat.seconds for beat in self.beats[:-1]), initial=0.0))
        index = sum(map(timer.has_passed, starts[1:]))
        waiting = {
            button: score
            for beat, start in zip(self.beats[index:], starts[index:], strict=True)
            for after, button, score in beat.hoppers
            if timer.age < start + after
        }
        click = on_click(_("go on") if table.standing.over else _("enter votes"))
        view = self.beats[index].view(timer, starts[index])
        return view._replace(hops=waiting, hints=(click, on_turn_mend(), self._hold_hint()))

    def turn(self, table: Table, steps: int) -> Go:
        return Go(routes.mend(table, self.beneath))

    def _hold_hint(self) -> str:
        return on_hold_menu()


@frozen
class RevealShow(RoundShow):
    """This round was scored with no Review, so a hold takes it back."""

    unread: tuple[Beat, ...]  # the pages of everyone's lines, until they have been shown
    read_at: float

    one_at_a_time = True  # two owners may have answered the last question together

    def asks(self, table: Table) -> Text:
        return _("Wrong? Hold the knob")

    def hold(self, table: Table) -> Go:
        return routes.take_back(table)

    def interrupted(self, age: float) -> Screen:
        return self if age < self.read_at else replace(self, unread=())

    def press(self, table: Table, button: int) -> Go:
        """It may be the true last answer, after a slip has ended the round. So the pay follows."""
        go = self.beneath.press(table, button)
        if not self.unread or not isinstance(score := go.screen, Passing):
            return go
        pay = replace(self, beneath=score.beneath, beats=self.unread)
        return Go(replace(score, beneath=pay))

    def _hold_hint(self) -> str:
        return _take_back_hint()


def _take_back_hint() -> str:
    # Translators: the round that has just been scored. Keep the colon.
    return HoldHint(_("hold: take it back"))


def show_round(then: Screen, table: Table, before: Standing, *, reviewed: bool) -> RoundShow:
    news = highlights(before, table.standing)
    hint = on_hold_menu() if reviewed else _take_back_hint()
    payslip = tuple(_payslip(table, page, hint) for page in payslip_pages(table))
    beats = [_verdict(table), *payslip]
    read_at = sum(beat.seconds for beat in beats)
    if news.fooled_most:
        # Translators: this many votes went to the decoy of the named player, or of each of two.
        call = ngettext("{names} fooled {n}!", "{names} fooled {n}!", news.votes_drawn)
        if news.votes_drawn > 1 or len(news.fooled_most) <= MOST_NAMED:
            beats.append(_call(table, call, news.fooled_most, tokens=[True] * news.votes_drawn))
    beats += _hops(table, before)
    if news.new_leader is not None:
        beats.append(_call(table, _("New leader: {names}"), [news.new_leader]))
    if news.at_match_point:
        beats.append(_call(table, _("Match point: {names}"), news.at_match_point, flag=True))
    elif news.last_round_next:
        beats.append(_call(table, _("Last round"), (), flag=True))
    if reviewed:
        return RoundShow(then, tuple(beats))
    return RevealShow(then, tuple(beats), payslip, read_at)


def _payslip(table: Table, page: Sequence[PlayerId], hint: str) -> Beat:
    return Beat(PAYSLIP_SECONDS, lambda timer, start: payslip_view(table, page, hint))


def _verdict(table: Table) -> Beat:
    scored = table.standing.rounds[-1]
    played, finders = scored.round, scored.round.finders
    sound: Cue = "some"
    if played.red_card is not None:
        finders = [player for player, gain in scored.gains.items() if gain.reason == "matched"]
        said = _("Red card: {card}").format(card=played.red_card)
        sound = "some" if finders else "nobody"
    elif (clue := judge_clue(played, table.standing.rules)) == "too hard":
        said, sound = _("Nobody found it!"), "nobody"
    elif clue == "too easy":
        said, sound = _("Everyone found it!"), "everyone"
    elif len(finders) == 1:
        said = _("Only {names} found it!")
    elif table.standing.rules.two_dials:
        said = right_dials(played)
    else:
        said = ngettext("{n} found it!", "{n} found it!", len(finders))
    tokens = [player in finders for player in scored.seats if player in played.present_voters]
    return _call(table, said, finders, tokens=tokens, sound=sound)


def _call(
    table: Table,
    said: str,
    players: Sequence[PlayerId],
    *,
    tokens: Sequence[bool] = (),
    flag: bool = False,
    sound: Cue | None = None,
) -> Beat:
    words = fill(said, names=_some_of([table.names[player] for player in players]))

    def view(timer: Timer, start: float) -> View:
        if sound:
            timer.cue(sound, start)
        done = timer.progress(STRIP_SECONDS, start)
        return View(
            lines=(words,),
            lit=table.lights(players),
            both_ways=not table.upright,
            layout=partial(draw, done),
        )

    def draw(done: float, canvas: Canvas, view: View) -> None:
        strip = draw_call(canvas, view)
        if tokens:
            draw_tokens(canvas, strip, tokens, done)
        else:
            draw_dash(canvas, strip, done, flag=flag)

    return Beat(CALL_SECONDS, view)


def _some_of(names: Sequence[Text]) -> Text:
    """The lights show everyone, so the words can leave some out."""
    if len(names) < 2:
        return joined(names)
    if len(names) <= MOST_NAMED:
        return either(joined(names, " & "), fill("{name}…", name=names[0]))
    return first_few(names)


def _hops(table: Table, before: Standing) -> Iterator[Beat]:
    """A table with more lanes than the panel has room for hops in two heats."""
    standing = table.standing
    moved = [
        player for player in standing.present if standing.totals[player] != before.totals[player]
    ]
    each = min(HOP_SECONDS, ALL_HOPS_SECONDS / max(1, len(moved)))
    track = track_view(standing)

    def heat(lanes: Sequence[PlayerId], hoppers: Sequence[PlayerId]) -> Beat:
        def view(timer: Timer, start: float) -> View:
            hopped, hopping = {}, []
            for turn, player in enumerate(hoppers):
                begins = start + BEFORE_HOPS_SECONDS + turn * each
                timer.cue("hop", begins)
                hopped[player] = timer.progress(each, begins)
                if timer.age >= begins:
                    hopping = [player]

            def draw(canvas: Canvas, view: View) -> None:
                draw_lanes(canvas, standing, lanes, before.totals, hopped)

            return track._replace(lit=table.lights(hopping), layout=draw)

        turns = [
            (BEFORE_HOPS_SECONDS + turn * each, standing.players[p].button, before.totals[p])
            for turn, p in enumerate(hoppers)
        ]
        return Beat(BEFORE_HOPS_SECONDS + each * len(hoppers) + AFTER_HOPS_SECONDS, view, turns)

    for lanes in heats_of(standing):
        if hoppers := [player for player in lanes if player in moved]:
            yield heat(lanes, hoppers)
