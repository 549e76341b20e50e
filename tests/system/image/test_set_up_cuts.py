"""A first start's writes to the card are replayed up to each sector, as a power cut leaves them."""

import re
import shutil
import struct
from contextlib import suppress
from types import SimpleNamespace

import pytest

from image.card import BOOT
from image.common import HERE, BuildError, empty_folder
from tests.system.image import replay
from tests.system.image.card import tools
from tests.system.image.test_set_up import BUILDS, builder_at, set_up, switch_on

CONFIG, WIRED = "dixit-scorekeeper.yaml", BUILDS["hat-adafruit"]
CHECK = re.search(r"(fsck\.fat .*) \$boot", (HERE / "init/init").read_text())[1].split()
ENTRY = 32


def boot_partition(card):
    partition = card.path.with_name("boot.fat")
    partition.write_bytes(card.read(BOOT.start, BOOT.size))
    return partition


def lasting_files(partition):
    """All but the report and what a check has salvaged. None if one cannot be read."""
    folder = empty_folder(partition.with_name("files"))
    try:
        tools()("mcopy", "-s", "-i", partition, "::", folder)
    except BuildError:
        return None
    return {
        str(path.relative_to(folder)): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and path.suffix != ".REC" and path.name != "doctor.txt"
    }


def checked(partition):
    copy = shutil.copyfile(partition, partition.with_name("checked.fat"))
    with suppress(BuildError):  # it ends with 1 if it has mended something
        tools()(*CHECK, copy)
    return copy


def put_the_draft_last_in_its_sector(card):
    """The worst case, as a laptop's hidden files can make it: a rename then takes two writes."""
    reserved, tables, sectors = struct.unpack_from("<14xHB5xH", card.read(BOOT.start, 512))
    root = card.read(BOOT.start + 512 * (reserved + tables * sectors), 512 * ENTRY)
    used = root[::ENTRY].index(0)
    for number in range(-(used + 1) % (512 // ENTRY)):
        card.put(f"FILE{number}", "from a laptop")


@pytest.fixture(scope="module")
def logged_set_up(flash):
    card = flash(first_start=True)
    card.start_quickly()
    put_the_draft_last_in_its_sector(card)
    before = flash(source=card.path)
    with switch_on(card, WIRED, log_writes=True) as pi:
        set_up(pi, WIRED)
        pi.says("blink code 0", times=2)
        pi.settles()
    fresh, finished = (lasting_files(boot_partition(each)) for each in (before, card))
    assert finished.keys() - fresh.keys() == {CONFIG}
    known = {"no config": fresh, "the config": finished}
    writes, partition, left, broken = replay.logged_writes(pi), boot_partition(before), [], []
    for at, write in enumerate(writes):
        if write[0] < BOOT.start + BOOT.size:
            replay.apply([write], partition, BOOT.start)
            files = lasting_files(checked(partition))
            left.append(next((name for name in known if known[name] == files), f"harm at {at}"))
            broken += [at] * (lasting_files(partition) is None)
    return SimpleNamespace(
        before=before, writes=writes, left=left, broken=broken, finished=finished
    )


def test_after_the_check_every_cut_leaves_no_config_or_the_whole_one(logged_set_up):
    left = logged_set_up.left
    print({each: left.count(each) for each in left}, len(logged_set_up.broken), "broke a file")
    assert set(left) == {"no config", "the config"}


def test_a_card_whose_cut_broke_a_file_mends_itself_and_is_set_up_for_good(flash, logged_set_up):
    assert logged_set_up.broken, "FAT has no journal, so some cut should break a file"
    for cut in logged_set_up.broken:
        card = flash(source=logged_set_up.before.path)
        replay.apply(logged_set_up.writes[: cut + 1], card.path)
        with switch_on(card, WIRED) as pi:
            pi.says("the caretaker is at work")
            if "its set-up is not finished" in card.get("doctor.txt").decode():
                builder_at(pi, WIRED).set_up()
                pi.says("blink code 0", times=2)
            pi.settles()
        partition = boot_partition(card)
        assert lasting_files(partition) == logged_set_up.finished
        tools()("fsck.fat", "-n", partition)
