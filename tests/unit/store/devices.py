"""Three devices that play one game and load each other's backups, beside a plain model.

The model keeps, for each copy, the whole set of changes that it has heard of, and the changes
that each change knew. It never looks at `Game.versions`. To run more sequences:

    python -m tests.unit.store.devices 500
"""

import json
import random
import shutil
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from dixit_scorekeeper.game import events as ev
from dixit_scorekeeper.game.people import with_person_renamed
from dixit_scorekeeper.sheets import backup
from dixit_scorekeeper.store.format.codec import to_json
from dixit_scorekeeper.store.store import Store
from tests.support.evenings import evening, played_on

BEGUN = evening(1, ("Ana", "Bo", "Cy", None), rounds=1)
LABELS = (0, 1, 2, 3, "date")
WEIGHTS = {"play": 5, "end": 1, "undo": 4, "redo": 2, "name": 2, "rename": 1, "date": 1}
WEIGHTS |= {"back_up": 3, "load": 6, "delete": 2}
PLAYING = ("play", "end", "undo", "redo")


def play(game):
    played = (event for event in game.events if not isinstance(event, ev.Rename))
    return tuple(json.dumps(to_json(event), sort_keys=True) for event in played)


def label(game, part):
    if part == "date":
        return game.started
    player = game.standing.players[part]
    return player.name if player.named else ""


@dataclass(frozen=True)
class Change:
    part: object
    value: object
    knew: frozenset  # the numbers of the changes that its copy had heard of
    undid: tuple | None = None  # the play before an Undo


