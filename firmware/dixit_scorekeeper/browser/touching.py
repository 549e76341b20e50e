"""What a finger on the panel itself is pointing at."""

from collections.abc import Sequence

from dixit_scorekeeper.app.core.messages import Pick
from dixit_scorekeeper.device.input.gestures import Hold, Turn
from dixit_scorekeeper.ui.drawing.canvas import Target

# In the panel's pixels: how far beside a target, and above or below it, a tap still counts.
BESIDE, ABOVE = 6, 2


def tapped(targets: Sequence[Target], x: float, y: float) -> Pick | Turn | Hold | None:
    """What the nearest target stands for."""

    def distance(target: Target) -> tuple[float, float]:
        box = target.box
        return max(box.y - y, y - box.y - box.h, 0), max(box.x - x, x - box.x - box.w, 0)

    near = [each for each in targets if distance(each)[0] <= ABOVE and distance(each)[1] <= BESIDE]
    if not near:
        return None
    _box, does, steps = min(near, key=distance)
    return Pick(steps) if does == "click" else Turn(steps) if does == "turn" else Hold()
