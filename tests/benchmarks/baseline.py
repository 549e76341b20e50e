"""The usual way: gpiozero's Button and RotaryEncoder, Pillow, and luma's display() on each input.

It keeps the score with the scorekeeper's own rules and screens. The layout is done for it
beforehand: it is handed each screen's strings, their places, and one bitmap of all the rest.
"""

import time
from functools import cache, partial
from typing import NamedTuple

import smbus2
from gpiozero import Button, RotaryEncoder
from gpiozero.pins.mock import MockFactory
from luma.core.interface.serial import i2c
from luma.core.render import canvas
from luma.oled import device as drivers
from PIL import Image, ImageFont

from dixit_scorekeeper.config.settings import GameSettings, Settings
from dixit_scorekeeper.ui.engine.stage import Stage
from dixit_scorekeeper.ui.state.table import Table


class Sketch(NamedTuple):
    shapes: Image.Image
    strings: list  # of (x, y), text, height and whether it is lit


def sketch_of(drawn):
    """A screen of the scorekeeper, taken apart for Pillow."""
    shapes, strings = drawn._bits, []
    for text, bits in drawn._texts:
        left, top, _, bottom = _image_of(bits).getbbox()
        lit = bool(bits & drawn._bits)
        shapes = shapes & ~bits if lit else shapes | bits
        strings.append(((left, top), text.encode("ascii", "replace").decode(), bottom - top, lit))
    return Sketch(_image_of(shapes), strings)


def _image_of(bits):
    columns = Image.frombytes("1", (64, 128), bits.to_bytes(1024, "little"), "raw", "1;R")
    return columns.transpose(Image.Transpose.TRANSPOSE)


@cache
def _font(height):
    try:
        return ImageFont.load_default(height + 2)
    except TypeError:  # before Pillow 10.1 it had one size
        return ImageFont.load_default()


def open_oled(wire, driver="ssd1309"):
    smbus2.SMBus = wire.SMBus
    return getattr(drivers, driver)(i2c(port=1, address=0x3C))


def show(oled, sketch):
    with canvas(oled) as draw:
        draw.bitmap((0, 0), sketch.shapes, fill="white")
        for place, text, height, lit in sketch.strings:
            draw.text(place, text, font=_font(height), fill="white" if lit else "black")


class PlainOwner:
    def __init__(self, table):
        self.table = table

    def apply(self, change, now):
        self.table = change.on(self.table)


class Baseline:
    """`screens` has for each input to come its frames, each with its delay. It saves nothing."""

    def __init__(self, wire, screens, oled=None, entry="cards"):
        self.settings, self.factory = (
            Settings(game=GameSettings(entry=entry), asks_for_the_box=False),
            MockFactory(),
        )
        self.stage = Stage(PlainOwner(Table(self.settings)), time.monotonic())
        self._oled, self._screens = oled or open_oled(wire), iter(screens)
        knob, stage = self.settings.encoder, self.stage
        self._encoder = RotaryEncoder(knob.a, knob.b, max_steps=0, pin_factory=self.factory)
        self._encoder.when_rotated_clockwise = self._handler(partial(stage.turn, 1))
        self._encoder.when_rotated_counter_clockwise = self._handler(partial(stage.turn, -1))
        self._switch = Button(knob.switch, pin_factory=self.factory)
        self._switch.when_released = self._handler(stage.click)
        self._buttons = [Button(p.pin, pin_factory=self.factory) for p in self.settings.players[:6]]
        for number, button in enumerate(self._buttons, 1):
            button.when_pressed = self._handler(partial(stage.press, number))

    def _handler(self, gesture):
        def handle():
            began = time.monotonic()
            gesture(began)
            for delay, sketch in next(self._screens):
                if (early := began + delay - time.monotonic()) > 0:
                    time.sleep(early)
                show(self._oled, sketch)

        return handle
