"""The current game as plain data, for `status` and scripts."""

from typing import Any

from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.ui.state.table import Table


def status_of(table: Table) -> dict[str, Any]:
    game = table.sitting.pending or table.game
    if game is not None:
        return game_status(game)
    return {
        "edition": table.settings.game.edition,
        "rounds": 0,
        "over": False,
        "storyteller": None,
        "winners": [],
        "players": [],
        "rounds_left": None,
        "sitting_out": [],
    }


def game_status(game: Game) -> dict[str, Any]:
    standing = game.standing
    buttons = [player.button for player in standing.players]
    return {
        "edition": standing.rules.edition,
        "rounds": len(standing.rounds),
        "over": standing.over,
        "storyteller": None
        if standing.over or standing.storyteller is None
        else buttons[standing.storyteller],
        "winners": [buttons[player] for player in standing.winners],
        "players": [
            {
                "button": buttons[player],
                "name": standing.players[player].name,
                "score": standing.totals[player],
                "rank": standing.rank(player),
            }
            for player in standing.present
        ],
        "rounds_left": None if standing.over else standing.rounds_left,
        "sitting_out": [
            buttons[player] for player in standing.present if player in standing.sitting_out
        ],
    }
