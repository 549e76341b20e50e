"""Tests on a real kernel. `make test-vm` builds the image and runs them: see docs/vm-proof.md."""

import itertools
import shutil
from pathlib import Path

import pytest

from tests.system.vm.machine import DISKS, INSTALL, Machine, copy_disks
from tests.system.vm.rig import QUICK, Rig

MEASURED = pytest.StashKey[list[str]]()


def pytest_addoption(parser):
    parser.addoption("--image", type=Path, help="the folder that image/build.sh filled")
    parser.addoption("--cuts", type=int, default=30, help="how many power cuts")


def pytest_terminal_summary(terminalreporter, config):
    terminalreporter.section("measured")
    for line in config.stash.get(MEASURED, []):
        terminalreporter.line(line)


@pytest.fixture(scope="session")
def measured(pytestconfig):
    return pytestconfig.stash.setdefault(MEASURED, []).append


@pytest.fixture(scope="session")
def image(pytestconfig):
    if not pytestconfig.getoption("image"):
        pytest.exit("run these with `make test-vm`", 2)
    return pytestconfig.getoption("image").absolute()


@pytest.fixture(scope="module")
def machines(image, tmp_path_factory):
    """Makes machines from copies of the given disks, and ends them."""
    made = []

    def make(disks):
        made.append(Machine(image, tmp_path_factory.mktemp("vm"), disks))
        return made[-1]

    yield make
    for machine in made:
        machine.cut_power()
        for name in DISKS:
            (machine.folder / name).unlink(missing_ok=True)


@pytest.fixture(scope="session")
def installed(image, tmp_path_factory):
    """Disks on which the installer has run once. They last until the image is built again."""
    disks = image / "installed"
    if not disks.exists():
        machine = Machine(image, tmp_path_factory.mktemp("install"), image)
        try:
            machine.boot()
            machine.unpack_source()
            machine.sh("systemctl is-system-running --wait", status=None)
            assert "sudo reboot" in machine.sh(INSTALL)
            machine.shut_down()
        finally:
            machine.cut_power()
        copy_disks(machine.folder, image / "installing")
        (image / "installing").rename(disks)
        shutil.rmtree(machine.folder)
    return disks


@pytest.fixture(scope="module")
def vm(machines, installed):
    """Installed and rebooted. The tests of one file share it."""
    machine = machines(installed)
    machine.boot()
    machine.wait_for_service()
    return machine


@pytest.fixture
def rigs(vm, tmp_path):
    """Starts the service with no games and the given config."""
    made, numbers = [], itertools.count()

    def start(config=QUICK, before="true"):
        if vm.process is None:  # an earlier test powered it off
            vm.boot()
            vm.wait_for_service()
        made.append(Rig(vm, tmp_path / str(next(numbers)), config))
        made[-1].start_afresh(before)
        return made[-1]

    yield start
    for rig in made:
        rig.close()
