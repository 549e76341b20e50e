"""The USB drive as a file in memory. The program's user runs all of this.

mtools makes and reads the drive, so the kernel never mounts what a host has written.
"""

import hashlib
import shutil
import subprocess
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from dixit_scorekeeper.appliance import places
from dixit_scorekeeper.appliance.usb.changes import Offer, changed, is_litter, mark_of
from dixit_scorekeeper.errors import UserError

IMAGE = "drive.img"
# The sheets can be large, so they are never read back. Their size and date show any edit.
_SHEETS = ("score-sheets.html", "scores.csv")
# Room for an update, which is at most a system partition.
_FREE_BYTES = 100 * 2**20
_README = """\
Dixit scorekeeper (unofficial)

score-sheets.html       every game, to look at or to print
scores.csv              every game, for a spreadsheet
backup.json             every game, to keep somewhere safe
dixit-scorekeeper.yaml  the settings
doctor.txt              a check of the build

To change the settings, edit dixit-scorekeeper.yaml, or copy a file from ready-configs to here.
To bring games back, copy a backup to here. To update, copy the update file to here.
Then EJECT the drive, and look at the panel. Until you eject, nothing changes.
If the panel asks whether to keep this config, answer Yes within a minute.
To see the drive again, unplug the cable and plug it in.
"""


def make(folder: Path, report: str, release: str, earlier: Offer | None = None) -> Offer:
    """Writes the image into `folder`. What a host changed in an `earlier` one there is kept."""
    from dixit_scorekeeper.appliance.usb.exports import export_files

    kept = _changes_to_keep(folder, earlier) if earlier else {}
    files = _fresh((folder if kept else _fresh(folder)) / "ours")
    try:
        exports = export_files(places.GAMES, places.CONFIG, release)
    except UserError as error:
        exports, report = [], f"{report}\nThe games are not on the drive: {error}\n"
    marks = write_files(files, report)
    for name, path in kept.items():
        (files / name).parent.mkdir(parents=True, exist_ok=True)
        path.replace(files / name)
    sizes = [*(path.stat().st_size for path in files.rglob("*")), *(each.size for each in exports)]
    sectors = ((sum(sizes) + _FREE_BYTES) // 2**20 + 1) * 2048
    image = folder / IMAGE
    _mtools("mformat", image, "-C", "-T", str(sectors), "-h", "64", "-s", "32", "-v", "SCOREKEEPER")
    for export in exports:
        marks[export.name] = _pour(export.chunks, image, export.name)
    _mtools("mcopy", image, "-s", "-o", *sorted(files.iterdir()), "::")
    shutil.rmtree(files)
    shutil.rmtree(folder / "theirs", ignore_errors=True)
    return Offer(tuple(marks.items()))


def write_files(files: Path, report: str) -> dict[str, str]:
    """Writes every file except the exports of the games. Returns the mark of each file."""
    shutil.copytree(places.READY_CONFIGS, files / "ready-configs")
    if places.CONFIG.is_file():
        shutil.copyfile(places.CONFIG, files / places.CONFIG.name)
    (files / "doctor.txt").write_text(report)
    (files / "README.txt").write_text(_README)
    return {str(each.relative_to(files)): mark_of(each) for each in files.rglob("*.*")}


def unpack(folder: Path, offer: Offer) -> Path:
    """Copies the drive's files into a folder, and deletes the image. Raises CalledProcessError."""
    files, image, offered = _fresh(folder / "theirs"), folder / IMAGE, dict(offer.marks)
    try:
        for line in _listing(image):
            name = line.removeprefix("::/").removesuffix("/")
            if name in _SHEETS and _entry(image, name) != offered.get(name):
                (files / name).touch()
            if name in _SHEETS or is_litter(name):
                with suppress(subprocess.CalledProcessError):  # this only saves memory
                    _mtools("mdeltree", image, f"::/{name}")
        if _listing(image):
            _mtools("mcopy", image, "-s", "-n", "::/*", files)
    finally:
        image.unlink()
    return files


def _changes_to_keep(folder: Path, offer: Offer) -> dict[Path, Path]:
    with suppress(subprocess.CalledProcessError):
        files = unpack(folder, offer)
        paths = (path for path, _ in changed(files, offer) if path.name not in _SHEETS)
        return {path.relative_to(files): path for path in paths}
    return {}


def _pour(chunks: Iterable[bytes], image: Path, name: str) -> str:
    digest, command = hashlib.sha256(), ("mcopy", "-i", image, "-", f"::{name}")
    with subprocess.Popen(command, stdin=subprocess.PIPE) as copying:
        assert copying.stdin
        for chunk in chunks:
            copying.stdin.write(chunk)
            if name not in _SHEETS:
                digest.update(chunk)
    if copying.returncode:
        raise subprocess.CalledProcessError(copying.returncode, command)
    return _entry(image, name) if name in _SHEETS else digest.hexdigest()


def _listing(image: Path) -> list[str]:
    return _mtools("mdir", image, "-a", "-b", "::/").splitlines()


def _entry(image: Path, name: str) -> str:
    """A file's size and date from `mdir`, without the lines about the drive."""
    lines = _mtools("mdir", image, "-a", "-f", f"::/{name}").splitlines()
    return "".join(line for line in lines if ":" in line and "::" not in line)


def _mtools(tool: str, image: Path, *arguments: str | Path) -> str:
    command = (tool, "-i", image, *arguments)
    done = subprocess.run(
        command, check=True, stdin=subprocess.DEVNULL, capture_output=True, errors="replace"
    )
    return done.stdout


def _fresh(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    return folder
