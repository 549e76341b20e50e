"""Inputs on a HAT, where one person moves and clicks for everyone, always by the shortest way."""

import random
from statistics import mean

from tests.benchmarks.inputs import odyssey_votes
from tests.benchmarks.report import Row, bounded, figure
from tests.support import plain_scorer, recorded_game
from tests.support.evenings import evening
from tests.support.lone import HATS, Lone, hat_config

TABLES = {5: "dixit", 8: "dixit", 12: "odyssey"}
MOST_FOR_FIVE = 9
NAMES, MOST_FOR_THE_NAMES = ("Sarah", "Tom", "Priya", "Miguel", "Chris"), 130


def measure(scratch, short):
    seeds = range(2 if short else 10)
    for count, edition in TABLES.items():
        games = [evening(seed, [None] * count, edition) for seed in seeds]
        rounds = [n for game in games for n in _inputs(scratch / f"{count}-{game.id}", game)]
        label = f"inputs a round, mean: a HAT with no buttons, {count} players"
        yield (
            bounded(label, mean(rounds), "", MOST_FOR_FIVE)
            if count == 5
            else Row(label, figure(mean(rounds)))
        )
    rounds = [n for seed in seeds for n in _twice(scratch / f"twice-{seed}", random.Random(seed))]
    yield Row("the same, 12 in Odyssey, half vote twice", figure(mean(rounds)))
    for hat in HATS:
        label = f"inputs to spell and seat five new names: `{hat}`"
        yield bounded(label, inputs_for_the_names(scratch / hat, hat), "", MOST_FOR_THE_NAMES)


def _seated(folder, edition, count):
    return Lone(folder, hat_config().replace("game:", f"game:\n  edition: {edition}")).sit(count)


def _counted(device, teller, votes):
    before = len(device.inputs)
    return len(device.vote(teller, votes).inputs) - before


def _inputs(folder, game):
    count, counts = len(game.players), []
    device = _seated(folder, game.rules.edition, count)
    for played in game.events:
        owners = recorded_game.chosen_owners(played, count)
        counts.append(_counted(device, played.storyteller, {v: [o] for v, o in owners.items()}))
    assert device.stage.table.standing.totals == game.standing.totals
    device.close()
    return counts


def _twice(folder, dice, count=12):
    device, totals, counts = _seated(folder, "odyssey", count), [0] * count, []
    while not plain_scorer.is_over("odyssey", totals, 0):
        teller = len(counts) % count
        votes = odyssey_votes(teller, count, 0.5, dice)
        counts.append(_counted(device, teller, votes))
        points = plain_scorer.score("odyssey", count, teller, votes)
        totals = [a + b for a, b in zip(totals, points, strict=True)]
        assert device.scores == totals
    device.close()
    return counts


def inputs_for_the_names(folder, hat):
    """From an empty table to the question of who tells first."""
    device = Lone(folder, hat_config(hat))
    for name in NAMES:
        device.choose("New name").spell(name)
    device.work("done") if device.stage.table.settings.keys.done else device.choose("start")
    assert device.reading.question == "Who tells first?"
    assert tuple(player.name for player in device.stage.table.sitting.pending.players) == NAMES
    device.close()
    return len(device.inputs)
