"""A whole game on each ready-made HAT's config, by the edges of its stick and keys."""

import pytest

from dixit_scorekeeper.device.input.gestures import DOUBLE_TAP_SECONDS
from dixit_scorekeeper.sim.oled import EmulatedOled
from tests.support.lone import Thumb
from tests.system.image.chips import PANEL
from tests.system.image.pi import Pi
from tests.system.image.table import Table

_PRESS_SECONDS = 0.06


class StickTable(Table):
    """The two ways to turn and the two ways to click take turns, so that every pin is used."""

    def __init__(self, pi):
        super().__init__(pi)
        self.used, self._latest = [], None
        self._thumb = Thumb(self.sim, self._one)

    def play(self, words):
        for word in words.split():
            self._thumb.follow(word)
        return self

    def on_the_pins(self, word):
        lines = {"cw": ("down", "right"), "ccw": ("up", "left"), "click": ("switch", "ok")}
        line = min(lines.get(word, ("back",)), key=self.used.count)
        if word != "cw" and word == self._latest:
            self.pi.pause(DOUBLE_TAP_SECONDS)  # or the two would be taken for one
        self._latest = word
        self.used.append(line)
        for _edge in range(2):
            self.pi.edge(self.pins[line])
            self.pi.pause(_PRESS_SECONDS)


@pytest.mark.parametrize(
    ("hat", "chips", "oled"),
    [("hat-waveshare", (), ("sh1106", 180)), ("hat-adafruit", (PANEL,), ("ssd1306", 0))],
    ids=["waveshare", "adafruit"],
)
def test_a_whole_game_on_a_hat(flash, hat, chips, oled):
    card = flash()
    card.put("dixit-scorekeeper.yaml", card.get(f"ready-configs/{hat}.yaml"))
    with Pi(card, chips=chips) as pi:
        pi.wires.oled = EmulatedOled(*oled)
        pi.says("ready")
        table = StickTable(pi)
        table.matches()
        table.sit([1, 2, 3]).play("back back").play_to_the_end()
        print(f"{table.status['rounds']} rounds, {table.compared} pictures matched")
        assert table.status["winners"] and len(table.shown_at) == table.status["rounds"] > 5
        assert set(table.used) == set(table.pins)
        assert "the program ended" not in pi.console
