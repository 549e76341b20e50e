"""Seeded sequences of use and of faults, with the store beside a dict that does the same.

    python -m tests.unit.store.model 10000 [FIRST_SEED]

After a fault, every game of which either file still holds the bytes must come back exactly. Only a
game that the fault took from both may be older or absent, and never something that was not saved.
"""

import logging
import random
import resource
import sqlite3
import sys
import tempfile
from collections import Counter
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from unittest.mock import patch

from dixit_scorekeeper.errors import UserError
from dixit_scorekeeper.game.events import EndNow
from dixit_scorekeeper.store.format import rows
from dixit_scorekeeper.store.reader import Reader
from dixit_scorekeeper.store.store import NotSaved, Store
from tests.unit.store.harms import HARMS, holds
from tests.unit.store.samples import ROUND, game

STEPS = 12
IDS = 9
# The long name spreads a game over several pages.
NAMES = ("Ana", "Bo", "Cy", "Dee", "Lo" + "o" * 2500 + "ng")


@contextmanager
def small_shelves():
    """So that a few games fill several shelves and batches. The cache only saves time."""
    logging.disable(logging.WARNING)
    with (
        patch("dixit_scorekeeper.store.format.catalogue.SHELF_SIZE", 3),
        patch("dixit_scorekeeper.store.reader.BATCH", 5),
        patch("dixit_scorekeeper.store.reader.unpack", cache(rows.unpack)),
        ExitStack() as stack,
    ):
        stack.callback(logging.disable, logging.NOTSET)
        yield


