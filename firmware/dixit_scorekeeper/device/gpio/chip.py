"""Finds the GPIO chip behind the Pi's header. Its number differs between models and kernels."""

import struct
from pathlib import Path

LABELS = ("pinctrl-bcm2835", "pinctrl-bcm2711", "pinctrl-rp1")

# GPIO_GET_CHIPINFO_IOCTL and struct gpiochip_info, from linux/gpio.h.
_GET_CHIP_INFO = 0x8044B401
_CHIP_INFO = struct.Struct("32s32sI")
_PI_3B = 0xA02082


def find_chip(devices: Path = Path("/dev")) -> Path:
    """Raises OSError with the cause."""
    seen: list[str] = []
    denied: Path | None = None
    for path in sorted(devices.glob("gpiochip[0-9]*")):
        try:
            label = read_label(path)
        except PermissionError:
            denied = denied or path
        except OSError as error:
            seen.append(f"{path.name}: {error.strerror}")
        else:
            if label in LABELS:
                return path.resolve()
            seen.append(label)
    if denied:
        raise OSError(f"no permission to open {denied}; add this user to the group gpio")
    if seen:
        raise OSError(f"no GPIO chip is a Raspberry Pi's (found {', '.join(seen)})")
    raise OSError(f"there is no {devices}/gpiochip*, so this is not a Raspberry Pi")


def read_label(path: Path) -> str:
    import fcntl  # not on Windows, where the simulator still runs

    with path.open("r+b", buffering=0) as chip:
        info = fcntl.ioctl(chip, _GET_CHIP_INFO, bytes(_CHIP_INFO.size))
    label: bytes = _CHIP_INFO.unpack(info)[1]
    return label.partition(b"\0")[0].decode(errors="replace")


def board_revision() -> int:
    """gpiozero wants a model only to name the header's pins, which all 40-pin boards share.

    Asking the real board would fail on a model newer than gpiozero, and in a virtual machine.
    """
    return _PI_3B
