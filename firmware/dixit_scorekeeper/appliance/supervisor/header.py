"""Sets the Pi's header up for a config, and hands its devices to the program's user."""

import os
from contextlib import suppress
from pathlib import Path

from dixit_scorekeeper.appliance import places

_PLATFORM = Path("/sys/bus/platform")
_PWM_CHANNELS = {"12": 0, "13": 1, "18": 0, "19": 1}


def load_modules(group: str) -> None:
    """Loads a group of kernel modules. A driver that is built into the kernel has no file."""
    # A card's second kernel has a folder of its own, named after its release.
    own = places.BOOT / "modules" / os.uname().release
    for module in sorted((own if own.is_dir() else own.parent).glob(f"{group}/*.ko")):
        if not Path("/sys/module", module.stem.partition("-")[2].replace("-", "_")).exists():
            command("insmod", module)


def command(name: str, *arguments: str | Path) -> bool:
    """Runs a command and returns whether it succeeded.

    `subprocess` is avoided because importing it takes longer than these commands do.
    """
    return not os.waitpid(os.posix_spawnp(name, (name, *arguments), os.environ), 0)[1]


def wire(chip_select: str, sound_pin: str) -> None:
    """An empty string means that the config has no SPI panel, or no piezo."""
    wanted = {}
    if chip_select:
        wanted[f"panel{chip_select}"] = "spi", "spi-bcm2835"
    if sound_pin:
        wanted[f"piezo{sound_pin}-20c000.pwm"] = "pwm", "bcm2835-pwm"
    # These are the nodes of image/boot/header.dts. A driver lets go of its pins when unbound.
    nodes = {
        name.partition(".")[2]: _PLATFORM / "devices" / name
        for name in os.listdir(_PLATFORM / "devices")  # noqa: PTH208
        if ".panel" in name or ".piezo" in name
    }
    for name, node in nodes.items():
        if name not in wanted and (node / "driver").exists():
            (node / "driver/unbind").write_text(node.name)
    for name, (modules, driver) in wanted.items():
        if not (nodes[name] / "driver").exists():
            load_modules(modules)
            (nodes[name] / "driver_override").write_text(driver)
            (_PLATFORM / "drivers_probe").write_text(nodes[name].name)
    for name in os.listdir("/dev"):  # noqa: PTH208
        if name.startswith(("gpiochip", "i2c-", "spidev")):
            os.chown(f"/dev/{name}", places.USER, places.USER)
    if sound_pin:
        _hand_over_channel(_PWM_CHANNELS[sound_pin])


def _hand_over_channel(number: int) -> None:
    for chip in Path("/sys/class/pwm").iterdir():
        if not (chip / f"pwm{number}").exists():
            (chip / "export").write_text(str(number))
        for attribute in ("period", "duty_cycle", "enable"):
            os.chown(chip / f"pwm{number}" / attribute, places.USER, places.USER)


def silence() -> None:
    """A program that dies in the middle of a note leaves it sounding."""
    for duty_cycle in Path("/sys/class/pwm").glob("*/pwm[01]/duty_cycle"):
        with suppress(OSError):
            duty_cycle.write_text("0")