@contextmanager
def card_full_at(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def hall_of_fame(games):
    results = {}
    for standing in (each.standing for each in games):
        for player, total in zip(standing.players, standing.totals, strict=True):
            if player.named and standing.over and standing.rounds:
                results.setdefault(player.name, []).append((total, total == max(standing.totals)))
    return {
        (name, len(own), sum(won for _, won in own), sum(total for total, _ in own), max(own)[0])
        for name, own in results.items()
    }


class Sequence:
    def __init__(self, seed, folder, tally):
        self.dice, self.folder, self.tally = random.Random(seed), folder, tally
        self.games, self.current, self.session = {}, None, {}
        self.ever_saved, self.ever_together = [], []
        self.unspared = set()  # saved since the spare was last refreshed, by this writer
        self.store = Store.open(folder)
        self.earlier = {self.store.path: [], self.store.spare: []}

    @property
    def uses(self):
        uses = (*[self.play] * 5, self.begin, self.begin, self.add, self.add, self.change)
        return (*uses, self.rename, self.delete, self.delete, self.half_enter, self.restart)

    def run(self):
        try:
            self.add()
            self.ever_saved += self.games.values()
            for _ in range(STEPS):
                for path, states in self.earlier.items():
                    states += [path.read_bytes()] if path.exists() else []
                chance, use = self.dice.random(), self.dice.choice(self.uses)
                if chance < 0.25:
                    self.damage()
                if self.dice.random() < 0.08:
                    self.on_a_full_card(use)
                else:
                    use()
                self.ever_saved += self.games.values()
                self.ever_together.append((self.games.get(self.current), self.session))
            self.restart()
            self.compare(self.store, every_way=True)
        finally:
            self.store.close()

    def any_game(self):
        dice = self.dice
        names = dice.sample((*NAMES[: dice.choice((4, 4, 5))], None), 3)
        return game(dice.randrange(IDS), dice.randrange(3), names, over=dice.random() < 0.7)

    def save(self, current, earlier=()):
        session = {"draft": self.dice.random()}
        self.store.save(current, session, earlier)
        saved = {each.id: each for each in (*earlier, *filter(None, [current]))}
        self.unspared |= {key for key, each in saved.items() if self.games.get(key) != each}
        self.games |= saved
        self.current, self.session = current and current.id, session
        if self.dice.random() < 0.7:
            self.store.refresh_spare()
            self.unspared.clear()

    def play(self):
        playing = self.games.get(self.current) or self.any_game()
        over = playing.standing.over
        self.save(playing.undo() if over else playing.after(self.dice.choice((ROUND, EndNow()))))

    def begin(self):
        earlier, current = self.any_game(), self.any_game()
        self.save(current, [earlier] * (self.dice.random() < 0.3 and earlier.id != current.id))

    def half_enter(self):
        self.save(self.games.get(self.current) if self.dice.random() < 0.8 else None)

    def add(self):
        offered = [self.any_game() for _ in range(3)]
        assert self.store.add(offered) == len({each.id for each in offered} - set(self.games))
        self.unspared.clear()
        for each in offered:
            self.games.setdefault(each.id, each)

    def change(self):
        self.store.replace(changed := self.any_game())
        self.unspared.clear()
        self.games[changed.id] = changed

    def rename(self):
        old, new = self.dice.sample(NAMES, 2)
        self.store.rename_person(old, new)
        self.unspared.clear()
        for each in self.games.values():
            if new not in [player.name for player in each.players]:
                seats = (replace(p, name=new) if p.name == old else p for p in each.players)
                self.games[each.id] = replace(each, players=tuple(seats))

    def delete(self):
        """By its number, as the command does."""
        if self.games:
            number = self.dice.randint(1, len(self.games))
            named = list(self.games.values())[number - 1]
            assert self.store.game_at(number) == named
            self.store.delete(named.id)
            self.unspared.clear()
            del self.games[named.id]
            self.current = None if self.current == named.id else self.current

    def restart(self):
        self.store.close()
        self.unspared.clear()
        self.store = Store.open(self.folder)

    def on_a_full_card(self, use):
        """A call that raises NotSaved must have changed nothing."""
        self.tally["full card"] += 1
        size = self.dice.choice((1, self.dice.randrange(60_000)))
        with card_full_at(size), suppress(NotSaved):
            use()
        self.compare(self.store)
        self.restart()

    def damage(self):
        dice, files = self.dice, list(self.earlier)
        self.compare(self.store)
        self.store.check()
        with closing(sqlite3.connect(self.store.path)) as db:
            game_rows = db.execute("SELECT * FROM games").fetchall()
            state = db.execute("SELECT * FROM state").fetchone()
        paths = dice.choice((files[:1], files[:1], files[1:], files, files, files * 2))
        self.tally["damage to both files" if len(paths) > 1 else "damage to one file"] += 1
        for path in paths:
            if path.exists() and path.stat().st_size and self.earlier[path]:
                self.tally[harm := dice.choice(list(HARMS))] += 1
                earlier = dice.choice(self.earlier[path][-4:])
                data = HARMS[harm](dice, path.read_bytes(), earlier)
                path.unlink() if data is None else path.write_bytes(data)
        left = [path.read_bytes() for path in files if path.exists()]
        gone = {
            row[2]
            for row in game_rows
            if not any(holds(data, (None, *row[1:]), row[0]) for data in left)
        }
        exact = not gone and any(holds(data, state) for data in left)
        # With nothing at all left, a reader says so.
        with suppress(*[] if exact else [UserError]), Reader(self.folder) as reader:
            self.compare(reader) if exact else self.compare_what_is_left(reader, gone)
        if dice.random() < 0.5 or not left:
            self.restart()
        if not exact:
            self.take_what_is_left(gone - self.unspared)

    def compare_what_is_left(self, view, gone):
        found = list(view.games())
        whole = [each for each in self.games.values() if each.id not in gone]
        assert [each for each in found if each.id not in gone] == whole
        assert all(each in self.ever_saved for each in found)
        return found

    def take_what_is_left(self, gone):
        self.store.check()
        found = self.compare_what_is_left(self.store, gone)
        current, session = self.store.load()
        assert (
            not (current and session)
            or "orphaned" in session
            or (current, session) in self.ever_together
        )
        self.tally["games taken from both files"] += len(gone)
        self.games = {each.id: each for each in found}
        self.current, self.session = current and current.id, session
        # Pages from before the loss would now come from a future that never happened.
        for states in self.earlier.values():
            states.clear()
        self.restart()

    def compare(self, view, every_way=False):
        in_order = list(self.games.values())
        wanted_id = str(self.dice.randrange(IDS))
        named = (sorted(p.name for p in each.players if p.named) for each in reversed(in_order))
        checks = [
            (view.load, (self.games.get(self.current), self.session)),
            (lambda: list(view.numbered()), list(enumerate(in_order, 1))),
            (view.count, len(in_order)),
            (lambda: view.recent(3, 1), in_order[::-1][1:4]),
            (lambda: view.game(wanted_id), self.games.get(wanted_id)),
            (lambda: set(view.people()), hall_of_fame(in_order)),
            (view.names, list(dict.fromkeys(name for each in named for name in each))),
        ]
        if not every_way:
            checks = [*checks[:2], self.dice.choice(checks[2:])]
        # In any order, since the first read to meet damage is the one that must notice it.
        for read, wanted in self.dice.sample(checks, len(checks)):
            assert read() == wanted


def run(seeds, scratch=None):
    """Returns how often each fault was applied."""
    tally = Counter()
    memory = "/dev/shm" if Path("/dev/shm").is_dir() else scratch
    for seed in seeds:
        with tempfile.TemporaryDirectory(dir=memory) as folder, small_shelves():
            try:
                Sequence(seed, Path(folder), tally).run()
            except Exception as error:
                error.add_note(f"in the sequence with seed {seed}")
                raise
        tally["sequences"] += 1
    return tally


if __name__ == "__main__":
    count, first = int(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 0
    for what, times in sorted(run(range(first, first + count)).items()):
        print(f"{times:>8,}  {what}")
