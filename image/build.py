"""From the lock file and the checkout to the card image and its update file."""

import os
from collections.abc import Mapping
from pathlib import Path

from image import apt, boot, card, kernel, licences, lock, root
from image.common import CACHE, EPOCH, BuildError, alone, empty_folder, install, sha256, stage
from image.kernel import Kernel
from image.lock import Lock
from image.tools import Tools
from image.xz import Compressor

IMAGE = "dixit-scorekeeper.img.xz"
LARGEST_DOWNLOAD = 80_000_000
# A card starts with the first of its kernels.
KERNELS = {"debian": ("debian",), "small": ("small",), "both": ("debian", "small")}


def build(packages: Lock, kernels: str, config: Path | None, out: Path) -> str:
    """With no config, the card sets itself up. Returns its SHA-256, as unpacked."""
    with alone("build"):
        for flavour in KERNELS[kernels]:
            lock.fetch(packages, flavour)
        tools = Tools.unpacked("tools", packages[lock.tools_group()])
    # Outside the lock, so that other builds need not wait while a kernel compiles.
    makers = {"debian": kernel.debian, "small": kernel.small}
    made = {each: makers[each](packages[f"kernel-{each}"], tools) for each in KERNELS[kernels]}

    out.mkdir(parents=True, exist_ok=True)
    with alone("build"):
        image = _card_with_no_config(packages, made, tools, out)
        if config:
            _add_config(tools, image, config)
        digest = Compressor(tools).compress(image, out / IMAGE)
    _announce(out / IMAGE)
    if (out / IMAGE).stat().st_size > LARGEST_DOWNLOAD:
        raise BuildError(f"{out / IMAGE} is larger than {LARGEST_DOWNLOAD / 1e6:.0f} MB")
    return digest


def _card_with_no_config(
    packages: Lock, kernels: Mapping[str, Kernel], tools: Tools, out: Path
) -> Path:
    firmware = stage("boot", packages["boot"], lambda folder: apt.unpack(packages["boot"], folder))
    base = root.base(packages, tools)

    print("Making the card", flush=True)
    scratch = empty_folder(CACHE / "card")
    system, files, notices = scratch / "root", scratch / "boot", scratch / "boot/licences"
    root.assemble(base, tools, system)
    boot.assemble(firmware, list(kernels.values()), tools, scratch, files)

    listed = [
        *licences.debian(packages["root"], system, notices),
        *licences.python(packages["wheels"], system / root.LIBRARIES, notices),
    ]
    for text in (firmware / "usr/share/common-licenses").iterdir():
        install(text, notices / "common-licenses" / text.name)
    # An update carries the notices of what is in it, and nothing that depends on the kernel.
    licences.write_list(listed, notices)
    for path in notices.rglob("*"):
        if path.is_file():
            install(path, system / "usr/share/licences" / path.relative_to(notices))
    listed += licences.debian(packages["boot"], firmware, notices)
    for flavour, linux in kernels.items():
        listed += licences.debian(packages[f"kernel-{flavour}"], linux.folder, notices)
        install(linux.config, notices / f"kernel-config-{flavour}.txt")
    licences.write_list(listed, notices)

    update = out / "dixit-scorekeeper.update"
    card.write_update(tools, system, update)
    card.write_card(tools, files, update, scratch, scratch / "blank.img")
    install(notices / "packages.tsv", out / "dixit-scorekeeper.packages.tsv")
    lock.write(packages, out / "dixit-scorekeeper.lock")
    _announce(update)
    return scratch / "blank.img"


def _add_config(tools: Tools, image: Path, config: Path) -> None:
    copy = image.with_name("dixit-scorekeeper.yaml")
    install(config, copy)
    os.utime(copy, (EPOCH, EPOCH))
    tools("mcopy", "-m", "-i", f"{image}@@{card.BOOT.start}", copy, "::")


def _announce(result: Path) -> None:
    print(f"{sha256(result)}  {result}  {result.stat().st_size / 1e6:.1f} MB", flush=True)
