"""Which parts of a frame to send: the cheapest few rectangles that cover what changed."""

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
        return b"".join([frame[start + self.left : start + self.right] for start in starts])


_UNCHANGED = bytes(WIDTH)
_ALL_AT_ONCE = (Span(0, WIDTH, 0, PAGES),)
_PAGE_BY_PAGE = tuple(Span(0, WIDTH, page, page + 1) for page in range(PAGES))


def upside_down(frame: bytes) -> bytes:
    return frame[::-1].translate(_BITS_REVERSED)


def changed_spans(old: bytes | None, new: bytes, overhead: int, *, tall: bool) -> list[Span]:
    """`overhead` is the bytes it takes to start a span; `tall` lets one cross pages."""
    whole = _ALL_AT_ONCE if tall else _PAGE_BY_PAGE
    if old is None:
        return list(whole)
    changes = (int.from_bytes(old) ^ int.from_bytes(new)).to_bytes(FRAME_BYTES)
    worth_skipping, spans = bytes(overhead + 1), list[Span]()
    for page in range(PAGES):
        start, row = 0, changes[page * WIDTH : (page + 1) * WIDTH]
        for piece in row.split(worth_skipping) if row != _UNCHANGED else ():
            if run := piece.rstrip(b"\0"):
                right = start + len(run)
                left = right - len(run.lstrip(b"\0"))
                if not (tall and _join(spans, left, right, page, overhead)):
                    spans.append(Span(left, right, page, page + 1))
            start += len(piece) + len(worth_skipping)
    cost = sum(span.size + overhead for span in spans)
    return spans if cost < FRAME_BYTES + overhead * len(whole) else list(whole)


def _join(spans: list[Span], run_left: int, run_right: int, page: int, overhead: int) -> bool:
    """Grow an earlier span over a run, if that costs no more than sending the run alone."""
    alone = run_right - run_left + overhead
    for index, (left, right, top, bottom) in enumerate(spans):
        if bottom >= page:
            both_left, both_right = min(left, run_left), max(right, run_right)
            before = (right - left) * (bottom - top)
            if (both_right - both_left) * (page + 1 - top) - before <= alone:
                spans[index] = Span(both_left, both_right, top, page + 1)
                return True
    return False
