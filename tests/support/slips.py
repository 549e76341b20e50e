"""Seeded games by a table that makes one slip a round and never looks at the screen.

It uses only what the simulator has always offered, so it runs against an earlier release too:
`python -m tests.support.slips ROUNDS WAY...` prints the counts.
"""

import random
import re
import sys
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

from dixit_scorekeeper.config.loader import parse_settings
from dixit_scorekeeper.config.settings import COLOURS
from dixit_scorekeeper.sim.headless import Headless
from dixit_scorekeeper.sim.script import parse_script
from dixit_scorekeeper.store.store import Store
from tests.support.plain_scorer import score

SLIPS = ("double tap", "early press", "late press", "two at once", "bumped knob", "leaning hand")
TABLES = (5, 8)
LOOK_AFTER = 1.5  # seconds from one input to the next
NAME = re.compile("|".join(COLOURS))
# They name everyone whatever has happened.
SCOREBOARDS = ("Home", "Spotlight")


def inputs_for(way, count, teller, votes, dice):
    """From Home to the input that scores. `votes` has each voter's chosen owner, clockwise."""
    finders = [f"p{voter + 1}" for voter, owner in votes.items() if owner == teller]
    owners = [f"p{owner + 1}" for owner in votes.values() if owner != teller]
    if way == "reveal":
        return ["click", *finders, "click", *owners]
    if way == "together":
        return ["click", *finders, "click", *owners, *["click"] * bool(owners)]
    if way == "quick":
        return ["click", *(f"p{owner + 1}" for owner in votes.values()), "click"]
    laid = dice.sample(range(count), count)
    chosen = [owner for owner in laid if owner in votes.values()]
    words = ["click"]
    for owner in laid[: laid.index(chosen[-1]) + 1]:
        words += [*(f"p{voter + 1}" for voter in votes if votes[voter] == owner), "cw"]
    return [*words[:-1], "click", *(f"p{owner + 1}" for owner in chosen), "click"]


def with_slip(slip, words, count, dice):
    """The inputs, where the slip is, and whose it is. None if these inputs leave it no room."""

    def is_press(at):
        return words[at].startswith("p")

    pairs = range(len(words) - 1)
    places = {
        "double tap": [at for at, word in enumerate(words) if word != "cw"],
        "early press": [at for at in pairs if not is_press(at) and is_press(at + 1)],
        "late press": [at for at in pairs if is_press(at) and not is_press(at + 1)],
        "two at once": [
            at for at in pairs if is_press(at) and is_press(at + 1) and words[at] != words[at + 1]
        ],
    }.get(slip, range(len(words)))
    if not places:
        return None
    at = dice.choice(places)
    one, two, slipped = words[at], words[(at + 1) % len(words)], list(words)
    if slip == "double tap":
        slipped[at], whose = f"{one} gap:{dice.uniform(0.02, 0.17):.2f} {one}", [one]
    elif slip == "two at once":
        first, second = whose = dice.sample([one, two], 2)
        slipped[at : at + 2] = f"down:{first} gap:0.03 {second} up:{first}", ""
    elif slip == "bumped knob":
        slipped[at], whose = f"{dice.choice(['cw', 'ccw'])} gap:0.3 {one}", []
    elif slip == "leaning hand":
        hand = dice.choice([f"p{n + 1}" for n in range(count) if f"p{n + 1}" != one])
        slipped[at], whose = f"down:{hand} look {one} gap:0.3 up:{hand}", [hand, one]
    else:
        slipped[at : at + 2] = whose = two, one
    return slipped, at, [COLOURS[int(word[1:]) - 1] for word in whose if word.startswith("p")]


