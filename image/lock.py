"""Which packages go into the image, and the lock file that pins each one's version and bytes."""

import sys
import tomllib
from collections import defaultdict
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename

from image import apt
from image.apt import Package
from image.common import CACHE, HERE, PROJECT, empty_folder, run, sha256

LOCK_FILE = HERE / "packages.lock"
Lock = dict[str, list[Package]]

# Python libraries with compiled parts come from Debian. The rest are wheels, which are newer.
FROM_DEBIAN = {
    "pillow": "python3-pil",
    "pyyaml": "python3-yaml",
    "gpiod": "python3-libgpiod",
    "spidev": "python3-spidev",
}
_NEEDED_BY_WHEELS = ("colorzero", "luma.core")
_ONLY_FOR_THE_TERMINAL = ("prompt-toolkit",)
_ROOT = (
    *("busybox", "python3", "e2fsprogs", "dosfstools", "mtools", "python3-cbor2"),
    *FROM_DEBIAN.values(),
)
# Other packages depend on these, but only to be installed or to use a network.
_LEFT_OUT = (
    "dpkg",
    "tar",
    "debconf",
    "netbase",
    "media-types",
    "logsave",
    "libdb5.3t64",
    "tzdata",
)
# luma would load these with Pillow's TrueType module at every start. Our fonts are bitmaps.
_LEFT_OUT_WITH_TRUETYPE = (
    *("libfreetype6", "libharfbuzz0b", "libraqm0", "libfribidi0", "libgraphite2-3"),
    *("libglib2.0-0t64", "libbrotli1", "libpng16-16t64", "libmount1", "libatomic1"),
)
_TOOLS = (
    *("erofs-utils", "e2fsprogs", "dosfstools", "mtools", "fdisk", "xz-utils", "cpio", "kmod"),
    *("device-tree-compiler", "binutils-aarch64-linux-gnu", "python3.13"),
)
_PIP_DOWNLOAD = (
    *(sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:"),
    *("--platform=any", "--python-version=3.13"),
)


def requirements() -> list[Requirement]:
    """What the program needs on the card, as pyproject.toml says."""
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    wanted = map(Requirement, project["dependencies"] + extras["gpiod"] + extras["spi"])
    return [each for each in wanted if canonicalize_name(each.name) not in _ONLY_FOR_THE_TERMINAL]


def tools_group() -> str:
    return f"tools-{apt.host_architecture()}"


def newest_tools() -> list[Package]:
    host = apt.host_architecture()
    return apt.newest(host, apt.with_dependencies(host, _TOOLS))


def newest() -> Lock:
    root = set(apt.with_dependencies("arm64", _ROOT)) - {*_LEFT_OUT, *_LEFT_OUT_WITH_TRUETYPE}
    kernel = next(
        name
        for name in apt.with_dependencies("arm64", ["linux-image-arm64"])
        if name.startswith("linux-image-6")
    )
    return {
        "root": apt.newest("arm64", root),
        # Of base-files, only the texts of the common licences are used.
        "boot": apt.newest("arm64", ["raspi-firmware", "busybox-static", "base-files"]),
        "kernel-debian": apt.newest("arm64", [kernel]),
        "kernel-small": apt.newest("arm64", ["linux-source-6.12"]),
        "wheels": _newest_wheels(),
        tools_group(): newest_tools(),
    }


def _newest_wheels() -> list[Package]:
    wanted = [str(r) for r in requirements() if canonicalize_name(r.name) not in FROM_DEBIAN]
    arrivals = empty_folder(CACHE / "arriving")
    run(*_PIP_DOWNLOAD, *wanted, *_NEEDED_BY_WHEELS, cwd=arrivals)
    wheels = []
    for file in arrivals.iterdir():
        name, version, *_ = parse_wheel_filename(file.name)
        wheels.append(Package(name, str(version), sha256(file)))
    apt.keep(arrivals, wheels)
    return sorted(wheels)


def fetch(lock: Lock, kernel: str) -> None:
    apt.download("arm64", lock["root"] + lock["boot"] + lock[f"kernel-{kernel}"])
    if tools_group() not in lock:
        print(f"The lock has no {tools_group()}, so the newest are used.")
        lock[tools_group()] = newest_tools()
    apt.download(apt.host_architecture(), lock[tools_group()])
    if missing := [wheel for wheel in lock["wheels"] if not wheel.file.exists()]:
        arrivals = empty_folder(CACHE / "arriving")
        run(*_PIP_DOWNLOAD, *(f"{each.name}=={each.version}" for each in missing), cwd=arrivals)
        apt.keep(arrivals, missing)


def read(path: Path = LOCK_FILE) -> Lock:
    lock: Lock = defaultdict(list)
    for line in path.read_text().splitlines():
        if line and not line.startswith("#"):
            group, *fields = line.split()
            lock[group].append(Package(*fields))
    return dict(lock)


def write(lock: Lock, path: Path = LOCK_FILE) -> None:
    lines = ["# Written by `make image-lock`: group, package, version and SHA-256."]
    for group, packages in lock.items():
        lines += (f"{group} {each.name} {each.version} {each.sha256}" for each in packages)
    path.write_text("\n".join(lines) + "\n")
