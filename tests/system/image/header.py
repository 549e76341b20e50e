"""The Pi's header, as the writes to its GPIO block's registers leave it."""

# QEMU's own block tells of no edges. So the kernel's driver is usually pointed at the channels of
# the idle USB controller. At this offset the pins' functions, levels and edges fall on registers
# that keep what is written, and every write shows in the trace.
QEMUS_BLOCK, MOVED_BLOCK = 0x3F200000, 0x3F980510
SIZE = 0xB4
SET, CLEAR, LEVELS, EDGES, _PULL, _PULL_CLOCK = 0x1C, 0x28, 0x34, 0x40, 0x94, 0x98
INPUT, OUTPUT, ALT0 = 0, 1, 4
NO_PULL, DOWN, UP = 0, 1, 2
PINS = range(28)


class Header:
    def __init__(self):
        self.functions = dict.fromkeys(PINS, INPUT)
        self.pulls = {pin: UP if pin <= 8 else DOWN for pin in PINS}  # as after a reset
        self.high = set()  # as outputs
        # At any time since the power came on. Any function but input counts as driving.
        self.ever_driven, self.ever_pulled_up = set(), set()
        self._pull = NO_PULL

    def write(self, offset: int, value: int):
        named = {pin for pin in PINS if value >> pin & 1}
        if offset < 0x0C:
            for place, pin in enumerate(PINS[offset // 4 * 10 :][:10]):
                self.functions[pin] = value >> 3 * place & 7
            self.ever_driven |= {pin for pin in PINS if self.functions[pin] != INPUT}
        elif offset == SET:
            self.high |= named
        elif offset == CLEAR:
            self.high -= named
        elif offset == _PULL:
            self._pull = value & 3
        elif offset == _PULL_CLOCK:
            self.pulls |= dict.fromkeys(named, self._pull)
            self.ever_pulled_up |= named if self._pull == UP else set()

    def drives(self, pin: int, *, high: bool) -> bool:
        return self.functions[pin] == OUTPUT and (pin in self.high) == high

    def is_low(self, pin: int) -> bool:
        """With nothing else to pull it."""
        floats_low = self.functions[pin] == INPUT and self.pulls[pin] == DOWN
        return floats_low or self.drives(pin, high=False)

    def can_read_a_switch(self, pin: int) -> bool:
        return self.functions[pin] == INPUT and self.pulls[pin] == UP

    def has_i2c(self) -> bool:
        return self.functions[2] == self.functions[3] == ALT0

    def selects_an_spi_panel(self) -> bool:
        """Ours have chip select on GPIO 8, and reset on 25."""
        wired = self.functions[10] == self.functions[11] == ALT0
        return wired and self.drives(8, high=False) and not self.is_low(25)
