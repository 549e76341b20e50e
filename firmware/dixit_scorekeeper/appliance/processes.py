"""Child processes. They are forked, which spares each the start of a new Python."""

import os
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from dixit_scorekeeper.appliance import messages, places

T = TypeVar("T")

# Larger than any message that Linux will send, so none is cut short. A notice may list thousands of
# games.
_LONGEST_MESSAGE = 2**18


def fork(work: Callable[[], object], keep: socket.socket | None = None) -> int:
    """The child shares no open file but `keep` and the standard three. It exits with 1 on error."""
    sys.stdout.flush()
    if child := os.fork():
        return child
    status = 1
    try:
        # Pointed at /dev/null and not closed, because objects of the parent still own the numbers.
        nothing = os.open(os.devnull, os.O_RDONLY)
        for number in map(int, os.listdir("/proc/self/fd")):  # noqa: PTH208
            if number > 2 and number != nothing and (keep is None or number != keep.fileno()):
                os.dup2(nothing, number, inheritable=False)
        work()
        status = 0
    except SystemExit as leaving:
        status = leaving.code if isinstance(leaving.code, int) else 1
    except BaseException:
        sys.excepthook(*sys.exc_info())
    finally:
        with suppress(OSError):
            sys.stdout.flush()
        os._exit(status)


def become_the_user() -> None:
    os.setgroups([])
    os.setgid(places.USER)
    os.setuid(places.USER)


def as_the_user(work: Callable[[], T], seconds: int) -> T | None:
    """What `work` returns, which must be a message. None if it fails or takes too long."""
    ours, theirs = socket.socketpair()

    def answer() -> None:
        become_the_user()
        signal.alarm(seconds)
        theirs.sendall(messages.encode(work()))

    with ours, ours.makefile("rb") as answers:
        with theirs:
            child = fork(answer, keep=theirs)
        said = answers.read()
    return None if os.waitpid(child, 0)[1] else messages.decode(said)


class Line:
    """One end of a private socket between two processes."""

    def __init__(self, end: socket.socket) -> None:
        self.socket = end

    @classmethod
    def pair(cls) -> tuple["Line", "Line"]:
        one, other = socket.socketpair(type=socket.SOCK_SEQPACKET)
        return cls(one), cls(other)

    def fileno(self) -> int:
        return self.socket.fileno()

    def send(self, message: object) -> None:
        """Never waits. A process that has died or stopped listening just misses the message."""
        with suppress(OSError):
            self.socket.send(messages.encode(message), socket.MSG_DONTWAIT | socket.MSG_NOSIGNAL)

    def receive(self) -> Any:
        """None means that the other end has gone."""
        try:
            data = self.socket.recv(_LONGEST_MESSAGE)
        except OSError:
            return None
        return messages.decode(data) if data else None


class Child:
    """A forked process and our end of the line to it."""

    def __init__(self, work: Callable[[Line], None]) -> None:
        self.line, theirs = Line.pair()
        with theirs.socket:
            self.id = fork(lambda: work(theirs), keep=theirs.socket)

    def signal(self, number: int) -> None:
        os.kill(self.id, number)

    def bury(self) -> int:
        """Call when its line has closed. The exit status, or minus the signal that ended it."""
        self.line.socket.close()
        return os.waitstatus_to_exitcode(os.waitpid(self.id, 0)[1])
