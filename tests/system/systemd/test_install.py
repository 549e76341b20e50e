"""The installer in a scratch root. tests/system/vm runs it for real."""

import sys

import pytest

from dixit_scorekeeper.config.loader import load_settings
from dixit_scorekeeper.config.settings import Settings
from tests.system.systemd.scratch import CONFIG_TXT, NAME, Scratch

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs GNU tools")

EVERY_OPTION = ("--spi", "--fast-boot", "--radios-off", "--read-only")


@pytest.fixture
def pi(tmp_path):
    return Scratch(tmp_path)


@pytest.fixture
def used(pi):
    """Installed, running, and with a config and games of its own."""
    pi.install()
    pi.config.write_text("language: fr\n")
    (pi.data / "games.db").write_text("games")
    pi.answer("lsblk", "rootfs ext4\ndixit-data ext4")
    pi.service_runs()
    return pi


def test_a_first_install(pi):
    assert "sudo reboot" in pi.install()
    boot = (pi.boot / "config.txt").read_text()
    assert boot.startswith(CONFIG_TXT) and "spi" not in boot and "wifi" not in boot
    assert "[all]\ndtoverlay=\ndtparam=i2c_arm=on\ndtparam=i2c_arm_baudrate=400000\n" in boot
    assert load_settings(pi.config) == Settings()
    assert (pi.root / "usr/local/bin" / NAME).resolve().is_file()
    assert f"enable {NAME}" in pi.calls and "useradd --system" in pi.calls


def test_spi_reaches_the_first_config(pi):
    pi.install("--spi")
    assert load_settings(pi.config).display.interface == "spi"
    assert "dtparam=spi=on" in (pi.boot / "config.txt").read_text()


@pytest.mark.parametrize(
    ("spoil", "options", "cause"),
    [
        (lambda pi: (pi.root / "etc/rpi-issue").unlink(), (), "not Raspberry Pi OS"),
        (lambda pi: pi.write("etc/os-release", "VERSION_CODENAME=bullseye"), (), "bullseye"),
        (lambda pi: (pi.boot / "config.txt").unlink(), (), "config.txt"),
        (lambda pi: pi.answer("id", "1000"), (), "needs root"),
        (lambda pi: pi.answer("findmnt", "overlay"), (), "--no-read-only"),
        (lambda pi: None, ("--read-only",), "mkfs.ext4 -L dixit-data"),
        (lambda pi: None, ("--fast",), "unknown option"),
        (lambda pi: None, ("--config",), "needs a file"),
        (lambda pi: None, ("--config", "nowhere.yaml"), "cannot read"),
        (lambda pi: None, ("--uninstall", "--spi"), "no other option"),
    ],
)
def test_a_refusal_changes_nothing(pi, spoil, options, cause):
    spoil(pi)
    before = pi.files()
    assert cause in pi.install(*options, status=2)
    assert pi.files() == before and "apt-get" not in pi.calls


@pytest.mark.parametrize("options", [(), EVERY_OPTION, ("--uninstall",)])
def test_a_dry_run_only_looks(used, options):
    before = used.files()
    assert "would" in used.install("--dry-run", *options)
    assert used.files() == before
    looks = ("findmnt", "lsblk", "mountpoint", "dpkg-query", "getent")
    assert all(call.startswith(looks) or " is-" in call for call in used.calls.splitlines())


def test_an_upgrade_keeps_the_config_the_games_and_the_options(used):
    used.install(*EVERY_OPTION)
    old, before = used.current.resolve(), used.files()
    used.install()
    assert used.current.resolve().is_dir() and not old.exists()
    changed = {path for path, _ in before.items() ^ used.files().items()}
    assert all(path.startswith((f"opt/{NAME}/releases", f"opt/{NAME}/current")) for path in changed)
    assert used.config.read_text() == "language: fr\n"


@pytest.mark.parametrize(
    "failing",
    [
        "apt-get.*polkitd",
        "venv --system",
        "pip install.*source",
        "sim --script",
        f"{NAME} status",
        "import request_lines|import gpiochip_open",
        "config.overlays",
        "update-initramfs",
        "apt-get.*busybox overlayroot",
        "systemctl start",
    ],
)
def test_a_failed_upgrade_puts_everything_back(used, failing):
    before = used.files()
    assert "failed at" in used.install(*EVERY_OPTION, failing=failing, status=1)
    assert used.files() == before
    turns = [call for call in used.calls.splitlines() if call.startswith("systemctl st")]
    assert turns[-1:] in ([], [f"systemctl start {NAME}"])


def test_a_failed_first_install_leaves_nothing(pi):
    before = pi.files()
    pi.install(failing="enable ", status=1)
    assert pi.files() == before and f"userdel {NAME}" in pi.calls


