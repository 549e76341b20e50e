"""Carries what became of a backup's games from the caretaker to the panel."""

from collections.abc import Iterator
from dataclasses import astuple
from functools import partial
from typing import cast

from dixit_scorekeeper.app.core.messages import Message, Tell
from dixit_scorekeeper.app.runtime.card import offer_of
from dixit_scorekeeper.appliance.messages import GamesTaken, Say
from dixit_scorekeeper.game.copies import Clash
from dixit_scorekeeper.game.events import Player
from dixit_scorekeeper.store.history.copies import Taken
from dixit_scorekeeper.store.reader import Reader
from dixit_scorekeeper.ui.screens.drive_news import copies_differ

# Each takes a notice of its own, and the last one counts the rest.
_MOST_CLASHES = 5


def news_of(taken: Taken, games: Reader) -> Say:
    named = tuple((number, *clash) for number, clash in taken.clashes[:_MOST_CLASHES])
    offered = None
    if taken.unfinished and (game := games.game_at(number := taken.unfinished[-1])):
        offered = game.id, number, tuple(map(astuple, game.standing.players))
    clashes = named, len(taken.clashes) - len(named)
    return Say("games taken", (taken.added, taken.updated, taken.parted, clashes, offered))


def follow_ups(news: Say) -> Iterator[Message]:
    """What comes after the notice of "games taken". An older release's has nothing more."""
    if len(news.details) <= 3:
        return
    *_, (named, others), offered = cast(GamesTaken, news.details)
    for at, (number, *clash) in enumerate(named, 1):
        more = others if at == len(named) else 0
        yield Tell(partial(copies_differ, number, Clash._make(clash), more))
    if offered:
        game_id, number, players = offered
        yield offer_of(game_id, number, [Player(*each) for each in players])
