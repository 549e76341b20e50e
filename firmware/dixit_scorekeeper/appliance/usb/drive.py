"""The USB drive as a file in memory. The program's user runs all of this.

mtools makes and reads the drive, so the kernel never mounts what a host has written.
"""

import hashlib
import os
import re
import shutil
import subprocess
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from dixit_scorekeeper.appliance import places
from dixit_scorekeeper.appliance.rescue import unsaved
from dixit_scorekeeper.appliance.usb.changes import Marks, Offer, changed, is_litter, mark_of
from dixit_scorekeeper.errors import UserError

IMAGE = "drive.img"
# The sheets can be large, so they are never read back. Their size and date show any edit.
_SHEETS = ("score-sheets.html", "scores.csv")
_BACKUP = "backup.json"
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
Then look at the panel, and click to apply the changes. Ejecting the drive applies them too.
If the panel asks whether to keep this config, answer Yes within a minute.
To see the drive again, unplug the cable and plug it in.
"""


def make(folder: Path, report: str, release: str, earlier: Offer | None = None) -> Offer:
    """Writes the image into `folder`. What a host changed in an `earlier` one there is kept."""
    from dixit_scorekeeper.appliance.usb.exports import export_files, likely_time

    kept = _changes_to_keep(folder, earlier) if earlier else {}
    image = folder / IMAGE
    image.unlink(missing_ok=True)
    files = _fresh((folder if kept else _fresh(folder)) / "ours")
    try:
        exports = export_files(places.GAMES, places.CONFIG, release)
    except UserError as error:
        report = f"{report}\nThe saved games are not on the drive: {error}\n"
        # With a folder that has no games, only the unsaved ones are exported.
        exports = export_files(folder / "none", places.CONFIG, release) if unsaved.read() else []
    marks = write_files(files, report)
    for name, path in (kept or {}).items():
        (files / name).parent.mkdir(parents=True, exist_ok=True)
        path.replace(files / name)
    sizes = [*(path.stat().st_size for path in files.rglob("*")), *(each.size for each in exports)]
    sectors = ((sum(sizes) + _FREE_BYTES) // 2**20 + 1) * 2048
    date = likely_time(places.GAMES)
    shape = ("-C", "-T", str(sectors), "-h", "64", "-s", "32", "-v", "SCOREKEEPER")
    _mtools("mformat", image, *shape, date=date)
    for export in exports:
        marks[export.name] = _pour(export.chunks, image, export.name, date)
    if exports:
        _mtools("mattrib", image, "-a", f"::/{_BACKUP}")  # see `unpack`
    _mtools("mcopy", image, "-s", "-o", *sorted(files.iterdir()), "::", date=date)
    shutil.rmtree(files)
    shutil.rmtree(folder / "theirs", ignore_errors=True)
    return Offer(tuple(marks.items()), has_edits=bool(kept), lost_edits=kept is None)


def write_files(files: Path, report: str) -> dict[str, str]:
    """Writes every file except the exports of the games. Returns the mark of each file."""
    shutil.copytree(places.READY_CONFIGS, files / "ready-configs")
    if places.CONFIG.is_file():
        shutil.copyfile(places.CONFIG, files / places.CONFIG.name)
    for rescue in places.BOOT.glob(places.RESCUES):  # it may hold games that the card lacks
        with suppress(OSError):
            shutil.copyfile(rescue, files / rescue.name)
    (files / "doctor.txt").write_text(report)
    (files / "README.txt").write_text(_README)
    return {str(each.relative_to(files)): mark_of(each) for each in files.rglob("*.*")}


def unpack(folder: Path, offer: Offer) -> tuple[Path, Offer]:
    """Copies the drive's files into a folder, and only reads the image. Raises CalledProcessError.

    Compare the files with the offer that this returns.
    """
    files, image, offered = _fresh(folder / "theirs"), folder / IMAGE, dict(offer.marks)
    names = [line.removeprefix("::/").removesuffix("/") for line in _listing(image)]
    # mtools takes each name as a pattern, in which some characters have a meaning.
    wanted = {re.sub(r"[^\w.-]+", "*", name, flags=re.ASCII) for name in names if _is_read(name)}
    if wanted:
        _mtools("mcopy", image, "-s", "-n", *(f"::/{name}" for name in wanted), files)
    for name in set(_SHEETS).intersection(names):
        (files / name).unlink(missing_ok=True)
        if (entry := _entry(image, name)) != offered.get(name):
            (files / name).write_text(entry)
    # Every system sets the archive bit of a file that it writes. Only that shows that the
    # backup was copied back over itself, to restore a game that has been deleted since.
    if _BACKUP in names and "A" in _mtools("mattrib", image, f"::/{_BACKUP}").split("::")[0]:
        offer = replace(offer, marks=tuple(each for each in offer.marks if each[0] != _BACKUP))
    return files, offer


def edits(folder: Path, offer: Offer) -> Marks:
    """The name and mark of each file that was changed. Raises CalledProcessError."""
    files, offer = unpack(folder, offer)
    marks = tuple((path.name, mark) for path, mark in changed(files, offer))
    shutil.rmtree(files)
    return marks


def _is_read(name: str) -> bool:
    return name not in _SHEETS and not is_litter(name)


def _changes_to_keep(folder: Path, offer: Offer) -> dict[Path, Path] | None:
    """Where each edited file goes on the new drive, and where it is. None if they are lost."""
    try:
        files, offer = unpack(folder, offer)
    except subprocess.CalledProcessError:
        return None
    kept = {}
    for path, _ in changed(files, offer):
        name = path.relative_to(files)
        if str(name).lower() == _BACKUP:  # it must not hide the new backup
            names = (Path(f"backup ({number}).json") for number in count(2))
            name = next(each for each in names if not (files / each).exists())
        if path.name not in _SHEETS:
            kept[name] = path
    return kept


def _pour(chunks: Iterable[bytes], image: Path, name: str, date: int) -> str:
    digest, command = hashlib.sha256(), ("mcopy", "-i", image, "-", f"::{name}")
    with subprocess.Popen(command, stdin=subprocess.PIPE, env=_environment(date)) as copying:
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


def _mtools(tool: str, image: Path, *arguments: str | Path, date: int = 0) -> str:
    command = (tool, "-i", image, *arguments)
    done = subprocess.run(
        command,
        check=True,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        errors="replace",
        env=_environment(date),
    )
    return done.stdout


def _environment(date: int) -> dict[str, str]:
    """Windows and macOS mark the FAT while it is in use, and mtools would take that for damage."""
    return {**os.environ, "MTOOLS_SKIP_CHECK": "1", "SOURCE_DATE_EPOCH": str(date)}


def _fresh(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    return folder
