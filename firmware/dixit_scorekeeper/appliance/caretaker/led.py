"""The Pi's green LED. Code 0, for all is well, is a wink: see image/init/blink."""

import os
import signal


class Led:
    def __init__(self) -> None:
        self._code: int | None = None
        self._blinker: int | None = None

    def show(self, code: int) -> None:
        if code == self._code:
            return
        self.stop()
        self._code = code
        self._blinker = os.posix_spawnp("blink", ["blink", str(code)], os.environ)

    def stop(self) -> None:
        if self._blinker:
            os.kill(self._blinker, signal.SIGKILL)
            os.waitpid(self._blinker, 0)
        self._code = self._blinker = None
