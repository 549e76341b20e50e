"""How the totals grew, round by round."""

from dixit_scorekeeper.game.events import Join, PointsByHand
from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.game.round import PlayerId, Round


def race(game: Game) -> dict[PlayerId, dict[int, int]]:
    """Each player's total after each round, from when they sat down, with points by hand."""
    lines = {player: {0: 0} for player in range(len(game.players))}
    played = 0
    for event in game.events:
        if isinstance(event, Round):
            played += 1
            for player, line in lines.items():
                line[played] = game.standing.rounds[played - 1].totals[player]
        elif isinstance(event, Join):
            lines[len(lines)] = {played: event.score}
        elif isinstance(event, PointsByHand):
            for player, points in event.points.items():
                lines[player][played] += points
    return lines
