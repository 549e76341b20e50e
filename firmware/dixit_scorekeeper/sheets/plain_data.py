"""What a game came to, as JSON values. Players are referred to by their index in `players`."""

from collections.abc import Sequence
from typing import Any

from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.game.round import PlayerId
from dixit_scorekeeper.game.standing import ScoredRound
from dixit_scorekeeper.game.stats import Tally, awards, tallies
from dixit_scorekeeper.sheets.story import Entry, story
from dixit_scorekeeper.sheets.tables import fame_places
from dixit_scorekeeper.store.history.people import Record


def result(game: Game) -> dict[str, Any]:
    now = game.standing
    return {
        "rounds": len(now.rounds),
        "over": now.over,
        "players": [
            {
                "button": who.button,
                "name": who.name,
                **({"partner": who.partner} if who.partner else {}),
                "score": now.totals[player],
                "rank": None if player in now.gone else now.rank(player),
                "winner": player in now.winners,
            }
            for player, who in enumerate(now.players)
        ],
    }


def summary(number: int, game: Game, current: str | None) -> dict[str, Any]:
    return {
        "number": number,
        "id": game.id,
        "started": game.started,
        "edition": game.standing.rules.edition,
        **({"house_points": house} if (house := game.rules.house_points) else {}),
        "current": game.id == current,
        **result(game),
    }


def whole_game(number: int, game: Game, current: str | None) -> dict[str, Any]:
    now = game.standing
    counts = tallies(now)
    return {
        **summary(number, game, current),
        "history": [_entry(entry) for entry in story(game)],
        "statistics": [_tally(player, counts[player]) for player in sorted(counts)],
        "awards": [
            {"title": award.title, "players": list(award.winners), "count": award.count}
            for award in (awards(now) if now.over else ())
        ],
    }


def hall_of_fame(people: Sequence[Record]) -> list[dict[str, Any]]:
    places = fame_places(people)
    return [{"rank": n, **person._asdict()} for n, person in zip(places, people, strict=True)]


def _entry(entry: Entry) -> dict[str, Any]:
    return {
        "kind": entry.kind,
        "text": entry.words,
        "round": entry.rounds,
        "points": [entry.points.get(player) for player in range(len(entry.totals))],
        "totals": list(entry.totals),
        **(_round(entry.scored) if entry.scored else {}),
    }


def _round(scored: ScoredRound) -> dict[str, Any]:
    played, everyone = scored.round, range(len(scored.totals))
    return {
        "storyteller": played.storyteller,
        "corrected": scored.corrected,
        "reasons": [scored.gains[p].reason if p in scored.gains else None for p in everyone],
        "counted": played.counted,
        "votes_cast": [played.votes_cast(p) if p in scored.gains else None for p in everyone],
        "votes_drawn": [played.votes_drawn(p) if p in scored.gains else None for p in everyone],
        "votes": [
            {
                "voter": voter,
                "card": card if played.numbered else None,
                "owner": played.owners.get(card),
            }
            for voter, cards in played.votes.items()
            for card in cards
        ],
    }


def _tally(player: PlayerId, tally: Tally) -> dict[str, Any]:
    return {
        "player": player,
        "reasons": dict(tally.reasons),
        "guesses": tally.guesses,
        "votes_drawn": tally.votes_drawn,
        "best_round": tally.best_round,
        "reads_best": tally.reads_best,
    }
