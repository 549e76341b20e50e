"""The set-up on mock pins and a virtual clock, with a builder at it."""

from dixit_scorekeeper.config.loader import parse_settings
from dixit_scorekeeper.setup.config_text import config_text
from dixit_scorekeeper.sim.workbench import VirtualWorkbench
from tests.support.builder import Builder, ready_config

BREADBOARD = ready_config("breadboard")


class Bench(VirtualWorkbench):
    def __init__(self, wired, *, before=None, stuck=(), bounce=None, dead=(), more_chips=()):
        """`stuck` pins are low from the start. `dead` and `more_chips` are I2C addresses."""
        super().__init__(wired)
        self.i2c.chips = self.i2c.chips - set(dead) | set(more_chips)
        self.driven, self.pulled_up = set(), set()  # at any time
        for number in range(28):
            self._spy_on(number)
        for pin in stuck:
            self.factory.pin(pin).input_with_pull("up")
            self.drive(pin, True)
        self.builder = Builder(wired, self.drive, self.wait, self.oled.pixels, bounce)
        self.switch_on(before)

    def _spy_on(self, number):
        pin = self.factory.pin(number)
        set_function, set_pull = pin._set_function, pin._set_pull

        def function(value):
            if value == "output":
                self.driven.add(number)
            set_function(value)

        def pull(value):
            if value == "up":
                self.pulled_up.add(number)
            set_pull(value)

        pin._set_function, pin._set_pull = function, pull

    def drive(self, number, closed):
        pin = self.factory.pin(number)
        if pin.pull == "up":  # without one, a switch to ground changes nothing
            (pin.drive_low if closed else pin.drive_high)()

    @property
    def step(self):
        return type(self.session.wizard.step).__name__

    @property
    def text(self):
        return " ".join(self.session.canvas.strings)

    @property
    def written(self):
        """The settings that the next start will read."""
        assert self.step == "Done", self.text
        return parse_settings(config_text(self.session.ending).encode(), "written")


def at_the_buttons(wired=BREADBOARD, **options):
    bench = Bench(wired, **options)
    bench.builder.teach_the_control()
    bench.builder.choose_the_language()
    bench.builder.confirm_the_picture()
    assert bench.step == "Buttons"
    return bench, bench.builder
