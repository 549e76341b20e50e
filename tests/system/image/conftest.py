"""These tests boot the image that `make image` wrote. See docs/image-building.md."""

from pathlib import Path
from types import SimpleNamespace

import pytest

from dixit_scorekeeper.appliance.caretaker import report
from image.card import BOOT
from image.common import PROJECT
from tests.system.image.card import Card, extract_system, unpacked
from tests.system.image.pi import Pi
from tests.system.image.table import REVEAL, Table

LONG = ("test_many_games", "test_ruined_sectors", "test_set_up", "test_system", "test_way_back")
SHARED = {"evening", "computer", "pi", "first_start", "logged_set_up"}


def pytest_addoption(parser):
    parser.addoption("--built", type=Path, default=Path("build"), help="where the image is")
    parser.addoption("--power-cuts", type=int, default=1000)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share a running Pi or its log stay in one process, and long ones begin early."""
    items.sort(key=lambda item: item.path.stem not in LONG)
    for item in items:
        for shared in SHARED.intersection(item.fixturenames):
            item.add_marker(pytest.mark.xdist_group(shared))


@pytest.fixture(scope="session")
def built(request):
    return request.config.getoption("--built").absolute()


@pytest.fixture(scope="session")
def flash(built, tmp_path_factory):
    def flash(config=None, source=None, *, first_start=False, quick=True):
        """The built card has a config and its first report, unless `first_start`.

        Later starts use the quick settings, which halve the time that QEMU takes to boot.
        """
        image = source or unpacked(built / "dixit-scorekeeper.img.xz")
        card = Card(image, tmp_path_factory.mktemp("pi") / "card.img")
        if not (source or first_start):
            config = config or (PROJECT / "config/default.yaml").read_text()
            card.put("doctor.txt", report.summarise([]).text)
            if quick:
                card.start_quickly()
        if config is not None:
            card.put("dixit-scorekeeper.yaml", config)
        return card

    return flash


@pytest.fixture(scope="session")
def system(built, tmp_path_factory):
    """The files of the image's root."""
    folder = tmp_path_factory.mktemp("system") / "root"
    return extract_system(built / "dixit-scorekeeper.update", folder)


@pytest.fixture(scope="session")
def evening(flash):
    """A whole game on an I2C panel, with every write to the card logged."""
    card = flash(REVEAL)
    before = flash(source=card.path)
    with Pi(card, log_writes=True) as pi:
        pi.says("ready")
        table = Table(pi)
        table.matches()
        table.sit([1, 2, 3, 4]).play_to_the_end()
        pi.says("the caretaker is at work")
    boot_writes = [at for at in pi.wires.written if at < BOOT.start + BOOT.size]
    return SimpleNamespace(pi=pi, table=table, before=before, boot_writes=boot_writes)
