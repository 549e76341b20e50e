"""The gadget as a table meets it: real fingers on its pins, and eyes on what its screen says."""

import json
import tempfile
from pathlib import Path
from typing import NamedTuple

from dixit_scorekeeper.config.loader import parse_settings
from dixit_scorekeeper.config.settings import COLOURS
from dixit_scorekeeper.sim.headless import Headless
from dixit_scorekeeper.sim.script import parse_script
from dixit_scorekeeper.store.store import Store

try:
    from dixit_scorekeeper.ui.engine.plain_view import plain
except ImportError:  # release 2.1, which is the baseline
    plain = None

FINGER_SECONDS = 0.08
NEXT_INPUT_SECONDS = 0.8  # for someone who reads each screen


class Seating(NamedTuple):
    edition: str
    count: int
    no_button: tuple[int, ...] = ()  # seats, from 0


class Gadget:
    def __init__(self, seating, teller):
        self.seating, self.inputs = seating, 0
        players = [{"pin": "none"} if n in seating.no_button else {} for n in range(seating.count)]
        game = {"edition": seating.edition, "entry": "auto", "target": 99}
        config = json.dumps({"game": game, "players": players})
        self._folder = tempfile.TemporaryDirectory()
        self._store = Store.open(Path(self._folder.name))
        self.sim = Headless(parse_settings(config.encode(), "slips"), self._store, skims=True)
        for seat in range(seating.count):
            self.answer(seat)
        self.close_question()
        for _page in range(12):  # of the points in a box that we know second-hand, or of an offer
            if self.screen != "FirstStoryteller":
                self.click()
        self.answer(teller)

    def close(self):
        self.sim.close()
        self._store.close()
        self._folder.cleanup()

    @property
    def screen(self):
        return type(self.sim.stage.screen).__name__

    @property
    def table(self):
        return self.sim.stage.table

    @property
    def says(self):
        canvas = self.sim.scorekeeper.canvas
        if plain:
            return plain(canvas.view)
        from dixit_scorekeeper.ui.reading import read

        return read(canvas.said)

    def skip(self, seconds):
        """Without drawing the frames between."""
        for _half in range(2):
            self.sim.now += seconds / 2
            self.sim.wait(0)

    def tap(self, line, at):
        """A button's number or the knob's switch, at this time or as soon after as can be."""
        self.sim.wait(max(0.0, at - self.sim.now))
        self.sim.hands.down(line)
        self.sim.wait(FINGER_SECONDS)
        let_go = self.sim.now
        self.sim.hands.up(line)
        self.inputs += 1
        return let_go

    def press(self, seat):
        self.tap(seat + 1, self.sim.now + NEXT_INPUT_SECONDS)

    def click(self, after=NEXT_INPUT_SECONDS):
        """Returns when the knob came up, which is when the screen changes."""
        return self.tap("switch", self.sim.now + after)

    def hold(self):
        self.sim.play(parse_script("hold"))
        self.inputs += 1

    def turn(self, steps):
        for _ in range(abs(steps)):
            self.sim.wait(0.2)
            self.sim.hands.turn(1 if steps > 0 else -1)
        self.inputs += abs(steps)

    def go_to(self, label, *, wraps=True):
        """To the row that begins so, the shorter way round."""
        rows = self.says.rows
        steps = next(row.steps for row in rows if row.label.startswith(label))
        stops = len(rows) + all(row.steps for row in rows)  # a cursor may start on no row
        other_way = steps - stops if steps > 0 else steps + stops
        self.turn(min(steps, other_way, key=abs) if wraps else steps)

    def pick(self, label, *, wraps=True):
        self.go_to(label, wraps=wraps)
        self.click()

    def answer(self, seat):
        """With their button, or else with the cursor."""
        if seat in self.seating.no_button:
            self.pick(COLOURS[seat])
        else:
            self.press(seat)

    def close_question(self, after=NEXT_INPUT_SECONDS):
        if rows := self.says.rows:
            self.go_to(rows[0].label)
        return self.click(after)
