"""Power cuts during play: no round shown as scored is lost, and none counts twice."""

import io
import random
import shutil
import tarfile
import time
from collections import Counter

from dixit_scorekeeper.app.runtime.restore import restore
from dixit_scorekeeper.store.reader import Reader
from dixit_scorekeeper.ui.drawing.layout import FOOTER
from tests.system.vm.machine import DATA, SERVICE
from tests.system.vm.rig import Rig

CONFIG = "game: {edition: dixit, entry: quick, target: 999}\n"
SEATING = "p1 p2 p3 click p1"
# A slow card, so that a commit lasts long enough for a cut to fall into it.
WRITES_A_SECOND = 20
# "Saving…" appears in the footer. Any change above it counts as showing the score.
ABOVE_THE_FOOTER = FOOTER.y // 8 * 128
NO_SYNC = f"/etc/systemd/system/{SERVICE}.service.d/no-sync.conf"


def state_of(table):
    return table.game.standing.rounds, table.game.standing.totals, table.sitting


class Evening:
    """One long game, interrupted again and again."""

    def __init__(self, vm, folder, chance):
        self.vm, self.folder, self.chance = vm, folder, chance
        self.rig = Rig(vm, folder, CONFIG)
        self.tally = Counter()
        self._new_game()

    def cut(self):
        """Play a round, cut the power in the next, and boot. Returns how many shown were lost."""
        rig, chance = self.rig, self.chance
        if max(rig.twin.stage.table.standing.totals) > 900:
            self._new_game()
        rig.play(rig.round())
        shown = rig.twin.report()["rounds"]
        *entry, click = words = rig.round().split()
        states = [state_of(rig.twin.stage.table)]
        if chance.random() < 0.75:
            for word in entry:
                rig.play(word)
                states.append(state_of(rig.twin.stage.table))
            time.sleep(chance.uniform(0, 1.5))
            review = rig.tap.look()[:ABOVE_THE_FOOTER]
            rig.tap.forget()
            self._cut_during([click], states, chance.uniform(0.05, 1.0))
            rig.tap.look()
            shown += any(picture[:ABOVE_THE_FOOTER] != review for picture in rig.tap.seen)
        else:
            self._cut_during(entry, states, chance.uniform(0, 1.5))
        self.vm.boot(WRITES_A_SECOND)
        self.vm.wait_for_service()
        self.tally["cuts"] += 1
        self.tally.update(
            f"inside a commit to {name.removesuffix('-journal')}"
            for name in self.vm.sh("cat /run/hot-journals").split()
        )
        table = self._saved_table()
        rounds = len(table.game.standing.rounds) if table.game else 0
        if rounds < shown:
            return shown - rounds
        assert state_of(table) in states, "the saved game is none that was ever played"
        if len(states) > len(words):
            outcome = (
                "after the score was shown"
                if shown > len(states[0][0])
                else "between the click and the score"
            )
        else:
            outcome = "while votes were entered"
        self.tally[outcome] += 1
        self._resume(words[states.index(state_of(table)) :], words[len(states) - 1 :])
        return 0

    def _new_game(self):
        self.rig.forget_games()
        self.rig.start_afresh()
        self.rig.play(SEATING)
        self.vm.sh("sync")

    def _cut_during(self, words, states, seconds):
        self.vm.ask("edges", self.rig.edges(" ".join(words)))
        time.sleep(seconds)
        self.vm.cut_power()
        for word in words:
            self.rig.rehearse(word)
            states.append(state_of(self.rig.twin.stage.table))

    def _saved_table(self):
        copy = self.folder / "saved"
        shutil.rmtree(copy, ignore_errors=True)
        with tarfile.open(fileobj=io.BytesIO(self.vm.read(f"<(tar -cC {DATA} .)"))) as archive:
            copy.mkdir()
            for entry in filter(tarfile.TarInfo.isfile, archive):
                (copy / entry.name).write_bytes(archive.extractfile(entry).read())
        self.tally.update("left a damaged file" for _ in copy.glob("*.damaged-*"))
        with Reader.open(copy) as reader:
            return restore(reader, self.rig.settings)

    def _resume(self, for_the_vm, for_the_twin):
        """Each finishes the round from where it is, and they must meet at the same picture."""
        rig = self.rig
        rig.after_boot()
        rig.rehearse(" ".join(for_the_twin))
        rig.send(" ".join(for_the_vm))
        rig.come_to_rest()


def evening_on(machines, installed, folder, seed, drop_in=None):
    vm = machines(installed)
    vm.boot(WRITES_A_SECOND)
    vm.wait_for_service()
    if drop_in:
        vm.write(NO_SYNC, drop_in)
        vm.sh("systemctl daemon-reload")
    return Evening(vm, folder, random.Random(seed))


def test_power_cuts_lose_nothing(machines, installed, tmp_path, pytestconfig, measured):
    cuts, seed = pytestconfig.getoption("cuts"), random.randrange(10**6)
    print("seed", seed)
    evening = evening_on(machines, installed, tmp_path, seed)
    for number in range(cuts):
        assert evening.cut() == 0, f"cut {number + 1} lost a round that was shown"
    assert evening.rig.saved_game_is_the_twins()
    measured(f"power cuts: {dict(evening.tally)}, {evening.rig.twin.report()['rounds']} rounds")
    evening.vm.cut_power()
    evening.rig.close()
    assert not evening.tally["left a damaged file"]
    if cuts >= 30:
        assert evening.tally["inside a commit to games.db"], "no cut fell inside a commit"


def test_without_syncing_the_same_cuts_lose_rounds(machines, installed, tmp_path, measured):
    drop_in = "[Service]\nEnvironment=LD_PRELOAD=/rig/no_sync.so\n"
    evening = evening_on(machines, installed, tmp_path, 0, drop_in)
    lost = next(filter(None, (evening.cut() for _ in range(5))), 0)
    measured(f"control with no syncing: cut {evening.tally['cuts']} lost {lost} shown round(s)")
    evening.rig.close()
    assert lost
