"""Tonight's tally, and the records that a game has just broken."""

from collections import Counter
from collections.abc import Sequence

from dixit_scorekeeper.game.careers import BrokenRecord
from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.game.people import people_in, person_key
from dixit_scorekeeper.ui.drawing.canvas import Box, Canvas
from dixit_scorekeeper.ui.drawing.faces import MEDIUM, SMALL
from dixit_scorekeeper.ui.drawing.grid import grid
from dixit_scorekeeper.ui.drawing.layout import BIG, PLAIN
from dixit_scorekeeper.ui.drawing.panel import frame
from dixit_scorekeeper.ui.drawing.sprites import LEADER
from dixit_scorekeeper.ui.engine.screen import Go, Refused, Screen
from dixit_scorekeeper.ui.language import _, ngettext
from dixit_scorekeeper.ui.screens.waiting import ask
from dixit_scorekeeper.ui.screens.widgets import Pages, paged, reading_footer
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.view import Cell, Text, View
from dixit_scorekeeper.ui.wording.names import fill
from dixit_scorekeeper.ui.wording.people import colour_words, people_names, person_name

ON_A_PAGE = 6
MOST_RECORDS = 3


def show(table: Table, here: Screen) -> Go:
    def open_pages(table: Table, games: Sequence[Game]) -> Go:
        if not games:
            raise Refused(_("Tonight"), _("No game has ended yet"))
        return Go(Pages(here, tally_pages(games)))

    return ask(here, table.evening.games, open_pages)


def tally_pages(games: Sequence[Game], footer: Sequence[Text] = ()) -> list[View]:
    rows = _tally(games)
    names = people_names([name for name, _wins in rows])
    cells = [
        Cell(name, f"{LEADER}{wins}" if wins else "0", in_words=str(wins))
        for name, (_name, wins) in zip(names, rows, strict=True)
    ]
    played = ngettext("Tonight: {n} game", "Tonight: {n} games", len(games))
    view = View(played, values=cells, footer=footer or reading_footer(), layout=_draw_tally)
    return paged(view, ON_A_PAGE)


def _draw_tally(canvas: Canvas, view: View) -> None:
    cells = view.values[view.window]
    grid(canvas, cells, frame(canvas, view), columns=1 if len(cells) <= 3 else 2)


def _tally(games: Sequence[Game]) -> list[tuple[str, int]]:
    """Most wins first, then most points. For one evening, a colour is a person too."""
    names: dict[str, str] = {}
    wins, points = Counter[str](), Counter[str]()
    for standing in (game.standing for game in games):
        people = people_in(standing)
        for player in standing.present:
            here = [each.name for each in people if each.player == player]
            for name in here or [colour_words(standing.players[player].name)]:
                names.setdefault(key := person_key(name), name)
                wins[key] += player in standing.winners
                points[key] += standing.totals[player]
    return [(names[key], wins[key]) for key in sorted(names, key=lambda k: (-wins[k], -points[k]))]


def record_pages(table: Table, footer: Sequence[Text]) -> list[View]:
    """For the game that has just ended. There are none until the card has been read."""

    def page(record: BrokenRecord) -> View:
        title = {
            "score": _("Highest score ever!"),
            "streak": _("Longest streak ever!"),
            "own best": _("A personal best!"),
        }[record.kind]
        if record.kind == "streak":
            feat = ngettext("{n} win in a row", "{n} wins in a row", record.value)
        else:
            feat = ngettext("{n} point", "{n} points", record.value)
        before = fill(_("before: {name}, {n}"), name=person_name(record.holder), n=record.before)
        lines = person_name(record.name), feat, before
        return View(title, lines=lines, footer=footer, layout=_draw_record)

    achievements = table.evening.achievements
    records = achievements.records if achievements and achievements.game is table.game else ()
    return [page(record) for record in records[:MOST_RECORDS]]


def _draw_record(canvas: Canvas, view: View) -> None:
    name, feat, before = view.lines
    frame(canvas, view)
    canvas.text(name, Box(0, 14, 128, 18), BIG, "centre")
    canvas.text(feat, Box(0, 32, 128, 12), PLAIN, "centre")
    canvas.text(before, Box(0, 44, 128, 11), (MEDIUM, SMALL), "centre")


def tally_after(table: Table, footer: Sequence[Text]) -> list[View]:
    """For the game that has just ended, from the evening's second game on."""
    achievements = table.evening.achievements
    games = achievements.tonight if achievements and achievements.game is table.game else ()
    return tally_pages(games, footer) if len(games) > 1 else []
