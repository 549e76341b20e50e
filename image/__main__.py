"""`python -m image`, as `make image`, `make release` and `make image-lock` run it."""

import argparse
import os
import sys
from pathlib import Path
from urllib.parse import urlsplit

from image import lock
from image.apt import Gone
from image.build import KERNELS, build
from image.common import PROJECT, BuildError
from image.lock import Lock
from image.release import release


def _address(text: str) -> str:
    parts = urlsplit(text)
    if text and not (parts.scheme in ("http", "https") and parts.netloc):
        raise argparse.ArgumentTypeError(f"{text} is no web address: it must begin with https://")
    return text


def _arguments() -> argparse.Namespace:
    builds = sorted(path.stem for path in PROJECT.glob("config/*.yaml"))
    parser = argparse.ArgumentParser(prog="python -m image")
    parser.add_argument("--kernel", choices=KERNELS, default="debian")
    parser.add_argument("--build", choices=builds, help="a config, in place of the set-up")
    parser.add_argument("--out", type=Path, default=PROJECT / "build")
    parser.add_argument("--lock", action="store_true", help="pin the newest packages, and stop")
    parser.add_argument(
        "--or-newest", action="store_true", help="take the newest packages if a pinned one is gone"
    )
    parser.add_argument(
        "--release", type=Path, metavar="SITE", help="write OUT/release, with the site built there"
    )
    parser.add_argument("--downloads", type=_address, default="", help="where a release will be")
    return parser.parse_args()


def _make(packages: Lock, arguments: argparse.Namespace) -> None:
    out = arguments.out.absolute()
    if arguments.release:
        release(packages, arguments.release, arguments.downloads, out / "release")
    else:
        config = PROJECT / f"config/{arguments.build}.yaml" if arguments.build else None
        build(packages, arguments.kernel, config, out)


def main() -> None:
    arguments = _arguments()
    os.umask(0o022)
    if arguments.lock:
        lock.write(lock.newest())
        return
    try:
        _make(lock.read(), arguments)
    except Gone as gone:
        if not arguments.or_newest:
            raise BuildError(
                f"{gone}: run `make image-lock`, or set DEBIAN_MIRROR to a snapshot that has it"
            ) from None
        print(f"Using the newest packages, because {gone}.")
        _make(lock.newest(), arguments)


try:
    main()
except BuildError as error:
    sys.exit(f"image: {error}")
