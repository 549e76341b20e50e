"""The wiring test: a pattern, every switch and light, a tune, and measuring the knob."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from dixit_scorekeeper.config.settings import KEYS, Settings
from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.ui.drawing.canvas import SCREEN, Box, Canvas
from dixit_scorekeeper.ui.drawing.faces import SMALL
from dixit_scorekeeper.ui.drawing.layout import PLAIN
from dixit_scorekeeper.ui.drawing.sprites import BACK, CLICK, DOWN, FOUND, LEFT, RIGHT, TURN, UP
from dixit_scorekeeper.ui.engine.screen import Go, Notice, Refused, Screen
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.screens.widgets import Nested
from dixit_scorekeeper.ui.state.changes import Choose, several
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.timer import Timer
from dixit_scorekeeper.ui.view import Cell, View
from dixit_scorekeeper.ui.wording.words import on_click, on_hold_back, signed

DETENTS_TO_MEASURE = 8
# The contacts that are closed, a quarter turn apart, when A leads.
CLOCKWISE: tuple[set[int | str], ...] = (set(), {"a"}, {"a", "b"}, {"b"})

_KEY_SIGNS = dict(zip(KEYS, (UP, DOWN, LEFT, RIGHT, CLICK, FOUND, BACK), strict=True))

Lines = frozenset[int | str]


@frozen
class WiringTest(Nested):
    closed: Lines = frozenset()
    seen: Lines = frozenset()
    detents: int = 0

    def sense(self, closed: Lines) -> Screen:
        return replace(self, closed=closed, seen=self.seen | closed)

    def turn(self, table: Table, steps: int) -> Go:
        return Go(replace(self, detents=self.detents + steps))

    def press(self, table: Table, button: int) -> Go:
        return Go(self)

    def click(self, table: Table) -> Go:
        if table.settings.keys.replace_the_knob:
            return Go(self)  # there is nothing to measure
        return Go(MeasureKnob(replace(self, closed=frozenset()), self.closed))

    def view(self, table: Table, timer: Timer) -> View:
        if not self.seen:
            timer.cue("some")
        lines, stick = _labels(table.in_file), table.settings.keys.replace_the_knob
        buttons = range(1, len(table.settings.players) + 1)
        return View(
            values=[Cell(label, marked=line in self.closed) for line, label in lines],
            lines=(f"{TURN} {signed(self.detents)}",),
            footer=(on_hold_back(), "" if stick else on_click(_("measure the knob"))),
            # Every light is on but that of a pressed button, so the two can be seen to match.
            lit=frozenset(buttons).difference(self.closed),
            layout=partial(self._lay_out, [line in self.seen for line, _label in lines]),
        )

    @staticmethod
    def _lay_out(seen: Sequence[bool], canvas: Canvas, view: View) -> None:
        # With the wrong driver or offset, an edge of the frame goes missing.
        canvas.outline(SCREEN)
        canvas.dot(Box(2, 2, 124, 3))
        across = max(8, -(-len(view.values) // 2))
        pitch = 120 // across
        for index, cell in enumerate(view.values):
            box = Box(4 + pitch * (index % across), 7 + 15 * (index // across), pitch - 1, 14)
            canvas.text(cell.label, box.inset(across == 8, 1), (SMALL,), "centre")
            if cell.marked:
                canvas.highlight(box)
            elif seen[index]:
                canvas.outline(box)
        back, measure = view.footer
        canvas.text(view.lines[0], Box(3, 38, 40, 12), PLAIN)
        canvas.text(back, Box(44, 38, 81, 12), (SMALL,), "right")
        canvas.text(measure, Box(3, 52, 122, 10), (SMALL,))


def _labels(settings: Settings) -> list[tuple[int | str, str]]:
    keys = settings.keys
    knob = () if keys.replace_the_knob else (("a", "A"), ("b", "B"), ("switch", CLICK))
    return [
        *((n, str(n)) for n in sorted(settings.buttons)),
        *knob,
        *(("switch" if key == "click" else key, _KEY_SIGNS[key]) for key in keys.pins),
    ]


@frozen
class MeasureKnob(Nested):
    """Counts raw edges, with direction. Bounce goes there and back, and cancels out."""

    closed: Lines
    edges: int = 0

    def sense(self, closed: Lines) -> Screen:
        before, after = (CLOCKWISE.index(set(c) & {"a", "b"}) for c in (self.closed, closed))
        return replace(self, closed=closed, edges=self.edges + (0, 1, 0, -1)[(after - before) % 4])

    def click(self, table: Table) -> Go:
        measured = abs(self.edges) / DETENTS_TO_MEASURE
        each = next((n for n in (4, 2, 1) if abs(measured - n) <= n / 4), None)
        if each is None:
            raise Refused(_("Try again"), _instruction(), replace(self, edges=0))
        reverse = self.edges < 0
        knob = several(Choose("encoder.edges_per_detent", each), Choose("encoder.reverse", reverse))
        found = f"edges_per_detent: {each}\nreverse: {str(reverse).lower()}"
        return Go(self.back, knob, Notice(_("The knob is set"), found, seconds=10))

    def view(self, table: Table, timer: Timer) -> View:
        return View(
            _("Wiring test"),
            corner=signed(self.edges),
            lines=(_instruction(),),
            footer=(on_click(_("done")), on_hold_back()),
        )


def _instruction() -> str:
    return _("Turn 8 notches clockwise, then click")
