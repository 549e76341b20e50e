"""The real `run` command in a process of its own, on bouncing mock pins and a stand-in I2C bus.

Run as a program, this is that process. It plays each line of its input, and answers with the
picture decoded from the bus.
"""

import json
import os
import socket
import subprocess
import sys
import threading
import time

from tests.support.paths import PROJECT

PATIENCE_SECONDS = 60


class Rig:
    def __init__(self, folder, config):
        self.data, self.config = folder / "data", folder / "config.yaml"
        self.config.write_text(config)
        address = f"dixit-test-{os.urandom(8).hex()}"
        self.systemd = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        self.systemd.bind("\0" + address)
        self.systemd.settimeout(PATIENCE_SECONDS)
        self.process = subprocess.Popen(
            [sys.executable, "-m", __name__, "run", "--config", self.config, "--data", self.data],
            cwd=PROJECT,
            env={**os.environ, "NOTIFY_SOCKET": "@" + address, "WATCHDOG_USEC": "3000000"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def __enter__(self):
        try:
            self.await_message(b"READY=1")
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.log = self.process.communicate()[1]
        self.systemd.close()

    def await_message(self, message):
        while self.systemd.recv(200) != message:
            pass

    def play(self, words):
        print(words, file=self.process.stdin, flush=True)
        return bytes.fromhex(json.loads(self.process.stdout.readline()))

    def comes_to_show(self, wanted):
        end = time.monotonic() + PATIENCE_SECONDS
        while self.play("wait") != wanted:
            if time.monotonic() > end:
                return False
        return True


def _obey(hands, wire):
    moves = {"click": hands.click, "hold": hands.hold, "unplug": wire.unplug, "plug": wire.plug}
    moves |= {"cw": lambda: hands.turn(1), "wait": lambda: time.sleep(0.05)}
    for line in sys.stdin:
        for word in line.split():
            moves[word]() if word in moves else hands.press(int(word[1:]))
        print(json.dumps(wire.oled.pixels().hex()), flush=True)


def _pause(seconds):
    # A sleep inside a bounce can overrun on a busy machine, and then it really is two presses.
    if seconds > 0.002:
        time.sleep(seconds)


def _main():
    import smbus2
    from gpiozero import Device
    from gpiozero.pins.mock import MockFactory

    from dixit_scorekeeper.cli import main
    from dixit_scorekeeper.config.settings import Settings
    from dixit_scorekeeper.sim.hands import Hands
    from tests.support.bus import Wire

    wire, Device.pin_factory = Wire(), MockFactory()
    smbus2.SMBus = wire.SMBus
    hands = Hands(Settings(), Device.pin_factory, _pause, bounce=True)
    threading.Thread(target=_obey, args=(hands, wire), daemon=True).start()
    status = main()
    sys.stderr.flush()
    os._exit(status)  # the other thread is still reading standard input


if __name__ == "__main__":
    _main()
