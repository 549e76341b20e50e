"""The same gestures go to the image's pins and to the simulator, and the pictures must match."""

from dixit_scorekeeper.config.loader import parse_settings
from dixit_scorekeeper.sim.headless import Headless
from dixit_scorekeeper.sim.script import parse_script
from dixit_scorekeeper.store.store import Store
from dixit_scorekeeper.ui.screens.seating.starting import WhichBox
from image.common import empty_folder
from tests.support.lone import Thumb
from tests.system.image.hands import Noting, PiHands
from tests.system.image.pi import Pi

REVEAL = "game: {entry: reveal}\n"


class Table:
    def __init__(self, pi: Pi, games=None, date=None):
        """`games` is a copy of the card's games, if it has any. `date` is the clock chip's."""
        settings = parse_settings(pi.card.get("dixit-scorekeeper.yaml"), "the card's config")
        self.pi, self.hands = pi, PiHands(pi, settings)
        self.pins = self.hands.pins
        self.store = Store.open(games or empty_folder(pi.folder / "simulator"))
        self.sim = Headless(
            settings, self.store, system=lambda: date, asks_for_the_box=True, can_set_up=True
        )
        # For each round, how many sectors had been written when the panel first showed it.
        self.shown_at: list[int] = []
        self.compared = 0
        self.sim.hands = Noting(self.sim.hands)
        self._thumb = Thumb(self.sim, self._one)
        self._frames = [self.sim.oled.pixels()]
        self.sim.oled.on_change = lambda: self._frames.append(self.sim.oled.pixels())
        self._settle()

    @property
    def status(self):
        return self.sim.report()

    def matches(self, since=0):
        expected, frames = self.sim.oled.pixels(), self.pi.wires.frames
        self.sim.oled.image().save(self.pi.folder / "expected.png")
        self.pi.until(
            lambda: any(pixels == expected for pixels, _ in frames[since:]),
            f"the picture {self.status['text']}",
            seconds=120,
        )
        self.compared += 1

    def play(self, words: str):
        """A script for buttons. Where seats have none, a thumb picks their names."""
        for word in words.split():
            self._thumb.follow(word)
        return self

    def tap(self, key):
        since = len(self.pi.wires.follow().frames) - 1
        for hands, wait in ((self.sim.hands, self.sim.wait), (self.hands, self.pi.pause)):
            hands.down(key)
            wait(0.06)
            hands.up(key)
            wait(1)
        self._settle()
        self.matches(since)

    def _one(self, word):
        rounds, earlier = self.status["rounds"], set(self._frames)
        since = len(self.pi.wires.follow().frames) - 1
        self.sim.hands.forget()
        self.in_the_simulator(word)
        self.sim.hands.repeat_with(self.hands)
        self.matches(since)
        if self.status["rounds"] > rounds:
            new = set(self._frames) - earlier
            frames = self.pi.wires.frames[since:]
            self.shown_at.append(next(written for pixels, written in frames if pixels in new))

    def in_the_simulator(self, word):
        self.sim.play(parse_script(word))
        self._settle()

    def _settle(self):
        """The guest is slower, so only pictures that no timer will change can be compared."""
        while self.sim.stage.notice:
            self.sim.wait(0.5)

    def on_the_pins(self, word):
        """A click or a press that the simulator is not to see."""
        self.hands.click() if word == "click" else self.hands.press(int(word[1:]))

    def sit(self, buttons):
        self.play(" ".join(f"p{button}" for button in buttons) + " click")
        if isinstance(self.sim.stage.screen, WhichBox):
            self.play("click")
        return self.play(f"p{buttons[0]}")

    def next_round(self) -> list[str]:
        """The gestures of a `reveal` round. How many find the card changes from round to round."""
        status = self.status
        seats = [player["button"] for player in status["players"]]
        at = seats.index(status["storyteller"])
        voters = seats[at + 1 :] + seats[:at]
        found = (1, 2, 1, 0, len(voters))[status["rounds"] % 5]
        fooled = [voters[1] if voter == voters[0] else voters[0] for voter in voters[found:]]
        return ["click", *(f"p{v}" for v in voters[:found]), "click", *(f"p{v}" for v in fooled)]

    def play_round(self):
        return self.play(" ".join(self.next_round()))

    def play_to_the_end(self):
        while not self.status["over"]:
            self.play_round()

    def turn_to(self, row: str):
        for _ in range(20):
            if self.status["selected"] == row:
                return self
            self.play("cw")
        raise AssertionError(f"no row {row} in {self.status['text']}")
