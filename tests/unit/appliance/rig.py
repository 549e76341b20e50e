"""A caretaker on temporary files. A folder stands in for the drive, and a list for its line."""

import os
import random
import subprocess

from dixit_scorekeeper.appliance import messages, places
from dixit_scorekeeper.appliance.caretaker import card
from dixit_scorekeeper.appliance.caretaker.caretaker import Caretaker
from dixit_scorekeeper.appliance.caretaker.chores import Chores
from dixit_scorekeeper.appliance.caretaker.report import Report
from dixit_scorekeeper.appliance.rescue import unsaved
from dixit_scorekeeper.appliance.supervisor.program import told
from dixit_scorekeeper.appliance.update import update
from dixit_scorekeeper.appliance.usb import changes, drive
from dixit_scorekeeper.errors import UserError
from dixit_scorekeeper.store.faults import NotSaved
from dixit_scorekeeper.store.reader import Reader
from tests.support.paths import PROJECT

TABLE = (PROJECT / "config/table-8.yaml").read_bytes()
FRENCH = TABLE + b"language: fr\n"
REWIRED = TABLE.replace(b"ssd1309", b"sh1106")
BACKUP = (PROJECT / "tests/fixtures/export-1.json").read_bytes()
SLOT = 2**16


def move_the_card_to(folder, monkeypatch):
    names = (
        "BOOT CONFIG GAMES SEEN AFTER_UPDATE EDITS_WAIT SCRATCH CONFIG_TRIAL UNSAVED RESCUE_LOADED"
    )
    for name in (*names.split(), "WITHOUT_CONFIG"):
        monkeypatch.setattr(places, name, folder / getattr(places, name).relative_to("/"))
    monkeypatch.setattr(places, "READY_CONFIGS", PROJECT / "config")
    monkeypatch.setattr(card, "command", lambda *_: True)  # mount
    monkeypatch.setattr(unsaved, "all_in_memory", lambda: False)
    monkeypatch.setattr(os, "sync", lambda: None)
    for each in (places.BOOT, places.GAMES, places.SCRATCH, places.UNSAVED.parent):
        each.mkdir(parents=True)
    places.CONFIG.write_bytes(TABLE)


def an_update(number, release=update.RELEASE, size=4096):
    path = places.SCRATCH / "sealing"
    path.write_bytes(bytes(1024) + random.Random(number).randbytes(size))
    update.seal(path, release)
    return path.read_bytes()


class InProcess(Chores):
    code = 0

    def job(self, work):
        try:
            return messages.decode(messages.encode(work()))
        except (subprocess.CalledProcessError, UserError, NotSaved):
            return None

    def examine(self, state):
        return self.code

    def open_port(self):
        return "not attached"

    def _report(self, state):
        return Report("fine\n", 0)


class OnFiles(InProcess):
    is_ejected, offers, writes = False, 0, 0

    def offer(self, state, earlier):
        self.clear_away()
        self.is_ejected, self.offers = False, self.offers + 1
        return changes.Offer(tuple(drive.write_files(self.folder, "fine").items()))

    def ejected(self):
        return self.is_ejected

    def last_write(self):
        return self.writes

    def edits(self, offer):
        return tuple((path.name, mark) for path, mark in changes.changed(self.folder, offer))

    def changes(self, offer, ejected):
        return self.job(lambda: changes.sort(self.folder, offer))


class Gadget:
    def __init__(self):
        self.slots = [places.SCRATCH / name for name in ("one", "other")]
        self.slots[0].write_bytes(update.label(1, "0" * 64).ljust(SLOT, b"\0"))
        self.slots[1].write_bytes(bytes(SLOT))

    def switch_on(self):
        """Starts the newer system, as the card's first process does."""
        self.slots.sort(key=lambda slot: self._label(slot)[1:2], reverse=True)
        self.chores = OnFiles(update.Systems(*self.slots, self._label(self.slots[0])[2]))
        self.now, self._sent = 0.0, []
        self.caretaker = Caretaker(self._sent.append, self.chores)
        self.hear(messages.State(True, 0, "gpiod"))
        return self.wait(2)

    def _label(self, slot):
        return slot.read_bytes()[: update.SECTOR].strip(b"\0").decode().split()

    @property
    def has_a_new_system(self):
        return self._label(self.slots[1])[1:2] > self._label(self.slots[0])[1:2]

    @property
    def games(self):
        with Reader.open(places.GAMES) as reader:
            return reader.count()

    def wait(self, seconds=0):
        """What the caretaker sends, but for the pause, which is answered here."""
        self.now += seconds
        self.due = self.caretaker.step(self.now)
        if messages.Pause() in self._sent:
            self._sent.remove(messages.Pause())
            return self.hear(messages.Paused())
        sent, self._sent[:] = self._sent[:], []
        for each in sent:
            if isinstance(each, messages.Say):
                assert told(messages.decode(messages.encode(each))).notice().headline
        return sent

    def hear(self, message):
        self.caretaker.hear(message, self.now)
        return self.wait()

    def plug_in(self):
        self.caretaker.host_changed("configured")
        self.wait()

    def eject(self, files):
        self.plug_in()
        for name, data in files.items():
            (self.chores.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.chores.folder / name).write_bytes(data)
        self.chores.is_ejected = True
        return self.wait(0.5)

    def put_on_card(self, name, data, day):
        (places.BOOT / name).write_bytes(data)
        os.utime(places.BOOT / name, (day * 86400,) * 2)

    def is_as_new(self):
        unchanged = places.CONFIG.read_bytes() == TABLE and not self.has_a_new_system
        return unchanged and not self.games
