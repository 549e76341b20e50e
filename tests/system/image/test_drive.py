"""The USB drive and updates. Through dummy_hcd the guest is also the computer at the other end."""

import json
import random
import shutil

import pytest

from dixit_scorekeeper.appliance.messages import Say
from dixit_scorekeeper.appliance.supervisor.program import question, told
from dixit_scorekeeper.appliance.update import update
from dixit_scorekeeper.config.loader import parse_settings
from image import card as layout
from image.card import BOOT, SYSTEMS
from tests.system.image import replay
from tests.system.image.card import tools
from tests.system.image.hands import PiHands
from tests.system.image.pi import Pi
from tests.system.image.table import REVEAL, Table
from tests.system.image.updates import MOST_OF_AN_UPDATE, labelled_systems
from tests.unit.appliance.whole import rounds_in

# The port of the computer, which can be switched off.
UNPLUGGED = "/sys/bus/usb/devices/1-0:1.0/usb1-port1/disable"
# As the `eject` command does it: SCSI_IOCTL_DOORUNLOCK, and then CDROMEJECT.
EJECT = (
    "import fcntl, os, sys; drive = os.open(sys.argv[1], os.O_NONBLOCK);"
    "sys.exit(fcntl.ioctl(drive, 0x5381) or fcntl.ioctl(drive, 0x5309))"
)
OLD_BACKUP = "tests/fixtures/export-1.json"
SMALL_UPDATE = 3_000_000
LITTER = (
    "mkdir .fseventsd .Spotlight-V100 .Trashes 'System Volume Information';"
    "echo x > 'System Volume Information/IndexerVolumeGuid';"
    "echo x > .DS_Store; echo x > ._dixit-scorekeeper.yaml; echo x > Thumbs.db"
)


class Computer:
    def __init__(self, pi):
        self.pi = pi

    def plug_in(self):
        self.pull_cable()
        offers = self.pi.console.count("the drive is offered")
        self.pi.shell(f"echo 0 > {UNPLUGGED}")
        self.pi.says("the drive is offered", times=offers + 1)
        mount = "mount -t vfat -o iocharset=ascii /dev/sd? /run/usb 2> /dev/null"
        self.pi.shell(f"busybox mkdir -p /run/usb; until {mount}; do sleep 1; done")
        return self

    def pull_cable(self):
        self.pi.shell(f"echo 1 > {UNPLUGGED}; umount -l /run/usb 2> /dev/null; sleep 1")

    def run(self, commands):
        return self.pi.shell(f"cd /run/usb; {commands}".replace("mkdir", "busybox mkdir"))

    def eject(self, and_hear):
        heard, frames = self.pi.console.count(f"dixit: {and_hear}"), len(self.pi.wires.frames)
        self.pi.shell(f"umount /run/usb && python3 -S -c '{EJECT}' /dev/sd?")
        self.pi.says(and_hear, times=heard + 1)
        self.pi.until(lambda: len(self.pi.wires.frames) > frames, "a notice on the panel")


@pytest.fixture(scope="module")
def next_version(built, tmp_path_factory):
    """The same system with a later version's stamp, which makes its digest another."""
    path = tmp_path_factory.mktemp("update") / "next.update"
    shutil.copyfile(built / "dixit-scorekeeper.update", path)
    update.seal(path, update.RELEASE._replace(version=(99, 0, 0)))
    return path


@pytest.fixture(scope="module")
def computer(flash, next_version, request):
    card = flash(REVEAL)
    # At the top of the partition, an update would be taken at once.
    tools()("mmd", "-i", f"{card.path}@@{BOOT.start}", "::later")
    card.put("later/next.bin", next_version.read_bytes())
    card.put("old-games.bin", (request.config.rootpath / OLD_BACKUP).read_bytes())
    with Pi(card, shell=True) as pi:
        pi.says("the drive is offered")
        yield Computer(pi)


def writes_to_boot(pi):
    return [at for at in pi.wires.follow().written if at < BOOT.start + BOOT.size]


def test_the_drive_holds_the_files_and_litter_changes_nothing(computer):
    names = computer.plug_in().run("busybox ls").split()
    assert {"backup.json", "scores.csv", "score-sheets.html", "doctor.txt"} <= set(names)
    assert computer.run("cat dixit-scorekeeper.yaml") == REVEAL.strip()
    assert "Nothing to fix" in computer.run("cat doctor.txt")
    computer.run(LITTER)
    computer.eject(and_hear="no change")
    assert not writes_to_boot(computer.pi)


def test_a_pulled_cable_keeps_an_edit_on_the_drive_and_a_wrong_file_changes_nothing(computer):
    computer.plug_in().run("echo 'langage: fr' > dixit-scorekeeper.yaml; sync")
    assert computer.plug_in().run("cat dixit-scorekeeper.yaml") == "langage: fr"
    computer.eject(and_hear="bad config 1")
    assert not writes_to_boot(computer.pi) and computer.pi.console.count("dixit: ready") == 1


def test_a_config_that_darkens_the_panel_goes_away_by_itself(computer):
    pi = computer.pi
    computer.plug_in().run("echo 'display: {address: 0x3d}' > dixit-scorekeeper.yaml")
    computer.eject(and_hear="not confirmed")
    pi.says("the config is on trial")
    table = Table(pi)
    table.sim.loop.send(told(Say("not confirmed")))
    table.sim.wait(0)
    table.matches()
    assert not writes_to_boot(pi)
    assert pi.shell("cat /var/lib/dixit-scorekeeper/last-good-config.yaml") == REVEAL.strip()


