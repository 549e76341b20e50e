"""Gives the panel a thread of its own, so that a slow bus never holds up input."""

import threading
import time
from collections.abc import Callable

from dixit_scorekeeper.device.display.panel import Panel, Picture

# A bus that hangs must not hang the exit as well.
_CLOSE_SECONDS = 3.0


class PanelThread:
    def __init__(
        self, panel: Panel, clock: Callable[[], float] = time.monotonic, *, quick_bus: bool = False
    ) -> None:
        """`quick_bus` is for SPI, which never waits for an answer and sends a picture in 3 ms.

        The caller then sends pictures itself, ahead of the threads for lights and sound.
        """
        self._panel, self._clock, self._quick_bus = panel, clock, quick_bus
        self._changed = threading.Condition()
        self._waiting: Picture | None = None
        self._sending = False
        self._resting = False  # the thread waits, and leaves the panel alone
        self._keep_picture: bool | None = None  # set to ask the thread to end
        self._ended = False
        self._thread = threading.Thread(target=self._run, name="panel", daemon=True)
        self._thread.start()

    @property
    def alive(self) -> bool:
        return not self._ended

    def show(self, picture: Picture) -> None:
        """Replaces any picture that has not gone out yet."""
        with self._changed:
            if self._quick_bus and self._resting and self._waiting is None and self._panel.online:
                deadline = self._panel.deadline
                self._panel.show(picture, self._clock())
                if self._panel.deadline == deadline:
                    return
            else:
                self._waiting = picture
            self._changed.notify_all()

    def flush(self, timeout: float | None) -> bool:
        """Wait until the panel has been given the latest picture. False if it has not."""

        def sent() -> bool:
            return self._waiting is None and not self._sending

        with self._changed:
            self._changed.wait_for(lambda: sent() or self._ended, timeout)
            return sent()

    def close(self, keep_picture: bool) -> None:
        """Sends the latest picture first."""
        with self._changed:
            self._keep_picture = keep_picture
            self._changed.notify_all()
        self._thread.join(_CLOSE_SECONDS)

    def _run(self) -> None:
        try:
            while self._step():
                pass
            self._panel.close(bool(self._keep_picture))
        finally:
            with self._changed:
                self._ended = True
                self._changed.notify_all()

    def _step(self) -> bool:
        with self._changed:
            self._sending, self._resting = False, True
            self._changed.notify_all()
            deadline = self._panel.deadline
            self._changed.wait_for(
                lambda: (
                    self._waiting is not None
                    or self._keep_picture is not None
                    or self._panel.deadline != deadline
                ),
                None if deadline is None else deadline - self._clock(),
            )
            self._resting = False
            picture, self._waiting = self._waiting, None
            if picture is None and self._keep_picture is not None:
                return False
            self._sending = picture is not None
        if picture is not None:
            self._panel.show(picture, self._clock())
        if self._waiting is None:  # a newer picture goes before the periodic refresh
            self._panel.tend(self._clock())
        return True
