"""The core: messages in, effects out. It touches no pin, card or panel, and time is handed in."""

import logging
from collections.abc import Callable
from functools import partial
from typing import assert_never

from dixit_scorekeeper.app.core import messages as got
from dixit_scorekeeper.app.core.effects import (
    Effect,
    Halt,
    InputRefused,
    InputsStuck,
    Load,
    OffReason,
    Query,
    ScreenFailed,
    SetUpWanted,
    Show,
    Sound,
)
from dixit_scorekeeper.app.core.idle import Idle, earliest
from dixit_scorekeeper.app.core.owner import Owner
from dixit_scorekeeper.app.core.painter import Painter
from dixit_scorekeeper.app.core.power import Power
from dixit_scorekeeper.app.core.saver import DRAFT_SECONDS, Saver
from dixit_scorekeeper.app.core.shown import Showing
from dixit_scorekeeper.app.core.taps import Input, Taps
from dixit_scorekeeper.device.input.edges import Edge, Line
from dixit_scorekeeper.device.input.gestures import (
    Click,
    Done,
    Gesture,
    Hold,
    Press,
    Stuck,
    Tilt,
    Turn,
)
from dixit_scorekeeper.device.input.keys import KeyReader
from dixit_scorekeeper.device.parts.battery import Charge
from dixit_scorekeeper.ui.drawing.canvas import Canvas
from dixit_scorekeeper.ui.drawing.panel import lay_out
from dixit_scorekeeper.ui.engine.screen import (
    Ask,
    Go,
    Notice,
    PowerOff,
    Refused,
    Screen,
    SetUpAgain,
)
from dixit_scorekeeper.ui.engine.stage import Outcome, Stage
from dixit_scorekeeper.ui.screens import news, routes
from dixit_scorekeeper.ui.state.changes import TakeIn, several
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.wording.controls import speak_for

log = logging.getLogger(__name__)

MOST_FAULTS_LOGGED = 5


