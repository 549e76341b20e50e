"""Decides when the stage is drawn, and what of it reaches the panel, the lights and the piezo."""

from collections.abc import Callable

from dixit_scorekeeper.app.core.effects import Effect, Light, Show, Sound
from dixit_scorekeeper.app.core.idle import Idle, earliest
from dixit_scorekeeper.device.display.panel import Picture
from dixit_scorekeeper.device.input.gestures import HOLD_SECONDS
from dixit_scorekeeper.ui.drawing.canvas import Canvas
from dixit_scorekeeper.ui.drawing.panel import lay_out
from dixit_scorekeeper.ui.engine.screen import Screen
from dixit_scorekeeper.ui.engine.stage import Stage
from dixit_scorekeeper.ui.screens import news
from dixit_scorekeeper.ui.timer import Cue
from dixit_scorekeeper.ui.view import Message

# A click is over sooner than this, and should not flash the bar.
HOLD_SHOWS_AFTER = 0.2
SAVING_SHOWS_AFTER = 0.25
FLASH_SECONDS = 0.5

# Given the time and how far a hold has come: the picture, and when it next changes.
Draw = Callable[[float, float | None], tuple[Canvas, float | None]]


class Painter:
    def __init__(self, stage: Stage, idle: Idle, draw: Draw, now: float) -> None:
        self.canvas = Canvas()
        self.deadline: float | None = now
        self._stage, self._idle, self._draw = stage, idle, draw
        self._pixels = self.canvas.pixels()
        self._picture: tuple[object, ...] | None = None
        self._redraw_at: float | None = now
        self._held_since: float | None = None
        self._lit: frozenset[int] = frozenset()
        self._flash: tuple[int, float] | None = None  # a button, and when its flash ends
        self._cued_by: Screen | None = None
        self._played: set[tuple[float, Cue]] = set()

    def redraw(self, now: float) -> None:
        self._redraw_at = now

    def flash(self, button: int, now: float) -> None:
        """For a moment, only this button is lit."""
        self._flash = button, now + FLASH_SECONDS

    def paint(self, now: float, hold_began: float | None) -> list[Effect]:
        if self._flash and now >= self._flash[1]:
            self._flash = None
        if self._held_since is not None:
            self._held_since = None
            self._stage.restart_clocks(now)
        if self._idle.dark(now):
            self.deadline = None
            return self._changes(now)
        bar_at = None if hold_began is None else hold_began + HOLD_SHOWS_AFTER
        holding, sounds = None, list[Effect]()
        if bar_at is not None and now >= bar_at:
            holding, bar_at = (now - bar_at) / (HOLD_SECONDS - HOLD_SHOWS_AFTER), None
        if holding is not None or (self._redraw_at is not None and now >= self._redraw_at):
            self.canvas, self._redraw_at = self._draw(now, holding)
            self._pixels = self.canvas.pixels()
            sounds = self._new_sounds()
        self.deadline = earliest(self._redraw_at, bar_at, self._flash[1] if self._flash else None)
        return self._changes(now) + sounds

    def hold_back(self, now: float) -> list[Effect]:
        """The old picture stays until the change is on the card."""
        if self._held_since is None:
            self._held_since = now
        self.deadline = self._held_since + SAVING_SHOWS_AFTER
        if now < self.deadline:
            return []
        notice = news.saving()
        view = self.canvas.view._replace(notice=Message(notice.headline, notice.reason))
        return self.put_up(lay_out(self.canvas.anew(view)), now)

    def put_up(self, canvas: Canvas, now: float) -> list[Effect]:
        """Shows a picture that no screen drew, such as the one at power off."""
        self.canvas, self._pixels, self.deadline = canvas, canvas.pixels(), None
        return self._changes(now)

    def _changes(self, now: float) -> list[Effect]:
        full = 100 if self.canvas.full_brightness else self._stage.table.settings.display.brightness
        brightness = self._idle.brightness(full, now, turning=bool(self.canvas.timer.rests_for))
        picture = (self._pixels, brightness, self.canvas.timer.rests_for)
        lit = frozenset(self._flash[:1]) if self._flash else self.canvas.view.lit
        lit = lit if brightness else frozenset()
        changes: list[Effect] = []
        shown = (*picture, self.canvas.view) if self._stage.table.real_type else picture
        if shown != self._picture:
            changes.append(Show(Picture(*picture), self.canvas.view, self.canvas.targets))
        if lit != self._lit:
            changes.append(Light(lit))
        self._picture, self._lit = shown, lit
        return changes

    def _new_sounds(self) -> list[Effect]:
        """Each cue of a screen sounds once, however often the screen is drawn."""
        if self._cued_by is not self._stage.screen:
            self._cued_by, self._played = self._stage.screen, set()
        if not self.canvas.timer.cues:
            return []
        new = [cue for cue in self.canvas.timer.cues if cue not in self._played]
        self._played.update(new)
        return [Sound(name) for _at, name in new]
