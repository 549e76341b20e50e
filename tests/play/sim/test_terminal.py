"""The real `sim` command in a real pty, seen through a terminal emulator."""

import fcntl
import os
import random
import select
import signal
import struct
import subprocess
import sys
import termios
from pathlib import Path

import pyte
import pytest
from PIL import Image

from dixit_scorekeeper.sim.terminal_layout import braille, fitted
from dixit_scorekeeper.store.reader import Reader
from tests.support.paths import PROJECT

SIM = [str(Path(sys.executable).with_name("dixit-scorekeeper")), "sim"]
GIVE_UP_SECONDS = 60
RIGHT, LEFT = "\x1b[C", "\x1b[D"
# Unicode numbers a cell's dots down the left, down the right, then the bottom pair.
DOTS = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)]


def lit_dots(rows):
    return {
        (2 * column + x, 4 * row + y)
        for row, cells in enumerate(rows)
        for column, cell in enumerate(cells)
        for bit, (x, y) in enumerate(DOTS)
        if ord(cell) - 0x2800 >> bit & 1
    }


class Terminal:
    def __init__(self, *arguments):
        self.screen, self.output = pyte.Screen(80, 24), b""
        self._stream = pyte.ByteStream(self.screen)
        self._near, self._far = os.openpty()
        fcntl.ioctl(self._far, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
        self._modes = termios.tcgetattr(self._far)
        self.process = subprocess.Popen(
            [*SIM, *arguments],
            **dict.fromkeys(("stdin", "stdout", "stderr"), self._far),
            env={**os.environ, "TERM": "xterm-256color", "PYTHONUTF8": "1"},
        )

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self._near)
        os.close(self._far)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    @property
    def picture(self):
        rows = [row.split("│")[1] for row in self.screen.display if row.count("│") == 2]
        return lit_dots(rows) if len(rows) == 16 else set()

    def type(self, keys):
        os.write(self._near, keys.encode())

    def mouse(self, label, button=0):
        """Button 64 is the wheel going up, and 65 down."""
        row, column = divmod(self.text.index(label), 81)
        report = f"\x1b[<{button};{column + 1};{row + 1}"
        self.type(f"{report}M" if button else f"{report}M{report}m")

    def until(self, holds):
        while not holds():
            assert select.select([self._near], [], [], GIVE_UP_SECONDS)[0], self.text
            data = os.read(self._near, 65536)
            self.output += data
            self._stream.feed(data)

    def ends_cleanly(self):
        """With the first screen, the cursor, the mouse and the line discipline as they were."""
        undoing = (b"\x1b[?1049l", b"\x1b[?1000l")
        self.until(lambda: all(c in self.output for c in undoing) and not self.screen.cursor.hidden)
        status = self.process.wait(GIVE_UP_SECONDS)
        return status == 0 and termios.tcgetattr(self._far) == self._modes


@pytest.fixture
def start(tmp_path):
    started = []

    def start(*arguments):
        started.append(terminal := Terminal("--data", tmp_path / "data", *arguments))
        terminal.until(lambda: terminal.picture and "wheel" in terminal.text)
        return terminal

    yield start
    for terminal in started:
        terminal.close()


def saved_game(tmp_path):
    with Reader.open(tmp_path / "data") as reader:
        return reader.load().game


def test_keys_typed_ahead_score_a_round_before_it_quits(start, tmp_path):
    (tmp_path / "config.yaml").write_text("game: {edition: dixit, entry: cards}")
    terminal = start("--config", tmp_path / "config.yaml")
    for listed in ("1  Red", "0  Brown", "=  Teal", "turn", "Space  click", "h  hold", "q  quit"):
        assert listed in terminal.text
    # The hold takes back an owner's press.
    terminal.type(f"2=13\r= 1{RIGHT * 3}{LEFT}23\r2\x7f=1\rq")
    assert terminal.ends_cleanly()
    game = saved_game(tmp_path)
    assert [player.button for player in game.players] == [2, 12, 1, 3]
    assert game.standing.totals == (0, 3, 5, 0)


