"""The wiring test: a pattern, every switch and light, and a tune. And the way to the set-up."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from dixit_scorekeeper.config.settings import KEYS, Settings
from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.ui.drawing.canvas import SCREEN, Box, Canvas
from dixit_scorekeeper.ui.drawing.faces import SMALL
from dixit_scorekeeper.ui.drawing.layout import PLAIN
from dixit_scorekeeper.ui.drawing.sprites import (
    BACK,
    CLICK,
    DONE,
    DOWN,
    FOUND,
    LEFT,
    RIGHT,
    TURN,
    UP,
)
from dixit_scorekeeper.ui.engine.screen import Go, Screen, SetUpAgain
from dixit_scorekeeper.ui.language import _
from dixit_scorekeeper.ui.screens.widgets import Confirm, Nested, Row
from dixit_scorekeeper.ui.state.table import Table
from dixit_scorekeeper.ui.timer import Timer
from dixit_scorekeeper.ui.view import Cell, View
from dixit_scorekeeper.ui.wording.words import on_hold_back, signed

_KEY_SIGNS = dict(zip(KEYS, (UP, DOWN, LEFT, RIGHT, CLICK, FOUND, DONE, BACK), strict=True))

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
        return Go(self)

    def view(self, table: Table, timer: Timer) -> View:
        if not self.seen:
            timer.cue("some")
        lines = _labels(table.in_file)
        buttons = range(1, len(table.settings.players) + 1)
        return View(
            values=[Cell(label, marked=line in self.closed) for line, label in lines],
            lines=(f"{TURN} {signed(self.detents)}",),
            footer=(on_hold_back(),),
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
        canvas.text(view.lines[0], Box(3, 46, 40, 12), PLAIN)
        canvas.text(view.footer[0], Box(44, 46, 81, 12), (SMALL,), "right")


def _labels(settings: Settings) -> list[tuple[int | str, str]]:
    keys = settings.keys
    knob = () if keys.replace_the_knob else (("a", "A"), ("b", "B"), ("switch", CLICK))
    turned = {"up": DOWN, "down": UP, "left": RIGHT, "right": LEFT}
    signs = _KEY_SIGNS | turned if settings.stick_is_turned else _KEY_SIGNS
    return [
        *((n, str(n)) for n in sorted(settings.buttons)),
        *knob,
        *((keys.line_of(key), signs[key]) for key in keys.pins),
    ]


def set_up_rows(table: Table) -> list[Row]:
    """For Settings. Only the card image has a set-up."""

    def ask(table: Table, here: Screen) -> Go:
        detail = _("Learns the wiring again. The games are kept")
        return Go(Confirm(here, _("Set up again"), detail, lambda t: Go(here, wish=SetUpAgain())))

    return [Row(_("Set up again"), ask)] if table.can_set_up else []
