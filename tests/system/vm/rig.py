"""The service in the VM and a simulated twin on the host, given the same gestures."""

import shutil
import time

from dixit_scorekeeper.config.loader import parse_settings
from dixit_scorekeeper.sim.hands import Hands
from dixit_scorekeeper.sim.headless import Headless
from dixit_scorekeeper.sim.oled import EmulatedOled
from dixit_scorekeeper.sim.script import parse_script
from dixit_scorekeeper.store.store import Store
from tests.system.vm.machine import CONFIG, DATA, SERVICE, wait_until

QUICK = "game: {edition: dixit, entry: quick}\n"
SEATING = "p1 p2 p3 p4 click p1"
WIRES = "/sys/module/wires/parameters"
# Long enough for every page that Home cycles through when it is left alone.
LAP_SECONDS = 72


def max17048(percent, millivolts):
    """The command that puts this gauge on the bus."""
    volts = ",".join(map(str, (millivolts * 64 // 5).to_bytes(2)))
    return f"echo 0,0,{volts},{percent},0 > {WIRES}/registers; echo 0x36 > {WIRES}/gauge"


class Tap:
    """The panel, decoded from what has left the VM."""

    def __init__(self, path, driver="ssd1309"):
        self.oled = EmulatedOled(driver)
        self.bytes = 0  # as on an I2C wire, where each message also has an address
        self.seen = []
        self._path, self._read = path, 0

    def look(self):
        with self._path.open("rb") as file:
            file.seek(self._read)
            while len(head := file.read(2)) == 2:
                message = file.read(length := int.from_bytes(head))
                if len(message) < length:
                    break
                self._read, self.bytes = file.tell(), self.bytes + length + 1
                self.oled.i2c(message)
                self.seen.append(self.oled.pixels())
        return self.oled.pixels()

    def forget(self):
        self.seen = [self.look()]


class _Recorder:
    """Stands where mock pins would, and writes down [pin, closed, pause] for the agent."""

    def __init__(self):
        self.steps = []

    def pin(self, number):
        return _RecordedPin(number, self.steps)

    def pause(self, seconds):
        if self.steps:
            self.steps[-1][2] += seconds
        else:  # the hands wait before they use the last script's control again
            time.sleep(seconds)


class _RecordedPin:
    pull, state = "up", True

    def __init__(self, number, steps):
        self._number, self._steps = number, steps

    def drive_low(self):
        self.state = False
        self._steps.append([self._number, True, 0])

    def drive_high(self):
        self.state = True
        self._steps.append([self._number, False, 0])


class Rig:
    def __init__(self, vm, folder, config=""):
        self.vm, self.config, self._folder = vm, config, folder
        self.settings = parse_settings(config.encode(), "the test's config")
        self.tap = Tap(vm.tap, self.settings.display.driver)
        self.shortest_pause = 0  # between edges
        self._recorder = _Recorder()
        self._hands = Hands(self.settings, self._recorder, self._recorder.pause)
        self._open_twin()

    def start_afresh(self, before="true"):
        self.vm.sh(f"systemctl stop {SERVICE} && rm -rf {DATA}/games.*")
        self.vm.write(CONFIG, self.config)
        self.vm.sh(before)
        self.tap.forget()
        self.vm.sh(f"systemctl start {SERVICE} || ! journalctl -n 30 -u {SERVICE}")

    def restart_twin(self):
        self.close()
        self._open_twin()

    def after_boot(self):
        self.tap = Tap(self.vm.tap, self.settings.display.driver)
        self.restart_twin()
        self.vm.wait_for_service()

    def close(self):
        self.twin.close()
        self._store.close()

    def edges(self, script):
        hands = self._hands
        for word in parse_script(script):
            act = getattr(hands, word.action)
            act() if word.value is None else act(word.value)
        steps = [[*edge, max(pause, self.shortest_pause)] for *edge, pause in self._recorder.steps]
        self._recorder.steps.clear()
        return steps

    def send(self, script):
        """To the VM alone."""
        self.vm.ask("edges", self.edges(script))
        self.vm.reply()

    def rehearse(self, script):
        """To the twin alone."""
        self._at_rest = set()
        self.twin.play(parse_script(script))

    def play(self, script):
        """To both, and after every gesture the panel must show what the twin does."""
        for word in script.split():
            self.tap.forget()
            self.send(word)
            self.rehearse(word)
            self.expect(what=f"the picture after {word}")
            time.sleep(self.twin.stage.screen.deaf_seconds)

    def choose(self, row):
        """Turn to a menu's row by its words, and click."""
        for _ in range(30):
            if row in (self.twin.report()["selected"] or ""):
                return self.play("click")
            self.play("cw")
        raise AssertionError(f"no row says {row}")

    def round(self):
        """In `quick` entry: one finds the card, and the others vote for that player's."""
        status = self.twin.report()
        seats = [player["button"] for player in status["players"]]
        finder = seats[(seats.index(status["storyteller"]) + 1) % len(seats)]
        return f"click p{status['storyteller']} {f'p{finder} ' * (len(seats) - 2)}click"

    def announce(self, notice):
        """What the device should be saying now."""
        self._at_rest = set()
        self.twin.stage.notice = None
        self.twin.stage.announce(notice, self.twin.now)
        self.twin.scorekeeper.painter.redraw(self.twin.now)
        self.twin.wait(0)

    def expect(self, seconds=30, what="the twin's picture"):
        """The panel has shown the twin's picture since the tap last forgot. Returns the wait."""
        wanted, began = {self.twin.oled.pixels(), *self._at_rest}, time.monotonic()
        try:
            wait_until(lambda: wanted & {self.tap.look(), *self.tap.seen}, seconds, what)
        except AssertionError as error:
            self.twin.oled.image().save(self._folder / "wanted.png")
            self.tap.oled.image().save(self._folder / "shown.png")
            error.add_note(f"wanted {self.twin.report()['text']}: see {self._folder}/*.png")
            raise
        return time.monotonic() - began

    def rest_twin(self):
        """The two clocks differ, so until the next gesture any picture of its rest will do."""
        self.twin.wait(10)
        self._at_rest = {self.twin.oled.pixels()}
        for _ in range(LAP_SECONDS // 2):
            self.twin.wait(2)
            self._at_rest.add(self.twin.oled.pixels())

    def come_to_rest(self):
        self.rest_twin()
        self.tap.forget()
        self.expect()

    def saved_game_is_the_twins(self):
        ours, theirs = self.twin.report(), self.vm.status()
        return all(ours[key] == value for key, value in theirs.items())

    def forget_games(self):
        self.close()
        shutil.rmtree(self._folder / "twin")
        self._open_twin()

    def _open_twin(self):
        self._store = Store.open(self._folder / "twin")
        self._at_rest = set()
        # Like a Pi with no network, the VM does not know the date.
        self.twin = Headless(self.settings, self._store, system=lambda: None, asks_for_the_box=True)
