"""The score sheet: one HTML file with no script, that fetches nothing."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextvars import copy_context
from html import escape
from pathlib import Path

from dixit_scorekeeper.config.settings import ButtonSettings
from dixit_scorekeeper.game.copies import Twin
from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.game.round import PlayerId
from dixit_scorekeeper.sheets import bg_stats, tables
from dixit_scorekeeper.sheets.graph import graph
from dixit_scorekeeper.sheets.marks import marks_in
from dixit_scorekeeper.sheets.story import Entry, reason_words, story
from dixit_scorekeeper.sheets.tables import Grid
from dixit_scorekeeper.sheets.text import names_in, shortened
from dixit_scorekeeper.store.history.people import Record
from dixit_scorekeeper.ui.language import _, current_language, speak
from dixit_scorekeeper.ui.wording.imports import twin_words

HEADING_COLUMNS = 12
_DATE = re.compile("[0-9]{4}-[0-9]{2}-[0-9]{2}")
_LETTERS = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]+"  # from Hebrew to Arabic
# The web page uses this too, so JavaScript must be able to read it.
RIGHT_TO_LEFT = re.compile(f"{_LETTERS}(?:[ \u200c]+{_LETTERS})*")
_HEAD = """<!DOCTYPE html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
<h1>{title}</h1>
"""


def write(
    games: Iterable[tuple[int, Game]],
    people: Sequence[Record],
    language: str | None = None,
    buttons: Sequence[ButtonSettings] = (),
    twins: Mapping[str, Twin] | None = None,
) -> Iterator[str]:
    """In the language of the screens, unless another is given. `buttons` are the config's."""
    # In a context of its own, so that the caller's language stays as it is between parts.
    context, number = copy_context(), 0
    context.run(speak, language or current_language())
    yield context.run(opening, people)
    for number, game in games:
        yield context.run(section, number, game, buttons, (twins or {}).get(game.id))
    yield context.run(closing, bool(number))


def opening(people: Sequence[Record], left_out: int = 0) -> str:
    style = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
    text = _HEAD.format(
        language=current_language(), title=escape(_("Dixit score sheet")), style=style
    )
    if people:
        title, hall = _html(_("Hall of fame")), _table(tables.hall_of_fame(people))
        text += f"<section><h2>{title}</h2>{hall}</section>\n"
    if left_out:
        words = _("Older games that are only in the backup: {n}").format(n=left_out)
        text += f"<p>{_html(words)}</p>\n"
    return text


def closing(has_games: bool) -> str:
    return f"<p>{_html(_('No games yet.'))}</p>\n" * (not has_games) + "</body>\n</html>\n"


def section(
    number: int | str, game: Game, buttons: Sequence[ButtonSettings], twin: Twin | None
) -> str:
    heading, *rest = _section(number, game, buttons)
    note = [f"<p><strong>{_html(twin_words(twin))}</strong></p>"] if twin else []
    return "\n".join([heading, *note, *rest])


def _section(number: int | str, game: Game, buttons: Sequence[ButtonSettings]) -> Iterator[str]:
    title = _("Game {number}: {outcome}").format(number=number, outcome=tables.outcome(game))
    yield f'<section id="game-{number}"><h2>{_html(title)}</h2>'
    yield f'<p class="aside">{_html(tables.particulars(game))}</p>'
    if points := tables.points_in_force(game):
        yield f'<p class="aside">{"<br>".join(map(_html, points))}</p>'
    played = bool(game.standing.rounds)
    race = f"<figure>{graph(game, buttons)}</figure>" if played else ""
    yield f'<div class="result">{_table(tables.standings(game))}{race}</div>'
    if game.standing.over:
        yield _link_to_bg_stats(game)
    if played and (honours := tables.honours(game)).rows:
        yield _heading(_("Awards")) + _table(honours)
    if game.events:
        yield _heading(_("Round by round")) + "".join(_rounds(game, buttons))
    if played:
        yield _heading(_("Statistics"))
        yield f'<div class="many">{_table(tables.statistics(game))}</div>'
    yield "</section>\n"


def _html(text: str) -> str:
    """A right-to-left name cannot turn the "+1" beside it round, and a date stays on one line."""
    apart = RIGHT_TO_LEFT.sub(r"<bdi>\g<0></bdi>", escape(text))
    return _DATE.sub(r"<time>\g<0></time>", apart)


def _heading(text: str) -> str:
    return f"<h3>{_html(text)}</h3>"


def _link_to_bg_stats(game: Game) -> str:
    if (address := bg_stats.link(game)) is None:
        advice = _("To log this play in BG Stats, give the game a date first.")
        return f'<p class="aside log">{_html(advice)}</p>'
    words = _html(_("Log this play in BG Stats"))
    return f'<p class="log"><a href="{escape(address)}" rel="noreferrer">{words}</a></p>'


def _table(grid: Grid) -> str:
    kinds = [' class="number"' * grid.holds_numbers(n) for n in range(len(grid.titles))]

    def row(tag: str, cells: Sequence[str | int]) -> str:
        pairs = zip(kinds, cells, strict=True)
        return f"<tr>{''.join(f'<{tag}{kind}>{_html(str(c))}</{tag}>' for kind, c in pairs)}</tr>"

    body = "".join(row("td", cells) for cells in grid.rows)
    return f'<div class="wide"><table><thead>{row("th", grid.titles)}</thead>{body}</table></div>'


def _rounds(game: Game, buttons: Sequence[ButtonSettings]) -> Iterator[str]:
    now, names, marks = game.standing, names_in(game), marks_in(game.standing, buttons)
    yield f'<div class="wide"><table class="rounds"><thead><tr><th>{_html(_("Round"))}</th>'
    for player in now.ring:
        name, ink = names[player], marks[player].ink
        short = _html(shortened(name, HEADING_COLUMNS))
        yield f'<th title="{escape(name)}" style="border-color:{ink}">{short}</th>'
    yield "</tr></thead>"
    for entry in story(game):
        if not entry.scored:
            words = f"<span>{_html(entry.words)}</span>"
            yield f'<tr class="aside"><td colspan="{1 + len(now.ring)}">{words}</td></tr>'
        if entry.points:
            label = ""
            if entry.scored:
                mark = f" <small>{_html(_('corrected'))}</small>"
                label = f"{entry.rounds}{mark * entry.scored.corrected}"
            cells = "".join(
                _cell(entry, player, names, game.rules.points.decoy) for player in now.ring
            )
            yield f"<tr><th>{label}</th>{cells}</tr>"
    yield "</table></div>"
    key = _("Each total, with the points just won. The storyteller is shaded.")
    yield f'<p class="aside">{_html(key)}</p>'


def _cell(entry: Entry, player: PlayerId, names: Sequence[str], per_vote: int) -> str:
    if player not in entry.points:
        return "<td></td>"
    marks = ""
    if entry.scored:
        marks = f' title="{escape(reason_words(entry.scored, player, names, per_vote))}"'
        marks += ' class="tells"' * (player == entry.scored.round.storyteller)
    return f"<td{marks}>{entry.totals[player]} <small>{entry.points[player]:+d}</small></td>"
