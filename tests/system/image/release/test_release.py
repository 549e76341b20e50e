"""The files that `make release` wrote, as someone who downloads them would use them."""

import fnmatch
import json
import subprocess
import tarfile
import zipfile

import pytest

from dixit_scorekeeper.appliance.update import update
from dixit_scorekeeper.sim.oled import EmulatedOled
from image import licences
from image.card import BOOT, SIZE, SYSTEMS
from image.common import PROJECT, sha256
from image.release import IMAGE, MISSING, SOURCE
from tests.system.image.card import tools, unpacked
from tests.system.image.pi import Pi
from tests.system.image.table import Table
from tests.system.image.test_set_up import BUILDS, set_up_and_play


@pytest.fixture(scope="module")
def folder(built):
    return built / "release"


@pytest.fixture
def download(folder, flash):
    def download(build=None):
        config = build and (PROJECT / f"config/{build}.yaml").read_text()
        return flash(config, source=unpacked(folder / IMAGE))

    return download


def test_every_file_has_its_checksum(folder):
    command = ("sha256sum", "--check", "--strict", "SHA256SUMS")
    said = subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout
    others = {path.name for path in folder.iterdir()} - {"SHA256SUMS"}
    assert set(said.splitlines()) == {f"{name}: OK" for name in others}


def test_the_one_card_has_no_config_and_is_as_imager_expects(folder, download):
    card, image = download(), folder / IMAGE
    assert list(folder.glob("*.img.xz")) == [image]
    listing = tools()("mdir", "-b", "-i", f"{card.path}@@{BOOT.start}", "::").splitlines()
    assert "::/config.txt" in listing and "::/dixit-scorekeeper.yaml" not in listing
    digest = update.check(folder / "dixit-scorekeeper.update")
    assert card.read(SYSTEMS[0].start, update.SECTOR) == update.label(1, digest)
    listed = json.loads((folder / "os_list.json").read_text())["os_list"]
    [entry] = (each for each in listed if each["url"].endswith(f"/{image.name}"))
    assert (entry["extract_size"], entry["extract_sha256"]) == (SIZE, sha256(card.path))
    assert entry["image_download_size"] == image.stat().st_size
    assert (folder / entry["icon"].rpartition("/")[2]).exists()


def test_beside_both_kernels_there_is_room_for_an_update(folder, download):
    card = download("table-8")
    card.put("dixit-scorekeeper.update", (folder / "dixit-scorekeeper.update").read_bytes())
    partition = card.path.with_name("boot.fat")
    partition.write_bytes(card.read(BOOT.start, BOOT.size))
    print(tools()("fsck.fat", "-n", partition))


def test_the_archives_hold_what_their_names_say(folder):
    wanted = {
        "*-site.zip": {"index.html", "app-*/licences.txt"},
        "*-board.zip": {"table-F_Cu.gtl", "table-PTH.drl"},
        "*-case.zip": {"stl/lid-8.stl", "parameters.scad"},
        "*.whl": {"dixit_scorekeeper/cli/__init__.py"},
    }
    for pattern, names in wanted.items():
        [path] = folder.glob(pattern)
        with zipfile.ZipFile(path) as archive:
            assert [name for name in names if not fnmatch.filter(archive.namelist(), name)] == []


def test_each_packages_source_is_there_or_is_said_to_be_missing(folder):
    with tarfile.open(folder / SOURCE) as archive:
        names = archive.getnames()
    assert "dixit-scorekeeper/image/small.config" in names
    missing = (folder / MISSING).read_text().split() if (folder / MISSING).exists() else []
    sources = licences.debian_sources(folder / "dixit-scorekeeper.packages.tsv")
    assert {"linux", "busybox", "glibc"} <= {source.partition("=")[0] for source in sources}
    for source in sources:
        name, version = source.split("=")
        description = f"{name}_{version.rpartition(':')[2]}.dsc"
        assert (f"debian/{description}" in names) != (description in missing)


@pytest.mark.parametrize("build", BUILDS)
def test_the_card_sets_itself_up_and_plays(download, build):
    card = download()
    assert card.flavour() == "debian"
    set_up_and_play(card, BUILDS[build])


def test_one_line_picks_the_small_kernel_and_the_drive_finds_its_modules(download):
    card = download("hat-waveshare")
    as_flashed = card.get("config.txt")
    assert as_flashed.endswith(b"\n#os_prefix=small/\n")
    card.put("config.txt", as_flashed.replace(b"#os_prefix", b"os_prefix"))
    assert all(name.startswith("small/") for name in card.boot_files().values())
    with Pi(card, chips=(), shell=True) as pi:
        pi.wires.oled = EmulatedOled("sh1106", 180)
        pi.says("ready")
        Table(pi).sit([1, 2, 3])
        pi.says("the caretaker is at work")
        assert pi.shell("busybox uname -r").endswith("-dixit")
        pi.until(lambda: "usb_f_mass_storage" in pi.shell("cat /proc/modules"), "the drive", 120)
    card.put("config.txt", as_flashed)
    assert card.flavour() == "debian"
