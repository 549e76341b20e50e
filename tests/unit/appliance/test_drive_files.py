"""The USB drive's image, with mtools in the place of the computer."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from dixit_scorekeeper.appliance import places
from dixit_scorekeeper.appliance.usb import changes, drive
from dixit_scorekeeper.appliance.usb.backups import take_backups
from dixit_scorekeeper.appliance.usb.changes import Changes
from tests.unit.appliance.rig import BACKUP, FRENCH, TABLE, move_the_card_to

pytestmark = pytest.mark.skipif(not shutil.which("mformat"), reason="needs mtools")

GAMES = len(json.loads(BACKUP)["games"])
CONFIG = places.CONFIG.name


class Drive:
    def __init__(self):
        self.folder, self._copy = places.SCRATCH / "drive", places.SCRATCH / "copy"
        self._offer = drive.make(self.folder, "fine\n", "digest")

    def make_again(self):
        self._offer = drive.make(self.folder, "fine\n", "digest", self._offer)

    def mtools(self, tool, *arguments):
        command = (tool, "-i", self.folder / drive.IMAGE, *arguments)
        return subprocess.run(command, check=True, capture_output=True).stdout

    def drop(self, files):
        for name, data in files.items():
            self._copy.write_bytes(data)
            self.mtools("mcopy", "-o", self._copy, f"::{name}")
        return self

    def eject(self):
        return changes.sort(*drive.unpack(self.folder, self._offer))


@pytest.fixture
def usb(tmp_path, monkeypatch):
    move_the_card_to(tmp_path, monkeypatch)
    return Drive()


def test_litter_and_files_saved_unchanged_are_no_change(usb):
    usb.mtools("mmd", "::.Trashes", "::System Volume Information", "::LOST.DIR")
    litter = (".DS_Store", "._table-8.yaml", "Thumbs.db", "~$scores.csv", "a.yaml~")
    usb.drop(dict.fromkeys((*litter, ".Trashes/old.yaml"), b"\0\5\x16\7"))
    assert usb.drop({CONFIG: TABLE}).eject() == Changes()


def test_deleting_everything_is_no_change(usb):
    usb.mtools("mdeltree", "::*")
    assert usb.eject() == Changes()


def test_an_edited_sheet_and_a_file_in_a_folder_are_named(usb):
    found = usb.drop({"scores.csv": b"x", "ready-configs/mine.yaml": FRENCH}).eject()
    assert found == Changes(unused=("ready-configs/mine.yaml", "scores.csv"))


@pytest.mark.parametrize("name", [CONFIG, "Zoë.yml", "A.YML", "a [1].yaml", "設定.yaml"])
def test_a_config_comes_through_whole(usb, name):
    usb.drop({"new": FRENCH}).mtools("mattrib", "+h", "::new")
    usb.mtools("mren", "-o", "::new", f"::{name}")
    assert Path(usb.eject().config).read_bytes() == FRENCH


def test_a_drive_that_is_made_again_has_the_new_games_and_the_hosts_edits(usb, tmp_path):
    usb.drop({CONFIG: FRENCH, "backup (2).json": BACKUP})
    (tmp_path / "backup").write_bytes(BACKUP)
    take_backups([tmp_path / "backup"], places.GAMES)
    usb.make_again()
    assert len(json.loads(usb.mtools("mtype", "::backup.json"))["games"]) == GAMES
    found = usb.eject()
    assert [Path(each).read_bytes() for each in (found.config, *found.backups)] == [FRENCH, BACKUP]


def test_a_drive_that_the_computer_wiped_is_unreadable_and_is_made_anew(usb):
    (usb.folder / drive.IMAGE).write_bytes(bytes(2**20))
    usb.make_again()
    assert usb.mtools("mtype", f"::{CONFIG}") == TABLE
    (usb.folder / drive.IMAGE).write_bytes(bytes(2**20))
    with pytest.raises(subprocess.CalledProcessError):
        usb.eject()