def test_without_gpiod_it_goes_on_with_lgpio(pi):
    assert "going on with lgpio" in pi.install(failing="gpiod>=2|from gpiod")
    assert "python3-dev" in pi.calls


def test_a_given_config_replaces_the_old_one_which_is_kept(used, tmp_path):
    (tmp_path / "mine.yaml").write_text("display: {interface: “spi”}\n")
    used.install("--config", tmp_path / "mine.yaml")
    assert used.config.read_text() == "display: {interface: “spi”}\n"
    assert (used.boot / f"{NAME}.yaml.old").read_text() == "language: fr\n"
    assert "dtparam=spi=on" in (used.boot / "config.txt").read_text()


def test_each_option_can_be_taken_back(used):
    (used.root / "etc/cloud").mkdir()
    boot = {path: (used.boot / path).read_text() for path in ("config.txt", "cmdline.txt")}
    used.install(*EVERY_OPTION)
    assert "overlayroot=tmpfs:recurse=0" in (used.boot / "cmdline.txt").read_text()
    assert "disable-wifi" in (used.boot / "config.txt").read_text()
    assert (used.root / "etc/cloud/cloud-init.disabled").exists()
    used.install("--no-spi", "--no-fast-boot", "--radios-on", "--no-read-only")
    assert boot == {path: (used.boot / path).read_text() for path in boot}
    assert used.calls.count("unmask") == 1 and "unmask apt-daily.timer" in used.calls
    assert not (used.root / "etc/cloud/cloud-init.disabled").exists()


def test_the_parts_in_the_config_get_their_overlays_and_lose_them_again(used):
    boot = used.boot / "config.txt"
    before = boot.read_text()
    used.reads_the_config()
    used.config.write_text(
        "players: [{pin: 7}, Bo, Cy]\ndisplay: {interface: spi}\n"
        "sound: {pin: 18}\npower: {off_pin: 26}\n"
    )
    # Until the reboot SPI holds GPIO 7, so the service cannot start, and that is no failure.
    assert "sudo reboot" in used.install(failing="systemctl start")
    assert boot.read_text().splitlines()[-6:-1] == [
        "dtparam=spi=on",
        "dtparam=audio=off",
        "dtoverlay=spi0-1cs,no_miso",
        "dtoverlay=pwm,pin=18,func=2",
        "dtoverlay=gpio-poweroff,gpiopin=26",
    ]
    assert "config.txt" not in used.install("--dry-run")
    used.config.write_text("")
    used.install("--no-spi")
    assert boot.read_text() == before


def test_a_fast_boot_turns_off_audio_and_the_display_driver_and_keeps_the_led(used):
    used.install("--fast-boot")
    lines = (used.boot / "config.txt").read_text().splitlines()
    above = lines[: lines.index("dtparam=audio=off")]
    assert [line for line in above if line.startswith("dtoverlay")] == ["dtoverlay="]
    assert not [line for line in lines if "_led_" in line]


def test_a_read_only_system_gets_the_overlay_in_every_initramfs_and_no_swap_file(used):
    before = used.files()
    used.install("--read-only")
    added = {path: text for path, text in used.files().items() if path not in before}
    assert added[f"usr/share/initramfs-tools/modules.d/{NAME}"] == b"overlay\n"
    assert used.calls.index("overlayroot") < used.calls.index("update-initramfs -u -k all")
    assert added[f"etc/rpi/swap.conf.d/90-{NAME}.conf"] == b"[Main]\nMechanism=zram\n"
    argument = (used.boot / "cmdline.txt").read_bytes().split()[-1]
    condition = added[f"etc/systemd/system/dphys-swapfile.service.d/{NAME}.conf"].split()[-1]
    assert condition == b"ConditionKernelCommandLine=!" + argument
    used.install("--no-read-only")
    assert not [path for path in used.files() if "swap" in path or "initramfs" in path]


def test_an_empty_lgpio_is_not_taken_for_a_pin_library(pi):
    said = pi.install(failing="gpiod>=2|from gpiod|from lgpio import", status=1)
    assert "neither gpiod 2 nor lgpio" in said and "lgpio>=0.2" in pi.calls


def test_lines_added_on_a_laptop_survive(used):
    boot = used.boot / "config.txt"
    boot.write_bytes(boot.read_bytes().replace(b"\n", b"\r\n") + b"gpu_mem=16\r\n")
    used.install("--spi")
    assert boot.read_text().count("i2c_arm=on") == 1 and "gpu_mem=16" in boot.read_text()


def test_uninstalling_leaves_only_the_games_and_the_config(pi):
    before = pi.files()
    pi.install("--spi", "--fast-boot", "--radios-off")
    (pi.data / "games.db").write_text("games")
    pi.install("--uninstall")
    left = {path for path, _ in before.items() ^ pi.files().items()}
    assert left == {f"var/lib/{NAME}/games.db", f"boot/firmware/{NAME}.yaml"}
