"""The current game as plain data, for `status` and scripts."""

from typing import Any

from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.ui.table import Table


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
    now = game.standing
    buttons = [player.button for player in now.players]
    return {
        "edition": now.rules.edition,
        "rounds": len(now.rounds),
        "over": now.over,
        "storyteller": None if now.over or now.storyteller is None else buttons[now.storyteller],
        "winners": [buttons[player] for player in now.winners],
        "players": [
            {
                "button": buttons[player],
                "name": now.players[player].name,
                "score": now.totals[player],
                "rank": now.rank(player),
            }
            for player in now.present
        ],
        "rounds_left": None if now.over else now.rounds_left,
        "sitting_out": [buttons[player] for player in now.present if player in now.sitting_out],
    }
