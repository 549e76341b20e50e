"""The read-only root: Python, its libraries and the program. An update replaces all of it."""

import shutil
import zipfile
from importlib.metadata import distributions
from pathlib import Path

from packaging.utils import canonicalize_name

from dixit_scorekeeper import __version__
from image import apt, lock
from image.common import HERE, PROJECT, BuildError, install, remove, run, sha256, stage
from image.lock import Lock
from image.tools import Tools

LIBRARIES = "usr/lib/python3/dist-packages"
_STANDARD_LIBRARY = "usr/lib/python3.13"
_UNUSED = (
    *("usr/share/" + name for name in ("man", "info", "locale", "lintian", "python3", "gdb")),
    *("usr/share/" + name for name in ("applications", "pixmaps", "initramfs-tools", "zoneinfo")),
    *("usr/share/doc/*/examples", "usr/lib/systemd", "usr/lib/udev", "usr/libexec", "etc/*"),
    *(f"{_STANDARD_LIBRARY}/{name}" for name in ("test", "pydoc_data", "_pyrepl", "unittest")),
    *(f"{_STANDARD_LIBRARY}/{name}" for name in ("sitecustomize.py", "lib-dynload/_dbm.*")),
    *(f"{_STANDARD_LIBRARY}/lib-dynload/{name}*" for name in ("_test", "xx", "_xx")),
    f"{LIBRARIES}/PIL/_imagingft.*",
    "var/*",
)
# mtools reads short file names through this code page.
_CHARACTER_SETS = ("IBM850.so", "gconv-modules", "gconv-modules.d")
APPLETS = (
    *("sh", "mount", "umount", "insmod", "sleep", "usleep", "sync", "dd", "cat"),
    *("reboot", "poweroff", "switch_root", "mkdir", "chown"),
)
SCRIPTS = ("blink", "about-linux", "leave-report")
_FILES = {
    "etc/passwd": "root:x:0:0::/:/bin/false\ndixit-scorekeeper:x:900:900::/:/bin/false\n",
    "etc/group": "root:x:0:\ndixit-scorekeeper:x:900:\n",
    # The Pi has no clock, so dates in the future are no sign of damage.
    "etc/e2fsck.conf": "[options]\nbroken_system_clock = true\n",
}


def base(packages: Lock, tools: Tools) -> Path:
    """Everything but the program. This is the slow part, and it seldom changes."""

    def make(folder: Path) -> None:
        apt.unpack(packages["root"], folder)
        for wheel in packages["wheels"]:
            with zipfile.ZipFile(wheel.file) as archive:
                archive.extractall(folder / LIBRARIES)
        _prune(folder)
        # The libraries' docstrings would be read from the card at every start.
        _compile(tools, folder, folder / _STANDARD_LIBRARY, folder / LIBRARIES, level=2)

    inputs = (packages["root"], packages["wheels"], packages[lock.tools_group()])
    return stage("base", (inputs, sha256(Path(__file__))), make)


def assemble(base: Path, tools: Tools, folder: Path) -> None:
    check_requirements(base / LIBRARIES)
    run("cp", "--archive", "--link", base, folder)
    _add_program(folder / LIBRARIES)
    _compile(tools, folder, folder / LIBRARIES / "dixit_scorekeeper")
    for name in ("dev", "proc", "sys", "run", "boot/firmware", "var/lib"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    (folder / "tmp").symlink_to("run/tmp")
    for name in APPLETS:
        (folder / "usr/bin" / name).symlink_to("busybox")
    for name, text in _FILES.items():
        (folder / name).write_text(text)
    install(HERE / "init/init", folder / "usr/sbin/init", 0o755)
    for name in SCRIPTS:
        install(HERE / "init" / name, folder / "usr/bin" / name, 0o755)
    for config in PROJECT.glob("config/*.yaml"):
        install(config, folder / "usr/share/dixit-scorekeeper/ready-configs" / config.name)


def check_requirements(libraries: Path) -> None:
    present = {canonicalize_name(d.name): d.version for d in distributions(path=[str(libraries)])}
    for wanted in lock.requirements():
        found = present.get(canonicalize_name(wanted.name))
        if found is None or found not in wanted.specifier:
            raise BuildError(
                f"pyproject.toml needs {wanted}, and the image has {found or 'none'}: "
                "run `make image-lock`"
            )


def _add_program(libraries: Path) -> None:
    shutil.copytree(
        PROJECT / "firmware/dixit_scorekeeper",
        libraries / "dixit_scorekeeper",
        ignore=shutil.ignore_patterns("__pycache__", "*.po", ".*", "*~"),
        copy_function=shutil.copyfile,
    )
    for path in (libraries / "dixit_scorekeeper").glob("**/"):
        path.chmod(0o755)
    record = libraries / f"dixit_scorekeeper-{__version__}.dist-info"
    install(PROJECT / "LICENSE", record / "LICENSE")
    (record / "METADATA").write_text(
        f"Metadata-Version: 2.4\nName: dixit-scorekeeper\nVersion: {__version__}\n"
        "License-Expression: MIT\n"
    )


def _prune(folder: Path) -> None:
    for pattern in _UNUSED:
        for path in list(folder.glob(pattern)):
            remove(path)
    for path in list(folder.glob("usr/share/doc/*/*")):
        if path.name != "copyright":
            remove(path)
    for path in list(folder.glob("usr/lib/*/gconv/*")):
        if path.name not in _CHARACTER_SETS:
            remove(path)


def _compile(tools: Tools, root: Path, *folders: Path, level: int = 0) -> None:
    """Bytecode takes the place of the sources, which spares a look-up or two for each import."""
    options = ("-q", "-b", "-f", f"-o{level}", "--invalidation-mode=unchecked-hash")
    tools("python3.13", "-S", "-m", "compileall", *options, "-s", root, "-p", "/", *folders)
    for folder in folders:
        for source in list(folder.rglob("*.py")):
            source.unlink()
