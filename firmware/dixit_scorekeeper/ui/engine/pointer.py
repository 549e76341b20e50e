"""Answers for seats that have no button. Turn and click point at a name, and that seat presses.

The cursor never starts on a name, so a click too many answers for nobody.
"""

from typing import NamedTuple

from dixit_scorekeeper.ui.drawing.canvas import Canvas, Text, fits, wordings
from dixit_scorekeeper.ui.drawing.faces import SMALL, width_of
from dixit_scorekeeper.ui.drawing.layout import HEADER, footer, question
from dixit_scorekeeper.ui.drawing.lists import draw_columns
from dixit_scorekeeper.ui.drawing.said import HoldHint, Title
from dixit_scorekeeper.ui.drawing.sprites import LEFT, RIGHT
from dixit_scorekeeper.ui.engine.screen import Go, Refused, Screen
from dixit_scorekeeper.ui.engine.who import Answer, Turning, Who
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.wording.controls import speak_for
from dixit_scorekeeper.ui.wording.names import fill
from dixit_scorekeeper.ui.wording.words import on_click, on_turn

_NOWHERE = -1


class _Seat(NamedTuple):
    label: Text
    button: int


class Pointer:
    """The stage sends every turn, click and drawing through here."""

    def __init__(self) -> None:
        self.stuck: frozenset[int | str] = frozenset()
        self._asked: tuple[object, ...] | None = None
        self._cursor = _NOWHERE
        self._turning = False  # the knob has been handed to the screen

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

    def draw(self, canvas: Canvas, screen: Screen, table: Table) -> None:
        who = self._who(screen, table)
        if who is None or not who.listed:
            screen.draw(canvas, table)
            return
        # The screen still decides the lights, the corner and what a hold does.
        unseen = Canvas(canvas.age)
        screen.draw(unseen, table)
        canvas.light(unseen.lit)
        corner = next((each.corner for each in unseen.said if isinstance(each, Title)), "")
        hold = next((each for each in unseen.said if isinstance(each, HoldHint)), "")
        beside = HEADER.narrowed(right=width_of(corner, SMALL) + 4)
        question(canvas, who.question, corner * fits(wordings(who.question)[-1], beside, SMALL))
        rows = self._rows(who, table)
        row = None if self._cursor == _NOWHERE else rows[self._cursor]
        if self._turning and isinstance(row, Turning) and row.draw:
            row.draw(canvas)
            footer(canvas, on_click(_("keep")), hold)
            return
        draw_columns(canvas, [_cell(each, who) for each in rows], self._cursor)
        if self._turning and row:
            footer(canvas, _between_arrows(row.label), on_click(_("keep")))
            return
        at_the_start = not isinstance(row, _Seat) and self._cursor <= 0
        hint = on_turn(_("names")) if at_the_start else on_click(_("choose"))
        canvas.say(on_turn(_("names")), on_click(_("choose")))
        if who.note:
            footer(canvas, who.note, *((hint, hold) if at_the_start else (hold,)))
        elif at_the_start and any(self._has_a_button(seat, table) for seat in who.seats):
            footer(canvas, hint, _("or press"), hold)
        else:
            footer(canvas, hint, hold)

    def _who(self, screen: Screen, table: Table) -> Who | None:
        """None while every seat that could answer can press."""
        who = None
        if self.stuck or _lacks_a_button(table):
            who = screen.who(table)
        if who is None or not self._needs_a_list(who, table):
            self._asked = None
            return None
        speak_for(table.settings, pointing=True)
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


def _cell(row: _Seat | Answer | Turning, who: Who) -> tuple[Text, str]:
    if isinstance(row, _Seat):
        return row.label, (who.marks or {}).get(row.button, "")
    return row.label, LEFT + RIGHT if isinstance(row, Turning) else ""


def _between_arrows(label: Text) -> Text:
    return fill(f"{LEFT} {{label}} {RIGHT}", label=label)
