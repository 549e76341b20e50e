"""Two copies of one game under Past games."""

import random
from functools import partial

from dixit_scorekeeper.app.core.messages import Tell
from dixit_scorekeeper.app.runtime.card import offer_of
from dixit_scorekeeper.game.copies import Clash
from dixit_scorekeeper.store.format.rows import pack
from dixit_scorekeeper.ui.screens.drive_news import copies_differ
from tests.support.evenings import FRIENDS, evening, played_on


def parted(device, count):
    begun = evening(1, FRIENDS[:count], rounds=2)
    ours, theirs = (played_on(begun, random.Random(seed), 99) for seed in (2, 3))
    device.store.add([ours])
    device.store.update([[pack(theirs)]])
    device.sit(3).menu("Statistics", "Past games")
    yield "past-games-copies"
    device.play("cw click")
    yield "two-copies"
    assert len(device.play("click").reading.rows) == 7 + 1  # and Back


def news(device, count):
    device.store.add([game := evening(1, FRIENDS[:count], rounds=2)])
    device.send(offer_of(game.id, 1, game.players))
    yield "go-on-with-a-game"
    device.play("click").sit(3).send(offer_of(game.id, 1, game.players))
    yield "unfinished-game-came"
    device.play("wait:30").menu("Statistics", "Past games")
    yield "past-games-unfinished"
    device.send(Tell(partial(copies_differ, 12, Clash("name 1", "Alexandra", "Christopher"), 3)))
    yield "copies-differ"
    for clash in (Clash("name 1", "", "Tom"), Clash("date", "2026-03-01T20:00:00", "")):
        device.play("cw ccw").send(Tell(partial(copies_differ, 12, clash, 0)))
        yield None