def test_a_confirmed_config_and_a_backup_are_applied(computer):
    pi, config = computer.pi, "encoder: {switch: 10}"
    computer.plug_in().run(f"echo '{config}' > dixit-scorekeeper.yaml")
    computer.run("cat /boot/firmware/old-games.bin > '#1 backup.json'")
    games = len(json.loads(pi.card.get("old-games.bin"))["games"])
    starts = pi.console.count("dixit: ready")
    computer.eject(and_hear="the config is on trial")
    pi.says("ready", times=starts + 1)
    table = Table(pi)
    table.sim.loop.send(question(lambda keep: None))
    table.sim.wait(0)
    table.hands = PiHands(pi, parse_settings(config.encode(), "the config on trial"))
    table.play("cw").on_the_pins("click")
    pi.says(f"games taken {games}")
    pi.says("ready", times=starts + 2)
    assert pi.card.get("dixit-scorekeeper.yaml").decode().strip() == config
    assert len(json.loads(computer.plug_in().run("cat backup.json"))["games"]) == games > 0


def test_with_no_eject_a_click_applies_an_edit_and_the_drives_own_backup(computer):
    pi, counted = computer.pi, computer.pi.console.count
    assert "2098" not in computer.plug_in().run("busybox ls -l --full-time")
    asked, taken, starts = map(counted, ("edits wait", "games taken", "dixit: ready"))
    computer.run(
        "cat backup.json > /run/own; cat /run/own > backup.json;"
        "echo '# by a click' >> dixit-scorekeeper.yaml; cd /; umount /run/usb"
    )
    pi.says("edits wait", times=asked + 1)
    pi.pause(5)
    assert b"by a click" not in pi.card.get("dixit-scorekeeper.yaml")
    Table(pi).on_the_pins("click")
    pi.says("games taken", times=taken + 1)
    pi.says("ready", times=starts + 1)
    assert b"by a click" in pi.card.get("dixit-scorekeeper.yaml")


def test_an_update_by_the_drive_keeps_the_games(computer, flash, next_version):
    pi = computer.pi
    before = computer.plug_in().run("cat scores.csv")
    computer.run("cat /boot/firmware/later/next.bin > dixit-scorekeeper.update")
    computer.eject(and_hear="updating")
    pi.writes(MOST_OF_AN_UPDATE)
    assert pi.ends() == "restart"
    with Pi(flash(source=pi.card.path), shell=True) as pi:
        pi.says("updated")
        pi.says("the drive is offered")
        assert update.check(next_version) in pi.shell("cat /proc/1/environ")
        assert Computer(pi).plug_in().run("cat scores.csv") == before


def test_a_round_that_the_card_refuses_is_in_both_backups_and_comes_back(flash):
    games, rescue = "/var/lib/dixit-scorekeeper", "rescued-games-1.json"
    with Pi(flash(REVEAL), shell=True) as pi:
        pi.says("the drive is offered")
        table = Table(pi).sit([1, 2, 3, 4])
        *most, last = table.next_round()
        table.play(" ".join(most))
        pi.shell(f"mount -o bind {games} {games} && mount -o remount,bind,ro {games}")
        table.on_the_pins(last)
        pi.says("rescued")
        pi.says("the drive is offered", times=2)
        computer = Computer(pi).plug_in()
        assert rounds_in(computer.run("cat backup.json").encode()) == [1]
        computer.run("echo '# never applied' >> dixit-scorekeeper.yaml; sync")
        pi.says("edits wait")
    assert rounds_in(pi.card.get(rescue)) == [1]

    with Pi(flash(source=pi.card.path), shell=True) as pi:
        pi.says("rescue loaded '1'")
        pi.says("edits lost")
        pi.says("the drive is offered")
        assert rounds_in(Computer(pi).plug_in().run("cat backup.json").encode()) == [1]
        assert rescue not in pi.shell("busybox ls /boot/firmware")


def test_a_power_cut_during_an_update_leaves_the_old_system_or_the_new(flash, tmp_path):
    # It never starts, so a few of the installer's chunks will do.
    (root := tmp_path / "root").mkdir()
    (root / "noise").write_bytes(random.Random(1).randbytes(SMALL_UPDATE))
    layout.write_update(tools(), root, tmp_path / "small.update")
    card = flash()
    card.put("NEW.UPDATE", (tmp_path / "small.update").read_bytes())
    before = flash(source=card.path)
    with Pi(card, log_writes=True) as pi:
        pi.says("updating")
        pi.writes(SMALL_UPDATE * 2 // 3)
        assert pi.ends() == "restart"
    assert not writes_to_boot(pi)
    writes, starts = replay.logged_writes(pi), pi.wires.write_starts
    label = max(n for n, (address, _) in enumerate(writes) if address == SYSTEMS[1].start)
    cuts = [*replay.spread(20, writes, starts), *(replay.Cut(label, way) for way in replay.WAYS)]
    outcomes = []
    for cut in [*cuts, replay.Cut(len(writes) - 1, "dropped")]:
        after = type(card)(before.path, pi.folder / "cut.img")
        replay.apply(cut.survivors(writes, starts), after.path)
        outcomes.append(labelled_systems(after))
    print(f"{len(outcomes)} cuts: {outcomes.count([1])} old, {outcomes.count([1, 2])} new")
    assert {tuple(each) for each in outcomes} == {(1,), (1, 2)}

    # With half a label, the old system starts and takes the update again.
    replay.apply([*writes[:label], (writes[label][0], writes[label][1][:40])], before.path)
    with Pi(before) as pi:
        pi.says("updating")
        assert "dixit: ready" in pi.console and "updated" not in pi.console
