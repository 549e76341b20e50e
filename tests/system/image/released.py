"""The images of earlier releases, each built from its commit by its own recipe."""

import sys
from pathlib import Path
from typing import NamedTuple

from image.common import CACHE, PROJECT, alone, empty_folder, remove, run, stage


class Release(NamedTuple):
    commit: str
    save_format: int


RELEASES = {"2.0.0": Release("d2501d4", 2), "2.1.0": Release("7f2d050", 3)}


def image(release: Release) -> Path:
    @alone("build")  # the linked files below include apt's locks
    def build(folder):
        source, cache = empty_folder(folder / "source"), empty_folder(folder / "cache")
        run("git", "archive", "--output", folder / "source.tar", release.commit, cwd=PROJECT)
        run("tar", "--extract", "--file", folder / "source.tar", cwd=source)
        # It shares what is slow to fetch, and makes the rest in a cache of its own.
        for pattern in ("downloads", "apt-*", "tools*", "boot*", "kernel-debian*"):
            run("cp", "--archive", "--link", *CACHE.glob(pattern), cache)
        own = {"IMAGE_CACHE": str(cache), "PYTHONPATH": str(source / "firmware")}
        run(sys.executable, "-m", "image", "--or-newest", "--out", folder, cwd=source, env=own)
        for scratch in (source, cache, folder / "source.tar"):
            remove(scratch)

    return stage(f"released-{release.commit}", release.commit, build) / "dixit-scorekeeper.img.xz"