class Scorekeeper:
    """Send a `Tick` after any other messages, and again at `deadline`."""

    def __init__(
        self,
        stored: Table,
        now: float,
        closed_at_start: frozenset[Line] = frozenset(),
        *,
        off_when_idle: bool = True,
        draft_seconds: float = DRAFT_SECONDS,
    ) -> None:
        self.saver = Saver(stored, draft_seconds)
        self._owner = Owner(stored, self.saver, now)
        self.stage, self._showing = Stage(self._owner, now), Showing()
        settings = self.stage.table.settings
        self.idle, self.power = Idle(settings.power, now), Power(settings.battery)
        self.painter = Painter(self.stage, self.idle, self._draw, now)
        self.faults = 0
        self._now, self._off_when_idle = now, off_when_idle
        self._closed = closed_at_start
        self._gestures = KeyReader(
            settings.encoder, closed_at_start, now, turned=settings.stick_is_turned
        )
        self._stuck: frozenset[Line] = frozenset()
        self._taps = Taps()
        self._effects: list[Effect] = []
        self._sounds: list[Effect] = []  # sent after the picture, so as not to delay it

    @property
    def canvas(self) -> Canvas:
        return self.painter.canvas

    @property
    def deadline(self) -> float | None:
        if self.power.leaving:
            return None if self.power.off else self.saver.deadline
        return earliest(
            self.painter.deadline,
            self._gestures.next_gesture_at,
            self.saver.deadline,
            self.power.deadline,
            self.idle.deadline(self._now),
        )

    def update(self, message: got.Message, now: float) -> list[Effect]:
        self._now = now = max(now, self._now)
        speak_for(self.stage.table)
        self._take(message, now)
        # The saver's news comes first, so that unsaved games are handed on before a `Halt`.
        effects, self._effects = [*self.saver.news(), *self._effects, *self._owner.effects()], []
        if effects and not self.stage.table.settings.sound.enabled:
            return [effect for effect in effects if not isinstance(effect, Sound)]
        return effects

    def _take(self, message: got.Message, now: float) -> None:
        match message:
            case got.Tick():
                self._tick(now)
            case Edge():
                self._feed(message, now)
            case Turn() | Click() | Hold() | Press() | Stuck():
                self._gesture(message, now, now)
            case got.Timed(gesture, at):
                self._gesture(gesture, at, now)
            case got.Deliberate():
                self._taps.forget()
            case got.Typed(text):
                self._act(lambda table, screen: screen.typed(table, text), now)
            case got.Pick(steps):
                # A picture that is held back shows rows that are gone, and a dark one shows none.
                if not (self.saver.behind or self.idle.dark(now)):
                    for gesture in (Turn(steps), Click()) if steps else (Click(),):
                        self._gesture(gesture, now, now)
            case got.Act(action):
                self._act(action, now)
            case got.Tell(notice):
                self.idle.touch(now)
                self._announce(notice(), now)
            case got.BatteryRead(charge):
                self._mind_the_battery(charge, now)
            case got.SaveEnded():
                self._announce(self._owner.save_ended(message, now), now)
            case got.TimeRead(time):
                self._owner.learn_the_time(time, now)
                self.painter.redraw(now)
            case got.Answered(fetch, answer):
                if isinstance(fetch.ask, Query):
                    self._announce(fetch.ask.then(answer, now), now)
                    self.painter.redraw(now)
                else:
                    self._run(partial(self.stage.answer, fetch.ask, answer), now)
            case got.LoadBackup(games, tell):
                self._effects.append(Load(self.saver.next_save(), games, tell))
            case got.BackupLoaded(games):
                go = Go(routes.at_rest, several(*map(TakeIn, games)))
                self._run(partial(self.stage.act, lambda table, here: go), now)
            case got.Flush():
                self.saver.hurry(now)
                self._effects += self.saver.tick(now)
            case got.Retreat(steps):
                self._run(partial(self.stage.retreat, steps), now)
            case got.HaltFailed():
                self.power.stay_on(now)
                self._announce(news.cannot_power_off(), now)
            case _:
                assert_never(message)

    def _tick(self, now: float) -> None:
        if self.power.off:
            return
        self._from_the_pins(self._gestures.advance(now), now, now)
        if (stuck := self._gestures.stuck) != self._stuck:
            self._stuck = stuck
            self._effects.append(InputsStuck(stuck))
        if self.stage.pointer.stuck and self.stage.pointer.free_all_but(stuck):
            self.painter.redraw(now)
        # Stay on while saves fail: powering off to spare the battery would lose the game.
        idle = self._off_when_idle and self.idle.abandoned(now) and not self.saver.failure
        if not self.power.leaving and (reason := self.power.unasked_reason(now, idle=idle)):
            self._leave(reason, now)
        self._effects += [*self.saver.tick(now), *self.power.tick(now)]
        self._mind_the_card(now)
        self._effects += self._sounds
        self._sounds.clear()
        if self.power.leaving:
            if self.saver.settled:
                self._halt(self.power.leaving, now)
        elif self.saver.behind:
            self._effects += self.painter.hold_back(now)
        else:
            self._effects += self.painter.paint(now, self._gestures.hold_began)
            self._effects += self._showing.news(self.stage, self.canvas)
            self._effects += self._owner.effects_after_the_save()
            self._effects.sort(key=lambda effect: not isinstance(effect, Show))

    def _feed(self, edge: Edge, now: float) -> None:
        self._from_the_pins(self._gestures.feed(edge), edge.at, now)
        line = {edge.line}
        self._closed = self._closed | line if edge.closed else self._closed - line
        if self.stage.sense(self._closed):
            self.painter.redraw(now)

    def _from_the_pins(self, gestures: list[Gesture], at: float, now: float) -> None:
        for gesture in gestures:
            clicked = isinstance(gesture, Click)
            self._gesture(gesture, self._gestures.clicked_at if clicked else at, now)

    def _gesture(self, gesture: Gesture, at: float, now: float) -> None:
        """`at` is when the gesture was made, so that queued inputs do not seem a double tap."""
        if self.power.leaving:
            return
        if isinstance(gesture, Stuck):
            log.warning("Input %s is stuck or chatters, and is ignored", gesture.line)
            self._run(partial(self.stage.stuck, gesture.line), now)
            return
        if self._taps.repeats(gesture, at):
            return
        late, closed_before = self._taps.late_for(gesture, at), self.stage.closed
        was_dark, before, outcome = self.idle.dark(now), late or self.stage.screen, None
        self.idle.touch(now)
        self.painter.redraw(now)
        if not was_dark:  # in the dark, nobody can see what an input would do
            outcome = self._run(partial(self._play, gesture, late), now)
        else:
            self._gestures.spend()
            if self.canvas.timer.rests_for:
                self.stage.wake(now)
        counted, after = not isinstance(outcome, Refused), late or self.stage.screen
        self._taps.note(gesture, at, before, after, self.stage.table, counted=counted)
        if self.stage.closed is not closed_before and self.stage.closed and not late:
            self._taps.close(self.stage.closed, now)

    def _play(self, gesture: Input, late: Screen | None, now: float) -> Outcome:
        match gesture:
            case Tilt(way, sideways, held):
                return self.stage.tilt(way, now, sideways=sideways, held=held)
            case Done():
                return self.stage.done(now)
            case Turn(steps):
                return self.stage.turn(steps, now)
            case Click():
                return self.stage.click(now)
            case Hold(seconds):
                return self.stage.hold(now, seconds)
            case Press(button, crowded):
                flashes = (late or self.stage.screen).flashes_answers
                if late:
                    outcome = self.stage.press_late(late, button, now)
                else:
                    outcome = self.stage.press(button, now, crowded=crowded)
                if not isinstance(outcome, Refused):
                    if flashes:
                        self.painter.flash(button, now)
                    self._sounds.append(Sound("press"))
                return outcome

    def _act(self, action: Callable[[Table, Screen], Go], now: float) -> None:
        if not self.power.leaving:
            self.idle.touch(now)
            self._run(partial(self.stage.act, action), now)

    def _run(self, step: Callable[[float], Outcome], now: float) -> Outcome:
        """Runs a step of the stage, and acts on any refusal, question or request to power off."""
        self._owner.keep_time(now)
        outcome = None
        try:
            outcome = step(now)
        except Exception as error:
            self._retreat(1, error, now)
        self._gestures.use(self.stage.table.settings.encoder)
        self.painter.redraw(now)
        if isinstance(outcome, Refused):
            self._effects.append(InputRefused(outcome.notice))
            self._sounds.append(Sound("refusal"))
        elif isinstance(outcome, Ask):
            self._owner.ask(outcome)
        elif isinstance(outcome, SetUpAgain) and (failure := self.saver.failure):
            self._announce(news.not_saved(failure), now)  # a restart would lose the unsaved play
        elif isinstance(outcome, SetUpAgain):
            self._effects.append(SetUpWanted())
        elif isinstance(outcome, PowerOff):
            self._leave("asked", now)
        return outcome

    def _announce(self, notice: Notice | None, now: float) -> None:
        if notice:
            self.stage.announce(notice, now)
            self.painter.redraw(now)

    def _draw(self, now: float, holding: float | None) -> tuple[Canvas, float | None]:
        for steps in (1, 2):
            try:
                return self.stage.draw(now, holding)
            except Exception as error:
                self._retreat(steps, error, now)
        return self.stage.draw(now, holding)

    def _retreat(self, steps: int, error: Exception, now: float) -> None:
        self.faults += 1
        screen = type(self.stage.screen).__name__
        if self.faults <= MOST_FAULTS_LOGGED:
            log.error("The screen %s failed", screen, exc_info=error)
        self._effects.append(ScreenFailed(screen, error))
        self.stage.retreat(steps, now)
        self.stage.announce(news.fault(), now)

    def _mind_the_card(self, now: float) -> None:
        failure = self.saver.failure
        if bool(failure) != self.stage.signs.not_saved:
            self.stage.show_signs(not_saved=bool(failure))
            self._announce(news.not_saved(failure) if failure else news.saved_again(), now)

    def _mind_the_battery(self, charge: Charge | None, now: float) -> None:
        self.power.took(charge, now)
        battery = self.power.battery
        if battery.low and not self.stage.signs.battery_low:
            self.stage.announce(news.battery_low(), now)
        self.stage.show_signs(battery=battery.percent, battery_low=battery.low)
        self.painter.redraw(now)

    def _leave(self, reason: OffReason, now: float) -> None:
        self.power.leave(reason)
        self.saver.hurry(now)

    def _halt(self, reason: OffReason, now: float) -> None:
        self.power.halt()
        cuts_power = self.stage.table.settings.power.off_pin is not None
        if cuts_power or not (reason == "idle" or self.idle.dark(now)):
            self.idle.touch(now)  # so that the last picture is lit
        else:
            self.idle.darken(now)  # nobody is there, and it would burn in until the plug is pulled
        last = news.farewell(
            battery_empty=self.power.battery.empty,
            saved=self.saver.all_saved,
            cuts_power=cuts_power,
        )
        self._effects += [
            *self.painter.put_up(lay_out(Canvas(last)), now),
            Halt(reason, self.saver.all_saved),
        ]
