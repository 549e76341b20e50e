from pathlib import Path

import pytest

from dixit_scorekeeper.store.disk.volatile import saves_would_vanish

CARD = "20 1 179:2 / / rw,noatime shared:1 - ext4 /dev/mmcblk0p2 rw\n"
READ_ONLY_SYSTEM = (
    "24 27 0:22 / /media/root-rw rw - tmpfs tmpfs-root rw\n"
    "27 1 0:23 / / rw shared:1 - overlay overlayroot rw,lowerdir=/media/root-ro,"
    "upperdir=/media/root-rw/overlay,workdir=/media/root-rw/overlay-workdir/_\n"
)
CONTAINER = "27 1 0:23 / / rw - overlay overlay rw,lowerdir=/l,upperdir=/host/diff,workdir=/w\n"
PARTITION = "30 27 179:3 / /saves rw - ext4 /dev/mmcblk0p3 rw\n"
MEMORY = "31 20 0:30 / /saves rw - tmpfs tmpfs rw\n"


@pytest.mark.parametrize(
    ("mounts", "folder", "vanishes"),
    [
        (CARD, "/saves/dixit", False),
        (CARD + MEMORY, "/saves/dixit", True),
        (CARD + MEMORY, "/saves-too", False),
        (CARD + MEMORY + PARTITION, "/saves", False),
        (CARD + MEMORY.replace("/saves", r"/my\040saves"), "/my saves/dixit", True),
        (READ_ONLY_SYSTEM, "/saves/dixit", True),
        (READ_ONLY_SYSTEM + PARTITION, "/saves/dixit", False),
        (CONTAINER, "/saves", False),
        ("nonsense\n", "/saves", False),
    ],
)
def test_where_saves_would_vanish(tmp_path, mounts, folder, vanishes):
    (tmp_path / "mountinfo").write_text(mounts)
    (tmp_path / "link").symlink_to(folder)
    assert saves_would_vanish(Path(folder), tmp_path / "mountinfo") is vanishes
    assert saves_would_vanish(tmp_path / "link", tmp_path / "mountinfo") is vanishes


def test_no_warning_where_it_cannot_be_told(tmp_path):
    assert not saves_would_vanish(tmp_path, tmp_path / "missing")
