"""Type faces, and lines of text set in them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from dixit_scorekeeper.ui.drawing.atlas import COLUMN, Ink, atlas, dots_of, ink_of
from dixit_scorekeeper.ui.drawing.sprites import ICONS, sprite
from dixit_scorekeeper.ui.language import current_language

_WORDS = re.compile("[^ ]+ *| +")
LONGEST_LINE = 90  # characters; more than the panel holds of the narrowest letter


class Face(NamedTuple):
    name: str
    capital: int  # height
    gap: int  # after each letter
    scale: int = 1  # of icons and of Chinese, Japanese and Korean


SMALL = Face("small", 6, 1)
MEDIUM = Face("medium", 7, 1)
NORMAL = Face("normal", 8, 1)
BOLD = Face("bold", 10, 1)
LARGE = Face("large", 13, 2, 2)
HUGE = Face("huge", 20, 3, 2)


class Line(NamedTuple):
    ink: Ink
    whole: bool  # no glyph was missing

    @property
    def height(self) -> int:
        return self.ink.bottom - self.ink.top


def set_line(text: str, face: Face) -> Line:
    return _set_line(text[:LONGEST_LINE], face, current_language() == "ja")


def width_of(text: str, face: Face = NORMAL) -> int:
    return set_line(text, face).ink.width


def can_draw(text: str) -> bool:
    return set_line(text, NORMAL).whole


@lru_cache(maxsize=1500)
def _set_line(text: str, face: Face, japanese: bool) -> Line:
    """Word by word, because a new line is mostly made of words that were set before."""
    pieces = _WORDS.findall(unicodedata.normalize("NFC", text))
    (bits, _advance, top, bottom), whole = _in_a_row(
        [_word(w, face, japanese) for w in pieces], face
    )
    return Line(Ink(bits, -(-bits.bit_length() // COLUMN), top, bottom), whole)


@lru_cache(maxsize=1000)
def _word(word: str, face: Face, japanese: bool) -> Line:
    glyphs = [_glyph(char, face, japanese) for char in word]
    return _in_a_row([(each or _hollow_box(face), bool(each)) for each in glyphs], face)


def _in_a_row(pieces: Iterable[tuple[Ink, bool]], face: Face) -> Line:
    """Its width includes the gap after the last piece."""
    bits = width = 0
    top, bottom, whole = -face.capital, 0, True
    for (its_bits, its_width, its_top, its_bottom), is_whole in pieces:
        bits |= its_bits << width * COLUMN
        width += its_width
        whole &= is_whole
        if its_top < top:  # `min` and `max` would double the time of this loop
            top = its_top
        if its_bottom > bottom:
            bottom = its_bottom
    return Line(Ink(bits, width, top, bottom), whole)


@lru_cache(maxsize=2000)
def _glyph(char: str, face: Face, japanese: bool) -> Ink | None:
    if char in ICONS:
        return _enlarged(sprite(ICONS[char], gap=1), face.scale)
    if char.isspace():
        return atlas(face.name).glyph(" ")
    if unicodedata.category(char) in ("Mn", "Me", "Cf"):
        return Ink(0, 0, 0, 0)
    if ord(char) < 0x3000:
        return atlas(face.name).glyph(char)
    names = ("hangul",) if "가" <= char <= "힣" else ("kanji", "han", "rare")[not japanese :]
    for name in names:
        if glyph := atlas(name).glyph(char):
            return _enlarged(glyph, face.scale)
    return None


def _enlarged(ink: Ink, scale: int) -> Ink:
    if scale == 1:
        return ink
    block = [(across, down) for across in range(scale) for down in range(scale)]
    dots = [(x * scale + a, y * scale + d) for x, y in dots_of(ink) for a, d in block]
    return ink_of(ink.width * scale, dots)


def _hollow_box(face: Face) -> Ink:
    width, rows = face.capital * 2 // 3, range(-face.capital, 0)
    edge = [(x, y) for x in range(width) for y in rows if x in (0, width - 1) or y in (rows[0], -1)]
    return ink_of(width + face.gap, edge)
