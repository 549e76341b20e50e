"""What it takes to offer the USB drive: instructions, and on a full card memory."""

import pytest

from dixit_scorekeeper.appliance import places
from dixit_scorekeeper.appliance.update import update
from dixit_scorekeeper.appliance.usb.exports import export_files
from dixit_scorekeeper.store.store import Store
from image.card import GAMES
from tests.support.evenings import MOST_GAMES, evening, shelf, twelves
from tests.system.image.card import tools
from tests.system.image.pi import Pi
from tests.system.image.table import REVEAL

MOST_INSTRUCTIONS = 2.5e9
# A Zero 2 W's 512 MB, less the firmware's 64. The emulated board has twice as much.
MEMORY = "448M"


@pytest.fixture
def card_with(flash, built, tmp_path):
    def make(games):
        """These games were there at the last plug-in, and one more has been played."""
        card, folder, config = (
            flash(REVEAL, quick=False),
            tmp_path / "games",
            tmp_path / "config.yaml",
        )
        config.write_text(REVEAL)
        with Store.open(folder) as store:
            store.add(games)
            export_files(folder, config, update.check(built / "dixit-scorekeeper.update"))
            store.add([evening(99)])
        put_on(card, folder)
        return card

    return make


def put_on(card, folder):
    there = f"/{places.GAMES.name}"
    files = {path: f"{there}/{path.name}" for path in folder.iterdir()}
    lines = [f"mkdir {there}", f"cd {there}", *(f"write {path} {path.name}" for path in files)]
    for name in (there, *files.values()):
        lines += [f"set_inode_field {name} {field} {places.USER}" for field in ("uid", "gid")]
    script = folder.with_name("script")
    script.write_text("\n".join(lines) + "\n")
    tools()("debugfs", "-w", "-f", script, f"{card.path}?offset={GAMES.start}")


def games_in_the_backup(pi):
    image = places.SCRATCH / "drive/drive.img"
    return int(pi.shell(f"mcopy -i {image} ::backup.json - | busybox wc -l")) - 2


def test_the_drive_with_200_games_of_which_one_is_new(card_with):
    """Just after power on, so no file is in memory. The computer's side of USB is counted too."""
    with Pi(card_with(shelf(199)), shell=True) as pi:
        pi.says("the caretaker is at work")
        began = pi.qmp("query-replay")["icount"]
        assert "the drive is offered" not in pi.console
        pi.says("the drive is offered")
        instructions = pi.qmp("query-replay")["icount"] - began
        print(f"{instructions:,} instructions")
        assert games_in_the_backup(pi) == 200
    assert instructions <= MOST_INSTRUCTIONS


def test_the_stated_number_of_games_fits_the_card_and_the_memory(card_with):
    card = card_with(twelves(MOST_GAMES - 1))
    name = card.boot_files()["cmdline"]
    card.put(name, f"{card.get(name).decode().strip()} mem={MEMORY}")
    with Pi(card, shell=True) as pi:
        pi.says("the drive is offered")
        print(pi.shell(f"busybox grep Mem /proc/meminfo; busybox df -m {places.GAMES}"))
        assert pi.shell("busybox grep oom_kill /proc/vmstat") == "oom_kill 0"
        assert games_in_the_backup(pi) == MOST_GAMES
        report = pi.shell(f"mcopy -i {places.SCRATCH}/drive/drive.img ::doctor.txt -")
        assert f"{MOST_GAMES} games" in report and "nearly full" not in report
