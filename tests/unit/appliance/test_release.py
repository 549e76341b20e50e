"""What can be checked of a release without building it. `make test-release` checks a built one."""

import hashlib
import io
import lzma
import os
import random
import re
import subprocess
import sys
import tarfile
from types import SimpleNamespace

import pytest

from dixit_scorekeeper.appliance import places
from dixit_scorekeeper.appliance.supervisor import header
from image import licences, release, xz
from image.common import PROJECT
from tools import get_actionlint


def test_the_guide_names_only_the_one_image():
    pages = [PROJECT / "README.md", *PROJECT.glob("hardware/*.md"), *PROJECT.glob("docs/*.md")]
    text = "".join(path.read_text() for path in pages)
    assert set(re.findall(r"dixit-scorekeeper[\w-]*\.img\.xz", text)) == {release.IMAGE}


@pytest.mark.parametrize("count", [1, 2, 3, 4, 127])
def test_joined_streams_are_one_stream_of_the_same_bytes(count):
    chance = random.Random(count)
    pieces = [chance.randbytes(chance.choice((1, 128, 256, 20_000))) for _ in range(count)]
    one_stream = lzma.LZMADecompressor()
    unpacked = one_stream.decompress(xz.joined([lzma.compress(each, preset=0) for each in pieces]))
    assert unpacked == b"".join(pieces) and one_stream.eof and not one_stream.unused_data


def test_images_that_share_a_piece_compress_it_once(tmp_path, monkeypatch):
    compressed = []
    monkeypatch.setattr(xz, "PIECE", 4)
    compressor = xz.Compressor(SimpleNamespace(command=lambda name: [name]))
    compressor._stream = lambda piece: compressed.append(piece) or lzma.compress(piece, preset=0)
    for image in (b"headsamesameend", b"HEADsamesameend"):
        (tmp_path / "card").write_bytes(image)
        digest = compressor.compress(tmp_path / "card", tmp_path / "card.xz")
        assert lzma.decompress((tmp_path / "card.xz").read_bytes()) == image
        assert digest == hashlib.sha256(image).hexdigest()
    assert sorted(compressed) == [b"HEAD", b"end", b"head", b"same"]


def test_imagers_list_has_what_its_schema_requires(tmp_path):
    (tmp_path / release.IMAGE).write_bytes(bytes(7))
    listed = release.imager_list(tmp_path, "digest", "https://host.example/v1/", "2026-01-01")
    required = dict.fromkeys(("name", "description", "icon", "url", "release_date"), str)
    required |= {"extract_size": int, "image_download_size": int, "devices": list}
    [entry] = listed["os_list"]
    assert {key: type(entry[key]) for key in required} == required
    assert entry["url"] == "https://host.example/v1/dixit-scorekeeper.img.xz"
    assert (entry["extract_sha256"], entry["image_download_size"]) == ("digest", 7)
    assert all(set(each["tags"]) < set(entry["devices"]) for each in listed["imager"]["devices"])


def test_the_sources_include_what_a_package_was_built_with(tmp_path):
    lines = (
        "busybox-static\t1:1.37-6+b3\tDebian: busybox=1:1.37-6 glibc=2.41-12\tGPL-2\n",
        "libc6\t2.41-13\tDebian: glibc=2.41-13\tLGPL-2.1\n",
        "busybox\t1:1.37-6+b3\tDebian: busybox=1:1.37-6\tGPL-2\n",
        "segno\t1.6\tPyPI: segno\tBSD\n",
    )
    licences.write_list(lines, tmp_path)
    sources = licences.debian_sources(tmp_path / "packages.tsv")
    assert sources == ["busybox=1:1.37-6", "glibc=2.41-12", "glibc=2.41-13"]


@pytest.mark.parametrize(
    ("option", "report"),
    [("--build=table", "table-8-usb"), ("--downloads=host.example/v1", "is no web address")],
)
def test_a_wrong_option_is_refused_before_anything_is_built(tmp_path, option, report):
    command = (sys.executable, "-m", "image", option)
    cache = {"IMAGE_CACHE": str(tmp_path / "cache")}
    done = subprocess.run(command, cwd=PROJECT, env=os.environ | cache, capture_output=True)
    assert done.returncode == 2 and report in done.stderr.decode()
    assert not (tmp_path / "cache").exists()


def test_each_kernel_loads_its_own_modules(tmp_path, monkeypatch):
    loaded = []
    monkeypatch.setattr(places, "BOOT", tmp_path)
    monkeypatch.setattr(header, "command", lambda _, module: loaded.append(module))
    modules = [tmp_path / f"modules/{own}/usb/00-none.ko" for own in (".", os.uname().release)]
    for module in modules:
        module.parent.mkdir(parents=True)
        module.touch()
        header.load_modules("usb")
    assert loaded == modules


def test_actionlint_is_taken_only_with_its_checksum(tmp_path, monkeypatch):
    packed = tmp_path / f"actionlint_{get_actionlint.VERSION}_linux_amd64.tar.gz"
    with tarfile.open(packed, "w:gz") as archive:
        entry = tarfile.TarInfo("actionlint")
        entry.size = 7
        archive.addfile(entry, io.BytesIO(b"program"))
    monkeypatch.setattr(get_actionlint, "RELEASE", tmp_path.as_uri())
    target = tmp_path / "actionlint"
    with pytest.raises(OSError, match="wrong checksum"):
        get_actionlint.download("linux_amd64", target)
    assert not target.exists()
    digest = hashlib.sha256(packed.read_bytes()).hexdigest()
    monkeypatch.setitem(get_actionlint.SHA256, "linux_amd64", digest)
    get_actionlint.download("linux_amd64", target)
    assert target.read_bytes() == b"program" and os.access(target, os.X_OK)
