"""Slow work, kept off the path from input to picture."""

import threading
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from typing import Protocol, TypeVar

T = TypeVar("T")

Task = Callable[[], None]


class Worker(Protocol):
    def submit(self, job: Callable[[], T], then: Callable[[T], None] | None = None) -> None:
        """Jobs run in order. `then` gets the result, on the loop's thread."""

    def wait(self, timeout: float) -> None:
        """Until every job so far is done."""


class Inline:
    """Does each job at once, for scripts on a virtual clock."""

    def submit(self, job: Callable[[], T], then: Callable[[T], None] | None = None) -> None:
        result = job()
        if then:
            then(result)

    def wait(self, timeout: float) -> None:
        """Nothing is ever left to do."""


class Background:
    def __init__(self, name: str, post: Callable[[Task], None]) -> None:
        self._post = post
        self._jobs: SimpleQueue[Task] = SimpleQueue()
        threading.Thread(target=self._run, name=name, daemon=True).start()

    def submit(self, job: Callable[[], T], then: Callable[[T], None] | None = None) -> None:
        def task() -> None:
            result = job()
            if then:
                self._post(partial(then, result))

        self._jobs.put(task)

    def wait(self, timeout: float) -> None:
        done = threading.Event()
        self._jobs.put(done.set)
        done.wait(timeout)

    def _run(self) -> None:
        while True:
            try:
                self._jobs.get()()
            except Exception as error:
                # A thread that died quietly would leave the loop waiting for ever.
                self._post(partial(_raise, error))


def _raise(error: Exception) -> None:
    raise error
