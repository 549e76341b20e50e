"""A link that logs a finished game in the BG Stats app. docs/history.md gives the sources."""

import json
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any
from urllib.parse import quote

from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.game.people import people_in, person_key
from dixit_scorekeeper.game.rules import BGG_IDS
from dixit_scorekeeper.sheets.text import names_in
from dixit_scorekeeper.ui.wording.words import house_points_mark

ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data="
# What BoardGameGeek calls each box. Party and Team are ways to play Odyssey.
_NAMES = {92828: "Dixit: Odyssey", 121288: "Dixit: Journey", 381308: "Dixit: Disney Edition"}


def link(game: Game) -> str | None:
    """None if the date is unknown. The app needs one, and would take a made-up one as true."""
    if (played := _play_date(game.started)) is None:
        return None
    number = BGG_IDS.get(game.standing.rules.edition, BGG_IDS["dixit"])
    play = {
        "sourceName": "Dixit scorekeeper",
        "sourcePlayId": game.id,
        "playDate": played,
        "game": {
            "name": _NAMES.get(number, "Dixit"),
            "sourceGameId": str(number),
            "bggId": number,
            "highestWins": True,
            "noPoints": False,
        },
        "players": list(_players(game)),
    }
    if game.rules.house_points:
        play["board"] = house_points_mark(game.rules)  # the app's field for a variant
    return ADDRESS + quote(json.dumps(play, ensure_ascii=False, separators=(",", ":")), safe="")


def _play_date(started: str) -> str | None:
    try:
        time = datetime.fromisoformat(started)
        # With no zone, only the day is known. Noon in UTC is that day nearly everywhere.
        time = time.astimezone(UTC) if time.tzinfo else time.replace(hour=12, minute=0, second=0)
    except (ValueError, OverflowError):
        return None
    return time.replace(tzinfo=None).isoformat(" ", "seconds")


def _players(game: Game) -> Iterator[dict[str, Any]]:
    """The app remembers ids, so a person keeps one id and a colour gets a new one each game."""
    standing, shown = game.standing, names_in(game)
    everyone = people_in(standing)
    first = standing.rounds[0].round.storyteller if standing.rounds else game.first_storyteller
    for player in standing.ranking:
        people = [(each.name, person_key(each.name)) for each in everyone if each.player == player]
        for order, (name, key) in enumerate(people or [(shown[player], f"{game.id}:{player}")]):
            yield {
                "name": name,
                "sourcePlayerId": key,
                "startPlayer": player == first and not order,
                "winner": player in standing.winners,
                "score": standing.totals[player],
                "rank": standing.rank(player),
            }
