"""Where a tilt of the stick leads, worked out from a view. A screen only ever sees a knob's steps.

In the direction that the rows are read in, a tilt is one step of the knob. Across it, a tilt goes
to the next line. A fresh tilt wraps round at the end, and a held one stops there.
"""

from dixit_scorekeeper.ui.view import Grid, View


def steps_for(view: View, way: int, *, sideways: bool, held: bool = False) -> int:
    """The knob's steps for one tilt. `way` is 1 for down or right, and -1 for up or left."""
    if not view.rows:
        return way if not held or _runs_on(view, way) else 0
    count, cursor = len(view.rows), view.cursor
    length, across = view.grid or Grid(count)
    one_line = length >= count
    if sideways and one_line and not across:
        return 0
    if cursor < 0:  # nothing is picked out yet
        first = length if sideways and not across and way > 0 else 0
        return (count - 1 if way < 0 and not sideways else first) - cursor
    if sideways == across or one_line:
        line, lines, length = cursor, count, 1
    else:
        line, lines = cursor // length, -(-count // length)
    if held and not 0 <= line + way < lines:
        return 0
    return min((line + way) % lines * length + cursor % length, count - 1) - cursor


def _runs_on(view: View, way: int) -> bool:
    """A held stick runs to a dial's end. On a dial with none, or on pages, it steps once."""
    if view.endless:
        return False
    if view.picker and (number := view.picker.number):
        return number.least <= number.value + way <= number.most
    if view.picker:
        return view.picker.has_later if way > 0 else view.picker.has_earlier
    return bool(view.card)
