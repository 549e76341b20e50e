"""Which parts of a frame to send: the cheapest few rectangles that cover what changed."""

import re
from functools import cache
from typing import NamedTuple

WIDTH = 128
PAGES = 8
FRAME_BYTES = WIDTH * PAGES

_BITS_REVERSED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


class Span(NamedTuple):
    """Columns and pages. The right and bottom ends are excluded."""

    left: int
    right: int
    top: int
    bottom: int

    @property
    def size(self) -> int:
        return (self.right - self.left) * (self.bottom - self.top)

    def cut(self, frame: bytes) -> bytes:
        starts = range(self.top * WIDTH, self.bottom * WIDTH, WIDTH)
        return b"".join(frame[start + self.left : start + self.right] for start in starts)


def upside_down(frame: bytes) -> bytes:
    return frame[::-1].translate(_BITS_REVERSED)


def changed_spans(old: bytes | None, new: bytes, overhead: int, *, tall: bool) -> list[Span]:
    """`overhead` is the bytes it takes to start a span; `tall` lets one cross pages."""
    rows = [Span(0, WIDTH, page, page + 1) for page in range(PAGES)]
    whole = [Span(0, WIDTH, 0, PAGES)] if tall else rows
    if old is None:
        return whole
    changes = (int.from_bytes(old) ^ int.from_bytes(new)).to_bytes(FRAME_BYTES)
    spans: list[Span] = []
    for page in range(PAGES):
        start = page * WIDTH
        for run in _runs(overhead).finditer(changes, start, start + WIDTH):
            span = Span(run.start() - start, run.end() - start, page, page + 1)
            if not (tall and _join(spans, span, overhead)):
                spans.append(span)
    return min(whole, spans, key=lambda plan: sum(span.size + overhead for span in plan))


@cache
def _runs(longest_gap: int) -> re.Pattern[bytes]:
    """Changed bytes, along with gaps that are cheaper to send than to skip."""
    return re.compile(rb"[^\0]+(?:\0{1,%d}[^\0]+)*" % longest_gap)


def _join(spans: list[Span], new: Span, overhead: int) -> bool:
    """Grow an earlier span over `new`, if that costs no more than sending it alone."""
    for index, span in enumerate(spans):
        if span.bottom >= new.top:
            both = Span(min(span.left, new.left), max(span.right, new.right), span.top, new.bottom)
            if both.size <= span.size + new.size + overhead:
                spans[index] = both
                return True
    return False
