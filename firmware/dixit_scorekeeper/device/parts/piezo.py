"""Tunes on a piezo. No call here waits for a note or raises, whatever the wires do."""

import contextlib
import threading
from collections.abc import Sequence
from typing import Protocol

from dixit_scorekeeper.config.settings import SoundSettings
from dixit_scorekeeper.device.parts.outage import Outage
from dixit_scorekeeper.device.parts.pwm import Channel

# Hertz and seconds. 0 Hz is a rest.
Note = tuple[int, float]

_CLOSE_SECONDS = 1.0


class Piezo(Protocol):
    def play(self, notes: Sequence[Note]) -> None:
        """Cuts short whatever is playing."""

    def stop(self) -> None: ...

    def close(self) -> None: ...


class NoPiezo:
    def play(self, notes: Sequence[Note]) -> None:
        pass

    def stop(self) -> None:
        pass

    def close(self) -> None:
        pass


class PwmPiezo:
    """The hardware makes the wave. The thread wakes once a note, and never between tunes."""

    def __init__(self, pin: int) -> None:
        self._pin = pin
        self._channel: Channel | None = None
        self._changed = threading.Condition()
        self._waiting: Sequence[Note] | None = None
        self._closed = False
        self._outage = Outage("sound")
        self._thread = threading.Thread(target=self._run, name="piezo", daemon=True)
        self._thread.start()

    def play(self, notes: Sequence[Note]) -> None:
        with self._changed:
            self._waiting = tuple(notes)
            self._changed.notify()

    def stop(self) -> None:
        self.play(())

    def close(self) -> None:
        self._closed = True
        self.stop()
        self._thread.join(_CLOSE_SECONDS)

    def _run(self) -> None:
        # Opened early, because udev needs a moment to hand a new channel over to our group.
        with contextlib.suppress(OSError):
            self._channel = Channel(self._pin)
        while not self._closed:
            with self._changed:
                self._another_comes(None)
                tune, self._waiting = self._waiting or (), None
            try:
                self._sound(tune)
            except OSError as error:
                self._channel = None
                self._outage.begins(error)

    def _sound(self, tune: Sequence[Note]) -> None:
        for hertz, seconds in tune:
            with contextlib.ExitStack() as afterwards:
                if hertz > 0:
                    self._channel = self._channel or Channel(self._pin)
                    afterwards.callback(self._channel.silence)
                    self._channel.sound(hertz)
                    self._outage.ends()
                if self._another_comes(seconds):
                    return

    def _another_comes(self, within: float | None) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: self._waiting is not None, within)


def open_piezo(sound: SoundSettings) -> Piezo:
    """`sound.enabled` is left to the caller, because the knob changes it during play."""
    return NoPiezo() if sound.pin is None else PwmPiezo(sound.pin)
