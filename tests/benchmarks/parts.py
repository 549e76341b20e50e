"""Lights and a piezo for every run of the scorekeeper. It imports little, as `start` times it."""

import os
from pathlib import Path

# The default pins, but for the one that the piezo needs.
PINS = (5, 6, 13, 19, 26, 21, 20, 16, 12, 23, 7, 4)
CONFIG = (
    "gpio: {pin_factory: mock}\nlights: {driver: aw9523}\nsound: {pin: 18}\n"
    f"players: [{', '.join(f'{{pin: {pin}}}' for pin in PINS)}]\n"
)
LIGHTS_ADDRESS, LIGHTS_ID = 0x58, {0x10: b"\x23", 0x11: b"\x03"}
PWM_FOLDER = "DIXIT_BENCH_PWM"


def make_pwm(folder):
    """Plain files in place of the kernel's. Like those, they should be in memory."""
    channel = folder / "pwmchip0" / "pwm0"
    channel.mkdir(parents=True)
    (channel.parent / "device").symlink_to(folder / "3f20c000.pwm")
    for name in ("period", "duty_cycle", "enable"):
        (channel / name).touch()
    os.environ[PWM_FOLDER] = str(folder)


def fit_piezo():
    from dixit_scorekeeper.device.parts import pwm

    pwm.CHIPS = Path(os.environ[PWM_FOLDER])
