"""What the terminal shows: the panel in braille, and the controls with their keys."""

import unicodedata
from typing import Literal, NamedTuple

from prompt_toolkit.utils import get_cwidth

from dixit_scorekeeper.config.settings import Settings
from dixit_scorekeeper.sim.oled import HEIGHT, WIDTH

COLUMNS, ROWS = 80, 24
BUTTON_KEYS = "1234567890-="

_BUTTONS_IN_A_ROW = 6
_NAME_WIDTH = 8
_LIT = "bold ansiblack bg:ansibrightyellow"
_BLANK_BRAILLE = 0x2800
# Four pixels, top one in bit 0, as the dots of a braille cell's left and right column.
_LEFT = [four & 7 | (four & 8) << 3 for four in range(16)]
_RIGHT = [(four & 7) << 3 | (four & 8) << 4 for four in range(16)]


class Move(NamedTuple):
    kind: Literal["press", "turn", "tilt", "click", "hold", "quit"]
    value: int = 0


class Piece(NamedTuple):
    """Some text, and what a mouse click on it does."""

    text: str
    style: str = ""
    move: Move | None = None


def braille(pixels: bytes) -> list[str]:
    """Two by four pixels to a character, so that they come out about square."""
    rows = []
    for top in range(0, HEIGHT, 4):
        page, shift = divmod(top, 8)
        fours = [byte >> shift & 15 for byte in pixels[page * WIDTH : (page + 1) * WIDTH]]
        cells = zip(fours[::2], fours[1::2], strict=True)
        rows.append("".join(chr(_BLANK_BRAILLE | _LEFT[a] | _RIGHT[b]) for a, b in cells))
    return rows


def fitted(name: str, width: int) -> str:
    """Exactly `width` columns, with nothing that could command the terminal or reorder a line."""
    safe = "".join(
        char if char.isprintable() else " " if char.isspace() else "?"
        for char in unicodedata.normalize("NFC", name)[: 4 * width]
    )
    if get_cwidth(safe) > width:
        while get_cwidth(safe) >= width:
            safe = safe[:-1]
        safe += "…"
    return safe + " " * (width - get_cwidth(safe))


def panel_lines(pixels: bytes) -> list[list[Piece]]:
    margin, edge = " " * ((COLUMNS - WIDTH // 2 - 2) // 2), "─" * (WIDTH // 2)
    oled = [
        [Piece(f"{margin}│"), Piece(row, "ansiwhite bg:ansiblack"), Piece("│")]
        for row in braille(pixels)
    ]
    return [[Piece(f"{margin}╭{edge}╮")], *oled, [Piece(f"{margin}╰{edge}╯")]]


def control_lines(settings: Settings, lit: frozenset[int]) -> list[list[Piece]]:
    buttons = [
        _control(
            BUTTON_KEYS[at], fitted(player.name, _NAME_WIDTH), Move("press", at + 1), at + 1 in lit
        )
        for at, player in enumerate(settings.players)
        if player.pin is not None
    ]
    rows = [buttons[at : at + _BUTTONS_IN_A_ROW] for at in (0, _BUTTONS_IN_A_ROW)]
    back, on, verb = ("↑", "↓", "tilt") if settings.keys.replace_the_knob else ("←", "→", "turn")
    knob = [
        _control(back, verb, Move("turn", -1)),
        _control(on, verb, Move("turn", 1)),
        _control("Enter/Space", "click", Move("click")),
        _control("Backspace/h", "hold", Move("hold")),
        _control("q", "quit", Move("quit")),
    ]
    lines = [[piece for control in row for piece in control] for row in (*rows, [], knob)]
    return [*lines, [Piece(" The mouse works too: click a control, and turn with the wheel.")]]


def _control(key: str, label: str, move: Move, lit: bool = False) -> list[Piece]:
    """A lit button gets a star as well as a colour, for terminals that have none."""
    face = Piece(f"*{key}*", _LIT, move) if lit else Piece(f" {key} ", "reverse", move)
    return [Piece(" "), face, Piece(f" {label}", "bold" if lit else "", move)]
