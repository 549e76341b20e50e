"""Everything that a release offers for download, in one folder."""

import json
import shutil
import sys
import tarfile
import tempfile
from pathlib import Path

from dixit_scorekeeper import __version__
from image import apt, card, licences
from image.build import IMAGE, build
from image.common import EPOCH, PROJECT, BuildError, alone, empty_folder, install, run, sha256
from image.lock import Lock
from web.builder.icons import icon

# Imager's tags. It counts a Zero 2 W as a Pi 3.
_BOARDS = {"Zero 2 W": "pi3-64bit", "3": "pi3-64bit", "4": "pi4-64bit"}
_ICON = "icon.png"
SOURCE, MISSING = "dixit-scorekeeper-source.tar", "MISSING-SOURCE.txt"


def release(packages: Lock, site: Path, downloads: str, out: Path) -> None:
    """`downloads` is the address of the folder that the files will be served from, or empty."""
    empty_folder(out)
    digest = build(packages, "both", None, out)
    if missing := _source(out / "dixit-scorekeeper.packages.tsv", out / SOURCE):
        (out / MISSING).write_text("".join(f"{name}\n" for name in missing))
    _wheel(out)
    shutil.make_archive(str(out / "dixit-scorekeeper-site"), "zip", site)
    shutil.make_archive(str(out / "dixit-scorekeeper-case"), "zip", PROJECT / "hardware/case")
    install(PROJECT / "hardware/gerbers/table.zip", out / "dixit-scorekeeper-board.zip")
    install(PROJECT / "hardware/bom.csv", out / "dixit-scorekeeper-parts.csv")

    if not downloads:
        print("No DOWNLOADS address was given, so Imager's list works only on this computer.")
    date = run("git", "log", "-1", "--format=%cs", cwd=PROJECT).strip()
    listed = imager_list(out, digest, downloads or out.as_uri(), date)
    (out / "os_list.json").write_text(json.dumps(listed, indent=2) + "\n")
    (out / _ICON).write_bytes(icon(40))
    # The checksums are written last, so a folder that has them is complete.
    sums = "".join(f"{sha256(path)}  {path.name}\n" for path in sorted(out.iterdir()))
    (out / "SHA256SUMS").write_text(sums)
    print(f"Wrote {out}")
    if missing:
        raise BuildError(
            f"the mirror did not give {len(missing)} source files, which {out / MISSING} names. "
            "The image works, but do not pass it on: try again, or set another DEBIAN_MIRROR"
        )


def imager_list(folder: Path, digest: str, downloads: str, date: str) -> dict[str, object]:
    """As doc/json-schema/os-list-schema.json in raspberrypi/rpi-imager describes it."""
    address = downloads.rstrip("/")
    boards = [
        {"name": f"Raspberry Pi {board}", "description": "", "tags": [tag]}
        for board, tag in _BOARDS.items()
    ]
    image = {
        "name": "Dixit scorekeeper",
        "description": f"Version {__version__}. Unofficial. Erases any games on the card.",
        "icon": f"{address}/{_ICON}",
        "url": f"{address}/{IMAGE}",
        "extract_size": card.SIZE,
        "extract_sha256": digest,
        "image_download_size": (folder / IMAGE).stat().st_size,
        "release_date": date,
        "init_format": "none",
        "devices": sorted(set(_BOARDS.values())),
    }
    return {"imager": {"devices": boards}, "os_list": [image]}


def _source(package_list: Path, target: Path) -> list[str]:
    """Packs the source of the card's packages and this project. Returns the missing files."""
    with alone("build"):
        debian = apt.sources(licences.debian_sources(package_list))
    ours = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=PROJECT)
    files = {f"debian/{path.name}": path for path, whole in debian.items() if whole}
    files |= {f"dixit-scorekeeper/{name}": PROJECT / name for name in ours.split("\0") if name}
    with tarfile.open(target, "w") as archive:
        for name, path in files.items():
            if path.is_file():
                archive.add(path, name, filter=_anonymous)
    return [path.name for path, whole in debian.items() if not whole]


def _anonymous(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.mtime, entry.uid, entry.gid, entry.uname, entry.gname = EPOCH, 0, 0, "", ""
    return entry


def _wheel(out: Path) -> None:
    # By way of an sdist, so that nothing left in build/ by an earlier wheel gets into it.
    with tempfile.TemporaryDirectory() as folder:
        run(sys.executable, "-m", "build", "--outdir", folder, PROJECT, cwd=Path(folder))
        wheel = next(Path(folder).glob("*.whl"))
        install(wheel, out / wheel.name)
