"""Keeps the panel showing the latest picture, in few bytes, whatever happens to its wires."""

import contextlib
import logging
import math
import time
from collections.abc import Callable
from typing import Any

from dixit_scorekeeper.config.settings import DisplaySettings
from dixit_scorekeeper.device.display.controller import (
    CONTRAST,
    OFF,
    OFF_AFTER_AN_ERROR,
    ON,
    Controller,
    controller_for,
)
from dixit_scorekeeper.device.display.link import Link
from dixit_scorekeeper.device.display.spans import (
    FRAME_BYTES,
    WIDTH,
    Span,
    changed_spans,
    upside_down,
)
from dixit_scorekeeper.device.gpio.factory import PinFactory
from dixit_scorekeeper.frozen import frozen

log = logging.getLogger(__name__)

RETRY_SECONDS = 0.5
# A panel cannot be asked whether it has reset. So this often it gets, by turns, its set-up and
# one of the picture's eight pages: all of it in 47 s. The same write finds out a loose wire.
# Each turn wakes the thread twice, for the timer and for the bus, and that sets the pace.
REFRESH_SECONDS = 2.75
# How late a resting screen's next page may be before the refresh takes over again.
_PAGE_LATE_SECONDS = 1.0
# A wire that comes and goes must not fill the journal.
_COMPLAIN_EVERY_SECONDS = 600


@frozen
class Picture:
    pixels: bytes  # 8 pages of 128 columns; bit 0 is the top row of a page
    brightness: int  # percent; 0 is dark
    # Seconds until the next page, on a screen that pages while idle. Each such page is sent
    # whole, with the set-up, and so stands in for the refresh.
    rests_for: float = 0.0

    def __post_init__(self) -> None:
        if len(self.pixels) != FRAME_BYTES:
            raise ValueError(f"a picture has {FRAME_BYTES} bytes, not {len(self.pixels)}")


class Panel:
    """Bus errors never escape. Call `tend` when `deadline` comes."""

    def __init__(self, link: Link, controller: Controller, *, rotated: bool) -> None:
        self.online = False
        # Connect at the first `tend`, so that the reset's pauses fall on the panel's thread.
        self.deadline: float | None = -math.inf
        self._link, self._controller, self._rotated = link, controller, rotated
        self._overhead = max(controller.overhead, link.span_cost)
        self._frame, self._contrast = bytes(FRAME_BYTES), 0
        # What the panel is believed to show. None while it is dark or unknown.
        self._shown: bytes | None = None
        self._shown_contrast = 0
        self._refreshes = 0
        self._renewed_at = -math.inf
        # Where the next data would land, if that is known.
        self._aimed_at: Span | None = None
        self._complained_at: float | None = None
        self._missed = False
        self._closed = False

    def show(self, picture: Picture, now: float) -> None:
        self._frame = upside_down(picture.pixels) if self._rotated else picture.pixels
        self._contrast = math.ceil(255 * min(max(picture.brightness, 0), 100) / 100)
        if not self.online:
            self.tend(now)
        elif picture.rests_for and self._worth_renewing(now):
            self._renewed_at, self.deadline = now, now + picture.rests_for + _PAGE_LATE_SECONDS
            self._attempt(self._renew, now)
        else:
            if self.deadline is not None and not picture.rests_for:
                self.deadline = min(self.deadline, now + REFRESH_SECONDS)
            self._attempt(self._update, now)

    def tend(self, now: float) -> None:
        if self.deadline is not None and now >= self.deadline:
            self.deadline = None
            self._attempt(self._refresh if self.online else self._connect, now)

    def close(self, keep_picture: bool) -> None:
        if self._closed:
            return
        if not keep_picture and (self._shown is not None or not self.online):
            with contextlib.suppress(OSError):
                self._link.command(OFF_AFTER_AN_ERROR)
        self._closed, self.online, self.deadline = True, False, None
        self._link.close()

    def _worth_renewing(self, now: float) -> bool:
        """Whether to send everything again: for a new page, but not for dimming or animation."""
        turned = bool(self._contrast) and self._shown not in (None, self._frame)
        return turned and now >= self._renewed_at + REFRESH_SECONDS

    def _attempt(self, send: Callable[[], None], now: float) -> None:
        try:
            send()
        except OSError as error:
            self._complain(error, now)
            self.online, self._shown = False, None
            self.deadline = now + RETRY_SECONDS
            return
        if self._missed:
            log.info("The panel answers again")
        self.online, self._missed = True, False
        if self._shown is None:
            self.deadline = None
        elif self.deadline is None:
            self.deadline = now + REFRESH_SECONDS

    def _complain(self, error: OSError, now: float) -> None:
        last = self._complained_at
        if last is None or (self.online and now - last >= _COMPLAIN_EVERY_SECONDS):
            self._complained_at, self._missed = now, True
            log.warning(
                "No panel answers at %s (%s). Check its wires; input still counts meanwhile.",
                self._link.name,
                error.strerror or error,
            )

    def _connect(self) -> None:
        self._link.reset()
        self._link.command(OFF_AFTER_AN_ERROR)
        self._update()

    def _update(self) -> None:
        if not self._contrast:
            if self._shown is not None:
                self._link.command((OFF,))
            self._shown = None
            return
        controller, waking = self._controller, self._shown is None
        if waking:
            # Nothing checks on a dark panel, so it may have reset since it was last lit.
            self._aimed_at = None
            self._link.command(controller.set_up)
        if self._frame != self._shown:
            for span in changed_spans(
                self._shown, self._frame, self._overhead, tall=controller.windows
            ):
                self._send(span)
        if waking or self._contrast != self._shown_contrast:
            # Lit last, so that the noise in a new panel's memory is never seen.
            self._link.command((CONTRAST, self._contrast, ON))
        self._shown, self._shown_contrast = self._frame, self._contrast

    def _refresh(self) -> None:
        page, second_turn = divmod(self._refreshes, 2)
        self._refreshes = (self._refreshes + 1) % (2 * FRAME_BYTES // WIDTH)
        span = Span(0, WIDTH, page, page + 1)
        if second_turn:
            self._send(span)
        else:
            self._set_up_again(span)

    def _renew(self) -> None:
        controller = self._controller
        spans = changed_spans(None, self._frame, controller.overhead, tall=controller.windows)
        self._set_up_again(spans[0])
        for span in spans:
            self._send(span)
        self._shown, self._shown_contrast = self._frame, self._contrast

    def _set_up_again(self, next_span: Span) -> None:
        set_up = (*self._controller.set_up, CONTRAST, self._contrast, ON)
        self._link.command(set_up + self._controller.aim(next_span))
        self._aimed_at = next_span

    def _send(self, span: Span) -> None:
        aimed_at, self._aimed_at = self._aimed_at, None
        if span != aimed_at:
            self._link.command(self._controller.aim(span))
        self._link.data(span.cut(self._frame))


def open_panel(
    display: DisplaySettings,
    factory: PinFactory,
    *,
    bus: Any = None,
    pause: Callable[[float], None] = time.sleep,
) -> Panel:
    """Raises NoHardware if the bus will not open. A panel that does not answer is only offline."""
    link = Link(display, factory, bus, pause)
    return Panel(link, controller_for(display.driver), rotated=display.rotate == 180)
