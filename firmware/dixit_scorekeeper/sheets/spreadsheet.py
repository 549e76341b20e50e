"""CSV, with a row for each player each time their score could change."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from dixit_scorekeeper.game.copies import Twin
from dixit_scorekeeper.game.events import ChangeRules
from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.sheets.story import Entry, story, voted_for
from dixit_scorekeeper.sheets.text import harmless, names_in

COLUMNS = (
    *("game", "started", "edition", "round", "kind", "player", "points", "total"),
    *("storyteller", "reason", "voted_for", "votes_drawn", "corrected", "final_rank", "winner"),
    "house_points",
)
# Without it, Excel reads UTF-8 as the local code page.
_BYTE_ORDER_MARK = "\ufeff"
_TAKEN_FOR_A_VALUE = re.compile(
    r"true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[\d\W]*\d", re.IGNORECASE
)
# Where lists are written with semicolons, a spreadsheet starts a new cell at each.
_FORMULA_AHEAD = r'(?=[\s"]*[-=+@＝＋－＠])'
_FORMULA_AFTER_SEMICOLON = re.compile(f";{_FORMULA_AHEAD}")
_FORMULA_AFTER_COMMA = re.compile(f",{_FORMULA_AHEAD}")
_TIME = re.compile(r"\d{4}-\d\d-\d\d(T\d\d:\d\d:\d\d|$)")
DELIMITERS = (",", ";", "\t", "|")


def write(
    games: Iterable[tuple[int, Game]], delimiter: str = ",", twins: Mapping[str, Twin] | None = None
) -> Iterator[str]:
    yield opening(delimiter)
    for number, game in games:
        yield lines_of(number, game, delimiter, (twins or {}).get(game.id))


def opening(delimiter: str = ",") -> str:
    return _BYTE_ORDER_MARK + _lines([COLUMNS], delimiter)


def lines_of(number: int | str, game: Game, delimiter: str, twin: Twin | None) -> str:
    """A copy that does not count has no rows, so that no sum over a column has the game twice."""
    return "" if twin and not twin.counts else _lines(_rows(number, game), delimiter)


def as_text(text: str) -> str:
    """An apostrophe goes before whatever could be read as a formula, a number or a date."""
    text = _FORMULA_AFTER_SEMICOLON.sub(";'", text)
    plain = not text or (text[0].isalpha() and not _TAKEN_FOR_A_VALUE.fullmatch(text))
    return text if plain else f"'{text}"


def _lines(rows: Iterable[Sequence[object]], delimiter: str) -> str:
    text = io.StringIO()
    if delimiter != ",":  # a spreadsheet that expects commas would start a new cell at each
        rows = ([_FORMULA_AFTER_COMMA.sub(",'", str(cell)) for cell in row] for row in rows)
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def _rows(number: int | str, game: Game) -> Iterator[Sequence[object]]:
    now, names = game.standing, names_in(game)
    time = _TIME.match(game.started)
    started = time[0].replace("T", " ") if time else as_text(harmless(game.started)) or "unknown"
    cells = [as_text(name) for name in names]
    places = [
        (now.rank(p) if now.over and p not in now.gone else "", int(p in now.winners))
        for p in range(len(names))
    ]
    house = " ".join(f"{key}={points}" for key, points in now.rules.house_points.items())
    seats = range(len(game.players))
    seated = Entry("seated", "", 0, (0,) * len(seats), dict.fromkeys(seats, 0))
    rules = game.rules
    changes = (event.rules for event in game.events if isinstance(event, ChangeRules))
    for entry in (seated, *story(game)):
        if entry.kind == "rules":
            rules = next(changes)
        for player, points in entry.points.items():
            how: Sequence[object] = ("",) * 5
            if scored := entry.scored:
                gain = scored.gains[player]
                chosen = as_text(" & ".join(voted_for(scored.round, player, names)))
                teller = cells[scored.round.storyteller]
                how = (teller, gain.reason, chosen, gain.votes_drawn, int(scored.corrected))
            where = (number, started, rules.edition, entry.rounds, entry.kind)
            who = (cells[player], points, entry.totals[player])
            yield (*where, *who, *how, *places[player], house)
