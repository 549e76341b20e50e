"""Decides when to check the build, offer the USB drive, and apply what was copied to it."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from dixit_scorekeeper.appliance import messages as got
from dixit_scorekeeper.appliance.messages import Say
from dixit_scorekeeper.appliance.update import card_updates, update
from dixit_scorekeeper.appliance.usb.changes import Changes, Offer, refusal_of, unused

if TYPE_CHECKING:
    from dixit_scorekeeper.appliance.caretaker.chores import Chores

# The program is still loading its screens, and the first presses come now.
SETTLE_SECONDS = 2.0
EXAMINE_AGAIN_SECONDS = 20.0
# No kernel event tells of an eject, and the Pi's controller tells of no pulled cable either.
# So the drive is polled: often while it is in use, and seldom once it has been left alone.
LOOK_SECONDS, LOOK_SELDOM_SECONDS, IN_USE_SECONDS = 0.5, 5.0, 60.0
_NEVER = float("inf")


class Caretaker:
    """Has no clock of its own.

    Call `step` after any other call, and again at the time that it returns.
    """

    def __init__(self, send: Callable[[got.FromCaretaker], None], chores: "Chores") -> None:
        self._send, self._chores = send, chores
        self._state = got.State(active=False, restarts=0, status="")
        self._at_work, self._examine_at, self._code = False, _NEVER, 0
        self._host_came = False
        self._offer: Offer | None = None  # while the drive is in the port
        self._made_from: object = None
        self._written: object = None
        self._used_at = 0.0
        # An eject that waits for a verdict on its config, or for the program to stop.
        self._pending: Changes | None = None

    def step(self, now: float) -> float | None:
        if self._offer and self._chores.ejected():
            offer, self._offer = self._offer, None
            self._ejected(self._chores.changes(offer))
        if self._pending:
            return None
        if now >= self._examine_at:
            self._examine(now)
        if self._host_came:
            self._offer_the_drive(now)
        due = min(self._examine_at, self._next_look(now))
        return None if due == _NEVER else due

    def hear(self, message: got.ToCaretaker, now: float) -> None:
        match message:
            case got.State():
                # A button that a child leans on for a moment is not worth a write to the card.
                keys_changed = self._state.active and message.status != self._state.status
                self._state = message
                # After a crash, wait before reporting: one crash and a restart is no fault.
                soon = (message.active and not keys_changed) or not self._at_work
                wait = SETTLE_SECONDS if soon else EXAMINE_AGAIN_SECONDS
                self._examine_at = min(self._examine_at, now + wait)
            case got.Verdict(keep=True) if self._pending:
                self._prepare(self._pending)
            case got.Verdict() if self._pending:
                self._finish(Say("not confirmed"))
            case got.Paused() if self._pending:
                self._apply(self._pending)

    def host_changed(self, state: str) -> None:
        """Only "configured" counts. A computer that wakes looks the same as one just plugged in."""
        self._host_came = state == "configured"

    def _examine(self, now: float) -> None:
        self._code = self._chores.examine(self._state)
        self._examine_at = now + EXAMINE_AGAIN_SECONDS if self._code else _NEVER
        if not self._at_work:
            self._at_work = True
            self._take_update_from_card()
            if not self._pending:
                self.host_changed(self._chores.open_port())
                print("dixit: the caretaker is at work")

    def _offer_the_drive(self, now: float) -> None:
        """Rebuilds the drive only if its files are out of date, keeping the computer's edits."""
        self._host_came, self._used_at = False, now
        sources = self._chores.sources(), self._code
        if not self._offer or sources != self._made_from:
            self._offer, self._made_from = self._chores.offer(self._state, self._offer), sources
        if self._offer:
            print("dixit: the drive is offered")

    def _next_look(self, now: float) -> float:
        if not self._offer:
            return _NEVER
        if (written := self._chores.last_write()) != self._written:
            self._written, self._used_at = written, now
        return now + (LOOK_SECONDS if now < self._used_at + IN_USE_SECONDS else LOOK_SELDOM_SECONDS)

    def _ejected(self, changes: Changes) -> None:
        if changes.refusal:
            self._finish(changes.refusal)
        elif not (changes.config or changes.backups or changes.update):
            self._finish(*unused(changes.unused) or [Say("no change")])
        elif changes.update and (refusal := self._refusal_of_update(Path(changes.update))):
            rest = changes.without_its_update()
            # An update that is already installed is no reason to refuse the other files.
            if refusal.topic == "up to date" and (rest.config or rest.backups):
                self._ejected(rest)
            else:
                self._finish(refusal)
        elif changes.config and changes.needs_trial:
            print("dixit: the config is on trial")
            self._pending = changes
            self._send(got.TryConfig(changes.config))
        else:
            self._prepare(changes)

    def _refusal_of_update(self, path: Path) -> Say | None:
        try:
            digest = self._chores.systems.accept(path)
        except (update.BadUpdate, OSError) as error:
            return refusal_of(error)
        return Say("up to date") if digest == self._chores.systems.digest else None

    def _prepare(self, changes: Changes) -> None:
        """Writes any update while play goes on, then pauses the program.

        The written system cannot start until `_apply` labels it, so a power cut here does no harm.
        """
        self._pending = changes
        if changes.update and not self._written_to_spare(Path(changes.update)):
            self._send(got.Resume())
        else:
            self._send(got.Pause())  # only one process may write games, and pins may change

    def _written_to_spare(self, path: Path) -> bool:
        self._say(Say("updating"))
        try:
            self._chores.systems.write(path)
        except (update.BadUpdate, OSError) as error:
            self._finish(refusal_of(error))
            return False
        return True

    def _apply(self, changes: Changes) -> None:
        """Imports backups last, because that is the only step that cannot be undone."""
        chores, before = self._chores, self._chores.config()
        news = [Say("config in use")] * bool(changes.config)
        try:
            if changes.config:
                chores.write_config(Path(changes.config).read_bytes())
            if changes.update:
                chores.systems.choose(Path(changes.update))
            outcome = chores.take_backups(changes.backups) if changes.backups else None
        except OSError:
            outcome = Say("cannot write")
        if outcome and outcome.topic != "games taken":
            with suppress(OSError):
                if changes.update:
                    chores.systems.reject()
            with suppress(OSError):
                if chores.config() != before:
                    chores.write_config(before)
            self._finish(outcome)
            self._send(got.Resume())
            return
        news += [*filter(None, [outcome]), *unused(changes.unused)]
        if changes.update:
            self._reboot(news)
        else:
            self._finish(*news)
            self._send(got.Resume())

    def _take_update_from_card(self) -> None:
        found = card_updates.look(self._chores.systems.digest)
        if found.new:
            if refusal := self._refusal_of_update(found.new):
                self._say(refusal)
            elif self._written_to_spare(found.new):
                try:
                    self._chores.systems.choose(found.new)
                except OSError:
                    self._say(Say("cannot write"))
                    return
                card_updates.remember(found)
                self._reboot(found.news)
            return
        card_updates.remember(found)
        self._say(*found.news)

    def _reboot(self, news: list[Say]) -> None:
        self._chores.leave_news(news)
        self._pending = Changes()  # blocks any new work until the restart
        self._send(got.Reboot())

    def _finish(self, *news: Say) -> None:
        self._pending = None
        self._chores.clear_away()
        self._say(*news)

    def _say(self, *news: Say) -> None:
        for each in news:
            print("dixit:", each.topic, *map(ascii, each.details))
            self._send(each)
