"""The simulator's hands, on the emulated Pi's pins."""

from dixit_scorekeeper.device.input.edges import wiring
from dixit_scorekeeper.sim.hands import Hands

# The kernel reads a pin's level some time after its edge, and the guest is slow.
SHORTEST_PAUSE = 0.02


class _Switch:
    """As much of a mock pin as `Hands` uses."""

    pull = "up"

    def __init__(self, pi, number):
        self._pi, self._number = pi, number

    @property
    def state(self):
        return not self._pi.is_closed(self._number)

    def drive_low(self):
        self._pi.drive(self._number, closed=True)

    def drive_high(self):
        self._pi.drive(self._number, closed=False)


class PiHands(Hands):
    def __init__(self, pi, settings):
        self._pi, self.pins = pi, wiring(settings)
        super().__init__(settings, self, lambda seconds: pi.pause(max(seconds, SHORTEST_PAUSE)))

    def pin(self, number):
        return _Switch(self._pi, number)


class Noting:
    """Stands in for `hands`, and notes each move, so that other hands can make it again."""

    def __init__(self, hands):
        self._hands, self._moves = hands, []

    def __getattr__(self, name):
        if not callable(found := getattr(self._hands, name)):
            return found

        def move(*details):
            self._moves.append((name, details))
            return found(*details)

        return move

    def repeat_with(self, hands):
        for name, details in self._moves:
            getattr(hands, name)(*details)

    def forget(self):
        self._moves.clear()
