"""A 128x64 picture held as one integer, column by column."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from dixit_scorekeeper.ui.drawing.atlas import BASELINE, COLUMN, Ink
from dixit_scorekeeper.ui.drawing.faces import Face, set_line
from dixit_scorekeeper.ui.drawing.sprites import TURN, UP_DOWN
from dixit_scorekeeper.ui.language import current_language
from dixit_scorekeeper.ui.timer import Timer
from dixit_scorekeeper.ui.view import Gesture, Hint, Text, View, wordings

WIDTH, HEIGHT = 128, 64

Align = Literal["left", "centre", "right"]


class Box(NamedTuple):
    x: int
    y: int
    w: int
    h: int

    def inset(self, across: int, down: int = 0) -> "Box":
        return Box(self.x + across, self.y + down, self.w - 2 * across, self.h - 2 * down)

    def narrowed(self, left: int = 0, right: int = 0) -> "Box":
        return Box(self.x + left, self.y, self.w - left - right, self.h)


SCREEN = Box(0, 0, WIDTH, HEIGHT)


def fits(text: str, box: Box, face: Face) -> bool:
    line = set_line(text, face)
    return line.whole and line.ink.width <= box.w and line.height <= box.h


@lru_cache(maxsize=512)
def _solid(box: Box) -> int:
    left, top = max(0, box.x), max(0, box.y)
    width, height = min(WIDTH, box.x + box.w) - left, min(HEIGHT, box.y + box.h) - top
    if width <= 0 or height <= 0:
        return 0
    column = (((1 << height) - 1) << top).to_bytes(8, "little")
    return int.from_bytes(column * width, "little") << left * COLUMN


@lru_cache(maxsize=32)
def _rounded(box: Box, *, hollow: bool = False) -> int:
    whole = _solid(box.inset(1, 0)) | _solid(box.inset(0, 1))
    return whole & ~_solid(box.inset(1, 1)) if hollow else whole


_DOTTED = int.from_bytes((b"\x55" * 8 + b"\xaa" * 8) * (WIDTH // 2), "little")
_BITS_REVERSED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


def _turned(bits: int, box: Box) -> int:
    """Reversing every bit turns the whole picture. A shift then brings the box back."""
    inside = bits & _solid(box)
    whole = int.from_bytes(inside.to_bytes(WIDTH * 8, "little").translate(_BITS_REVERSED), "big")
    shift = (2 * box.x + box.w - WIDTH) * COLUMN + 2 * box.y + box.h - HEIGHT
    return bits ^ inside | (whole << shift if shift >= 0 else whole >> -shift)


class Target(NamedTuple):
    """Where the panel has put something that a finger could tap."""

    box: Box
    does: Gesture
    steps: int = 0  # of the knob. For a click, they come before it


class Canvas:
    """The panel's picture of one view."""

    def __init__(
        self,
        view: View = View(),  # noqa: B008
        timer: Timer | None = None,
        *,
        battery: int | None = None,
        has_a_stick: bool = False,
    ) -> None:
        self.view, self.timer = view, timer or Timer()
        self.battery = battery  # percent
        self.badge = view.warning  # for the top right corner
        self.has_header = self.full_brightness = False
        self.has_a_stick = has_a_stick  # the sign for a turn is then drawn as up and down
        self.targets: list[Target] = []
        # Text that was cut, overlapped or lacked a glyph. Tests want this empty.
        self.faults: list[str] = []
        self._bits = 0
        self._texts: list[tuple[str, int]] = []

    def anew(self, view: View) -> "Canvas":
        """An empty one for the same panel and moment."""
        return Canvas(view, self.timer, battery=self.battery, has_a_stick=self.has_a_stick)

    @property
    def has_toast(self) -> bool:
        """Whether a notice will take the footer's place."""
        return self.view.notice is not None and not self.view.notice.reason

    @property
    def strings(self) -> list[str]:
        return [text for text, _ in self._texts]

    def pixels(self) -> bytes:
        """Eight pages of 128 bytes, as the panel's memory holds them."""
        columns = self._bits.to_bytes(WIDTH * 8, "little")
        return b"".join([columns[page::8] for page in range(8)])

    def brighten(self) -> None:
        """Asks for full brightness, whatever the setting."""
        self.full_brightness = True

    def note_header(self) -> None:
        self.has_header = True

    def shorten_badge(self) -> None:
        self.badge = "!"

    def fill(self, box: Box) -> None:
        self._bits |= _solid(box)

    def dot(self, box: Box) -> None:
        self._bits |= _solid(box) & _DOTTED

    def clear(self, box: Box) -> None:
        area = _solid(box)
        for _, bits in self._texts:
            if bits & area:
                self._bits &= ~bits  # half a word would only be noise
        self._texts = [(text, bits) for text, bits in self._texts if not bits & area]
        self._bits &= ~area
        self.targets = [target for target in self.targets if not _solid(target.box) & area]

    def invert(self, box: Box) -> None:
        self._bits ^= _solid(box)

    def upside_down(self, box: Box = SCREEN) -> None:
        """Turn what has been drawn in a box of the screen to face the far side of the table."""
        self._bits = _turned(self._bits, box)
        self._texts = [(text, _turned(bits, box)) for text, bits in self._texts]

    def highlight(self, box: Box) -> None:
        """Invert a box with rounded corners."""
        self._bits ^= _rounded(box)

    def outline(self, box: Box) -> None:
        self._bits |= _rounded(box, hollow=True)

    def line(self, x0: int, y0: int, x1: int, y1: int) -> None:
        steps = max(abs(x1 - x0), abs(y1 - y0), 1)
        for step in range(steps + 1):
            x, y = round(x0 + (x1 - x0) * step / steps), round(y0 + (y1 - y0) * step / steps)
            if 0 <= x < WIDTH and 0 <= y < HEIGHT:
                self._bits |= 1 << (x * COLUMN + y)

    def stamp(self, ink: Ink, x: int, baseline: int) -> None:
        self._bits |= _stamped(ink, x, baseline)

    def mark(self, icon: str, box: Box, face: Face) -> int:
        """An icon that is no part of the screen's text. Returns its width."""
        width = self.text(icon, box, (face,))
        self._texts.pop()
        return width

    def text(self, text: Text, box: Box, faces: Sequence[Face], align: Align = "left") -> int:
        """Draw the longest wording that fits, in the first face that it fits. Returns its width."""
        gesture = text.gesture if isinstance(text, Hint) else None
        if self.has_a_stick:
            text = tuple(each.replace(TURN, UP_DOWN) for each in wordings(text))
        wording, bits, x, width, fault = _placed(text, box, tuple(faces), align, current_language())
        if fault:
            self.faults.append(fault)
        if bits:
            if bits & self._bits:
                self.faults.append(f"{wording!r} overlaps something")
            self._bits |= bits
            self._texts.append((wording, bits))
        if gesture:
            self.targets.append(Target(Box(x, box.y, width, box.h), gesture, gesture == "turn"))
        return width


