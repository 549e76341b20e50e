"""The boot partition: the Pi's firmware, the kernels, the ready configs and the licences."""

import os
from pathlib import Path

from image.common import EPOCH, HERE, PROJECT, empty_folder, install
from image.kernel import BOARDS, Kernel
from image.root import APPLETS, SCRIPTS
from image.tools import Tools

# The full firmware is the one in use. The quick settings in config.txt pick the cut-down one.
_FIRMWARE = (
    *("bootcode.bin", "start_cd.elf", "fixup_cd.dat", "start4cd.elf", "fixup4cd.dat"),
    *("start.elf", "fixup.dat", "start4.elf", "fixup4.dat"),
)
# Loaded before the root is mounted. Random numbers come early, or Python would wait for them.
_EARLY = (
    "leds-gpio",
    *("bcm2835-rng", "iproc-rng200", "bcm2835", "gpio-regulator", "fixed", "sdhci-iproc"),
    *("bcm2835_wdt", "i2c-bcm2835", "i2c-dev"),
    *("erofs", "ext4", "vfat", "nls_cp437", "nls_ascii"),
)
# Loaded from the boot partition when they are needed.
_LATE = {
    "spi": ("spi-bcm2835",),
    "pwm": ("pwm-bcm2835",),
    "speed": ("cpufreq-dt", "raspberrypi-cpufreq"),
    "usb": ("phy-generic", "dwc2", "usb_f_mass_storage"),
}


def assemble(
    packages: Path, kernels: list[Kernel], tools: Tools, scratch: Path, folder: Path
) -> None:
    """Writes every boot file but the config. A line in config.txt selects any second kernel."""
    for name in _FIRMWARE:
        install(packages / "usr/lib/raspi-firmware" / name, folder / name)
    for name in ("config.txt", "README.txt", "doctor.txt"):
        install(HERE / "boot" / name, folder / name)
    for config in PROJECT.glob("config/*.yaml"):
        install(config, folder / "ready-configs" / config.name)
    first, *others = kernels
    _add_kernel(packages, first, tools, scratch, folder, folder / "modules")
    for second in others:
        # appliance/supervisor/header.py finds these modules by the running kernel's release.
        modules = folder / "modules" / second.release
        _add_kernel(packages, second, tools, scratch, folder / "small", modules)
        with (folder / "config.txt").open("a") as file:
            file.write((HERE / "boot/second-kernel.txt").read_text())


def _add_kernel(
    packages: Path, kernel: Kernel, tools: Tools, scratch: Path, folder: Path, modules: Path
) -> None:
    """`folder` gets every file that the firmware looks for under `os_prefix`."""
    for name in ("cmdline.txt", "cmdline-quick.txt"):
        install(HERE / "boot" / name, folder / name)
    install(kernel.image, folder / "kernel8.img")
    for board in BOARDS:
        _device_tree(kernel, tools, board, scratch, folder / f"{board}.dtb")
    early, initramfs = kernel.modules(_EARLY), empty_folder(scratch / "initramfs")
    _initramfs(packages, kernel, early, initramfs)
    pack(tools, initramfs, folder / "initrd")
    for group, names in _LATE.items():
        late = [module for module in kernel.modules(names) if module not in early]
        kernel.copy_modules(late, modules / group)


def _initramfs(packages: Path, kernel: Kernel, modules: list[Path], folder: Path) -> None:
    install(packages / "usr/bin/busybox", folder / "bin/busybox", 0o755)
    install(HERE / "init/early", folder / "init", 0o755)
    for name in SCRIPTS:
        install(HERE / "init" / name, folder / "bin" / name, 0o755)
    for name in APPLETS:
        (folder / "bin" / name).symlink_to("busybox")
    for name in ("dev", "sys", "root"):
        (folder / name).mkdir()
    kernel.copy_modules(modules, folder / "modules")


def pack(tools: Tools, folder: Path, archive: Path) -> None:
    """Not compressed: the firmware reads it faster than the kernel would unpack it."""
    paths = sorted(folder.rglob("*"))
    for path in paths:
        os.utime(path, (EPOCH, EPOCH), follow_symlinks=False)
    names = "".join(f"{path.relative_to(folder)}\n" for path in paths)
    options = ("--create", "--format=newc", "--reproducible", "--owner=+0:+0", "--quiet")
    tools("cpio", *options, "-O", archive, cwd=folder, stdin=names)


def _device_tree(kernel: Kernel, tools: Tools, board: str, scratch: Path, target: Path) -> None:
    pi4 = board.startswith("bcm2711")
    source = (HERE / "boot/header.dts").read_text()
    source += (HERE / "boot" / ("pi4.dtsi" if pi4 else "pi3.dtsi")).read_text()
    if "zero-2" in board:
        source += (HERE / "boot/zero2.dtsi").read_text()
    overlay = scratch / "header.dtbo"
    tools("dtc", "-q", "-@", "-I", "dts", "-O", "dtb", "-o", overlay, "-", stdin=source)
    tools("fdtoverlay", "-i", kernel.device_tree(board), "-o", target, overlay)
    if "zero-2" in board:
        # Linux's tree for this board claims GPIO 4 to 11, and makes GPIO 6 an output.
        tools("fdtput", "--delete", target, "/soc/gpio@7e200000", "pinctrl-0", "pinctrl-names")
