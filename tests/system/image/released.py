"""The image of release 2.0.0, built from that commit by its own recipe."""

import sys
from pathlib import Path

from image.common import CACHE, PROJECT, alone, empty_folder, remove, run, stage

COMMIT = "d2501d4"


def image() -> Path:
    @alone("build")  # the linked files below include apt's locks
    def build(folder):
        source, cache = empty_folder(folder / "source"), empty_folder(folder / "cache")
        run("git", "archive", "--output", folder / "source.tar", COMMIT, cwd=PROJECT)
        run("tar", "--extract", "--file", folder / "source.tar", cwd=source)
        # It shares what is slow to fetch, and makes the rest in a cache of its own.
        for pattern in ("downloads", "apt-*", "tools*", "boot*", "kernel-debian*"):
            run("cp", "--archive", "--link", *CACHE.glob(pattern), cache)
        own = {"IMAGE_CACHE": str(cache), "PYTHONPATH": str(source / "firmware")}
        run(sys.executable, "-m", "image", "--or-newest", "--out", folder, cwd=source, env=own)
        for scratch in (source, cache, folder / "source.tar"):
            remove(scratch)

    return stage("released", COMMIT, build) / "dixit-scorekeeper.img.xz"
