"""Someone who has wired a build and takes it through the set-up, with only pins and eyes.

builder = Builder(wired, drive, pause, look).set_up()

`wired` is the Settings that describe the build, `drive(pin, closed)` moves a switch,
`pause(seconds)` lets time pass, and `look()` gives the panel's pixels as they are seen.
"""

import random
from dataclasses import replace

from dixit_scorekeeper.config.clashes import i2c_addresses
from dixit_scorekeeper.config.loader import load_settings
from dixit_scorekeeper.config.settings import (
    COLOURS,
    DRIVERS,
    LANGUAGES,
    ButtonSettings,
    DisplaySettings,
    EncoderSettings,
    KeysSettings,
    Settings,
)
from dixit_scorekeeper.device.input.quadrature import PHASES
from dixit_scorekeeper.setup import pictures
from dixit_scorekeeper.ui.drawing.canvas import Canvas
from tests.support.paths import PROJECT

THINK_SECONDS = 0.4


def ready_config(name):
    return load_settings(PROJECT / f"config/{name}.yaml")


def chips_of(wired):
    """The addresses that answer on I2C."""
    return sorted(i2c_addresses(wired).values())


def free_pins(display):
    taken = {14, 15, display.reset, *((8, 10, 11, 24) if display.interface == "spi" else ())}
    return [pin for pin in range(4, 28) if pin not in taken]


def random_wiring(seed):
    """Even seeds are on I2C and odd ones on SPI. The controller goes round all three."""
    chance = random.Random(seed)
    display = DisplaySettings(DRIVERS[seed % 3], "spi", rotate=chance.choice((0, 180)))
    if seed % 2 == 0:
        address, reset = chance.choice((0x3C, 0x3D)), chance.choice((25, None))
        display = replace(display, interface="i2c", address=address, reset=reset)
    pins = free_pins(display)
    chance.shuffle(pins)
    wired = Settings(chance.choice(LANGUAGES), display=display)
    if chance.random() < 0.75:
        knob = EncoderSettings(pins.pop(), pins.pop(), pins.pop(), chance.choice((4, 4, 2, 1)))
        wired = replace(wired, encoder=knob)
    else:
        more = chance.choice(((), ("back",), ("left", "right"), ("left", "right", "back")))
        keys = {key: pins.pop() for key in ("up", "down", "click", *more)}
        wired = replace(wired, keys=KeysSettings(**keys))
    count = min(chance.choice((0, *range(3, 13))), len(pins))
    seats = [
        ButtonSettings(colour, pins.pop() if count else None) for colour in COLOURS[: count or 12]
    ]
    return replace(wired, players=tuple(seats))


def _drawn(draw):
    canvas = Canvas()
    draw(canvas)
    return canvas.pixels()


def _part(pixels, pages, columns):
    return [pixels[128 * page + column] for page in pages for column in columns]


class Builder:
    def __init__(self, wired, drive, pause, look, bounce=None):
        """`bounce` is a random.Random that makes every contact bounce."""
        self.wired, self.inputs = wired, 0
        self._drive, self.pause, self.look, self._bounce = drive, pause, look, bounce
        self._phase = 0
        self.upside_down = False  # whether the arrows are followed the wrong way up

    @property
    def has_a_stick(self):
        return self.wired.keys.replace_the_knob

    def move(self, pin, closed):
        self._drive(pin, closed)
        for _ in range(self._bounce.randrange(3) if self._bounce else 0):
            for level in (not closed, closed):
                self.pause(self._bounce.uniform(0.0001, 0.001))
                self._drive(pin, level)

    def press(self, pin, seconds=0.1, then=THINK_SECONDS):
        self.inputs += 1
        self.move(pin, True)
        self.pause(seconds)
        self.move(pin, False)
        self.pause(then)

    def click(self, seconds=0.1, then=THINK_SECONDS):
        wired = self.wired
        self.press(wired.keys.click if self.has_a_stick else wired.encoder.switch, seconds, then)

    def hold(self):
        self.click(1.0)

    def edge(self, way=1):
        knob, before = self.wired.encoder, PHASES[self._phase]
        self._phase = (self._phase + (-way if knob.reverse else way)) % 4
        for pin, was, closed in zip((knob.a, knob.b), before, PHASES[self._phase], strict=True):
            if was != closed:
                self.move(pin, closed)

    def turn(self, notches=1, then=THINK_SECONDS):
        keys = self.wired.keys
        for _ in range(abs(notches)):
            if self.has_a_stick:
                self.press(keys.down if (notches > 0) != self.upside_down else keys.up)
                continue
            self.inputs += 1
            for _ in range(self.wired.encoder.edges_per_detent):
                self.edge(1 if notches > 0 else -1)
                self.pause(0.015)
            self.pause(then)

    def teach_the_control(self):
        if self.has_a_stick:
            # Only the arrow's tip reaches row 54, or row 9 if the picture is upside down.
            seen = self.look()
            top = any(column & 0x02 for column in _part(seen, [1], range(24, 40)))
            bottom = any(column & 0x40 for column in _part(seen, [6], range(88, 104)))
            assert top != bottom, "the panel shows no arrow"
            self.upside_down = top
            self.turn(1)
            self.turn(-1)
        else:
            assert any(self.look()), "the panel is dark"
            self.turn(5 if self.wired.encoder.edges_per_detent == 1 else 3)
        self.click()

    def sees_the_frame_upright(self):
        """The frame's two sides and the rabbit, which are the same in every language."""
        seen, drawn = self.look(), _drawn(pictures.frame)
        places = (range(8), (0, 1, 126, 127)), (range(2, 5), range(7, 22))
        return all(_part(seen, *place) == _part(drawn, *place) for place in places)

    def sees_a_list(self):
        """By the end of the bar on its first row, which may be upside down."""
        return 0xFF in (self.look()[128 * 2 + 122], self.look()[128 * 5 + 5])

    def confirm_the_picture(self):
        for _ in range(4):
            if self.sees_the_frame_upright():
                self.click()
                self.upside_down = False
                return
            self.turn()
        raise AssertionError("no picture was upright and whole")

    def choose_the_language(self):
        self.turn(LANGUAGES.index(self.wired.language))
        self.click()

    def say_it_is_another_build(self):
        """If that is asked at all. It is the last row."""
        if self.sees_a_list():
            self.turn(3)
            self.click()

    def teach_more_keys(self):
        keys = self.wired.keys
        for pins in ((keys.left, keys.right), (keys.back,)) if self.has_a_stick else ():
            if None in pins:
                self.click()
            else:
                for pin in pins:
                    self.press(pin)

    def teach_the_buttons(self):
        for player in self.wired.players:
            if player.pin is not None:
                self.press(player.pin)

    def save(self, output_row=0):
        """Ends the buttons, answers about lights and a piezo if that is asked, and saves."""
        self.click()
        if self.sees_a_list():
            self.turn(output_row)
            self.click()
        self.click()

    def set_up(self):
        """A HAT or the table board is picked from the list. Anything else is taught."""
        wired = self.wired
        hat, table = bool(wired.keys.back_label), wired.power.off_pin is not None
        self.teach_the_control()
        self.upside_down &= not hat  # a HAT is recognised, and its picture turned, by now
        self.choose_the_language()
        if hat or table:
            self.turn(int(table and len(wired.players) == 12))
            self.click()
            self.confirm_the_picture()
            return self
        self.say_it_is_another_build()
        self.confirm_the_picture()
        self.teach_more_keys()
        self.teach_the_buttons()
        self.save(output_row=int(wired.lights.driver == "gpio"))
        return self
