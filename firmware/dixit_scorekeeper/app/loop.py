"""The one loop. It sleeps until the next edge or deadline."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, replace
from queue import Empty, SimpleQueue

from dixit_scorekeeper.app.scorekeeper import Scorekeeper, earliest
from dixit_scorekeeper.app.worker import Task, Worker
from dixit_scorekeeper.device.battery import BatteryWatch, Charge, Gauge
from dixit_scorekeeper.device.edges import Edge
from dixit_scorekeeper.ui import news

log = logging.getLogger(__name__)

Inbox = SimpleQueue[Edge | Task]

POWER_OFF_RETRY_SECONDS = 60


@dataclass
class Chore:
    """Done on the loop's thread. It returns how many seconds until the next time."""

    do: Callable[[], float]
    due: float = 0.0


class Loop:
    """`halt` powers the machine off, and says whether it could. With none, the loop just ends."""

    def __init__(
        self,
        scorekeeper: Scorekeeper,
        inbox: Inbox,
        clock: Callable[[], float],
        *,
        halt: Callable[[], bool] | None = None,
        off_when_idle: bool = True,
    ) -> None:
        self.scorekeeper = scorekeeper
        self.chores: list[Chore] = []
        self.running = True
        self.off = False
        self._inbox, self._clock, self._halt = inbox, clock, halt
        self._off_when_idle = off_when_idle
        self._battery_empty = False
        self._no_power_off_before = 0.0

    def stop(self) -> None:
        """From any thread, or a signal handler."""
        self._inbox.put(self._end)

    def run(self) -> None:
        while True:
            deadline = self.step()
            if not self.running:
                return
            try:
                wait = None if deadline is None else max(0.0, deadline - self._clock())
                self._take(self._inbox.get(timeout=wait))
            except Empty:
                pass

    def step(self) -> float | None:
        """Do all that is due, and return when something next is."""
        # Read first: an edge that arrives after this is later than anything decided below.
        now = self._clock()
        self._collect()
        for chore in self.chores:
            if now >= chore.due:
                chore.due = now + chore.do()
        deadline = None
        if not self.off:
            deadline = self.scorekeeper.advance(max(now, self.scorekeeper.idle.touched_at))
            if self._should_power_off(now):
                self._power_off(now)
                deadline = None if self.off else now
        return earliest(deadline, *(chore.due for chore in self.chores))

    def finish(self) -> bool:
        """Save what is left. Whether everything is on the card."""
        return self.scorekeeper.keeper.finish(self._clock(), self._collect)

    def watch_battery(self, gauge: Gauge, worker: Worker) -> None:
        stage = self.scorekeeper.stage
        watch = BatteryWatch(stage.table.settings.battery)

        def took(charge: Charge | None) -> None:
            now = self._clock()
            watch.take(charge)
            chore.due = now + watch.next_read_in
            if watch.low and not stage.signs.battery_low:
                stage.announce(news.battery_low(), now)
            stage.signs = replace(stage.signs, battery=watch.percent, battery_low=watch.low)
            self._battery_empty = watch.empty
            self.scorekeeper.redraw(now)

        def read() -> float:
            worker.submit(gauge.read, took)
            return watch.next_read_in

        chore = Chore(read)
        self.chores.append(chore)

    def _end(self) -> None:
        self.running = False

    def _collect(self) -> None:
        while not self._inbox.empty():
            self._take(self._inbox.get())

    def _take(self, item: Edge | Task) -> None:
        if not isinstance(item, Edge):
            item()
        elif not self.off:
            self.scorekeeper.feed(item, self._clock())

    def _should_power_off(self, now: float) -> bool:
        scorekeeper = self.scorekeeper
        # A game that exists only in memory is worth more than the charge.
        idle = (
            self._off_when_idle
            and scorekeeper.idle.abandoned(now)
            and not scorekeeper.keeper.failure
        )
        unasked = (idle or self._battery_empty) and now >= self._no_power_off_before
        return scorekeeper.off_wished or unasked

    def _power_off(self, now: float) -> None:
        scorekeeper = self.scorekeeper
        why = (
            "asked"
            if scorekeeper.off_wished
            else "battery empty"
            if self._battery_empty
            else "idle"
        )
        log.info("Powering off: %s", why)
        self.off, scorekeeper.off_wished, scorekeeper.idle.touched_at = True, False, now
        saved = self.finish()
        scorekeeper.put_up(news.farewell(battery_empty=self._battery_empty, saved=saved), now)
        if self._halt is None:
            self._end()
        elif not self._halt():
            self.off, self._no_power_off_before = False, now + POWER_OFF_RETRY_SECONDS
            scorekeeper.stage.announce(news.cannot_power_off(), now)
            scorekeeper.redraw(now)
