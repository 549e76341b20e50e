"""For comparison: the same inputs as gpiozero's documentation would read them, at rest."""

import signal

from gpiozero import Button, Device, RotaryEncoder

from dixit_scorekeeper.config.settings import BUTTON_PINS, EncoderSettings
from dixit_scorekeeper.device.gpio.backends import FACTORIES

# gpiozero's own lgpio factory, told which chip and board it has.
Device.pin_factory = FACTORIES["lgpio"]()
knob = EncoderSettings()
inputs = [*map(Button, (*BUTTON_PINS, knob.switch)), RotaryEncoder(knob.a, knob.b)]
print("ready", flush=True)
signal.pause()
