"""A first start's writes to the card are replayed up to each sector, as a power cut leaves them."""

from types import SimpleNamespace

import pytest

from image.card import BOOT
from image.common import BuildError, empty_folder
from tests.system.image import replay
from tests.system.image.card import tools
from tests.system.image.test_set_up import BUILDS, builder_at, set_up, switch_on

CONFIG, WIRED = "dixit-scorekeeper.yaml", BUILDS["hat-adafruit"]


def boot_partition(card):
    partition = card.path.with_name("boot.fat")
    partition.write_bytes(card.read(BOOT.start, BOOT.size))
    return partition


def lasting_files(partition):
    """All but the report, drafts and what a check has salvaged. None if one cannot be read."""
    folder = empty_folder(partition.with_name("files"))
    try:
        tools()("mcopy", "-s", "-i", partition, "::", folder)
    except BuildError:
        return None
    return {
        str(path.relative_to(folder)): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and path.suffix not in (".new", ".REC") and path.name != "doctor.txt"
    }


@pytest.fixture(scope="module")
def logged_set_up(flash):
    card = flash(first_start=True)
    card.start_quickly()
    before = flash(source=card.path)
    with switch_on(card, WIRED, log_writes=True) as pi:
        set_up(pi, WIRED)
        pi.says("blink code 0", times=2)
        pi.settles()
    fresh, finished = (lasting_files(boot_partition(each)) for each in (before, card))
    assert finished.keys() - fresh.keys() == {CONFIG}
    known = {"no config": fresh, "the config": finished, "a broken file": None}
    writes, partition, left = replay.logged_writes(pi), boot_partition(before), {}
    for at, write in enumerate(writes):
        if write[0] < BOOT.start + BOOT.size:
            replay.apply([write], partition, BOOT.start)
            files = lasting_files(partition)
            left[at] = next((name for name in known if known[name] == files), "other files")
    return SimpleNamespace(before=before, writes=writes, left=left, finished=finished)


def test_no_cut_leaves_a_part_of_the_config_or_harms_another_file(logged_set_up):
    left = list(logged_set_up.left.values())
    print({each: left.count(each) for each in left})
    assert "other files" not in left and {"no config", "the config"} <= set(left)


def test_each_cut_that_breaks_a_file_is_mended_and_the_card_is_set_up_for_good(
    flash, logged_set_up
):
    cuts = [at for at, left in logged_set_up.left.items() if left == "a broken file"]
    assert cuts, "FAT has no journal, so some cut should break the file that is being written"
    for cut in cuts:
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
