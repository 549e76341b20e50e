"""The one card, with no config and no file touched, is set up by pin edges alone and then plays."""

import shutil
from dataclasses import replace

import pytest

from dixit_scorekeeper.app.core.messages import BatteryRead
from dixit_scorekeeper.config.loader import parse_settings
from dixit_scorekeeper.device.input.edges import wiring
from dixit_scorekeeper.device.parts.battery import Charge
from dixit_scorekeeper.sim.oled import EmulatedOled
from dixit_scorekeeper.ui.drawing.sprites import GLOBE
from tests.support.builder import Builder, chips_of, random_wiring, ready_config
from tests.support.paths import PROJECT
from tests.system.image.chips import CLOCK, CLOCK_SAYS, GAUGE
from tests.system.image.hands import SHORTEST_PAUSE
from tests.system.image.pi import Pi
from tests.system.image.table import Table

LATCH = 26
# In English, because the rounds are played by the rows' names.
BUILDS = {
    **{name: ready_config(name) for name in ("hat-waveshare", "hat-adafruit", "table-8")},
    "random-i2c": replace(random_wiring(8), language="en"),
    "random-spi": replace(random_wiring(3), language="en"),
}


def switch_on(card, wired, **options):
    pi = Pi(card, chips=chips_of(wired), **options)
    pi.wires.oled = EmulatedOled(wired.display.driver, wired.display.rotate)
    pi.wires.panel_address = wired.display.address
    return pi


def builder_at(pi, wired):
    def pause(seconds):
        pi.pause(max(seconds, SHORTEST_PAUSE))
        if seconds > 0.3:  # for thought, so the picture must have come
            pi.settles()

    return Builder(wired, pi.drive, pause, lambda: pi.wires.follow().oled.pixels())


def set_up(pi, wired):
    pi.says("the caretaker is at work")
    assert "its set-up is not finished" in pi.card.get("doctor.txt").decode()
    builder = builder_at(pi, wired).set_up()
    pi.says("the config is written")
    pi.says("ready", times=2)
    return builder.inputs


def at_the_table(pi, wired, games=None):
    table = Table(pi, games, date=CLOCK_SAYS if CLOCK in chips_of(wired) else None)
    if GAUGE in chips_of(wired):
        table.sim.loop.send(BatteryRead(Charge(80, 3900)))  # as the gauge's stand-in says
    return table


def check_the_header(pi, wired):
    header, switches = pi.wires.follow().header, set(wiring(wired).values())
    assert switches <= header.ever_pulled_up and not switches & header.ever_driven
    if wired.power.off_pin == LATCH:
        assert LATCH not in header.ever_pulled_up | header.ever_driven


def set_up_and_play(card, wired):
    with switch_on(card, wired) as pi:
        print(f"{set_up(pi, wired)} inputs set it up")
        written = parse_settings(card.get("dixit-scorekeeper.yaml"), "the card's config")
        assert set(wiring(wired).values()) == set(wiring(written).values())
        table = at_the_table(pi, wired)
        assert table.sit([1, 2, 3]).play_round().status["rounds"] == 1
        pi.says("blink code 0", times=2)
        pi.settles()
        assert "Nothing to fix. The program runs, and has sent" in card.get("doctor.txt").decode()
        check_the_header(pi, wired)
    table.sim.close()
    table.store.close()
    # The simulator goes on from its own saves, so the pictures match only if the card kept its.
    games = shutil.copytree(table.store.folder, pi.folder / "games")
    with switch_on(card, wired) as pi:
        pi.says("ready")
        table = at_the_table(pi, wired, games)
        assert table.play_round().status["rounds"] == 2
        assert "the config is written" not in pi.console and "program ended" not in pi.console
        check_the_header(pi, wired)


@pytest.mark.parametrize("build", BUILDS)
def test_set_up_play_restart_and_play(flash, build):
    set_up_and_play(flash(first_start=True), BUILDS[build])


def test_settings_runs_it_again_and_the_names_and_the_old_config_are_kept(flash):
    old = (PROJECT / "config/table-8.yaml").read_text().replace("name: Red", "name: Ana")
    card, wired = flash(old), ready_config("table-12")
    with switch_on(card, wired) as pi:
        pi.says("the caretaker is at work")
        table = at_the_table(pi, wired).play("hold")
        for row in (f"{GLOBE} Settings", "Hardware", "Set up again"):
            table.turn_to(row).play("click")
        table.turn_to("Yes").on_the_pins("click")
        pi.says("ready", times=2)
        pi.settles()
        builder_at(pi, wired).set_up()
        pi.says("ready", times=3)
        written = parse_settings(card.get("dixit-scorekeeper.yaml"), "the card's config")
        assert wiring(written) == wiring(wired) and written.players[0].name == "Ana"
        assert card.get("dixit-scorekeeper.old").decode() == old
        at_the_table(pi, wired).sit([1, 2, 12])
        assert "program ended" not in pi.console
        check_the_header(pi, wired)
