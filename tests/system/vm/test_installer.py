"""The installer's later runs, in the order of a device's life. They share one machine."""

import pytest

from tests.system.vm.machine import AS_USER, CONFIG, DATA, INSTALL, SERVICE
from tests.system.vm.rig import QUICK, SEATING, Rig

CURRENT = f"/opt/{SERVICE}/current"
PACKAGE = "/home/ada/dixit/firmware/dixit_scorekeeper"
FILES = "find /etc /opt /usr/local /boot/firmware -type f,l -printf '%p %s %l\\n' | sort"
SPI = QUICK + "display: {interface: spi, driver: sh1106}\n"


@pytest.fixture
def rig(rigs, vm):
    vm.unpack_source()
    rig = rigs()
    rig.play(SEATING)
    return rig


def plays_on(rig):
    rig.restart_twin()
    rig.play(rig.round())
    return rig.saved_game_is_the_twins() and rig.vm.read(CONFIG).decode() == rig.config


def test_a_dry_run_and_refusals_change_nothing(vm):
    before = vm.sh(FILES), vm.show("MainPID")
    assert "would" in vm.sh(f"{AS_USER} '{INSTALL} --dry-run --spi --fast-boot'")
    assert "needs root" in vm.sh(f"{AS_USER} {INSTALL}", status=2)
    assert "mkfs.ext4 -L dixit-data" in vm.sh(f"{INSTALL} --read-only", status=2)
    assert (vm.sh(FILES), vm.show("MainPID")) == before
    assert vm.sh("find /home/ada/dixit ! -user ada") == ""


def test_a_failed_upgrade_leaves_the_old_version_working(rig, vm):
    before = vm.sh(FILES)
    # It passes every trial that needs no pins, and dies as the service.
    vm.sh(f"echo 'raise SystemExit(3)' >> {PACKAGE}/cli/run.py")
    assert "taken back" in vm.sh(f"{INSTALL} --fast-boot", status=1)
    assert vm.sh(FILES) == before
    assert plays_on(rig)


def test_an_upgrade_with_spi_and_a_fast_boot(rig, vm, tmp_path):
    vm.sh(f"echo 'UPGRADED = True' >> {PACKAGE}/errors.py")
    assert "sudo reboot" in vm.sh(f"{INSTALL} --spi --fast-boot --radios-off")
    vm.sh(f"{CURRENT}/bin/python -c 'from dixit_scorekeeper.errors import UPGRADED'")
    assert len(vm.sh(f"ls /opt/{SERVICE}/releases").split()) == 1
    assert plays_on(rig)
    vm.write(CONFIG, SPI)
    vm.reboot()
    assert vm.sh("systemctl is-enabled apt-daily.timer", status=1) == "masked"
    rig.close()
    on_spi = Rig(vm, tmp_path / "0", SPI)
    vm.wait_for_service()
    assert plays_on(on_spi)
    assert "/dev/spidev0.0" in vm.sh(f"{SERVICE} doctor")
    on_spi.close()


def test_a_read_only_system_still_saves(rig, vm):
    vm.shut_down()
    with (vm.folder / "data.img").open("wb") as disk:
        disk.truncate(64 * 2**20)
    vm.boot()
    vm.wait_for_service()
    vm.sh("mkfs.ext4 -q -L dixit-data /dev/vdd && udevadm settle")
    # On a Pi, each kernel's package has made an initramfs, and the firmware loads one of them.
    initrd = f"/boot/initrd.img-{vm.sh('uname -r')}"
    vm.sh(f"touch {initrd} /boot/vmlinuz-$(uname -r)")
    vm.write("/etc/initramfs-tools/conf.d/rig", "MODULES=list\nCOMPRESS=gzip\nCOMPRESSLEVEL=1\n")
    vm.write(
        "/usr/share/initramfs-tools/modules.d/rig",
        "crc32c_generic\next4\nvirtio_pci\nvirtio_blk\nvirtio_console\n",
    )
    swap = "[Service]\nType=oneshot\nExecStart=touch /run/swapped\n"
    vm.write("/usr/lib/systemd/system/dphys-swapfile.service", swap)
    vm.sh(f"{INSTALL} --read-only")
    vm.initrd = vm.folder / "initrd"
    vm.initrd.write_bytes(vm.read(initrd))
    vm.reboot()
    rig.after_boot()
    assert vm.sh("findmnt -no FSTYPE /") == "overlay"
    vm.sh("systemctl start dphys-swapfile && test ! -e /run/swapped")
    rig.expect()
    rig.play(rig.round())
    vm.sh("touch /vanishes && sync /vanishes")
    vm.cut_power()
    vm.boot()
    rig.after_boot()
    vm.sh("test ! -e /vanishes")
    assert plays_on(rig)
    assert "read-only, with no swap file" in vm.sh(f"{SERVICE} doctor")
    assert "--no-read-only" in vm.sh(INSTALL, status=2)

    # With its partition gone it still starts, and warns.
    vm.shut_down()
    (vm.folder / "data.img").rename(vm.folder / "unplugged.img")
    vm.boot()
    vm.wait_for_service()
    assert "vanish" in vm.journal()
    vm.sh(f"{INSTALL} --no-read-only")
    vm.shut_down()
    (vm.folder / "unplugged.img").rename(vm.folder / "data.img")
    vm.boot()
    rig.after_boot()
    assert vm.sh("findmnt -no FSTYPE /") == "ext4"
    vm.sh("systemctl start dphys-swapfile && test -e /run/swapped")
    assert plays_on(rig)


def test_uninstalling_keeps_the_games(rig, vm):
    vm.sh(f"systemctl stop {SERVICE}")
    kept = vm.read(f"{DATA}/games.db"), vm.read(CONFIG)
    vm.sh(f"{INSTALL} --uninstall")
    assert (vm.read(f"{DATA}/games.db"), vm.read(CONFIG)) == kept
    assert vm.sh(f"find /etc /opt /usr/local -name '*dixit*'; getent passwd {SERVICE}", 2) == ""
    assert vm.read("/boot/firmware/config.txt") == (vm.image / "config.txt").read_bytes()
    assert vm.sh("systemctl is-enabled apt-daily.timer") == "enabled"
