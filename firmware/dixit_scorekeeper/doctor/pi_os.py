"""Checks that the installer's changes to Raspberry Pi OS are in effect."""

from collections.abc import Iterator
from pathlib import Path

from dixit_scorekeeper.config.overlays import OVERLAYS, boot_lines
from dixit_scorekeeper.config.settings import Settings
from dixit_scorekeeper.doctor.finding import REINSTALL, Finding, failed, fine, noted

ROOT = Path("/")

_INSTALL_AGAIN = f"{REINSTALL} writes what the config needs; then reboot"


def check(settings: Settings) -> Iterator[Finding]:
    if (ROOT / "etc/rpi-issue").exists():
        yield from _config_txt(settings)
        yield from _power_switch(settings)
        yield from _read_only()


def _lines(path: str) -> list[str]:
    try:
        return [line.strip() for line in (ROOT / path).read_text("utf-8", "replace").splitlines()]
    except OSError:
        return []


def _config_txt(settings: Settings) -> Iterator[Finding]:
    written, wanted = _lines("boot/firmware/config.txt"), boot_lines(settings)
    for line in wanted:
        if line not in written:
            yield failed("boot", f"config.txt lacks `{line}`", _INSTALL_AGAIN)
    for line in written:
        if line.startswith(OVERLAYS) and line not in wanted:
            seen = f"config.txt has `{line}`, which the config does not need"
            yield noted("boot", seen, f"unless it is your own, {_INSTALL_AGAIN}")


def _power_switch(settings: Settings) -> Iterator[Finding]:
    if (pin := settings.power.off_pin) is None:
        return
    if (ROOT / "sys/bus/platform/drivers/poweroff-gpio/power_ctrl").exists():
        yield fine("power", f"the kernel opens the switch on GPIO {pin} after the halt")
    else:
        yield failed("power", f"nothing will drive GPIO {pin} after the halt", _INSTALL_AGAIN)


def _read_only() -> Iterator[Finding]:
    if not any("overlayroot=tmpfs" in line for line in _lines("proc/cmdline")):
        return
    if not any(line.split()[1:3] == ["/", "overlay"] for line in _lines("proc/mounts")):
        fix = f"{REINSTALL} --read-only puts the overlay into every initramfs; then reboot"
        yield failed("system", "it should be read-only, but the overlay did not start", fix)
        return
    swap_file = any(line.split()[1:2] == ["file"] for line in _lines("proc/swaps"))
    # Trixie's compressed swap spills over into a file, unless it is told not to.
    spills = _lines("sys/block/zram0/backing_dev") not in ([], ["none"])
    if swap_file or spills:
        fix = f"{REINSTALL} --no-read-only, reboot, and then the same with --read-only"
        yield failed("system", "its swap file is under the overlay, where it uses up memory", fix)
    else:
        yield fine("system", "read-only, with no swap file")
