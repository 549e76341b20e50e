"""Decides when the program and the caretaker start and stop. It has no clock of its own."""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal, Protocol

from dixit_scorekeeper.appliance import messages as got
from dixit_scorekeeper.appliance.messages import Say, Verdict

# The Pi resets 15 s after the last feed.
FEED_SECONDS = 5.0
RESTART_SECONDS = 2.0
# How long the program may be silent: while it starts, while it plays, and once told to stop.
START_SECONDS, SILENT_SECONDS, STOP_SECONDS = 120, 30, 20
# How long a config on trial waits to be confirmed, from its first picture.
CONFIRM_SECONDS = 60
# An update that crashes this often before its first picture gives way to the older system.
# The program tries simpler screens on its fourth and seventh starts.
FAILURES_ON_TRIAL = 7
_NEVER = float("inf")


class Machine(Protocol):
    """What the supervisor controls.

    A stop waits for the process to end, and that end is not reported as a crash.
    """

    def feed_watchdog(self) -> None: ...
    def start_program(self, config_on_trial: Path | None) -> None: ...
    def tell_program(self, message: got.ToProgram) -> None: ...
    def abort_program(self) -> None: ...
    def stop_program(self) -> None: ...
    def start_caretaker(self) -> None: ...
    def tell_caretaker(self, message: got.ToCaretaker) -> None: ...
    def wire(self, wire: got.Wire) -> None: ...
    def write_config(self, text: str) -> None: ...
    def power_off(self, off_pin: int | None) -> None: ...


class Supervisor:
    """Call `step` after any other call, and again at the time that it returns."""

    def __init__(
        self, machine: Machine, news: Iterable[Say] = (), *, on_trial: bool = False
    ) -> None:
        """An update `on_trial` only draws its first picture, and has no caretaker."""
        self.ending: Literal["reboot", "proven", "failed"] | None = None
        self._machine, self._on_trial = machine, on_trial
        self._news: list[got.ToProgram] = list(news)
        self._program: Literal["absent", "starting", "ready"] = "absent"
        # The time at which a running program counts as frozen, or else at which the next starts.
        self._due = 0.0
        self._has_caretaker, self._caretaker_due = False, _NEVER
        self._config_on_trial: Path | None = None
        self._confirm_by: float | None = None  # None unless the caretaker waits for a verdict
        self._restarts, self._status = 0, ""
        self._off_pin: int | None = None

    def step(self, now: float) -> float:
        self._machine.feed_watchdog()
        if self._confirm_by is not None and now >= self._confirm_by:
            self._end_config_trial()
        if now >= self._due and not self.ending:
            self._start_or_unfreeze(now)
        if now >= self._caretaker_due:
            self._tell_state()
        return min(now + FEED_SECONDS, self._due, self._caretaker_due, self._confirm_by or _NEVER)

    def notified(self, words: str, now: float) -> None:
        """Handles a line of systemd's notify protocol, which the program sends."""
        name, _, value = words.partition("=")
        match name, self._program:
            case "STATUS", _:
                self._status = value
                if self._program == "ready" and not self._config_on_trial:
                    self._tell_state()
            case "EXTEND_TIMEOUT_USEC", "starting" if value.isdecimal():
                self._due = max(self._due, now + int(value) / 10**6)
                if self._confirm_by is not None:
                    self._confirm_by = self._due
            case "READY", "starting":
                self._first_picture(now)
            case "WATCHDOG", "ready":
                self._due = now + SILENT_SECONDS

    def from_program(self, message: got.FromProgram, now: float) -> None:
        match message:
            case got.Wire():
                self._off_pin = message.off_pin
                self._machine.wire(message)
                self._machine.tell_program(got.Wired())
            case got.Restart(config):
                self._stop_program()
                if config:
                    self._machine.write_config(config)
            case got.PowerOff() | Verdict(keep=False) if self._confirm_by is not None:
                self._end_config_trial()  # a wrong gauge, too, must not switch the gadget off
            case got.PowerOff():
                self._stop_program()
                self._machine.power_off(self._off_pin)
            case Verdict() if self._confirm_by is not None:
                self._confirm_by = None
                self._machine.tell_caretaker(message)
            case got.Apply() | got.HandedOver():
                self._machine.tell_caretaker(message)

    def program_ended(self, now: float) -> None:
        self._program = "absent"
        if self._config_on_trial:
            self._end_config_trial()
            return
        self._restarts += 1
        self._due = now + RESTART_SECONDS
        if not self._on_trial:
            self._tell_state()
        elif self._restarts >= FAILURES_ON_TRIAL:
            self.ending = "failed"

    def from_caretaker(self, message: got.FromCaretaker, now: float) -> None:
        match message:
            case Say() | got.AskToApply():
                self._news.append(message)
                self._pass_news_on()
            case got.TryConfig(path):
                self._stop_program()
                self._config_on_trial, self._confirm_by = Path(path), now + START_SECONDS
            case got.Pause():
                self._stop_program()
                self._due = _NEVER
                self._machine.tell_caretaker(got.Paused())
            case got.Resume():
                self._resume()
            case got.Reboot():
                self._stop_program()
                self.ending = "reboot"

    def caretaker_ended(self, now: float) -> None:
        self._has_caretaker, self._caretaker_due = False, now + RESTART_SECONDS
        self._confirm_by = None
        self._resume()

    def _start_or_unfreeze(self, now: float) -> None:
        if self._program == "absent":
            self._machine.start_program(self._config_on_trial)
            self._program, self._due = "starting", now + START_SECONDS
        elif self._on_trial:
            self.ending = "failed"  # one freeze fails an update, as retries take minutes
        else:
            self._machine.abort_program()
            self._due = now + STOP_SECONDS

    def _first_picture(self, now: float) -> None:
        if self._on_trial:
            self._stop_program()
            self.ending = "proven"
            return
        print("dixit: ready")
        self._program, self._due = "ready", now + SILENT_SECONDS
        if self._confirm_by is not None:
            self._confirm_by = now + CONFIRM_SECONDS
        else:
            self._tell_state()
            self._pass_news_on()

    def _end_config_trial(self) -> None:
        if self._confirm_by is not None:
            self._machine.tell_caretaker(Verdict(keep=False))
        self._confirm_by = None
        self._resume()

    def _resume(self) -> None:
        if self._config_on_trial or self._due == _NEVER:
            self._stop_program()
        self._config_on_trial = None

    def _stop_program(self) -> None:
        if self._program != "absent":
            self._machine.stop_program()
        self._program, self._due = "absent", 0.0

    def _tell_state(self) -> None:
        """Starts the caretaker only now, so that it does not slow the first picture."""
        if not self._has_caretaker:
            self._machine.start_caretaker()
        self._has_caretaker, self._caretaker_due = True, _NEVER
        state = got.State(self._program == "ready", self._restarts, self._status)
        self._machine.tell_caretaker(state)

    def _pass_news_on(self) -> None:
        while self._program == "ready" and self._news:
            self._machine.tell_program(self._news.pop(0))
