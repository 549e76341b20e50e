"""Changes of seat that must not take the turn from the storyteller who was announced."""

from dataclasses import replace
from itertools import takewhile

from dixit_scorekeeper.game import events as ev
from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.game.replay import apply_event
from dixit_scorekeeper.game.round import Round


def keeping_the_storyteller(game: Game, event: ev.Event) -> ev.Event:
    """The event, marked `storyteller_stays` if it would otherwise move the turn.

    The mark is needed because events already saved must replay as they always did.
    """
    if not isinstance(event, ev.Join | ev.ComeBack | ev.ChangeSeat):
        return event
    announced = game.standing.storyteller
    if announced in (None, apply_event(game.standing, event).storyteller):
        return event
    if isinstance(event, ev.ComeBack) and _only_just_left(game, event.player):
        return event  # the turn was theirs, and nobody has taken it
    return replace(event, storyteller_stays=True)


def _only_just_left(game: Game, player: int) -> bool:
    since_the_round = takewhile(lambda event: not isinstance(event, Round), reversed(game.events))
    return any(event in (ev.SitOut(player), ev.Leave(player)) for event in since_the_round)
