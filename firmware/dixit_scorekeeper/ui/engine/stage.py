"""Runs the screens: hands each gesture to the current one, and times what passes."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Protocol

from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.ui.drawing.canvas import Canvas
from dixit_scorekeeper.ui.drawing.panel import draw_hold, lay_out
from dixit_scorekeeper.ui.engine.pointer import Pointer
from dixit_scorekeeper.ui.engine.screen import Ask, Go, Notice, Passing, Refused, Screen, Wish
from dixit_scorekeeper.ui.engine.steering import steps_for
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.screens import news, routes
from dixit_scorekeeper.ui.state.changes import Change, DropCorrection, Mark, Seat, StandUp, several
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.timer import FRAME_SECONDS, Timer
from dixit_scorekeeper.ui.view import Message, Text, View
from dixit_scorekeeper.ui.wording.controls import speak_for
from dixit_scorekeeper.ui.wording.names import fill

# What came of an input, besides a new screen and a change.
Outcome = Wish | Refused | None


@frozen
class Signs:
    battery: int | None = None
    battery_low: bool = False
    not_saved: bool = False


class TableOwner(Protocol):
    @property
    def table(self) -> Table: ...
    def apply(self, change: Change, now: float) -> None: ...


class Stage:
    def __init__(self, owner: TableOwner, now: float) -> None:
        self._owner = owner
        self.signs, self.pointer = Signs(), Pointer()
        self.notice: Notice | None = None
        self.closed: Screen | None = None  # the question that the latest input ended
        self._waiting: list[Notice] = []
        self._asked: Ask | None = None
        self._counted: int | None = None  # the button of the latest input, if it was accepted
        self._passed: tuple[Screen, float] | None = None  # what ended by itself, and when
        self._notice_at = self._screen_at = now
        speak_for(self.table)
        self.screen: Screen = routes.resume(self.table)

    @property
    def table(self) -> Table:
        return self._owner.table

    def turn(self, steps: int, now: float) -> Outcome:
        return self.act(lambda table, _under: self.pointer.turn(self.screen, table, steps), now)

    def tilt(self, way: int, now: float, *, sideways: bool, held: bool) -> Outcome:
        view = self._view(Timer(now - self._screen_at))
        if self.pointer.turning:
            view = view._replace(rows=())
        elif not self.table.settings.keys.four_ways:
            view, sideways = view._replace(grid=None), False  # or some rows would be out of reach
        steps = steps_for(view, way, sideways=sideways, held=held)
        return self.turn(steps, now) if steps else None

    def done(self, now: float) -> Outcome:
        """Takes the row that ends the question. Where there are no rows, it is a click."""
        view = self._view(Timer(now - self._screen_at))
        if view.rows and not self.pointer.turning:
            if view.done < 0:
                return None
            if view.done != view.cursor:
                self.turn(view.done - view.cursor, now)
        return self.click(now)

    def click(self, now: float) -> Outcome:
        if now < self._screen_at + self.screen.deaf_seconds:
            return None
        return self.act(lambda table, _under: self.pointer.click(self.screen, table), now)

    def hold(self, now: float, held_for: float = 0.0) -> Outcome:
        # A hold that was begun during the show is meant for the show, and not for Home.
        if self._passed and now - held_for < self._passed[1]:
            self.screen = self._passed[0]
        return self.act(lambda table, _under: self.screen.hold(table), now)

    def press(self, button: int, now: float, *, crowded: bool = False) -> Outcome:
        counted = self._counted

        def press(table: Table, _under: Screen) -> Go:
            if crowded and self.screen.one_at_a_time:
                reason = _who_counted(table, counted, button, self.screen)
                raise Refused(_("One at a time"), reason, self.screen)
            return self.pointer.press(self.screen, table, button)

        outcome = self.act(press, now)
        if not isinstance(outcome, Refused):
            self._counted = button
        elif crowded:
            self._counted = counted
        return outcome

    def press_late(self, closed: Screen, button: int, now: float) -> Outcome:
        """For a question that has just left the panel."""
        return self.act(lambda table, _under: closed.press(table, button), now)

    def stuck(self, line: int | str, now: float) -> None:
        """Names a stuck line. A stuck button loses its seat, unless its game has begun."""
        self.pointer.note_stuck(line)
        sitting = self.table.sitting
        lineup = sitting.pending.players if sitting.pending else sitting.lineup or ()
        if isinstance(line, int) and any(player.button == line for player in lineup):
            self._go(Go(routes.at_rest, several(Seat(lineup), StandUp(line))), now)
        self.announce(news.stuck(self.table, line), now)

    def act(self, action: Callable[[Table, Screen], Go], now: float) -> Outcome:
        """The action gets the screen that lasts: a passing one ends with any action."""
        self._counted = None  # a button that is still down answered an earlier question
        speak_for(self.table)
        self.screen = self.screen.interrupted(now - self._screen_at)
        screen = self.screen.beneath if isinstance(self.screen, Passing) else self.screen
        try:
            go = action(self.table, screen)
        except Refused as refusal:
            self._go(Go(refusal.screen or screen, notice=refusal.notice), now)
            return refusal
        self._go(go, now)
        return go.wish

    def answer(self, ask: Ask, answer: object, now: float) -> Outcome:
        """None means that the archive could not be read. An answer that comes late is dropped."""
        if ask is not self._asked:
            return None
        found = ask.if_unreadable if answer is None else answer

        def go_on(table: Table, screen: Screen) -> Go:
            if found is None:
                notice = news.cannot_read()
                raise Refused(notice.headline, notice.reason)
            return ask.then(table, found)

        return self.act(go_on, now)

    def sense(self, closed: frozenset[int | str]) -> bool:
        """Whether the screen changed."""
        before, self.screen = self.screen, self.screen.sense(closed)
        return self.screen is not before

    def show_signs(self, **changes: Any) -> None:
        self.signs = replace(self.signs, **changes)

    def announce(self, notice: Notice, now: float) -> None:
        """News from outside the game. It waits for any box that is showing."""
        if self.notice and self.notice.reason:
            self._waiting.append(notice)
        else:
            self.notice, self._notice_at = notice, now

    def retreat(self, steps: int, now: float) -> None:
        """Away from a screen that fails: to Home, and then to Seating. The game stays as it is."""
        away = DropCorrection() if steps == 1 else several(DropCorrection(), Seat(()))
        self._go(Go(routes.at_rest, away), now)

    def wake(self, now: float) -> None:
        """The panel is lit again, and a screen that was resting begins anew."""
        self.screen = self.screen.interrupted(now - self._screen_at)
        self.restart_clocks(now)

    def restart_clocks(self, now: float) -> None:
        """The picture was held back, so its animation and message begin now."""
        self._screen_at, self._notice_at = now - self.screen.begins_at, now

    @property
    def busy_until(self) -> float:
        """When the animation ends and every input counts."""
        seconds = self.screen.busy_seconds
        return self._screen_at + (seconds and seconds + FRAME_SECONDS)

    def draw(self, now: float, holding: float | None = None) -> tuple[Canvas, float | None]:
        """The picture and when it next changes. `holding` runs from 0 to 1."""
        self._expire(now, holding=holding is not None)
        signs, timer = self.signs, Timer(now - self._screen_at)
        view = self._view(timer)
        if isinstance(self.screen, Passing) and holding is None:
            timer.change_at(self.screen.seconds)
        if self.notice:
            view = view._replace(notice=Message(self.notice.headline, self.notice.reason))
            timer.change_at(self._notice_at + self.notice.seconds - self._screen_at)
        if signs.not_saved or signs.battery_low:
            view = view._replace(warning=_("not saved") if signs.not_saved else _("battery low"))
        stick = self.table.settings.keys.replace_the_knob
        canvas = Canvas(view, timer, battery=signs.battery, has_a_stick=stick)
        if not self.table.real_type:
            lay_out(canvas)
        if holding is not None:
            draw_hold(canvas, holding)
        if timer.next_change is None:
            return canvas, None
        # A microsecond late, so that the change has surely happened despite rounding.
        return canvas, self._screen_at + timer.next_change + 1e-6

    def _view(self, timer: Timer) -> View:
        speak_for(self.table)
        return self.pointer.view(self.screen, self.table, timer)

    def _expire(self, now: float, *, holding: bool) -> None:
        screen = self.screen
        if isinstance(screen, Passing) and not holding and now >= self._screen_at + screen.seconds:
            self._passed = screen, self._screen_at + screen.seconds
            self.screen, self._screen_at = screen.beneath, now - screen.beneath.begins_at
        if self.notice and now >= self._notice_at + self.notice.seconds:
            self.notice = None
        if self.notice is None and self._waiting:
            self.notice, self._notice_at = self._waiting.pop(0), now

    def _go(self, go: Go, now: float) -> None:
        if go.change:
            self._owner.apply(go.change, now)
        self.screen = go.screen if isinstance(go.screen, Screen) else go.screen(self.table)
        if self.table.sitting.bookmark != (bookmark := self.screen.bookmark):
            self._owner.apply(Mark(bookmark), now)
        self.notice, self.closed, self._passed = go.notice, go.closed, None
        self._asked = go.wish if isinstance(go.wish, Ask) else None
        self.restart_clocks(now)


def _who_counted(table: Table, button: int | None, refused: int, screen: Screen) -> Text:
    if button is None:
        return fill("{name}\n" + _("Let go, then press again"), name=table.name_at(refused))
    counted = fill(_("{name} counted"), name=table.name_at(button))
    return fill("{counted}\n{question}", counted=counted, question=screen.asks(table))
