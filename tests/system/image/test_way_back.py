"""A card of each earlier release, with games on it, takes this release as an update."""

import shutil

import pytest

from dixit_scorekeeper.appliance.partition.saves import NAMES
from dixit_scorekeeper.appliance.update import update
from dixit_scorekeeper.store.disk import files
from dixit_scorekeeper.store.format.rows import FORMAT
from dixit_scorekeeper.ui.drawing.canvas import Canvas
from dixit_scorekeeper.ui.drawing.panel import lay_out
from dixit_scorekeeper.ui.screens import news
from image.card import GAMES, SYSTEMS
from image.common import empty_folder
from tests.system.image import released
from tests.system.image.card import tools, unpacked
from tests.system.image.pi import Pi
from tests.system.image.table import REVEAL, Table
from tests.system.image.updates import MOST_OF_AN_UPDATE, labelled_systems
from tests.unit.appliance import sweep
from tests.unit.appliance.recording import EARLIER
from tests.unit.appliance.test_erase_blocks import erase_blocks_of

# It has opened the saves, and so upgraded them, when it asks for the table.
DIES = "def as_stored(*_):\n    raise RuntimeError('the saves are open')\n"


@pytest.fixture(params=released.RELEASES)
def release(request):
    return released.RELEASES[request.param]


@pytest.fixture
def card(flash, release):
    """Three games are over, and the power was cut at the last press of a fourth's third round."""
    card = flash(REVEAL, source=unpacked(released.image(release)))
    card.write(GAMES.start, sweep.card("cut").write(card.path.with_name("partition")).read_bytes())
    if formats_in(saves_on(card)) != {release.save_format}:
        with Pi(card) as pi:  # that release writes the saves anew, in its own way
            pi.says("blink code 0")
    assert formats_in(saves_on(card)) == {release.save_format}
    return card


def saves_on(card):
    partition = card.path.with_name("partition")
    partition.write_bytes(card.read(GAMES.start, GAMES.size))
    assert sweep.quiet_check(partition, empty_folder(card.path.with_name("work")))
    return sweep.games_folder(partition, card.path.with_name("games"))


def formats_in(folder):
    return {files.read_header(folder / name).version for name in NAMES}


def assert_the_copies_lie_apart(card):
    """On what the update has really left: each erase block that holds a save is ruined in turn."""
    bench = sweep.Bench(empty_folder(card.path.with_name("bench")))
    left = sweep.as_it_lies(card.path.with_name("partition"), shown=3)
    left.write(bench.partition)
    main, spare = (erase_blocks_of(bench, name) for name in NAMES)
    assert spare and spare.isdisjoint({0, *main})
    for ruin in sweep.erase_block_ruins({0, *main, *spare}):
        assert bench.verdict(left, [ruin.written()]) == "repaired", ruin


def finish_the_round(pi, table):
    """On the pins alone, since an earlier release draws other pictures."""
    written = len(pi.wires.follow().written)
    table.on_the_pins(table.next_round()[-1])
    pi.until(lambda: len(pi.wires.written) > written, "a save")
    pi.pause(3)


def has_every_game(folder, rounds):
    games, current = sweep.games_in(folder)
    return games == [*EARLIER, current] and len(current.standing.rounds) == rounds


def test_it_takes_this_update_and_the_game_goes_on(card, built):
    before = shutil.copytree(saves_on(card), card.path.with_name("before"))
    card.put("dixit-scorekeeper.update", (built / "dixit-scorekeeper.update").read_bytes())
    with Pi(card) as pi:
        pi.says("updating")
        pi.writes(MOST_OF_AN_UPDATE)
        assert pi.ends() == "restart"
    # As large as some hundred games, so that the panel must tell of the upgrade.
    longer = f"sif /dixit-scorekeeper/games.db size {2**20}"
    tools()("debugfs", "-w", "-R", longer, f"{card.path}?offset={GAMES.start}")
    with Pi(card) as pi:
        pi.says("the update has proved itself")
        pi.says("the caretaker is at work")
        assert "blink code 0" in pi.console and "dixit: updated" in pi.console
        assert lay_out(Canvas(news.upgrading())).pixels() in dict(pi.wires.frames)
        table = Table(pi, before)
        table.play(table.next_round()[-1])
        assert table.status["rounds"] == 3 and "updating" not in pi.console
        pi.pause(3)  # the spare gets the round after the panel has shown it
    assert b"\nproven\n" in card.read(SYSTEMS[1].start, update.SECTOR)
    saves = saves_on(card)
    assert formats_in(saves) == {FORMAT} and has_every_game(saves, 3)
    assert_the_copies_lie_apart(card)


def test_it_comes_back_and_plays_if_this_update_dies(card, release, system, tmp_path):
    root = shutil.copytree(system, tmp_path / "root", symlinks=True)
    next(root.rglob("app/runtime/restore.pyc")).with_suffix(".py").write_text(DIES)
    tools()("mkfs.erofs", "--quiet", "-b4096", "-zlz4", "--all-root", tmp_path / "dies", root)
    update.seal(path := tmp_path / "dies")
    label = update.label(2, update.check(path))
    card.write(SYSTEMS[1].start, label + path.read_bytes()[update.SECTOR :])
    with Pi(card) as pi:
        assert pi.ends() == "restart"
    assert "the saves are open" in pi.console and "the older system comes back" in pi.console
    saves = saves_on(card)
    assert labelled_systems(card) == [1] and formats_in(saves) == {release.save_format}
    with Pi(card) as pi:
        pi.says("blink code 0")
        finish_the_round(pi, Table(pi, saves))
    saves = saves_on(card)
    assert formats_in(saves) == {release.save_format} and has_every_game(saves, 3)
