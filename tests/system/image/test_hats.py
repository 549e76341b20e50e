"""A whole game on each ready-made HAT's config, by the edges of its stick and keys."""

import pytest

from dixit_scorekeeper.sim.oled import EmulatedOled
from tests.system.image.chips import PANEL
from tests.system.image.pi import Pi
from tests.system.image.table import Table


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
        table = Table(pi)
        table.matches()
        table.sit([1, 2, 3]).play("back back").play_to_the_end()
        print(f"{table.status['rounds']} rounds, {table.compared} pictures matched")
        assert table.status["winners"] and len(table.shown_at) == table.status["rounds"] > 5
        for key in ("back", *table.pins):  # into the menu, where every key does something
            table.tap(key)
        assert "the program ended" not in pi.console
