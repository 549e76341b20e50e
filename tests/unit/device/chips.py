"""The optional parts, emulated from the bytes that reach them.

bus = PartsWire({0x58: Aw9523Chip(), 0x68: Ds3231Chip()})
monkeypatch.setattr(smbus2, "SMBus", bus.SMBus)
kernel = PwmKernel(tmp_path, monkeypatch)
"""

import errno
import time
from datetime import datetime, timedelta
from functools import partial

from dixit_scorekeeper.device.parts import pwm
from tests.support.bus import StandInSMBus, Wire, no_answer


def eventually(condition):
    """For the drivers' own threads. The limit only keeps a failure from hanging the run."""
    end = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < end
        time.sleep(0.001)


class Aw9523Chip:
    """With AD0 and AD1 grounded, and an LED from the supply to each output."""

    # The current register of P0_0 to P0_7, and of P1_0 to P1_7.
    DIM = (*range(0x24, 0x2C), 0x20, 0x21, 0x22, 0x23, 0x2C, 0x2D, 0x2E, 0x2F)
    UNLIMITED = float("inf")
    STEPS = False  # whether its datasheet promises to step through the registers in one write

    def __init__(self):
        self.lose_power()

    def lose_power(self):
        self.registers = {0x10: 0x23, 0x11: 0, 0x12: 0xFF, 0x13: 0xFF} | dict.fromkeys(self.DIM, 0)

    def read(self, register):
        assert register not in self.DIM, "the current registers are write-only"
        return self.registers[register]

    def write(self, register, value):
        assert register in self.registers and register != 0x10, f"{register:#x} is not writable"
        assert register != 0x11 or not value & 0xEC, "reserved bits must stay 0"
        self.registers[register] = value

    def milliamps(self):
        """Of each lit output. One in GPIO mode is driven low, with nothing to limit it."""
        most = 37 * (4 - (self.registers[0x11] & 3)) / 4
        gpio = self.registers[0x12] | self.registers[0x13] << 8
        drawn = {
            output: self.UNLIMITED if gpio >> output & 1 else most * self.registers[dim] / 255
            for output, dim in enumerate(self.DIM)
        }
        return {output: round(current, 2) for output, current in drawn.items() if current}


class Ds3231Chip:
    STEPS = True

    def __init__(self):
        self.lose_power()

    def lose_power(self):
        """Its battery too."""
        self.registers = bytearray.fromhex("00000001010100 00000000000000 1c88 001900")

    def read(self, register):
        return self.registers[register]

    def write(self, register, value):
        if register == 0x0F:  # its flags can only be cleared
            value = value & 0x08 | value & self.registers[0x0F] & 0x83
        self.registers[register] = value

    def run_on_battery(self, **duration):
        if self.registers[0x0E] & 0x80:
            self.registers[0x0F] |= 0x80
            return
        second, minute, hour, _, day, month, year = (
            n // 16 * 10 + n % 16 for n in self.registers[:7]
        )
        now = datetime(2000 + year, month, day, hour, minute, second) + timedelta(**duration)
        fields = (
            now.second,
            now.minute,
            now.hour,
            now.isoweekday(),
            now.day,
            now.month,
            now.year % 100,
        )
        self.registers[:7] = bytes(n // 10 * 16 + n % 10 for n in fields)


class PartsWire(Wire):
    """The panel's bus, with these chips on it too, by address."""

    def __init__(self, chips, oled=None):
        super().__init__(oled)
        self.chips = chips
        self.attempts = 0  # transfers that were not for the panel
        self.SMBus = partial(_SMBus, self)

    def write(self, address, message):
        if address == self.address:
            return super().write(address, message)
        self.attempts += 1
        if address not in self.chips:
            raise no_answer()
        self.bytes += 1 + len(message)
        assert len(message) == 2 or self.chips[address].STEPS, "one register a transfer"
        for register, value in enumerate(message[1:], message[0]):
            self.chips[address].write(register, value)
        return None


class _SMBus(StandInSMBus):
    def read_i2c_block_data(self, address, register, length):
        self._wire.attempts += 1
        if chip := self._wire.chips.get(address):
            return [chip.read(each) for each in range(register, register + length)]
        return super().read_i2c_block_data(address, register, length)


class PwmKernel:
    """/sys/class/pwm in a folder, with the kernel's rules for what may be written there."""

    def __init__(self, folder, monkeypatch, devices=("3f20c000.pwm",)):
        self.folder = folder / "class"
        self.heard = []  # (device, channel, hertz) as each note begins, and 0 Hz as it ends
        self.permitted = True
        self._states, self._write = {}, pwm._write
        self.folder.mkdir()
        for device in devices:
            self.add(device)
        monkeypatch.setattr(pwm, "CHIPS", self.folder)
        monkeypatch.setattr(pwm, "_write", self._take)

    def add(self, device):
        chip = self.folder / f"pwmchip{2 * len(list(self.folder.iterdir()))}"
        chip.mkdir()
        (self.folder.parent / device).mkdir()
        (chip / "export").touch()
        (chip / "device").symlink_to(self.folder.parent / device)

    def hertz(self):
        return [hertz for _, _, hertz in self.heard]

    def _take(self, attribute, value):
        if not self.permitted:
            raise PermissionError(errno.EACCES, "Permission denied")
        self._write(attribute, value)
        value, folder = int(attribute.read_text()), attribute.parent
        if attribute.name == "export":
            channel = folder / f"pwm{value}"
            channel.mkdir()
            self._states[channel] = {"period": 0, "duty_cycle": 0, "enable": 0}
            for name in self._states[channel]:
                (channel / name).touch()
            return
        before, after = self._states[folder], self._states[folder] | {attribute.name: value}
        if not after["period"] or after["duty_cycle"] > after["period"]:
            raise OSError(errno.EINVAL, "Invalid argument")
        self._states[folder] = after
        if _pitch(after) != _pitch(before):
            assert not _pitch(after) or after["duty_cycle"] == after["period"] // 2
            device = (folder.parent / "device").resolve().name
            self.heard.append((device, int(folder.name[3:]), _pitch(after)))


def _pitch(state):
    return round(1e9 / state["period"]) if state["enable"] and state["duty_cycle"] else 0
