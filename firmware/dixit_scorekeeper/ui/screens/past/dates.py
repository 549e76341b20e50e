"""Setting today's date, and mending a game's."""

from calendar import monthrange
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date, datetime
from functools import partial

from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.ui.drawing.canvas import Box, Canvas
from dixit_scorekeeper.ui.drawing.faces import BOLD, MEDIUM, SMALL
from dixit_scorekeeper.ui.drawing.panel import frame
from dixit_scorekeeper.ui.engine.screen import Go, Screen, clamp
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.screens import routes
from dixit_scorekeeper.ui.screens.widgets import Nested, Row
from dixit_scorekeeper.ui.state.changes import SetDate
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.timer import Timer
from dixit_scorekeeper.ui.view import Number, Picker, Text, View
from dixit_scorekeeper.ui.wording.words import on_click, on_hold_back

# Where the knob starts when nothing better is known.
SOME_EVENING = datetime(2026, 1, 1, 19, 0)
# The years of the clock chip, and those in which Dixit can have been played.
YEARS_TODAY, YEARS_OF_GAMES = (2021, 2098), (2008, 2099)
YEAR, MONTH, DAY, HOUR, MINUTE = range(5)


def day_of(game: Game) -> date | None:
    try:
        return date.fromisoformat(game.started[:10])
    except ValueError:
        return None


def day_words(game: Game) -> str:
    return str(day_of(game) or _("no date"))


def today_row(table: Table) -> Row:
    def keep(table: Table, time: datetime) -> Go:
        return Go(routes.at_rest, SetDate(time))

    def open_picker(table: Table, here: Screen) -> Go:
        return Go(_picker(here, _("Today's date"), _best_guess(table), YEARS_TODAY, MINUTE, keep))

    now = table.evening.now
    return Row(_("Date"), open_picker, str(now.date()) if now else _("not set"))


def day_picker(
    table: Table, back: Screen, game: Game, then: Callable[[Table, datetime], Go]
) -> Screen:
    start = _evening_of(game) or _best_guess(table)
    return _picker(back, _("Played on"), start, YEARS_OF_GAMES, DAY, then)


def _evening_of(game: Game | None) -> datetime | None:
    day = day_of(game) if game else None
    return datetime.combine(day, SOME_EVENING.time()) if day else None


def _best_guess(table: Table) -> datetime:
    return table.evening.now or _evening_of(table.game) or SOME_EVENING


def _picker(
    back: Screen,
    title: Text,
    start: datetime,
    years: tuple[int, int],
    last: int,
    then: Callable[[Table, datetime], Go],
) -> Screen:
    fields = (clamp(start.year, *years), start.month, start.day, start.hour, start.minute)
    return DatePicker(back, title, fields[: last + 1], years, then)


@frozen
class DatePicker(Nested):
    title: Text
    fields: tuple[int, ...]  # from the year down. The day may be past the end of the month
    years: tuple[int, int]
    then: Callable[[Table, datetime], Go]
    at: int = YEAR

    @property
    def time(self) -> datetime:
        year, month, day, hour, minute = (*self.fields, 0, 0)[:5]
        return datetime(year, month, min(day, monthrange(year, month)[1]), hour, minute)

    @property
    def _bounds(self) -> tuple[int, int]:
        days = monthrange(self.time.year, self.time.month)[1]
        return (self.years, (1, 12), (1, days), (0, 23), (0, 59))[self.at]

    def turn(self, table: Table, steps: int) -> Go:
        value, (first, last) = self.time.timetuple()[self.at] + steps, self._bounds
        wrapped = first + (value - first) % (last + 1 - first)
        value = clamp(value, first, last) if self.at == YEAR else wrapped
        return Go(
            replace(self, fields=(*self.fields[: self.at], value, *self.fields[self.at + 1 :]))
        )

    def click(self, table: Table) -> Go:
        if self.at + 1 < len(self.fields):
            return Go(replace(self, at=self.at + 1))
        return self.then(table, self.time)

    def hold(self, table: Table) -> Go:
        return Go(replace(self, at=self.at - 1) if self.at else self.back)

    def view(self, table: Table, timer: Timer) -> View:
        shown = f"{self.time:%Y %m %d %H %M}".split()[: len(self.fields)]
        whole = f"{self.time:%Y-%m-%d %H:%M}" if len(shown) > HOUR else str(self.time.date())
        unit = (_("year"), _("month"), _("day"), _("hour"), _("minute"))[self.at]
        last = self.at + 1 == len(self.fields)
        return View(
            self.title,
            lines=(whole, unit),
            picker=Picker(shown[self.at], number=Number(int(shown[self.at]), *self._bounds)),
            footer=(on_click(_("keep") if last else _("go on")), on_hold_back()),
            layout=partial(self._lay_out, shown),
        )

    def _lay_out(self, shown: Sequence[str], canvas: Canvas, view: View) -> None:
        frame(canvas, view)
        x = 0 if len(shown) > HOUR else 26
        for field, digits in enumerate(shown):
            box = Box(x, 20, 8 * len(digits) + 2, 18)
            canvas.text(digits, box, (BOLD,), "centre")
            if field == self.at:
                canvas.highlight(box)
            mark = Box(box.x + box.w, box.y, 5, box.h)
            if field + 1 < len(shown):
                canvas.text("-- :"[field], mark, (SMALL,), "centre")
            x = mark.x + mark.w + 2 * (field == DAY)
        canvas.text(view.lines[1], Box(0, 41, 128, 12), (MEDIUM, SMALL), "centre")
