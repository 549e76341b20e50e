"""Finds a knob among all the pins, from where it comes to rest as it is turned."""

from collections.abc import Collection
from itertools import combinations

from dixit_scorekeeper.config.settings import EncoderSettings
from dixit_scorekeeper.device.input.quadrature import PHASES

# A knob that has been still for this long rests on a detent.
REST_SECONDS = 0.25
# How many like notches prove each number of edges. A slow hand can pass for one edge a detent.
_NOTCHES = {4: 3, 2: 3, 1: 5}
_LONGEST_NOTCH = max(_NOTCHES) + 1


class _Pair:
    """Two pins, read as if they were a knob. Bounce goes there and back, and cancels out."""

    def __init__(self, pins: tuple[int, int], closed: Collection[int], now: float) -> None:
        self.pins, self._began = pins, now
        self._phase = self._phase_of(closed)
        self._detent: int | None = self._phase  # where it was first seen to rest
        self.edges = 0  # since the last rest, with their direction
        self.moves: list[int] = []  # the same, from each rest to the next
        self._ended_half_way: list[bool] = []

    def _phase_of(self, closed: Collection[int]) -> int:
        return PHASES.index((self.pins[0] in closed, self.pins[1] in closed))

    def follow(self, closed: Collection[int], at: float) -> None:
        if at < self._began + REST_SECONDS:
            self._detent = None
        before, self._phase = self._phase, self._phase_of(closed)
        self.edges += (0, 1, 0, -1)[(self._phase - before) % 4]

    def rest(self) -> None:
        if self._detent is None:
            self._detent = self._phase
        if self.edges:
            self.moves.append(self.edges)
            self._ended_half_way.append((self._phase - self._detent) % 4 == 2)
        self.edges = 0

    def notches(self, edges: int) -> float:
        """How many of the latest moves went the same way, by a notch of this many edges.

        Only a knob with fewer than four edges has a detent half way round. So a spin that ends
        there counts for two edges. Any other counts half for four, since it may be chance.
        """
        # A contact that switches right on the detent may fall on either side of a rest.
        slack, error, count = min(1, edges - 1), 0, 0.0
        for move, half_way in zip(self.moves[::-1], self._ended_half_way[::-1], strict=True):
            off_by = (move if self.moves[-1] > 0 else -move) - edges
            if half_way and edges == 4:
                break
            if abs(off_by) <= slack and abs(error + off_by) <= slack:
                error, count = error + off_by, count + 1
            elif edges > 1 and off_by > 0 and off_by % edges == 0:
                count += 0.5 if edges == 4 else half_way
            else:
                break
        return count


class KnobFinder:
    def __init__(self, pins: Collection[int], closed: Collection[int], now: float) -> None:
        self._closed = set(closed)
        pairs = [_Pair(pair, closed, now) for pair in combinations(sorted(pins), 2)]
        self._pairs = {pin: [pair for pair in pairs if pin in pair.pins] for pin in pins}
        # Each pair rests by itself, so a pin that chatters holds up no other.
        self._rests_at: dict[_Pair, float] = {}
        self._turned: dict[_Pair, None] = {}  # those that both pins have moved the same way
        self.knob: EncoderSettings | None = None  # with its switch still to be learned
        self.spun = False  # the latest move is several notches, which tells little

    @property
    def deadline(self) -> float | None:
        return min(self._rests_at.values(), default=None)

    @property
    def progress(self) -> float:
        """From 0 to 1."""
        shares = (pair.notches(n) / _NOTCHES[n] for pair in self._turned for n in _NOTCHES)
        return min(1.0, max(shares, default=0.0))

    def has_turned_back(self, knob: EncoderSettings) -> bool:
        """By two notches, in its latest two moves."""
        return any(
            way * sum(pair.moves[-2:]) >= 2 * knob.edges_per_detent
            for way, pins in ((-1, (knob.a, knob.b)), (1, (knob.b, knob.a)))
            for pair in self._turned
            if pair.pins == pins
        )

    def feed(self, pin: int, closed: bool, at: float) -> None:
        (self._closed.add if closed else self._closed.discard)(pin)
        for pair in self._pairs.get(pin, ()):
            pair.follow(self._closed, at)
            self._rests_at[pair] = at + REST_SECONDS
            self.spun |= abs(pair.edges) > _LONGEST_NOTCH

    def advance(self, now: float) -> None:
        for pair in [pair for pair, due in self._rests_at.items() if due <= now]:
            del self._rests_at[pair]
            pair.rest()
            if abs(sum(pair.moves[-2:])) < 2:
                continue  # one pin alone only goes there and back
            self._turned[pair] = None
            self.spun = abs(pair.moves[-1]) > _LONGEST_NOTCH
            for edges, needed in _NOTCHES.items():
                if pair.notches(edges) >= needed:
                    a, b = pair.pins if pair.moves[-1] > 0 else reversed(pair.pins)
                    self.knob = EncoderSettings(a=a, b=b, edges_per_detent=edges)
                    break  # whatever fits four edges fits two as well