class Sequence:
    def __init__(self, seed, folder):
        self.dice, self.tally, self.changes = random.Random(seed), Counter(), []
        with Store.open(folder / "0") as first:
            first.add([BEGUN])
        for name in "12":  # copied folders share everything, so nothing can name a device
            shutil.copytree(folder / "0", folder / name)
        self.stores = [Store.open(folder / name) for name in "012"]
        self.heard = {store: set() for store in self.stores}
        self.backups = [self.backup_of(self.stores[0])]

    def run(self, steps):
        # Copies soon part if all play at once, so in half the sequences one device leads.
        leader = self.dice.choice([None, self.stores[0]])
        passes_on = self.dice.choice([0, 0.4, 0.8])
        try:
            for kind in self.dice.choices(list(WEIGHTS), list(WEIGHTS.values()), k=steps):
                store = self.dice.choice(self.stores)
                if leader and kind in PLAYING and self.dice.random() < 0.9:
                    store = leader
                getattr(self, kind)(store, self.dice.choice(list(store.games())))
                if self.dice.random() < passes_on:
                    self.take(self.dice.choice(self.stores), *self.backup_of(store))
            self.exchange()
        finally:
            for store in self.stores:
                store.close()
        return self.tally

    def change(self, store, before, after):
        store.replace(after)
        self.note(store, before, after)

    def note(self, store, before, after):
        if play(after) != play(before):
            undid = play(before) if len(play(after)) < len(play(before)) else None
            self.record(store, "play", play(after), undid)
        for part in LABELS:
            if label(after, part) != label(before, part):
                self.record(store, part, label(after, part))

    def record(self, store, part, value, undid=None):
        self.changes.append(Change(part, value, frozenset(self.heard[store]), undid))
        self.heard[store].add(len(self.changes) - 1)

    def play(self, store, game):
        # With so few different rounds, two devices often enter the same one.
        self.change(store, game, played_on(game, random.Random(self.dice.randrange(2)), 1))

    def end(self, store, game):
        if not game.standing.over:
            self.change(store, game, game.after(ev.EndNow()))

    def undo(self, store, game):
        if game.events:
            self.change(store, game, game.undo())

    def redo(self, store, game):
        if game.undone:
            self.change(store, game, game.redo())

    def name(self, store, game):
        self.change(store, game, game.after(ev.Rename(self.dice.randrange(4), self.new_name())))

    def rename(self, store, game):
        old, new, games = label(game, self.dice.randrange(3)), self.new_name(), list(store.games())
        store.rename_person(old, new)
        for each in games:
            self.note(store, each, with_person_renamed(each, old, new))

    def date(self, store, game):
        day = self.dice.choice(["", "2024-05-06", "2024-05-07", "2024-05-08"])
        self.change(store, game, replace(game, started=day))

    def delete(self, store, game):
        if store.count() > 1:
            store.delete(game.id)
            self.record(store, "deleted", play(game))
            self.tally["deleted"] += 1

    def new_name(self):
        return f"N{self.dice.getrandbits(24):x}"

    def backup_of(self, store):
        games = list(store.games())
        return "".join(backup.write(games)), games, frozenset(self.heard[store])

    def back_up(self, store, _game):
        self.backups.append(self.backup_of(store))

    def load(self, store, _game):
        fresh = self.backup_of(self.dice.choice(self.stores))
        self.take(store, *self.dice.choice([fresh, self.dice.choice(self.backups)]))

    def take(self, store, text, theirs, they_heard):
        ours, we_heard = list(store.games()), frozenset(self.heard[store])
        taken = store.update([backup.read(text)])
        now = list(store.games())
        self.heard[store] |= they_heard
        if they_heard <= we_heard:
            self.tally["older"] += 1
            assert set(map(play, now)) <= set(map(play, ours)), "an older backup changed the play"
        if len(ours) == len(theirs) == 1 and not self.had_copies(store):
            self.check_one_of_each(ours[0], we_heard, theirs[0], they_heard, now, taken)
        if len(now) > 1:
            self.record(store, "copies", None)
        self.check_nothing_is_lost([*ours, *theirs], now, self.heard[store])
        finished = any(game.standing.over and game.standing.rounds for game in now)
        assert {person.games for person in store.people()} == ({1} if finished else set())
        assert len(store.people()) <= len(BEGUN.players), "two copies count"

    def had_copies(self, store):
        """From then on the model cannot tell which copy a change belongs to."""
        return any(self.changes[n].part == "copies" for n in self.heard[store])

    def check_one_of_each(self, ours, we_heard, theirs, they_heard, now, taken):
        def news(part):
            only = we_heard - they_heard, they_heard - we_heard
            return [any(self.changes[n].part == part for n in each) for each in only]

        def undid(heard, further):
            undone = (self.changes[n].undid for n in heard)
            return any(
                each and len(each) > len(short) and further[: len(each)] == each for each in undone
            )

        short, long = sorted((play(ours), play(theirs)), key=len)
        if not all(changed := news("play")):
            wanted = [play(theirs if changed[1] else ours)]
        elif long[: len(short)] == short and not undid(
            we_heard if short == play(ours) else they_heard, long
        ):
            wanted = [long]
        else:
            self.tally["parted"] += 1
            assert now == [ours, replace(theirs, id=now[1].id)] and taken.parted == ((1, 2),)
            return
        assert [*map(play, now)] == wanted
        self.tally["an Undo arrived"] += len(wanted[0]) < len(play(ours))
        named = {frozenset(clash[1:]) for _, clash in taken.clashes}
        for part in LABELS:
            both, kept = (label(ours, part), label(theirs, part)), label(now[0], part)
            if all(changed := news(part)) and both[0] != both[1]:
                self.tally["clashes"] += 1
                assert kept in both and frozenset(both) in named
            else:
                assert kept == both[changed[1]]

    def check_nothing_is_lost(self, before, now, heard):
        """Play may go only if an Undo or a deletion that this device has heard of took it."""
        changes = [self.changes[n] for n in heard]
        gone = [c.undid for c in changes if c.undid]
        deleted = [c.value for c in changes if c.part == "deleted"]
        for played in map(play, before):
            kept = [*map(play, now), *deleted, *gone]
            assert any(each[: len(played)] == played for each in kept), "play was lost"

    def exchange(self):
        a, b, c = self.stores
        for _ in range(2):
            for store, other in ((a, b), (a, c), (b, a), (c, a)):
                self.take(store, *self.backup_of(other))
        first, *others = (
            sorted((play(game), [label(game, part) for part in LABELS]) for game in store.games())
            for store in self.stores
        )
        assert others == [first, first], "they do not agree"


def run(seed, steps=30):
    with tempfile.TemporaryDirectory() as folder:
        return Sequence(seed, Path(folder)).run(steps)


if __name__ == "__main__":
    total = Counter()
    for seed in range(int(sys.argv[1])):
        try:
            total += run(seed, steps=10 + seed % 40)
        except AssertionError as error:
            raise SystemExit(f"seed {seed}: {error}") from error
    print(dict(total))
