"""One six-player game as gestures, and a device that counts the bytes they put on the bus."""

import random
from contextlib import contextmanager

from dixit_scorekeeper.sim.headless import Headless
from dixit_scorekeeper.sim.oled import EmulatedOled
from dixit_scorekeeper.sim.script import parse_script
from dixit_scorekeeper.store.store import Store
from tests.support.bus import Wire
from tests.support.configs import settings_of
from tests.support.evenings import evening

GAME = evening(7, [None] * 6)
SEATING = ["p1", "p2", "p3", "p4", "p5", "p6", "click", "p1"]


def whole_rounds(entry="cards", game=GAME):
    """For each round its gestures, from Home to the one that scores it."""
    dice = random.Random(1)
    words = {"cards": _by_cards, "quick": _by_owners, "reveal": _revealed, "together": _counted}
    return [["click", *words[entry](played, len(game.players), dice)] for played in game.events]


def rounds(entry="cards"):
    """Without the gesture that scores."""
    return [words[:-1] for words in whole_rounds(entry)]


def laid_out(played, count, dice):
    """The place on the table of each card that drew a vote."""
    return dict(zip(played.voted_cards, dice.sample(range(1, count + 1), count), strict=False))


def _by_cards(played, count, dice):
    places = laid_out(played, count, dice)
    in_order, at = sorted(places, key=places.get), 1
    for card in in_order:
        yield from ["cw"] * (places[card] - at)
        yield from (f"p{voter + 1}" for voter in played.voters_on(card))
        at = places[card]
    yield "click"
    yield from (f"p{played.owners[card] + 1}" for card in in_order)
    yield "click"


def chosen_owners(played, count):
    """By voter, from the storyteller's left."""
    voters = ((played.storyteller + step) % count for step in range(1, count))
    return {voter: played.owners[played.votes[voter][0]] for voter in voters}


def _by_owners(played, count, _dice):
    yield from (f"p{owner + 1}" for owner in chosen_owners(played, count).values())
    yield "click"


def _revealed(played, count, _dice):
    yield from (f"p{finder + 1}" for finder in played.finders)
    yield "click"
    owners = chosen_owners(played, count).values()
    yield from (f"p{owner + 1}" for owner in owners if owner != played.storyteller)


def _counted(played, count, dice):
    words = list(_revealed(played, count, dice))
    return words if words[-1] == "click" else [*words, "click"]


class Metered:
    """On a virtual clock."""

    def __init__(self, store, settings, skims=False):
        self.wire = Wire(EmulatedOled(settings.display.driver))
        self.sim = Headless(settings, store, bus=self.wire.SMBus(), skims=skims)

    def play(self, *words):
        """The bytes that went over the bus meanwhile."""
        before = self.wire.bytes
        self.sim.play(parse_script(" ".join(words)))
        return self.wire.bytes - before


@contextmanager
def metered(folder, config="", skims=False):
    with Store.open(folder) as store:
        device = Metered(store, settings_of(config), skims)
        try:
            yield device
        finally:
            device.sim.close()


def bytes_an_input(folder, driver, entry):
    """For every input of every round, but the one that scores it."""
    with metered(folder, f"display: {{driver: {driver}}}\ngame: {{entry: {entry}}}") as device:
        device.play(*SEATING)
        counts = []
        for *words, last in whole_rounds(entry):
            counts += [device.play(word) for word in words]
            device.play(last)
        assert device.sim.stage.table.standing.totals == GAME.standing.totals
    return counts


def bytes_a_hop_frame(folder, driver):
    """For every frame of every show, each change of screen included."""
    with metered(folder, f"display: {{driver: {driver}}}") as device:
        panel, counts = device.sim.panel, []
        plain_show = panel.show

        def counting_show(picture, now):
            before = device.wire.bytes
            plain_show(picture, now)
            counts.append(device.wire.bytes - before)

        device.play(*SEATING)
        for words in rounds()[:-1]:
            device.play(*words)
            panel.show = counting_show
            device.play("click")
            panel.show = plain_show
    return counts
