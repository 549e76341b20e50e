"""Stand-ins on the I2C bus. Each is a read-only EEPROM that holds the real chip's registers."""

from datetime import datetime
from pathlib import Path

PANEL, GAUGE, LIGHTS, CLOCK = 0x3C, 0x36, 0x58, 0x68
CLOCK_SAYS = datetime(2026, 3, 14, 20, 0)
# The first register that matters, and the bytes from there on.
_REGISTERS = {
    GAUGE: (0x02, "c300 5000"),  # a MAX17048 at 3.9 V and 80%
    LIGHTS: (0x10, "23 03"),  # the AW9523's name, and its range once it is set up
    CLOCK: (0x00, "00 00 20 06 14 03 26"),  # a DS3231
}


def qemu_options(address: int, folder: Path) -> tuple[str, ...]:
    first, values = _REGISTERS.get(address, (0, ""))
    name = f"chip-{address:x}"
    # Twice over, because QEMU's smallest file is 512 bytes.
    (folder / name).write_bytes((bytes(first) + bytes.fromhex(values)).ljust(256, b"\0") * 2)
    chip = f"bus=i2c-bus.1,address={address},address-size=1,rom-size=512,writable=off,drive={name}"
    drive = f"if=none,id={name},format=raw,file={folder / name}"
    return "-drive", drive, "-device", f"at24c-eeprom,{chip}"
