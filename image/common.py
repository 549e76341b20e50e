"""Places and helpers that every stage of the build shares."""

import fcntl
import hashlib
import os
import shutil
import subprocess
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parent
# Downloads and finished stages, kept between builds.
CACHE = Path(os.environ.get("IMAGE_CACHE", PROJECT / "build/image")).absolute()
# Every file on the card has this date, 1 January 2026, so that builds repeat.
EPOCH = 1767225600
MIB = 2**20


class BuildError(Exception):
    """Something that the person building can put right."""


def run(
    *command: str | Path,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    stdin: str = "",
) -> str:
    """Run a program in a fixed locale and time zone, and return what it printed."""
    fixed = {"LC_ALL": "C.UTF-8", "TZ": "UTC", "SOURCE_DATE_EPOCH": str(EPOCH)}
    try:
        done = subprocess.run(
            command,
            cwd=cwd,
            env={**os.environ, **fixed, **(env or {})},
            input=stdin,
            capture_output=True,
            text=True,
        )
    except FileNotFoundError:
        raise BuildError(f"{command[0]} is missing: see docs/image-building.md") from None
    if done.returncode:
        said = (done.stdout + done.stderr).strip()[-3000:]
        raise BuildError(f"{' '.join(map(str, command))[:300]} failed:\n{said}")
    return done.stdout


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def empty_folder(path: Path) -> Path:
    remove(path)
    path.mkdir(parents=True)
    return path


def install(source: Path, target: Path, mode: int = 0o644) -> None:
    """Copy with a fixed mode, whatever the checkout's is."""
    target.parent.mkdir(parents=True, exist_ok=True)
    target.unlink(missing_ok=True)
    shutil.copyfile(source, target)
    target.chmod(mode)


@contextmanager
def alone(name: str) -> Iterator[None]:
    """A named lock, so that builds that share the cache take turns."""
    CACHE.mkdir(parents=True, exist_ok=True)
    with (CACHE / f"{name}.turn").open("w") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield


def stage(name: str, inputs: object, make: Callable[[Path], None]) -> Path:
    """The folder that `make` fills. It is made again only when `inputs` change."""
    folder, stamp = CACHE / name, CACHE / f"{name}.made-from"
    key = hashlib.sha256(repr(inputs).encode()).hexdigest()
    with alone(name):
        if not (folder.is_dir() and stamp.exists() and stamp.read_text() == key):
            print(f"Making {name}", flush=True)
            stamp.unlink(missing_ok=True)
            make(empty_folder(folder))
            stamp.write_text(key)
    return folder
