"""The supervisor on the real clock, with real processes and the hardware watchdog."""

import os
import select
import signal
import socket
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from dixit_scorekeeper import __version__, collector
from dixit_scorekeeper.appliance import messages, places
from dixit_scorekeeper.appliance.messages import Say
from dixit_scorekeeper.appliance.processes import Child, Line
from dixit_scorekeeper.appliance.supervisor import header, machine
from dixit_scorekeeper.appliance.supervisor.supervisor import (
    SILENT_SECONDS,
    STOP_SECONDS,
    Supervisor,
)

_LAST_WORDS = 1000
_CARETAKERS_BEFORE_A_REPORT = 3


class Processes:
    def __init__(self, watchdog: machine.Watchdog, *, on_trial: bool) -> None:
        self._watchdog, self._on_trial = watchdog, on_trial
        self._program: Child | None = None
        self._caretaker: Child | None = None
        self._caretakers_lost = 0

    def serve(self, supervisor: Supervisor, notices: socket.socket) -> None:
        while True:
            due = supervisor.step(time.monotonic())
            if supervisor.ending:
                return
            sources: list[socket.socket | Line] = [notices]
            sources += (child.line for child in (self._program, self._caretaker) if child)
            speaking = select.select(sources, [], [], max(0.0, due - time.monotonic()))[0]
            now = time.monotonic()
            if notices in speaking:
                supervisor.notified(notices.recv(4096).decode(errors="replace"), now)
            elif self._program and self._program.line in speaking:
                if message := self._program.line.receive():
                    supervisor.from_program(message, now)
                else:
                    self._bury_program(self._program)
                    supervisor.program_ended(now)
            elif self._caretaker and self._caretaker.line in speaking:
                if message := self._caretaker.line.receive():
                    supervisor.from_caretaker(message, now)
                else:
                    self._bury_caretaker(self._caretaker)
                    supervisor.caretaker_ended(now)

    def feed_watchdog(self) -> None:
        self._watchdog.feed()

    def start_program(self, config_on_trial: Path | None) -> None:
        self._program = Child(partial(_play, config_on_trial, self._on_trial))

    def tell_program(self, message: messages.ToProgram) -> None:
        if self._program:
            self._program.line.send(message)

    def abort_program(self) -> None:
        print("dixit: the program has frozen")
        if self._program:
            # The first signal logs where each thread was. A stopped process needs the second.
            self._program.signal(signal.SIGABRT)
            self._program.signal(signal.SIGCONT)

    def stop_program(self) -> None:
        self._stop(self._program)
        self._program = None

    def start_caretaker(self) -> None:
        self._caretaker = Child(_take_care)

    def tell_caretaker(self, message: messages.ToCaretaker) -> None:
        if self._caretaker:
            self._caretaker.line.send(message)

    def wire(self, wire: messages.Wire) -> None:
        parts = ("" if each is None else str(each) for each in (wire.chip_select, wire.sound_pin))
        try:
            header.wire(*parts)
        except (OSError, KeyError) as error:
            print(f"dixit: cannot set the header up: {error!r}", file=sys.stderr)

    def write_config(self, text: str) -> None:
        from dixit_scorekeeper.appliance.caretaker import card

        self._watchdog.feed()
        try:
            if old := card.read(places.CONFIG):
                card.write_to_boot(places.OLD_CONFIG, old)
            card.write_to_boot(places.CONFIG, text.encode())
            print("dixit: the config is written")
        except OSError as error:  # the program sees that too, and says so on the panel
            print(f"dixit: cannot write the config: {error!r}", file=sys.stderr)

    def power_off(self, off_pin: int | None) -> None:
        self._stop(self._caretaker)
        machine.power_off(off_pin, self._watchdog)

    def _bury_program(self, program: Child) -> None:
        print(f"dixit: the program ended with status {program.bury()}")
        self._program = None
        with suppress(OSError):
            print(places.LOG.read_text(errors="replace")[-_LAST_WORDS:])
        header.silence()

    def _bury_caretaker(self, caretaker: Child) -> None:
        print(f"dixit: the caretaker ended with status {caretaker.bury()}", file=sys.stderr)
        self._caretaker = None
        self._caretakers_lost += 1
        if self._caretakers_lost == _CARETAKERS_BEFORE_A_REPORT:
            header.command("leave-report", "The part that writes this report keeps stopping.")

    def _stop(self, child: Child | None) -> None:
        if not child:
            return
        child.signal(signal.SIGTERM)
        patience = time.monotonic() + STOP_SECONDS
        while not (select.select([child.line], [], [], 1)[0] and not child.line.receive()):
            self._watchdog.feed()
            if time.monotonic() > patience:
                child.signal(signal.SIGKILL)
                break
        child.bury()


def _play(config_on_trial: Path | None, update_on_trial: bool, line: Line) -> None:
    collector.pause()
    from dixit_scorekeeper.appliance.supervisor import program

    program.run(line, config_on_trial, update_on_trial=update_on_trial)


def _take_care(line: Line) -> None:
    from dixit_scorekeeper.appliance.caretaker import process

    process.run(line)


def news_at_the_start(digest: str, *, just_proved: bool) -> list[Say]:
    """The notices left by the check of the games' partition, and by an update."""
    updated = Say("updated", (__version__,))
    news = [updated] * just_proved
    with suppress(OSError, ValueError, LookupError, TypeError):  # another release wrote it
        left = places.AFTER_UPDATE.read_bytes()
        places.AFTER_UPDATE.unlink()
        installer, *rest = messages.decode(left)
        news = [Say("went back") if installer == digest else updated, *rest]
    with suppress(FileNotFoundError):
        lines: list[Any] = places.GAMES_NEWS.read_text().splitlines()
        news.insert(0, Say(lines[0], tuple(lines[1:])))
    return news


def main() -> None:
    """Returns when the machine is to restart, or when an update's trial is over."""
    watchdog, on_trial = machine.Watchdog(), "--on-trial" in sys.argv
    for folder in (places.GAMES, places.RUNTIME, places.SCRATCH):
        # A card that takes no writes must not stop the game. The program says so on the panel.
        with suppress(OSError):
            folder.mkdir(exist_ok=True)
            if folder.stat().st_uid != places.USER:
                os.chown(folder, places.USER, places.USER)
    notices = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
    places.NOTIFY.unlink(missing_ok=True)
    notices.bind(str(places.NOTIFY))
    os.chown(places.NOTIFY, places.USER, places.USER)
    os.environ.update(
        NOTIFY_SOCKET=str(places.NOTIFY),
        WATCHDOG_USEC=str(SILENT_SECONDS * 10**6),
        RUNTIME_DIRECTORY=str(places.RUNTIME),
    )
    news = news_at_the_start(os.environ["DIXIT_DIGEST"], just_proved="DIXIT_UPDATED" in os.environ)
    for each in news:
        print("dixit:", each.topic)
    processes = Processes(watchdog, on_trial=on_trial)
    supervisor = Supervisor(processes, news, on_trial=on_trial)
    processes.serve(supervisor, notices)
    if supervisor.ending == "proven":
        watchdog.close()  # a repair may come next, and would not feed the watchdog
    sys.exit(supervisor.ending == "failed")
