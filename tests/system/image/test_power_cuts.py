"""The card's writes during a real game are replayed up to a cut, and then checked as at a start."""

from bisect import bisect_right
from collections import Counter
from contextlib import closing

import pytest

from dixit_scorekeeper.store.store import Store
from image.card import GAMES
from image.common import empty_folder, run
from tests.system.image import replay
from tests.system.image.card import tools
from tests.system.image.pi import Pi
from tests.system.image.table import Table
from tests.unit.appliance.sweep import quiet_check

FULL_BOOTS = 5
# The control's card acknowledges this many write commands before it has stored them.
LYING_CACHE = 20


class Bench:
    """The check of the games' partition, run on a file."""

    def __init__(self, evening, folder):
        self.writes = replay.logged_writes(evening.pi)
        self.starts = [at for at in evening.pi.wires.write_starts if at < len(self.writes)]
        self._shown_at, self._folder, self.repairs = evening.table.shown_at, folder, 0
        self._rounds = evening.table.sim.stage.table.game.standing.rounds
        self._fresh = folder / "fresh"
        self._fresh.write_bytes(evening.before.read(GAMES.start, GAMES.size))
        run("fallocate", "--dig-holes", self._fresh)

    def games_after(self, survivors):
        partition, games = self._folder / "partition", empty_folder(self._folder / "games")
        run("cp", "--sparse=always", self._fresh, partition)
        replay.apply(survivors, partition, GAMES.start)
        work = empty_folder(self._folder / "work")
        assert quiet_check(partition, work)
        self.repairs += (work / "news").exists()
        tools()("debugfs", "-R", f"rdump /dixit-scorekeeper {games}", partition)
        return games / "dixit-scorekeeper"

    def verdict(self, cut, survivors):
        with closing(Store.open(self.games_after(survivors))) as store:
            game, games = store.load().game, store.count()
        rounds = game.standing.rounds if game else ()
        shown = bisect_right(self._shown_at, cut.at)
        if len(rounds) < shown:
            return "lost"
        if games > 1 or len(rounds) > shown + 1 or rounds != self._rounds[: len(rounds)]:
            return "doubled or changed"
        return "as shown" if len(rounds) == shown else "saved, and not yet shown"


@pytest.fixture(scope="module")
def bench(evening, tmp_path_factory):
    return Bench(evening, tmp_path_factory.mktemp("cuts"))


def test_no_shown_round_is_lost_or_doubled(bench, request):
    cuts = replay.spread(request.config.getoption("--power-cuts"), bench.writes, bench.starts)
    verdicts = [bench.verdict(cut, cut.survivors(bench.writes, bench.starts)) for cut in cuts]
    print(f"{len(set(cuts))} different cuts in {len(bench.starts)} write commands")
    print(f"{len(bench.writes)} sectors: {Counter(verdicts)}; {bench.repairs} repairs")
    bad = ("lost", "doubled or changed")
    assert [(cut, v) for cut, v in zip(cuts, verdicts, strict=True) if v in bad] == []


def test_control_a_card_that_lies_about_its_writes_loses_rounds(bench, evening):
    verdicts = Counter()
    for shown_at in evening.table.shown_at:
        stored = bench.starts[bisect_right(bench.starts, shown_at) - 1 - LYING_CACHE]
        verdicts[bench.verdict(replay.Cut(shown_at, "dropped"), bench.writes[:stored])] += 1
    print(verdicts)
    assert verdicts["lost"]


@pytest.mark.parametrize("number", range(FULL_BOOTS))
def test_a_cut_card_boots_to_the_picture_that_its_games_give(bench, evening, flash, number):
    # One cut in each way, each in another part of the game.
    cut = replay.spread(FULL_BOOTS * 6, bench.writes, bench.starts)[number * 6 + 3]
    survivors = cut.survivors(bench.writes, bench.starts)
    assert bench.verdict(cut, survivors) in ("as shown", "saved, and not yet shown")
    card = flash(source=evening.before.path)
    replay.apply(survivors, card.path)
    with Pi(card) as pi:
        pi.says("ready")
        table = Table(pi, games=bench.games_after(survivors))
        table.matches()
        assert table.status["rounds"] >= bisect_right(evening.table.shown_at, cut.at)
        pi.says("blink code 0")
