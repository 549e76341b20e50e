"""What is wrong with a file, in words that are safe to print and fit a small panel."""

import unicodedata
from collections.abc import Iterable

from dixit_scorekeeper.errors import UserError

LONGEST_QUOTE = 24


class ConfigError(UserError):
    """`cause` is short enough for the panel. `hint` is longer advice, for a terminal."""

    def __init__(self, source: str, line: int | None, cause: str, hint: str = "") -> None:
        self.source = source
        self.line = line
        self.cause = printable(cause)
        self.hint = printable(hint)
        place = printable(source) if line is None else f"{printable(source)}, line {line}"
        super().__init__(f"{place}: {self.cause}" + (f" ({self.hint})" if hint else ""))


class Problem(Exception):
    """A mistake found by code that does not know which file it is reading."""

    def __init__(self, line: int | None, cause: str, hint: str = "") -> None:
        super().__init__(cause)
        self.line = line
        self.cause = cause
        self.hint = hint

    def within(self, source: str) -> ConfigError:
        return ConfigError(source, self.line, self.cause, self.hint)


def printable(text: str) -> str:
    """Spell out whatever is invisible or would command a terminal."""
    return "".join(
        ascii(char)[1:-1] if unicodedata.category(char) in ("Cc", "Cf", "Cs", "Zl", "Zp") else char
        for char in text
    )


def quoted(text: str) -> str:
    shown = printable(text[: LONGEST_QUOTE + 1])
    return f"'{shown}'" if len(shown) <= LONGEST_QUOTE else f"'{shown[: LONGEST_QUOTE - 3]}...'"


def nearest(word: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    from difflib import get_close_matches  # only a wrong file pays for this import

    return next(iter(get_close_matches(word[:64], list(known), n=1, cutoff=likeness)), None)
