"""Decides when to check the build, offer the USB drive, and apply what was copied to it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from dixit_scorekeeper.appliance import messages as got
from dixit_scorekeeper.appliance.caretaker.watch import Watch
from dixit_scorekeeper.appliance.messages import Say
from dixit_scorekeeper.appliance.rescue.rescuer import Rescuer
from dixit_scorekeeper.appliance.update import card_updates, update
from dixit_scorekeeper.appliance.usb.changes import Changes, refusal_of, unused

if TYPE_CHECKING:
    from dixit_scorekeeper.appliance.caretaker.chores import Chores

# The program is still loading its screens, and the first presses come now.
SETTLE_SECONDS = 2.0
EXAMINE_AGAIN_SECONDS = 20.0
_NEVER = float("inf")


class Caretaker:
    """Has no clock of its own.

    Call `step` after any other call, and again at the time that it returns.
    """

    def __init__(self, send: Callable[[got.FromCaretaker], None], chores: "Chores") -> None:
        self._send, self._chores = send, chores
        self._state = got.State(active=False, restarts=0, status="")
        self._at_work, self._examine_at, self._code = False, _NEVER, 0
        self.rescuer = Rescuer(self._say, chores)
        self._host_came = self._drive_lacks_rounds = False
        self._watch: Watch | None = None  # while the drive is in the port
        self._made_from: object = None
        # Changes that wait for a verdict on their config, or for the program to stop.
        self._pending: Changes | None = None

    def step(self, now: float) -> float | None:
        if self.rescuer.catch_up() and self._watch:
            self._drive_lacks_rounds = self._chores.has_unsaved_games()
        if self._watch:
            self._mind_the_drive(self._watch, now)
        if self._pending:
            return None
        if now >= self._examine_at:
            self._examine(now)
        # Plugging in again would show the unsaved rounds too, but the cable may be the power.
        if self._host_came or (
            self._drive_lacks_rounds and self._watch and self._watch.is_quiet(now)
        ):
            self._offer_the_drive(now)
        due = min(self._examine_at, self._watch.next_look(now) if self._watch else _NEVER)
        return None if due == _NEVER else due

    def hear(self, message: got.ToCaretaker, now: float) -> None:
        match message:
            case got.State():
                # A button that a child leans on for a moment is not worth a write to the card.
                keys_changed = self._state.active and message.status != self._state.status
                self._state = message
                if self._watch and message.active and not keys_changed:
                    self._watch.withdraw()  # the program has restarted, and must ask again
                # After a crash, wait before reporting: one crash and a restart is no fault.
                soon = (message.active and not keys_changed) or not self._at_work
                wait = SETTLE_SECONDS if soon else EXAMINE_AGAIN_SECONDS
                self._examine_at = min(self._examine_at, now + wait)
            case got.Apply() if self._watch:
                self._watch.accept()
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
            self.rescuer.begin()
            if self._chores.note_edits(waiting=False):
                self._say(Say("edits lost"))
            if not self._chores.has_unsaved_games():
                self._take_update_from_card()
            if not self._pending:
                self.host_changed(self._chores.open_port())
                print("dixit: the caretaker is at work")

    def _offer_the_drive(self, now: float) -> None:
        """Rebuilds the drive only if its files are out of date, keeping the computer's edits."""
        self._host_came = self._drive_lacks_rounds = False
        sources = self._chores.sources(), self._code
        if self._watch:
            self._watch.withdraw()
        if not self._watch or sources != self._made_from:
            offer = self._chores.offer(self._state, self._watch.offer if self._watch else None)
            waited = self._chores.note_edits(waiting=bool(offer and offer.has_edits))
            if offer.lost_edits if offer else waited:
                self._say(Say("edits lost"))
            self._watch = Watch(offer, self._send, self._chores, now) if offer else None
            self._made_from = sources
        if self._watch:
            print("dixit: the drive is offered")

    def _mind_the_drive(self, watch: Watch, now: float) -> None:
        ejected = self._chores.ejected()
        if not ejected:
            watch.look(now)
            if not watch.take_answer(now):
                return
        changes = self._checked(self._chores.changes(watch.offer, ejected=ejected))
        if not ejected:
            if instead := changes.why_nothing_changes():
                self._say(*instead)  # the drive stays in, so that the file can be mended
                return
            self._chores.take_out()
            if watch.is_written_to:
                self._chores.put_in()
                watch.withdraw()
                return
            self._chores.drop_image()
        watch.withdraw()
        self._watch = None
        self._begin(changes)

    def _checked(self, changes: Changes) -> Changes:
        """Adds the refusals that depend on the gadget, and not on the files alone."""
        if changes.update and (refusal := self._refusal_of_update(Path(changes.update))):
            # An update that is already installed is no reason to refuse the other files.
            if refusal.topic != "up to date" or not (changes.config or changes.backups):
                return replace(changes, refusal=refusal)
            changes = changes.without_its_update()
        if not changes.why_nothing_changes() and self._chores.has_unsaved_games():
            return replace(changes, refusal=Say("games unsaved"))  # a restart would drop them
        return changes

    def _begin(self, changes: Changes) -> None:
        if instead := changes.why_nothing_changes():
            self._finish(*instead)
            return
        self._chores.note_edits(waiting=True)
        if changes.config and changes.needs_trial:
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
        if outcome:
            self.rescuer.backups_loaded()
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
        self._chores.note_edits(waiting=False)
        self._pending = Changes()  # blocks any new work until the restart
        self._send(got.Reboot())

    def _finish(self, *news: Say) -> None:
        self._pending = None
        self._chores.clear_away()
        self._chores.note_edits(waiting=False)
        self._say(*news)

    def _say(self, *news: Say) -> None:
        for each in news:
            print("dixit:", each.topic, *map(ascii, each.details))
            self._send(each)
