"""Logs that an optional part has failed, without filling the journal if its wire is loose."""

import logging
import math
import time

log = logging.getLogger(__name__)

_COMPLAIN_EVERY_SECONDS = 600


class Outage:
    def __init__(self, part: str) -> None:
        self._part = part
        self._complained_at = -math.inf
        self._reported = False

    def begins(self, error: Exception) -> None:
        now = time.monotonic()
        if not self._reported and now - self._complained_at >= _COMPLAIN_EVERY_SECONDS:
            self._complained_at, self._reported = now, True
            cause = getattr(error, "strerror", None) or error
            log.warning("Playing on without the %s: %s", self._part, cause)

    def ends(self) -> None:
        if self._reported:
            self._reported = False
            log.info("Playing with the %s again", self._part)