class Table:
    def __init__(self, way, count, teller):
        self._folder = tempfile.TemporaryDirectory()
        self._store = Store.open(Path(self._folder.name))
        settings = parse_settings(f"game: {{entry: {way}, target: 99}}".encode(), "slips")
        self.sim = Headless(settings, self._store, skims=True)
        self.script(" ".join(f"p{n + 1}" for n in range(count)) + f" click p{teller + 1} wait:1")

    def close(self):
        self.sim.close()
        self._store.close()
        self._folder.cleanup()

    def script(self, words):
        self.sim.play(parse_script(words))

    @property
    def screen(self):
        return type(self.sim.stage.screen).__name__

    @property
    def totals(self):
        return [player["score"] for player in self.sim.report()["players"]]

    def play(self, inputs):
        """With real fingers. For each input, what the screen then said about anyone by name."""
        said = []
        for each in inputs:
            said.append(set())
            for word in [*each.split(), "look"]:
                if word == "look":
                    self._skip(LOOK_AFTER)
                    said[-1] |= self._statements()
                else:
                    self._move(*word.split(":"))
        if self.screen == "Review":  # it still asks for the click, as after one that came too soon
            self._move("click")
        self._skip(60)
        return said

    def _move(self, action, value=""):
        hands = self.sim.hands
        if action == "gap":
            self.sim.wait(float(value))
        elif action in ("cw", "ccw"):
            hands.turn(1 if action == "cw" else -1)
        elif action in ("down", "up"):
            getattr(hands, action)(int(value[1:]))
        else:
            line = "switch" if action == "click" else int(action[1:])
            hands.down(line)
            self.sim.wait(0.05)
            hands.up(line)

    def _skip(self, seconds):
        """Without drawing the frames between."""
        for _half in range(2):
            self.sim.now += seconds / 2
            self.sim.wait(0)

    def _statements(self):
        """A question states nothing. A name in a list goes with its count and its card's number."""
        if self.screen in SCOREBOARDS:
            return set()
        lines = self.sim.scorekeeper.canvas.strings
        card = lines[1] if lines[0].endswith("…") else ""
        return {
            (line, *((card, before * before.isdigit()) if NAME.fullmatch(line) else ()))
            for before, line in zip(["", *lines], lines, strict=False)
            if NAME.search(line) and not line.endswith("?")
        }


def outcomes(way, slip, rounds):
    """For each round "right", "named" or "silent", with the inputs that gave it."""
    dice = random.Random(f"{way} {slip}")
    for count in TABLES:
        table, teller = None, 0
        for _round in range(rounds // len(TABLES)):
            votes, words, (slipped, at, whose) = _a_round(way, slip, count, teller, dice)
            table = table or Table(way, count, teller)
            before, said = table.totals, table.play(slipped)
            points = score("dixit", count, teller, {v: [owner] for v, owner in votes.items()})
            paid = [now - then for now, then in zip(table.totals, before, strict=True)]
            right = paid == points and table.screen == "Home"
            named = not right and _is_named(Table(way, count, teller), words, said, at, whose)
            yield "right" if right else "named" if named else "silent", slipped
            if not right or max(table.totals) > 80:
                table = table.close()
            teller = (teller + 1) % count
        if table:
            table.close()


def _a_round(way, slip, count, teller, dice):
    while True:
        votes = {}
        for voter in ((teller + step) % count for step in range(1, count)):
            others = [seat for seat in range(count) if seat != voter]
            votes[voter] = teller if dice.random() < 0.3 else dice.choice(others)
        words = inputs_for(way, count, teller, votes, dice)
        if slipped := with_slip(slip, words, count, dice):
            return votes, words, slipped


def _is_named(twin, words, said, at, whose):
    """By the next input, the screen says of whoever slipped what it would not have said."""
    with closing(twin):
        usual = set().union(*twin.play(words)[at : at + 2])
    news = set().union(*said[at : at + 2]) - usual
    return any(not whose or set(NAME.findall(line)) & set(whose) for line, *_ in news)


if __name__ == "__main__":
    for slip in SLIPS:
        for way in sys.argv[2:]:
            counts = Counter(outcome for outcome, _ in outcomes(way, slip, int(sys.argv[1])))
            print(slip, way, *(counts[each] for each in ("right", "named", "silent")), sep="\t")
