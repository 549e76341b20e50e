"""The `RoundScored` and `GameWon` effects that a change to the game gives."""

from dixit_scorekeeper.app.core.effects import Effect, GameWon, RoundScored
from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.game.round import Round


def milestones(before: Game, after: Game) -> list[Effect]:
    reached: list[Effect] = []
    if len(after.events) > len(before.events) and isinstance(latest := after.events[-1], Round):
        redone = bool(before.undone) and latest is before.undone[0]
        if not redone:
            reached.append(RoundScored(after, after.standing.rounds[-1]))
    if after.standing.over and not before.standing.over:
        reached.append(GameWon(after))
    return reached
