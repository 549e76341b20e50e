"""Typed text made harmless, and measured as a terminal shows it."""

import re
import unicodedata
from collections import Counter

from dixit_scorekeeper.config.problems import printable
from dixit_scorekeeper.game.game import Game

# The two joiners are invisible, but emoji and Persian need them.
_BETWEEN_JOINERS = re.compile("[^\u200c\u200d]+")


def harmless(text: str) -> str:
    """With control characters, and those that turn the line round, spelled out."""
    return text if text.isprintable() else _BETWEEN_JOINERS.sub(lambda m: printable(m[0]), text)


def names_in(game: Game) -> list[str]:
    """By player id, as they stand at the end. Namesakes are told apart by their order."""
    names = [harmless(player.name).strip() or "?" for player in game.standing.players]
    counts, seen = Counter(names), Counter[str]()
    for player, name in enumerate(names):
        if counts[name] > 1:
            seen[name] += 1
            names[player] = f"{name} ({seen[name]})"
    return names


def date_of(game: Game) -> str:
    return harmless(game.started[:16].replace("T", " "))


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (abs(number) != 1)}"


def columns(text: str) -> int:
    return len(text) if text.isascii() else sum(map(_columns_of, text))


def shortened(text: str, most: int) -> str:
    if columns(text) <= most:
        return text
    kept = text[: 4 * most]
    while columns(kept) >= most:
        kept = kept[:-1]
    return f"{kept.rstrip()}…"


def _columns_of(char: str) -> int:
    if unicodedata.category(char) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(char) in "WF" and not char.isascii() else 1
