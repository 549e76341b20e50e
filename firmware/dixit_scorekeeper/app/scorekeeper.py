"""Edges become gestures, gestures change the table, and the table is saved and drawn."""

import logging
import os
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

from dixit_scorekeeper.app.idle import Idle
from dixit_scorekeeper.app.keeper import Keeper
from dixit_scorekeeper.device.edges import Edge, Line
from dixit_scorekeeper.device.gestures import (
    HOLD_SECONDS,
    Click,
    Gesture,
    GestureReader,
    Hold,
    Press,
    Stuck,
    Turn,
)
from dixit_scorekeeper.device.panel import Picture
from dixit_scorekeeper.ui import news
from dixit_scorekeeper.ui.canvas import Canvas
from dixit_scorekeeper.ui.screen import PowerOff, Wish
from dixit_scorekeeper.ui.stage import Stage, draw_notice

log = logging.getLogger(__name__)

# A click is over sooner than this, and should not flash the bar.
HOLD_SHOWS_AFTER = 0.2
SAVING_SHOWS_AFTER = 0.25
MOST_FAULTS_LOGGED = 5


def earliest(*times: float | None) -> float | None:
    return min((time for time in times if time is not None), default=None)


class Scorekeeper:
    """Time is handed in. Call `advance` after any edges, and again at the time it returns."""

    def __init__(
        self,
        stage: Stage,
        keeper: Keeper,
        show: Callable[[Picture], None],
        closed_at_start: frozenset[Line],
        now: float,
    ) -> None:
        self.stage, self.keeper = stage, keeper
        self.idle = Idle(stage.table.settings.power, now)
        self.canvas = Canvas()
        self.faults = 0
        self.off_wished = False
        self._show = show
        self._closed = closed_at_start
        self._gestures = GestureReader(stage.table.settings.encoder, closed_at_start, now)
        self._pixels = self.canvas.pixels()
        self._picture: Picture | None = None
        self._redraw_at: float | None = now
        self._behind_since: float | None = None

    def feed(self, edge: Edge, now: float) -> None:
        for gesture in self._gestures.feed(edge):
            self._handle(gesture, now)
        line = {edge.line}
        self._closed = self._closed | line if edge.closed else self._closed - line
        sensed = self.stage.screen.sense(self._closed)
        if sensed is not self.stage.screen:
            self.stage.screen = sensed
            self.redraw(now)

    def redraw(self, now: float) -> None:
        self._redraw_at = now

    def advance(self, now: float) -> float | None:
        for gesture in self._gestures.advance(now):
            self._handle(gesture, now)
        self.keeper.tick(now)
        self._mind_the_card(now)
        next_picture = self._wait_for_the_card(now) if self.keeper.behind else self._paint(now)
        return earliest(
            next_picture, self._gestures.deadline, self.keeper.deadline, self.idle.deadline(now)
        )

    def put_up(self, canvas: Canvas, now: float) -> None:
        self.canvas, self._pixels = canvas, canvas.pixels()
        self._light(now)

    def _light(self, now: float) -> None:
        full = self.stage.table.settings.display.brightness
        picture = Picture(self._pixels, self.idle.brightness(full, now))
        if picture != self._picture:
            self._picture = picture
            self._show(picture)

    def _handle(self, gesture: Gesture, now: float) -> None:
        self.redraw(now)
        if isinstance(gesture, Stuck):
            log.warning("Input %s is stuck or chatters, and is ignored", gesture.line)
            self.stage.announce(news.stuck(self.stage.table, gesture.line), now)
            return
        was_dark, self.idle.touched_at = self.idle.dark(now), now
        if was_dark:
            return
        try:
            wish = self._play(gesture, now)
        except Exception:
            self._retreat(1, now)
            return
        table = self.stage.table
        if table.game is not None and not table.game.id:
            started = datetime.now().astimezone().isoformat(timespec="seconds")
            game = replace(table.game, id=os.urandom(16).hex(), started=started)
            table = self.stage.table = replace(table, game=game)
        self.keeper.note(table, now)
        self._gestures.encoder = table.settings.encoder
        if isinstance(wish, PowerOff):
            self.off_wished = True
        elif wish:
            self.keeper.grant(wish, now)

    def _play(self, gesture: Turn | Click | Hold | Press, now: float) -> Wish | None:
        match gesture:
            case Turn(steps):
                return self.stage.turn(steps, now)
            case Click():
                return self.stage.click(now)
            case Hold():
                return self.stage.hold(now)
            case Press(button, crowded):
                return self.stage.press(button, now, crowded=crowded)

    def _retreat(self, steps: int, now: float) -> None:
        self.faults += 1
        if self.faults <= MOST_FAULTS_LOGGED:
            log.exception("The screen %s failed", type(self.stage.screen).__name__)
        self.stage.retreat(steps, now)
        self.stage.announce(news.fault(), now)
        self.keeper.note(self.stage.table, now)

    def _mind_the_card(self, now: float) -> None:
        stage, failure = self.stage, self.keeper.failure
        if recovery := self.keeper.take_recovery():
            stage.announce(news.recovered(recovery.games, recovery.rounds), now)
            self.redraw(now)
        if bool(failure) != stage.signs.not_saved:
            stage.signs = replace(stage.signs, not_saved=bool(failure))
            stage.announce(news.not_saved(failure) if failure else news.saved_again(), now)
            self.redraw(now)

    def _wait_for_the_card(self, now: float) -> float | None:
        """The old picture stays until the change is on the card."""
        if self._behind_since is None:
            self._behind_since = now
        if now < self._behind_since + SAVING_SHOWS_AFTER:
            return self._behind_since + SAVING_SHOWS_AFTER
        draw_notice(self.canvas, news.saving())
        self.put_up(self.canvas, now)
        return None

    def _paint(self, now: float) -> float | None:
        if self._behind_since is not None:
            self._behind_since = None
            self.stage.restart_clocks(now)
        began = self._gestures.hold_began
        bar_at = None if began is None else began + HOLD_SHOWS_AFTER
        holding = None
        if bar_at is not None and now >= bar_at:
            holding, bar_at = (now - bar_at) / (HOLD_SECONDS - HOLD_SHOWS_AFTER), None
        dark = self.idle.dark(now)
        if not dark and (
            holding is not None or (self._redraw_at is not None and now >= self._redraw_at)
        ):
            canvas, self._redraw_at = self._draw(now, holding)
            self.put_up(canvas, now)
        else:
            self._light(now)
        return None if dark else earliest(self._redraw_at, bar_at)

    def _draw(self, now: float, holding: float | None) -> tuple[Canvas, float | None]:
        for steps in (1, 2):
            try:
                return self.stage.draw(now, holding)
            except Exception:
                self._retreat(steps, now)
        return self.stage.draw(now, holding)
