"""How many inputs a round takes. They are played through the pins, and the scores are checked."""

import random
from collections import Counter
from statistics import mean

from tests.benchmarks.report import Row, bounded, figure
from tests.support import plain_scorer, recorded_game
from tests.support.evenings import evening

TABLES = (5, 8)
ENTRIES = ("reveal", "together", "quick", "cards", "secret")


def measure(scratch, short):
    for entry in ENTRIES:
        for count in TABLES:
            games = [evening(seed, [None] * count) for seed in range(2 if short else 10)]
            rounds = [
                n for game in games for n in _inputs(scratch / f"{entry}-{count}", entry, game)
            ]
            label = f"inputs a round, mean: `{entry}`, {count} players"
            yield Row(label, figure(mean(rounds)))
    for entry, twice, who in (("reveal", 0.5, "half"), ("auto", 0.5, "half"), ("auto", 1, "all")):
        rounds = [
            n
            for seed in range(2 if short else 10)
            for n in _waiting(scratch / f"{entry}-{who}-{seed}", entry, twice, random.Random(seed))
        ]
        label = (
            f"inputs that wait for one another, mean: `{entry}`, 12 in Odyssey, {who} vote twice"
        )
        yield (
            bounded(label, mean(rounds), "", 10)
            if entry == "auto"
            else Row(label, figure(mean(rounds)))
        )


def _waiting(folder, entry, twice, dice, count=12):
    """For each round of one game. A group who press at once count as their busiest player."""
    totals, teller = [0] * count, 0
    config = f"game: {{edition: odyssey, entry: {entry}}}"
    with recorded_game.metered(folder, config, skims=True) as device:
        device.play(*(f"p{n + 1}" for n in range(count)), "click", "p1")
        while not plain_scorer.is_over("odyssey", totals, 0):
            votes = odyssey_votes(teller, count, twice, dice)
            groups = _groups(entry, teller, votes)
            device.play(*(word for group in groups for word in group))
            points = plain_scorer.score("odyssey", count, teller, votes)
            totals = [a + b for a, b in zip(totals, points, strict=True)]
            assert list(device.sim.stage.table.standing.totals) == totals
            yield sum(max(Counter(group).values(), default=0) for group in groups)
            teller = (teller + 1) % count


def odyssey_votes(teller, count, twice, dice):
    """The first vote falls as in `random_round`, and a second on any other card."""
    votes = {}
    for voter in ((teller + step) % count for step in range(1, count)):
        others = [seat for seat in range(count) if seat != voter]
        first = teller if dice.random() < 0.3 else dice.choice(others)
        others.remove(first)
        votes[voter] = [first, dice.choice(others)] if dice.random() < twice else [first]
    return votes


def _groups(entry, teller, votes):
    """The gestures of a round. Those in one list may come at the same time."""
    finders = [f"p{voter + 1}" for voter in votes if teller in votes[voter]]
    seconds = [f"p{voter + 1}" for voter in votes if votes[voter][1:]]
    owners = [f"p{owner + 1}" for chosen in votes.values() for owner in chosen if owner != teller]
    opening = [["click"], finders, ["click"], seconds, ["click"]]
    if entry == "reveal" or not owners:
        return opening + [[owner] for owner in owners]
    return [*opening, owners, ["click"]]


def _inputs(folder, entry, game):
    count = len(game.players)
    with recorded_game.metered(folder / game.id, f"game: {{entry: {entry}}}", skims=True) as device:
        device.play(*(f"p{n + 1}" for n in range(count)), "click", "p1")
        if entry == "secret":
            dice = random.Random(1)
            counts = [_in_secret(device, played, count, dice) for played in game.events]
        else:
            rounds = recorded_game.whole_rounds(entry, game)
            device.play(*(word for words in rounds for word in words))
            counts = list(map(len, rounds))
        assert device.sim.stage.table.standing.totals == game.standing.totals
    return counts


def _in_secret(device, played, count, dice):
    """A voter turns once to see where the dial is, and then takes the shorter way to their card."""
    places, words = recorded_game.laid_out(played, count, dice), []

    def play(*more):
        words.extend(more)
        device.play(*more)

    play("click")
    for voter in recorded_game.chosen_owners(played, count):
        play("cw")
        faces = [*map(str, range(1, count + 1)), "–"]
        (at,) = (n for n, face in enumerate(faces) if face in device.sim.scorekeeper.canvas.strings)
        ahead = (places[played.votes[voter][0]] - 1 - at) % len(faces)
        play(*min(["cw"] * ahead, ["ccw"] * (len(faces) - ahead), key=len), f"p{voter + 1}")
    play("click", *(f"p{played.owners[card] + 1}" for card in sorted(places, key=places.get)))
    play("click")
    return len(words)
