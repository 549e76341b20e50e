"""The time and tonight's games. The core supplies them, because screens have no clock."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.game.careers import BrokenRecord
from dixit_scorekeeper.game.copies import first_id
from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.ui.state.archive import Archive

# A break this long ends an evening. Midnight does not.
LONGEST_BREAK = timedelta(hours=6)
MOST_GAMES, AT_A_TIME = 30, 3


@frozen
class Achievements:
    """The records that a finished game broke, and tonight's games."""

    game: Game
    records: Sequence[BrokenRecord]
    tonight: Sequence[Game]


@frozen
class Tonight:
    """The games that ended this evening. They are saved, so that an evening outlasts a restart."""

    games: frozenset[str] = frozenset()
    last_ended: str = ""  # ISO 8601, and empty where the date was not known

    def break_until(self, time: datetime) -> timedelta | None:
        ended = _time_in(self.last_ended)
        return abs(_without_zone(time) - ended) if ended else None


@frozen
class Evening:
    now: datetime | None = None  # None where the date is not known
    finished: frozenset[str] = frozenset()  # the ids of games seen to end since the last break
    achievements: Achievements | None = None

    def games(self, archive: Archive) -> list[Game]:
        """Tonight's finished games: those seen to end, and those whose times lead up to now."""
        tonight: dict[str, Game | None] = {}
        later = self.now
        # A few at a time, because each game that is read has to be played back.
        for offset in range(0, MOST_GAMES, AT_A_TIME):
            found = len(tonight)
            for game in archive.recent(AT_A_TIME, offset):
                began = _time_in(game.started)
                follows = later and began and abs(_without_zone(later) - began) < LONGEST_BREAK
                if follows:
                    later = began
                if follows or game.id in self.finished:
                    tonight[game.id] = game
            if len(tonight) == found:
                break
        further_back = sorted(self.finished - tonight.keys())[: MOST_GAMES - len(tonight)]
        tonight |= {each: archive.game(each) for each in further_back}
        won = [g for g in tonight.values() if g and g.standing.winners and g.standing.rounds]
        twins = archive.twins() if len({first_id(game.id) for game in won}) < len(won) else {}
        # Of the copies of one game, the one that counts in the totals comes last, and so stays.
        won.sort(key=lambda game: game.id in twins and twins[game.id].counts)
        return list({first_id(game.id): game for game in won}.values())


def _time_in(written: str) -> datetime | None:
    """The local time, with no zone. None if only the day is known, or not even that."""
    try:
        time = datetime.fromisoformat(written)
    except ValueError:
        return None
    return _without_zone(time) if len(written) > len("2026-03-01") else None


def _without_zone(time: datetime) -> datetime:
    return time.replace(tzinfo=None)
