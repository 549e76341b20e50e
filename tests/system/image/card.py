"""A card with the built image on it, and the tools to look at it from outside."""

import lzma
import os
import re
from functools import cache
from pathlib import Path
from zlib import crc32

from image import apt
from image.card import BOOT, GAMES, SIZE
from image.common import CACHE, MIB, alone, empty_folder, run, sha256, stage
from image.tools import Tools


@cache
def tools() -> Tools:
    return Tools(CACHE / "tools")


@cache
def emulators() -> Tools:
    """Debian 13's QEMU. Older ones have no I2C or SPI on their Raspberry Pi."""
    if (CACHE / "qemu.made-from").exists():
        return Tools(CACHE / "qemu")
    with alone("build"):  # or the workers of a first run collide on apt's lock
        host = apt.host_architecture()
        names = apt.with_dependencies(host, ["qemu-system-arm", "qemu-user"])
        return Tools.unpacked("qemu", apt.newest(host, names))


def unpacked(image: Path) -> Path:
    def unpack(folder):
        with lzma.open(image) as packed, (folder / "card.img").open("wb") as card:
            while chunk := packed.read(MIB):
                card.write(chunk) if chunk != bytes(MIB) else card.seek(MIB, os.SEEK_CUR)
            card.truncate()

    place = crc32(bytes(image.absolute()))  # checkouts may share the cache
    return stage(f"flashed-{place:08x}", sha256(image), unpack) / "card.img"


class Card:
    def __init__(self, source: Path, path: Path):
        self.path = path
        run("cp", "--sparse=always", source, path)
        assert path.stat().st_size == SIZE

    def _mtools(self, name, *arguments):
        return tools()(name, "-i", f"{self.path}@@{BOOT.start}", *arguments)

    def get(self, name: str) -> bytes:
        """A file of the boot partition, as a laptop would read it."""
        copy = self.path.with_name("from-boot")
        self._mtools("mcopy", "-n", f"::{name}", copy)
        return copy.read_bytes()

    def put(self, name: str, data: bytes | str):
        copy = self.path.with_name("to-boot")
        copy.write_bytes(data.encode() if isinstance(data, str) else data)
        self._mtools("mcopy", "-o", copy, f"::{name}")

    def delete(self, name: str):
        self._mtools("mdel", f"::{name}")

    def read(self, start: int, size: int) -> bytes:
        with self.path.open("rb") as file:
            file.seek(start)
            return file.read(size)

    def write(self, start: int, data: bytes):
        with self.path.open("r+b") as file:
            file.seek(start)
            file.write(data)

    def games(self, folder: Path) -> Path:
        """The games' folder of a card that was unmounted or checked."""
        empty_folder(folder)
        where = f"{self.path}?offset={GAMES.start}"
        tools()("debugfs", "-R", f"rdump /dixit-scorekeeper {folder}", where)
        return folder / "dixit-scorekeeper"

    def boot_files(self) -> dict[str, str]:
        """What a Zero 2 W's firmware would load, as Raspberry Pi's manual of config.txt has it."""
        said, applies = {"cmdline": "cmdline.txt"}, True
        for line in self.get("config.txt").decode().splitlines():
            if line.startswith("["):
                applies = line in ("[all]", "[pi02]")
            elif applies and (setting := re.match(r"(\w+)[= ](\S+)", line)):
                said[setting[1]] = setting[2]
        prefix = said.get("os_prefix", "")
        there = self._mtools("mdir", "-/", "-b", "::").splitlines()
        if not all(f"::/{prefix}{said[key]}" in there for key in ("kernel", "device_tree")):
            prefix = ""
        keys = ("kernel", "initramfs", "device_tree", "cmdline")
        return {key: prefix + said[key] for key in keys}

    def start_quickly(self):
        """Removes each # of the quick settings, as config.txt invites."""
        self.put("config.txt", re.sub(rb"(?m)^#(?!os_prefix)(?=\w+=)", b"", self.get("config.txt")))

    def flavour(self) -> str:
        """Of the kernel that starts."""
        return "small" if b"(dixit@dixit)" in self.get(self.boot_files()["kernel"]) else "debian"


def extract_system(update: Path, folder: Path) -> Path:
    tools()("fsck.erofs", f"--extract={folder}", update)
    return folder
