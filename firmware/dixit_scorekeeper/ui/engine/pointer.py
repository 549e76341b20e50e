"""Answers for seats that have no button. Turn and click point at a name, and that seat presses.

The cursor never starts on a name, so a click too many answers for nobody.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from dixit_scorekeeper.ui.drawing.canvas import Box, Canvas, fits
from dixit_scorekeeper.ui.drawing.faces import SMALL, width_of
from dixit_scorekeeper.ui.drawing.layout import HEADER, footer, header_with_a_name, paragraph
from dixit_scorekeeper.ui.drawing.lists import draw_picker, draw_rows, in_columns
from dixit_scorekeeper.ui.drawing.sprites import LEFT, RIGHT
from dixit_scorekeeper.ui.engine.screen import Go, Refused, Screen
from dixit_scorekeeper.ui.engine.who import Answer, Turning, Who
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.timer import Timer
from dixit_scorekeeper.ui.view import Cell, HoldHint, Text, View, wordings
from dixit_scorekeeper.ui.wording.controls import speak_for
from dixit_scorekeeper.ui.wording.names import fill
from dixit_scorekeeper.ui.wording.words import on_click, on_done, on_turn

_NOWHERE = -1


class _Seat(NamedTuple):
    label: Text
    button: int


class Pointer:
    """The stage sends every turn, click and view through here."""

    def __init__(self) -> None:
        self.stuck: frozenset[int | str] = frozenset()
        self._asked: tuple[object, ...] | None = None
        self._cursor = _NOWHERE
        self._turning = False  # the knob has been handed to the screen

    @property
    def turning(self) -> bool:
        """Whether a turn changes the row that is picked out, and does not leave it."""
        return self._turning and self._asked is not None

    def note_stuck(self, line: int | str) -> None:
        self.stuck |= {line}

    def free_all_but(self, stuck: frozenset[int | str]) -> bool:
        """Whether a button has come to work again."""
        before, self.stuck = self.stuck, self.stuck & stuck
        return self.stuck != before

    def turn(self, screen: Screen, table: Table, steps: int) -> Go:
        who = self._who(screen, table)
        if who is None or not who.listed or self._turning:
            return screen.turn(table, steps)
        start = 0 if self._cursor == _NOWHERE and steps < 0 else self._cursor
        self._cursor = (start + steps) % len(self._rows(who, table))
        return Go(screen)

    def click(self, screen: Screen, table: Table) -> Go:
        who = self._who(screen, table)
        if who is None:
            return screen.click(table)
        if not who.listed:
            own = next((each for each in who.own if isinstance(each, Answer)), None)
            return own.go() if own else screen.press(table, *who.seats)
        if self._cursor == _NOWHERE:
            raise Refused(who.question, _("Pick a name first"))
        row = self._rows(who, table)[self._cursor]
        if isinstance(row, Turning):
            self._turning = not self._turning
            return Go(screen)
        if who.marks is None:
            self._asked = None
        return row.go() if isinstance(row, Answer) else screen.press(table, row.button)

    def press(self, screen: Screen, table: Table, button: int) -> Go:
        who = self._who(screen, table)
        if who and who.listed and self._cursor != _NOWHERE:
            row = self._rows(who, table)[self._cursor]
            if isinstance(row, Answer) and row.press:
                return row.press(button)
        return screen.press(table, button)

    def view(self, screen: Screen, table: Table, timer: Timer) -> View:
        who = self._who(screen, table)
        own = screen.view(table, timer)
        if table.real_type and (answers := screen.answers(table)) is not None:
            own = own._replace(answers=[Cell(a.label, marked=a.chosen) for a in answers])
        if who is None or not who.listed:
            return own
        # The screen still decides the lights, the corner and what a hold does.
        hold = next((each for each in (*own.footer, *own.hints) if isinstance(each, HoldHint)), "")
        view = View(
            question=who.question,
            corner=own.corner,
            lit=own.lit,
            layout=partial(_lay_out, who.about),
        )
        rows = self._rows(who, table)
        row = None if self._cursor == _NOWHERE else rows[self._cursor]
        keep = on_click(_("keep")) if self._turning else ""
        if keep and isinstance(row, Turning) and row.picker:
            return view._replace(picker=row.picker, lines=(row.detail,), footer=(keep, hold))
        cells, done = [_cell(each, who) for each in rows], _NOWHERE if who.marks is None else 0
        view = view._replace(rows=cells, cursor=self._cursor, grid=in_columns(cells), done=done)
        if keep and row:
            return view._replace(footer=(_between_arrows(row.label), keep))
        at_the_start = not isinstance(row, _Seat) and self._cursor <= 0
        hints = on_turn(_("names")), on_click(_("choose"))
        hint = hints[not at_the_start]
        said: Sequence[Text] = hint, hold
        if isinstance(row, Answer) and row.hint and table.settings.buttons:
            said = row.hint, hold
        elif who.note:
            said = (who.note, hint, hold) if at_the_start else (who.note, hold)
        elif at_the_start and any(self._has_a_button(seat, table) for seat in who.seats):
            said = hint, _("or press"), hold
        elif done >= 0 and not at_the_start:
            said = hint, on_done(table.settings), hold
        return view._replace(footer=said, hints=hints)

    def _who(self, screen: Screen, table: Table) -> Who | None:
        """None while every seat that could answer can press."""
        who = None
        if self.stuck or _lacks_a_button(table):
            who = screen.who(table)
        if who is None or not self._needs_a_list(who, table):
            self._asked = None
            return None
        speak_for(table, pointing=True)
        asked = type(screen), who.question, tuple(who.seats), len(who.own)
        still_turning = self._turning and self._asked and self._asked[0] is type(screen)
        if asked != self._asked and not (still_turning and self._on_turning(who, table)):
            self._cursor, self._turning = _NOWHERE if who.marks is None else 0, False
        self._asked = asked
        return who

    def _needs_a_list(self, who: Who, table: Table) -> bool:
        if not who.seats:  # the screen's own picture would still ask for a press
            return bool(who.own) and not table.settings.buttons
        return not all(self._has_a_button(seat, table) for seat in who.seats)

    def _on_turning(self, who: Who, table: Table) -> bool:
        rows = self._rows(who, table)
        return self._cursor < len(rows) and isinstance(rows[self._cursor], Turning)

    def _has_a_button(self, seat: int, table: Table) -> bool:
        if seat in self.stuck and not table.seating and table.standing.at_button(seat) is not None:
            return False  # anyone who has not sat down yet can take another
        return seat in table.settings.buttons

    def _rows(self, who: Who, table: Table) -> list[_Seat | Answer | Turning]:
        """Those who cannot press come first. The list wraps, so its end is one step back."""
        buttons = sorted(who.seats, key=lambda button: self._has_a_button(button, table))
        seats = [_Seat(who.seats[button], button) for button in buttons]
        first = 0 if who.marks is None else 1
        return [*who.own[:first], *seats, *who.own[first:]]


def _lacks_a_button(table: Table) -> bool:
    """A game that began on a larger gadget may have seats that this config does not list."""
    seats = len(table.settings.players)
    if len(table.settings.buttons) < seats:
        return True
    return not table.seating and max([each.button for each in table.standing.players]) > seats


def _lay_out(about: Text, canvas: Canvas, view: View) -> None:
    beside = HEADER.narrowed(right=width_of(view.corner, SMALL) + 4)
    corner = view.corner * fits(wordings(view.question)[-1], beside, SMALL)
    header_with_a_name(canvas, view.question, about, corner)
    if view.picker:
        draw_picker(canvas, view.picker, Box(0, 14, 128, 20))
        paragraph(canvas, view.lines[0], Box(0, 34, 128, 20), (SMALL,))
    else:
        draw_rows(canvas, view.rows, view.cursor, view.grid)
    footer(canvas, *view.footer)


def _cell(row: _Seat | Answer | Turning, who: Who) -> Cell:
    if isinstance(row, _Seat):
        return Cell(row.label, (who.marks or {}).get(row.button, ""))
    return Cell(row.label, LEFT + RIGHT if isinstance(row, Turning) else "")


def _between_arrows(label: Text) -> Text:
    return fill(f"{LEFT} {{label}} {RIGHT}", label=label)