def test_with_no_config_it_asks_as_the_table_reveals_and_shows_the_lights(start, tmp_path):
    terminal = start()
    terminal.type("12345\r\r1\r45")
    terminal.until(lambda: "*4* Yellow" in terminal.text and "*5* Pink" in terminal.text)
    terminal.until(lambda: "*1*" not in terminal.text)
    terminal.type("\r42q")
    assert terminal.ends_cleanly()
    assert saved_game(tmp_path).standing.totals == (3, 1, 0, 4, 3)


def test_the_mouse_works_the_buttons_and_the_knob(start, tmp_path):
    terminal = start()
    for label in ("Teal", "Red", "Purple"):
        terminal.mouse(label)
    for way in (65, 65, 64):
        terminal.mouse("╭", button=way)
    for label in ("Enter", "Enter", "Red", "quit"):
        terminal.mouse(label)
    assert terminal.ends_cleanly()
    game = saved_game(tmp_path)
    assert [player.button for player in game.players] == [12, 1, 7]
    assert game.rules.edition == "original"


def test_the_picture_is_the_panels_pixel_for_pixel(start, tmp_path):
    shot = tmp_path / "shot.png"
    script = ["--data", tmp_path / "other", "--script", "-", "--screenshot", shot]
    subprocess.run([*SIM, *script], input=b"p2 p5 p1 wait:5", check=True, capture_output=True)
    with Image.open(shot) as image:
        panel = image.convert("L").resize((128, 64), Image.Resampling.NEAREST)
    lit = {(x, y) for x in range(128) for y in range(64) if panel.getpixel((x, y)) > 127}
    terminal = start()
    assert terminal.picture != lit
    terminal.type("251")
    terminal.until(lambda: terminal.picture == lit)


@pytest.mark.parametrize("how", ["\x03", signal.SIGTERM, signal.SIGINT])
def test_the_terminal_is_restored_however_it_ends(start, how):
    terminal = start()
    (terminal.type if isinstance(how, str) else terminal.process.send_signal)(how)
    assert terminal.ends_cleanly()


def test_a_name_cannot_command_the_terminal(start, tmp_path):
    (tmp_path / "config").write_text(r'players: ["\e]0;x\a", Wolfgang Amadeus, Cy]')
    terminal = start("--config", tmp_path / "config")
    assert " 1  ?]0;x?    2  Wolfgan…  3  Cy " in terminal.text
    assert not terminal.screen.title


def test_the_set_up_can_be_tried_and_prints_its_config(start, tmp_path):
    terminal = start("--set-up", "--config", PROJECT / "config/hat-adafruit.yaml")
    for key in (RIGHT, LEFT, "\r", RIGHT, "\r", "\r", "\r"):
        terminal.type(key)
    assert terminal.ends_cleanly()
    terminal.until(lambda: b"reset: off" in terminal.output)
    assert b"language: fr" in terminal.output and not (tmp_path / "data").exists()


def test_with_no_terminal_it_points_to_scripts(tmp_path):
    done = subprocess.run([*SIM, "--data", tmp_path], input="", capture_output=True, text=True)
    assert done.returncode == 2
    assert "--script" in done.stderr and "Traceback" not in done.stderr


def test_braille_has_a_dot_for_each_lit_pixel():
    pixels = random.Random(1).randbytes(1024)
    lit = {(x, y) for x in range(128) for y in range(64) if pixels[y // 8 * 128 + x] >> y % 8 & 1}
    assert lit_dots(braille(pixels)) == lit


@pytest.mark.parametrize(
    ("name", "shown"),
    [("Bo", "Bo    "), ("美咲美咲", "美咲… "), ("a\nb\u202ec", "a b?c "), ("Zoe\u0308", "Zoë   ")],
)
def test_a_name_takes_its_columns_exactly(name, shown):
    assert fitted(name, 6) == shown
