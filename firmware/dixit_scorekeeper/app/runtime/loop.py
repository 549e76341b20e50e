"""The one loop. It hands messages to the core and effects to their listeners, and then sleeps."""

from collections import defaultdict
from collections.abc import Callable
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from dixit_scorekeeper.app.core.effects import Effect
from dixit_scorekeeper.app.core.idle import earliest
from dixit_scorekeeper.app.core.messages import Message, Tick
from dixit_scorekeeper.app.core.scorekeeper import Scorekeeper

E = TypeVar("E", bound=Effect)

# Besides messages it carries another thread's crash, and None, which ends the loop.
Inbox = SimpleQueue[Message | Exception | None]


class Loop:
    def __init__(self, scorekeeper: Scorekeeper, inbox: Inbox, clock: Callable[[], float]) -> None:
        self.scorekeeper = scorekeeper
        self.running = True
        self._inbox, self._clock = inbox, clock
        self._listeners: dict[type, list[Callable[[Any], object]]] = defaultdict(list)
        self._chores: dict[Callable[[], float], float] = {}  # each with when it is due

    @property
    def off(self) -> bool:
        return self.scorekeeper.power.off

    def send(self, message: Message) -> None:
        """From any thread."""
        self._inbox.put(message)

    def subscribe(self, kind: type[E], listener: Callable[[E], object]) -> None:
        """The listener runs on the loop's thread, so it must not wait for anything."""
        self._listeners[kind].append(listener)

    def repeat(self, chore: Callable[[], float]) -> None:
        """The chore runs on the loop's thread, and returns the seconds until its next time."""
        self._chores[chore] = 0.0

    def stop(self) -> None:
        """From any thread, or a signal handler."""
        self._inbox.put(None)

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
        """Does everything that is due, and returns when the next thing will be."""
        # Read first: an edge that arrives after this is later than anything decided below.
        now = self._clock()
        self.collect()
        for chore, due in self._chores.items():
            if now >= due:
                self._chores[chore] = now + chore()
        self._update(Tick(), now)
        if not self._inbox.empty():
            return now
        return earliest(self.scorekeeper.deadline, *self._chores.values())

    def collect(self) -> None:
        """Hand the core every message that waits."""
        while not self._inbox.empty():
            self._take(self._inbox.get())

    def _take(self, item: Message | Exception | None) -> None:
        if item is None:
            self.running = False
        elif isinstance(item, Exception):
            raise item
        else:
            self._update(item, self._clock())

    def _update(self, message: Message, now: float) -> None:
        for effect in self.scorekeeper.update(message, now):
            for listener in self._listeners[type(effect)]:
                listener(effect)
