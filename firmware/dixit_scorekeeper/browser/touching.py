"""What a finger on the panel itself is pointing at."""

from collections.abc import Iterator

from dixit_scorekeeper.app.core.effects import Show
from dixit_scorekeeper.app.core.messages import Pick
from dixit_scorekeeper.device.input.gestures import Hold, Turn
from dixit_scorekeeper.ui.drawing import said
from dixit_scorekeeper.ui.drawing.atlas import COLUMN
from dixit_scorekeeper.ui.drawing.canvas import WIDTH, Box, wordings
from dixit_scorekeeper.ui.drawing.sprites import LEFT, RIGHT

Tap = Pick | Turn | Hold

# In the panel's pixels: how far beside its words, and above or below them, a tap still counts.
BESIDE_WORDS, BESIDE_ARROW, ABOVE = 6, 24, 4
_OF_HINT: dict[said.Gesture, Tap] = {"click": Pick(0), "turn": Turn(1), "hold": Hold()}


def tapped(show: Show, x: float, y: float) -> Tap | None:
    """What the nearest words stand for. A tap on the title is not for the row beneath it."""
    near = []
    for text, bits in show.lettering:
        for box, reach, tap in _targets(show, text, _bounds(bits)):
            across = max(box.x - x, x - box.x - box.w, 0)
            down = max(box.y - y, y - box.y - box.h, 0)
            if across <= reach and down <= ABOVE:
                other_half = (x < WIDTH / 2) != (box.x < WIDTH / 2 - 2)  # of two on one line
                near.append(((max(down, 1), other_half, across), tap))
    return min(near, key=lambda each: each[0])[1] if near else None


def _targets(show: Show, text: str, box: Box) -> Iterator[tuple[Box, int, Tap | None]]:
    for each in show.said:
        if isinstance(each, said.Hint) and each == text:
            yield box, BESIDE_WORDS, _OF_HINT[each.gesture]
        elif isinstance(each, said.Rows):
            rows = (n for n, (label, _value) in enumerate(each.pairs) if text in wordings(label))
            # Of two rows with the same words, the panel shows the one nearer to the cursor.
            for steps in sorted((n - each.cursor for n in rows), key=abs)[:1]:
                yield box, WIDTH, Pick(steps)
        elif isinstance(each, said.Picker):
            if text.startswith(LEFT):
                yield box._replace(w=3), BESIDE_ARROW, Turn(-1)
            if text.endswith(RIGHT):
                yield box._replace(x=box.x + box.w - 3, w=3), BESIDE_ARROW, Turn(1)
        elif isinstance(each, said.Title) and text in wordings(each.text):
            yield box, WIDTH, None
            return


def _bounds(bits: int) -> Box:
    columns = [bits >> x * COLUMN & (1 << COLUMN) - 1 for x in range(WIDTH)]
    inked = [x for x, column in enumerate(columns) if column]
    rows = 0
    for column in columns:
        rows |= column
    top = (rows & -rows).bit_length() - 1
    return Box(inked[0], top, inked[-1] + 1 - inked[0], rows.bit_length() - top)
