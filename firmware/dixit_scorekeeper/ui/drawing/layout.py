"""The parts that screens share: the header, the footer and paragraphs."""

import re
from collections.abc import Sequence
from functools import lru_cache

from dixit_scorekeeper.ui.drawing.canvas import SCREEN, WIDTH, Align, Box, Canvas, fits
from dixit_scorekeeper.ui.drawing.faces import (
    BOLD,
    LARGE,
    MEDIUM,
    NORMAL,
    SMALL,
    Face,
    set_line,
    width_of,
)
from dixit_scorekeeper.ui.language import current_language
from dixit_scorekeeper.ui.view import Text, wordings

HEADER = Box(0, 0, WIDTH, 12)
BODY = Box(0, 14, WIDTH, 40)
TALL_BODY = Box(0, 14, WIDTH, 50)
FOOTER = Box(0, 55, WIDTH, 9)
CARD = Box(0, 15, 30, 38)
BESIDE_CARD = Box(34, 14, 94, 40)

PLAIN = (NORMAL, MEDIUM, SMALL)
STRONG = (BOLD, *PLAIN)
BIG = (LARGE, *STRONG)

# A line may end after a space, or after a Chinese or Japanese character unless a mark follows.
# Slow to compile, so that is left until a paragraph is drawn.
_CHUNK = r"(?:[^ \u3000-\u9fff\uff00-\uffef]+|.)[、。，：！？）」ーっゃゅょッャュョァィェ]* *"


def header(canvas: Canvas, title: Text, corner: str = "") -> None:
    taken = 0
    canvas.note_header()
    if canvas.badge:
        room = HEADER.narrowed(right=width_of(canvas.badge, SMALL) + 7)
        if not fits(wordings(title)[-1], room, SMALL):
            canvas.shorten_badge()  # Home has room to say what is wrong
        taken = width_of(canvas.badge, SMALL) + 7
    elif corner:
        taken = canvas.text(corner, HEADER, (SMALL,), "right") + 4
    elif canvas.battery is not None:
        taken = 15
        canvas.outline(Box(115, 2, 12, 7))
        canvas.fill(Box(127, 4, 1, 3))
        canvas.fill(Box(117, 4, 2 * ((canvas.battery + 12) // 25), 3))
    canvas.text(title, HEADER.narrowed(right=taken), PLAIN)
    canvas.fill(Box(0, 12, WIDTH, 1))


def header_with_a_name(canvas: Canvas, question: Text, name: Text, corner: str = "") -> None:
    """The name is the question's largest word, if there is room for that."""
    asked, whole = wordings(question)[0], wordings(name)[0]
    # What clings to the name, such as a question mark, is as large as it.
    found = whole and re.fullmatch(rf"(.*?)((?<![A-Za-z]){re.escape(whole)}[?:]?)(.*)", asked)
    if found and not canvas.badge:
        parts = [part.strip() for part in found.groups()]
        room = WIDTH - (
            width_of(corner, SMALL) + 4 if corner else 15 * (canvas.battery is not None)
        )
        for large, small in ((BOLD, MEDIUM), (BOLD, SMALL), (NORMAL, SMALL)):
            pieces = [each for each in zip(parts, (small, large, small), strict=True) if each[0]]
            width = sum(width_of(words, face) + 3 for words, face in pieces) - 3
            if width <= room and all(fits(words, HEADER, face) for words, face in pieces):
                left = 0
                for words, face in pieces:
                    left += canvas.text(words, HEADER.narrowed(left=left), (face,)) + 3
                question = ""
                break
    header(canvas, question, corner)


def below_badge(canvas: Canvas) -> Box:
    """All that a page with no header can use."""
    return Box(0, HEADER.h, WIDTH, SCREEN.h - HEADER.h) if canvas.badge else SCREEN


def footer(canvas: Canvas, first: Text, *others: Text) -> None:
    """The first always shows. The first of the others that has room joins it."""
    room = FOOTER.narrowed(left=canvas.text(first, FOOTER, (SMALL,)) + 6)
    for other in others:
        if other and fits(wordings(other)[-1], room, SMALL):
            canvas.text(other, room, (SMALL,), "right")
            return


def wrap(text: str, width: int, face: Face) -> list[str]:
    lines = []
    for part in text.split("\n"):
        line = ""
        for chunk in re.findall(_CHUNK, part):
            if line and width_of((line + chunk).rstrip(), face) > width:
                lines.append(line.rstrip())
                line = ""
            line += chunk
        lines.append(line.rstrip())
    return lines


def _evened(lines: list[str], width: int, face: Face) -> list[str]:
    """Two lines that part at a colon, or else so that no short word is left alone."""
    at_the_colon = " ".join(lines).replace(": ", ":\n", 1)
    if "\n" in at_the_colon and len(parted := wrap(at_the_colon, width, face)) == 2:
        return parted
    first, second = lines
    while " " in first:
        start, word = first.rsplit(" ", 1)
        if width_of(f"{word} {second}", face) >= width_of(first, face):
            break
        first, second = start, f"{word} {second}"
    return [first, second]


def line_height(lines: Sequence[str], face: Face) -> int:
    return max(face.capital + 2, *(set_line(line, face).height + 1 for line in lines))


def _rows_in(box: Box, height: int) -> int:
    """The last line needs no gap below it."""
    return (box.h + 1) // height


def paragraph(
    canvas: Canvas,
    text: Text,
    box: Box,
    faces: Sequence[Face] = PLAIN,
    align: Align = "centre",
    *,
    even: bool = False,
) -> None:
    face, lines, fault = _wrapped(text, box, tuple(faces), even, current_language())
    if fault:
        canvas.faults.append(fault)
    for line, place in lines:
        canvas.text(line, place, (face,), align)


# A screen is drawn again at every input, nearly always with the same paragraphs.
@lru_cache(maxsize=32)
def _wrapped(
    text: Text, box: Box, faces: tuple[Face, ...], even: bool, _language: str
) -> tuple[Face, list[tuple[str, Box]], str]:
    """The face, each line with its place, and any fault."""
    fault = ""
    for wording, face in ((w, f) for w in wordings(text) for f in faces):
        lines = wrap(wording, box.w, face)
        height = line_height(lines, face)
        if len(lines) <= _rows_in(box, height) and all(fits(line, box, face) for line in lines):
            break
    else:
        fault = f"{wording!r} does not fit {box.w}x{box.h}"
        lines = lines[: max(1, _rows_in(box, height))]
    if even and len(lines) == 2 and " ".join(lines) == wording:
        evened = _evened(lines, box.w, face)
        # A word that moves can bring a tail to a line with an accent, and so make it taller.
        needed = line_height(evened, face)
        if len(evened) <= _rows_in(box, needed):
            lines, height = evened, needed
    step = min(height + 1, (box.h + 1) // len(lines))
    top = box.y + (box.h + 1 - step * len(lines)) // 2
    places = (Box(box.x, top + index * step, box.w, step - 1) for index in range(len(lines)))
    return face, list(zip(lines, places, strict=True)), fault
