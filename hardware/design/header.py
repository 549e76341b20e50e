"""The Raspberry Pi's 40-pin header."""

_PINS = """
    3V3 5V   2 5V   3 GND   4 14   GND 15   17 18   27 GND   22 23   3V3 24   10 GND
    9 25   11 8   GND 7   0 1   5 GND   6 12   13 GND   19 16   26 20   GND 21
"""

# Header pin number to "3V3", "5V", "GND" or "GPIO<BCM number>".
SIGNALS = {
    pin: f"GPIO{name}" if name.isdigit() else name for pin, name in enumerate(_PINS.split(), 1)
}


def header_pin(gpio: int) -> int:
    return next(pin for pin, signal in SIGNALS.items() if signal == f"GPIO{gpio}")
