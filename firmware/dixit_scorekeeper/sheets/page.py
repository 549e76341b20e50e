"""The score sheet: one HTML file with no script, that fetches nothing."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from pathlib import Path

from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.game.round import PlayerId
from dixit_scorekeeper.sheets import tables
from dixit_scorekeeper.sheets.graph import graph, ink_of
from dixit_scorekeeper.sheets.story import Entry, reason_words, story
from dixit_scorekeeper.sheets.tables import Grid
from dixit_scorekeeper.sheets.text import names_in, shortened
from dixit_scorekeeper.store.people import Record

HEADING_COLUMNS = 12
_HEAD = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Dixit score sheet</title>
<style>
{style}</style>
</head>
<body>
<h1>Dixit score sheet</h1>
"""


def write(games: Iterable[tuple[int, Game]], people: Sequence[Record]) -> Iterator[str]:
    yield _HEAD.format(style=Path(__file__).with_name("page.css").read_text(encoding="utf-8"))
    if people:
        yield f"<section><h2>Hall of fame</h2>{_table(tables.hall_of_fame(people))}</section>\n"
    number = 0
    for number, game in games:
        yield "\n".join(_section(number, game))
    if not number:
        yield "<p>No games yet.</p>\n"
    yield "</body>\n</html>\n"


def _section(number: int, game: Game) -> Iterator[str]:
    yield f'<section id="game-{number}"><h2>Game {number}: {escape(tables.outcome(game))}</h2>'
    yield f'<p class="aside">{escape(tables.particulars(game))}</p>'
    played = bool(game.standing.rounds)
    race = f"<figure>{graph(game)}</figure>" if played else ""
    yield f'<div class="result">{_table(tables.standings(game))}{race}</div>'
    if played and (honours := tables.honours(game)).rows:
        yield f"<h3>Awards</h3>{_table(honours)}"
    if game.events:
        yield f"<h3>Round by round</h3>{''.join(_rounds(game))}"
    if played:
        yield f'<h3>Statistics</h3><div class="many">{_table(tables.statistics(game))}</div>'
    yield "</section>\n"


def _table(grid: Grid) -> str:
    kinds = [' class="number"' * grid.holds_numbers(n) for n in range(len(grid.titles))]

    def row(tag: str, cells: Sequence[str | int]) -> str:
        pairs = zip(kinds, cells, strict=True)
        return f"<tr>{''.join(f'<{tag}{kind}>{escape(str(c))}</{tag}>' for kind, c in pairs)}</tr>"

    body = "".join(row("td", cells) for cells in grid.rows)
    return f'<div class="wide"><table><thead>{row("th", grid.titles)}</thead>{body}</table></div>'


def _rounds(game: Game) -> Iterator[str]:
    now, names = game.standing, names_in(game)
    yield '<div class="wide"><table class="rounds"><thead><tr><th>Round</th>'
    for player in now.ring:
        name, ink = names[player], ink_of(now.players[player])
        short = escape(shortened(name, HEADING_COLUMNS))
        yield f'<th title="{escape(name)}" style="border-color:{ink}">{short}</th>'
    yield "</tr></thead>"
    for entry in story(game):
        if not entry.scored:
            words = f"<span>{escape(entry.words)}</span>"
            yield f'<tr class="aside"><td colspan="{1 + len(now.ring)}">{words}</td></tr>'
        if entry.points:
            label = ""
            if entry.scored:
                label = f"{entry.rounds}{' <small>corrected</small>' * entry.scored.corrected}"
            cells = "".join(_cell(entry, player, names) for player in now.ring)
            yield f"<tr><th>{label}</th>{cells}</tr>"
    yield "</table></div>"
    yield '<p class="aside">Each total, with the points just won. The storyteller is shaded.</p>'


def _cell(entry: Entry, player: PlayerId, names: Sequence[str]) -> str:
    if player not in entry.points:
        return "<td></td>"
    marks = ""
    if entry.scored:
        marks = f' title="{escape(reason_words(entry.scored, player, names))}"'
        marks += ' class="tells"' * (player == entry.scored.round.storyteller)
    return f"<td{marks}>{entry.totals[player]} <small>{entry.points[player]:+d}</small></td>"
