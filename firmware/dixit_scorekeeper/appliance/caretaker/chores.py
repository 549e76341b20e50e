"""What the caretaker does to the card, the LED and the port, once it has decided."""

import os
import shutil
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from dixit_scorekeeper.appliance import messages, places
from dixit_scorekeeper.appliance.caretaker import card, report
from dixit_scorekeeper.appliance.caretaker.led import Led
from dixit_scorekeeper.appliance.messages import Say, State
from dixit_scorekeeper.appliance.processes import as_the_user
from dixit_scorekeeper.appliance.rescue import unsaved
from dixit_scorekeeper.appliance.supervisor import header
from dixit_scorekeeper.appliance.update.update import Systems
from dixit_scorekeeper.appliance.usb import changes, drive
from dixit_scorekeeper.appliance.usb.changes import Changes, Marks, Offer
from dixit_scorekeeper.appliance.usb.port import Port
from dixit_scorekeeper.store.disk.files import SAVE_FILE

T = TypeVar("T")

_JOB_SECONDS = 900


class Chores:
    def __init__(self, systems: Systems) -> None:
        self.systems, self.led = systems, Led()
        self.port: Port | None = None
        self.folder = places.SCRATCH / "drive"

    def job(self, work: Callable[[], T]) -> T | None:
        """Whatever reads a host's files or the games runs as the program's user."""
        return as_the_user(work, _JOB_SECONDS)

    def examine(self, state: State) -> int:
        """Shows the blink code, and returns it."""
        header.load_modules("speed")
        header.load_modules("led")  # cards flashed before 3.0 load it late
        found = self._report(state)
        self.led.show(found.code)
        print(f"dixit: blink code {found.code}")
        if report.is_news(found, card.read(places.REPORT)):
            with suppress(OSError):
                card.write_to_boot(places.REPORT, found.text.encode())
        return found.code

    def _report(self, state: State) -> report.Report:
        return report.with_linux(self.job(partial(report.examine, state)) or report.NO_REPORT)

    def open_port(self) -> str:
        """Opens the USB port and returns the kernel's word for its state, or "" with no port."""
        self.port = Port.open()
        return self.port.state() if self.port else ""

    def sources(self) -> object:
        """A value that changes whenever the files on the drive would need to be made again."""
        return [*map(card.stamp, (places.CONFIG, places.GAMES / SAVE_FILE, places.UNSAVED))]

    def last_write(self) -> object:
        return card.stamp(self.folder / drive.IMAGE)

    def offer(self, state: State, earlier: Offer | None) -> Offer | None:
        self.take_out()
        text = self._report(state).text
        offer = self.job(partial(drive.make, self.folder, text, self.systems.digest, earlier))
        if offer:
            self.put_in()
        return offer

    def put_in(self) -> None:
        assert self.port
        self.port.insert(self.folder / drive.IMAGE)

    def take_out(self) -> None:
        assert self.port
        self.port.take_out()

    def ejected(self) -> bool:
        return bool(self.port and self.port.empty)

    def edits(self, offer: Offer) -> Marks | None:
        """The files that the computer has changed so far. None if the drive cannot be read."""
        return self.job(partial(drive.edits, self.folder, offer))

    def changes(self, offer: Offer, *, ejected: bool) -> Changes:
        def read() -> Changes:
            files, as_offered = drive.unpack(self.folder, offer)
            if ejected:
                self.drop_image()
            return changes.sort(files, as_offered)

        return self.job(read) or Changes(refusal=Say("unreadable"))

    def drop_image(self) -> None:
        """Loading a large backup needs the memory."""
        (self.folder / drive.IMAGE).unlink(missing_ok=True)

    def note_edits(self, *, waiting: bool) -> bool:
        """Returns whether edits were waiting before."""
        before = card.stamp(places.EDITS_WAIT) is not None
        with suppress(OSError):
            if waiting and not before:
                card.write(places.EDITS_WAIT, b"")
            elif before and not waiting:
                places.EDITS_WAIT.unlink()
                os.sync()
        return before

    def has_unsaved_games(self) -> bool:
        return bool(unsaved.handed_over().bodies)

    def clear_away(self) -> None:
        for folder in (self.folder, places.CONFIG_TRIAL):
            shutil.rmtree(folder, ignore_errors=True)

    def config(self) -> bytes | None:
        return card.read(places.CONFIG)

    def write_config(self, text: bytes | None) -> None:
        card.write_to_boot(places.CONFIG, text)

    def take_backups(self, files: Sequence[str]) -> Say:
        return self.job(partial(_take_backups, files)) or Say("cannot write")

    def leave_news(self, news: Sequence[Say]) -> None:
        """Leaves notices for the next start, with the running system's digest.

        If the next start has the same digest, the update failed and the old system is back.
        """
        with suppress(OSError):
            card.write(places.AFTER_UPDATE, messages.encode([self.systems.digest, *news]))


def _take_backups(files: Sequence[str]) -> Say:
    from dixit_scorekeeper.appliance.usb.backups import BadBackup, take_backups
    from dixit_scorekeeper.appliance.usb.taken_news import news_of
    from dixit_scorekeeper.store.reader import Reader

    try:
        taken = take_backups([*map(Path, files)], places.GAMES)
    except BadBackup as bad:
        return Say("bad backup", (bad.cause,))
    with Reader(places.GAMES) as games:
        return news_of(taken, games)
