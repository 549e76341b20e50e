"""The Pi's green LED: steady when all is well, and otherwise a blink code."""

import os
import signal
from contextlib import suppress
from pathlib import Path

_LED = Path("/sys/class/leds/ACT")


class Led:
    def __init__(self) -> None:
        self._code: int | None = None
        self._blinker: int | None = None

    def show(self, code: int) -> None:
        if code == self._code:
            return
        self.stop()
        self._code = code
        if code:
            self._blinker = os.posix_spawnp("blink", ["blink", str(code)], os.environ)
        else:
            with suppress(OSError):
                (_LED / "trigger").write_text("none")
                (_LED / "brightness").write_text("1")

    def stop(self) -> None:
        if self._blinker:
            os.kill(self._blinker, signal.SIGKILL)
            os.waitpid(self._blinker, 0)
        self._code = self._blinker = None