def _stamped(ink: Ink, x: int, baseline: int) -> int:
    baseline = min(max(baseline, -ink.top), HEIGHT - ink.bottom)
    shift = x * COLUMN + baseline - BASELINE
    return (ink.bits << shift if shift >= 0 else ink.bits >> -shift) & _solid(SCREEN)


# Most of a screen's text is the same as in the picture before it.
@lru_cache(maxsize=400)
def _placed(
    text: Text, box: Box, faces: tuple[Face, ...], align: Align, _language: str
) -> tuple[str, int, int, int, str]:
    """The wording, its pixels, left edge and width, and any fault. Glyphs vary by language."""
    options = ((wording, face) for wording in wordings(text) for face in faces)
    fitting, fault = next((each for each in options if fits(each[0], box, each[1])), None), ""
    wording, face = fitting or (wordings(text)[-1], faces[-1])
    if fitting is None:
        fault, kept = f"{wording!r} does not fit {box.w}x{box.h} or lacks a glyph", wording[:60]
        while kept and set_line(wording, face).ink.width > box.w:
            kept = kept[:-1]
            wording = f"{kept}…"
    ink = set_line(wording, face).ink
    spare = box.w - ink.width
    x = box.x + {"left": 0, "centre": spare // 2, "right": spare}[align]
    baseline = box.y + (box.h + face.capital) // 2
    baseline = max(min(baseline, box.y + box.h - ink.bottom), box.y - ink.top)
    return wording, _stamped(ink, x, baseline), x, ink.width, fault
