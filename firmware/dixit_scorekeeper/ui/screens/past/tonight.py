"""Tonight's tally, and the records that a game has just broken."""

from collections import Counter
from collections.abc import Callable, Sequence

from dixit_scorekeeper.game.careers import BrokenRecord
from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.game.people import people_in, person_key
from dixit_scorekeeper.ui.drawing.canvas import Box, Canvas
from dixit_scorekeeper.ui.drawing.faces import MEDIUM, SMALL
from dixit_scorekeeper.ui.drawing.layout import BIG, BODY, PLAIN, Cell, grid, header
from dixit_scorekeeper.ui.drawing.sprites import LEADER
from dixit_scorekeeper.ui.engine.screen import Go, Refused, Screen
from dixit_scorekeeper.ui.language import _, ngettext
from dixit_scorekeeper.ui.screens.waiting import ask
from dixit_scorekeeper.ui.screens.widgets import Page, Pages, reading_footer
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.wording.names import fill
from dixit_scorekeeper.ui.wording.people import colour_words, people_names, person_name

ON_A_PAGE = 6
MOST_RECORDS = 3

Foot = Callable[[Canvas], None]


def show(table: Table, here: Screen) -> Go:
    def open_pages(table: Table, games: Sequence[Game]) -> Go:
        if not games:
            raise Refused(_("Tonight"), _("No game has ended yet"))
        return Go(Pages(here, tally_pages(games)))

    return ask(here, table.evening.games, open_pages)


def tally_pages(games: Sequence[Game], foot: Foot = reading_footer) -> list[Page]:
    def page(rows: Sequence[tuple[str, int]]) -> Page:
        def draw(canvas: Canvas, number: str) -> None:
            played = ngettext("Tonight: {n} game", "Tonight: {n} games", len(games))
            header(canvas, played, number)
            names = people_names([name for name, _wins in rows])
            cells = [
                Cell(name, f"{LEADER}{wins}" if wins else "0")
                for name, (_name, wins) in zip(names, rows, strict=True)
            ]
            grid(canvas, cells, BODY, columns=1 if len(rows) <= 3 else 2)
            foot(canvas)

        return draw

    rows = _tally(games)
    return [page(rows[n : n + ON_A_PAGE]) for n in range(0, len(rows), ON_A_PAGE)]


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


def record_pages(table: Table, foot: Foot) -> list[Page]:
    """For the game that has just ended. There are none until the card has been read."""

    def page(record: BrokenRecord) -> Page:
        def draw(canvas: Canvas, number: str) -> None:
            title = {
                "score": _("Highest score ever!"),
                "streak": _("Longest streak ever!"),
                "own best": _("A personal best!"),
            }[record.kind]
            header(canvas, title, number)
            canvas.text(person_name(record.name), Box(0, 14, 128, 18), BIG, "centre")
            if record.kind == "streak":
                feat = ngettext("{n} win in a row", "{n} wins in a row", record.value)
            else:
                feat = ngettext("{n} point", "{n} points", record.value)
            canvas.text(feat, Box(0, 32, 128, 12), PLAIN, "centre")
            holder = person_name(record.holder)
            before = fill(_("before: {name}, {n}"), name=holder, n=record.before)
            canvas.text(before, Box(0, 44, 128, 11), (MEDIUM, SMALL), "centre")
            foot(canvas)

        return draw

    achievements = table.evening.achievements
    records = achievements.records if achievements and achievements.game is table.game else ()
    return [page(record) for record in records[:MOST_RECORDS]]


def tally_after(table: Table, foot: Foot) -> list[Page]:
    """For the game that has just ended, from the evening's second game on."""
    achievements = table.evening.achievements
    games = achievements.tonight if achievements and achievements.game is table.game else ()
    return tally_pages(games, foot) if len(games) > 1 else []
