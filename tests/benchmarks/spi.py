"""The recorded game on an SPI panel, as in the reference build."""

from functools import cache
from statistics import median
from types import SimpleNamespace

from tests.benchmarks import play
from tests.benchmarks.child import side_by_side
from tests.benchmarks.report import compared
from tests.benchmarks.slow_bus import SPI_HERTZ, SlowSpi

DC = 24


def measure(scratch, short):
    for entry in ("reveal", "together", "cards"):
        steps, totals = play.rehearse(scratch / f"rehearsal-{entry}", 3 if short else None, entry)
        (ours, _), theirs = side_by_side(
            (on_the_scorekeeper, scratch / entry, entry, steps, totals),
            (on_the_baseline, entry, steps, totals),
        )
        waits = ([1000 * t.wait for t in side if t.kind == "press"] for side in (ours, theirs))
        label = f"SPI: a press to its last byte, median, `{entry}`"
        yield compared(label, *map(median, waits), "ms", ratio_at_most=1 / 2)


def on_the_scorekeeper(folder, entry, steps, totals):
    from gpiozero import Device

    pin = cache(lambda: Device.pin_factory.pin(DC))  # once `run` has chosen its factory
    wire = SlowSpi(dc=lambda: pin().state)
    config = f"display: {{interface: spi}}\n{play.game_config(entry)}"
    return play.on_the_scorekeeper(folder, steps, totals, wire, config)


def on_the_baseline(entry, steps, totals):
    from luma.core.interface.serial import spi
    from luma.oled.device import ssd1309

    levels = {}
    gpio = SimpleNamespace(LOW=0, HIGH=1, OUT=0, setup=lambda *_: None, output=levels.__setitem__)
    gpio.cleanup = lambda *_: None
    wire = SlowSpi(dc=lambda: levels[DC])
    oled = ssd1309(spi(spi=wire, gpio=gpio, bus_speed_hz=SPI_HERTZ, gpio_DC=DC))
    return play.on_the_baseline(steps, totals, wire, oled, entry)
