"""The inputs that seat last week's five in a new order, on a HAT."""

from itertools import permutations
from statistics import mean

from dixit_scorekeeper.ui.state.changes import Seat
from tests.benchmarks.report import bounded
from tests.support.evenings import evening
from tests.support.lone import Lone, hat_config

FIVE, MOST_INPUTS = ("Sarah", "Tom", "Priya", "Miguel", "Chris"), 15


def measure(scratch, short):
    """An order round a table has no first seat, so anyone can be picked first."""
    orders = list(permutations(FIVE))[1 :: 10 if short else 1]
    counts = inputs(scratch / "seating", orders)
    label = "inputs to seat last week's five in a new order on a HAT"
    yield bounded(f"{label}, worst", max(counts), "", MOST_INPUTS)
    yield bounded(f"{label}, mean", mean(counts), "", MOST_INPUTS)


def inputs(folder, orders):
    """From Game over, where the device wakes, to "Who tells first?". Every tilt and key counts."""
    device, counts = Lone(folder, hat_config()), []
    device.store.save(evening(1, FIVE), {})
    device.restart()
    for order in orders:
        before = len(device.inputs)
        device.work("click cw click").choose(*order, "start")
        counts.append(len(device.inputs) - before)
        assert tuple(each["name"] for each in device.status["players"]) == order
        device.change(Seat(None)).play("wait:1").restart()
    device.close()
    return counts
