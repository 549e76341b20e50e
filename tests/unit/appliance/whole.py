"""The program, the supervisor and the caretaker together, on a virtual clock.

mtools stands in for the computer, and works on the drive's real image.
"""

import shutil
import subprocess
from functools import partial

import pytest

from dixit_scorekeeper.app.core.effects import GamesChanged
from dixit_scorekeeper.app.core.messages import Act
from dixit_scorekeeper.appliance import messages, places
from dixit_scorekeeper.appliance.caretaker.caretaker import Caretaker
from dixit_scorekeeper.appliance.rescue import load
from dixit_scorekeeper.appliance.supervisor import program
from dixit_scorekeeper.appliance.supervisor.supervisor import Supervisor
from dixit_scorekeeper.appliance.update.update import Systems
from dixit_scorekeeper.appliance.usb import drive
from dixit_scorekeeper.sheets import backup
from dixit_scorekeeper.store.format.rows import unpack
from dixit_scorekeeper.ui.engine.screen import Go
from dixit_scorekeeper.ui.screens import routes
from dixit_scorekeeper.ui.state.changes import Delete
from tests.support.device import Device
from tests.unit.appliance.rig import InProcess

needs_mtools = pytest.mark.skipif(not shutil.which("mformat"), reason="needs mtools")


def rounds_in(data):
    return [len(unpack(game.body).standing.rounds) for game in backup.read(data.decode())]


class Port:
    empty = True

    def insert(self, image):
        self.empty = False

    def take_out(self):
        self.empty = True


class Whole:
    def __init__(self):
        self.device = None
        self.switch_on()

    def switch_on(self):
        """Also after a power cut, which empties the memory."""
        if self.device:
            self.device.store.close()
        shutil.rmtree(places.SCRATCH)
        places.SCRATCH.mkdir()
        places.UNSAVED.unlink(missing_ok=True)
        if any(places.BOOT.glob(places.RESCUES)):
            load.load(lambda work: work())
        self.now, self.said, self._post, self.port = 0.0, [], [], Port()
        self.device = self.caretaker = None
        self.supervisor = Supervisor(self)
        return self.wait(3)

    # The supervisor's machine.

    def feed_watchdog(self):
        pass

    def start_program(self, config_on_trial):
        self.device = Device(places.GAMES, "game: {entry: quick}", halt=self._halt)
        hand_over = partial(program.hand_over, str(self.now), self._from_program)
        self.device.sim.loop.subscribe(GamesChanged, hand_over)
        program.take_over(self.device.send)
        self._post.append(partial(self.supervisor.notified, "READY=1"))

    def stop_program(self):
        self.device.close()
        self.device = None

    def tell_program(self, message):
        if isinstance(message, messages.Say):
            self.said.append(message.topic)
        self.device.send(program.for_the_core(message, self._from_program))

    def start_caretaker(self):
        self.chores = InProcess(Systems(places.SCRATCH / "one", places.SCRATCH / "other", "0"))
        self.chores.port = self.port
        self.caretaker = Caretaker(partial(self._send, self.supervisor.from_caretaker), self.chores)

    def tell_caretaker(self, message):
        self._send(self.caretaker.hear, message)

    def power_off(self, off_pin):
        self.caretaker.rescuer.catch_up()
        self.caretaker = None

    def _halt(self):
        self._from_program(messages.PowerOff())
        return True

    def _from_program(self, message):
        self._send(self.supervisor.from_program, message)

    def _send(self, hear, message):
        self._post.append(partial(hear, messages.decode(messages.encode(message))))

    # The people.

    def wait(self, seconds):
        for _ in range(int(seconds * 2)):
            self.now += 0.5
            self.supervisor.notified("WATCHDOG=1", self.now)
            self.supervisor.step(self.now)
            if self.device:
                self.device.sim.wait(0.5)
            while self._post:
                self._post.pop(0)(self.now)
            if self.caretaker:
                self.caretaker.step(self.now)
        return self

    def play(self, script):
        self.device.play(script)
        return self.wait(3)

    def delete_the_game(self):
        self.device.send(Act(lambda table, _: Go(routes.at_rest, Delete(table.game.id))))
        return self

    def plug_in(self):
        self.caretaker.host_changed("configured")
        return self.wait(1)

    @property
    def image(self):
        return self.chores.folder / drive.IMAGE

    def mtools(self, tool, *arguments, data=b""):
        command = (tool, "-i", self.image, *arguments)
        return subprocess.run(command, check=True, capture_output=True, input=data).stdout

    def copy(self, name, data):
        self.mtools("mcopy", "-o", "-", f"::{name}", data=data)
        return self

    def read(self, name):
        return self.mtools("mtype", f"::{name}")

    def eject(self):
        self.port.empty = True
        return self.wait(3)

    @property
    def asks(self):
        return self.device.screen == "ApplyEdits"
