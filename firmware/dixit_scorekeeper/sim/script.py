"""Scripts of gestures. The whole script is checked before any of it is played."""

import logging
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, get_args
from unicodedata import normalize

from dixit_scorekeeper.config.problems import Problem, nearest, quoted
from dixit_scorekeeper.config.text import decode, read_file
from dixit_scorekeeper.device.input.edges import Key
from dixit_scorekeeper.errors import UserError
from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.game.rules import MOST_PLAYERS

LARGEST_SCRIPT = 2 * 1024 * 1024
LONGEST_WAIT = 7 * 24 * 3600

Action = Literal[
    "press", "turn", "tilt", "done", "click", "hold", "back", "wait", "down", "up", "pick"
]
Value = int | float | Literal["switch"] | Key | None

_BUTTONS = {f"p{number}": number for number in range(1, MOST_PLAYERS + 1)}
_SWITCHES: dict[str, Value] = {**_BUTTONS, "knob": "switch", **{key: key for key in get_args(Key)}}
_WORDS: dict[str, tuple[Action, Value]] = {
    **{word: ("press", number) for word, number in _BUTTONS.items()},
    "cw": ("turn", 1),
    "ccw": ("turn", -1),
    "right": ("tilt", 1),
    "left": ("tilt", -1),
    "done": ("done", None),
    "click": ("click", None),
    "hold": ("hold", None),
    "back": ("back", None),
    **{f"down:{word}": ("down", switch) for word, switch in _SWITCHES.items()},
    **{f"up:{word}": ("up", switch) for word, switch in _SWITCHES.items()},
}
_SECONDS = re.compile(r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]{1,3})?")
_ALL_WORDS = (
    "the words are p1 to p12, cw, ccw, left, right, click, hold, back, done, pick:LABEL, "
    "wait:SECONDS, down:p1, up:knob"
)

log = logging.getLogger(__name__)


@frozen
class Word:
    """`value` is a button's number, +1 or -1 for a turn or a tilt, seconds, a key, or "switch"."""

    action: Action
    value: Value
    line: int
    label: str = ""  # for "pick"


def read_script(name: str, buttons: int = MOST_PLAYERS) -> list[Word]:
    """The script in a file, or on standard input for `-`."""
    source = "standard input" if name == "-" else name
    try:
        text = decode(_read(name), LARGEST_SCRIPT)
    except Problem as problem:
        raise _refusal(problem, source) from None
    return parse_script(text, buttons, source)


def parse_script(text: str, buttons: int = MOST_PLAYERS, source: str = "script") -> list[Word]:
    """A button beyond the config's `buttons` is a valid word. It only earns a warning."""
    try:
        words = [
            _word(typed, number)
            for number, line in enumerate(re.split(r"\r\n?|\n", text), 1)
            for typed in line.partition("#")[0].split()
        ]
    except Problem as problem:
        raise _refusal(problem, source) from None
    for word in words:
        if (
            word.action in ("press", "down")
            and isinstance(word.value, int)
            and word.value > buttons
        ):
            message = "script, line %d: p%d does nothing, as the config lists no button after p%d"
            log.warning(message, word.line, word.value, buttons)
            break
    return words


def row_for(label: str, rows: Sequence[str], line: int) -> int:
    """The first row that begins with the label. A sign before its first word may be left out."""
    wanted = _folded(label)
    for index, row in enumerate(map(_folded, rows)):
        if row.startswith(wanted) or re.sub(r"^\W+", "", row).startswith(wanted):
            return index
    there = f"the rows are {', '.join(map(repr, rows))}" if rows else "this screen has no rows"
    raise _refusal(Problem(line, f"no row begins with {quoted(label)}", there), "script")


def _folded(text: str) -> str:
    return " ".join(normalize("NFKC", text).casefold().replace("_", " ").split())


def _read(name: str) -> bytes:
    if name != "-":
        return read_file(Path(name), LARGEST_SCRIPT, pipes=True)
    if sys.stdin is None:
        raise Problem(None, "it is closed")
    try:
        return sys.stdin.buffer.read(LARGEST_SCRIPT + 1)
    except OSError as error:
        raise Problem(None, f"cannot be read: {error.strerror}") from None


def _refusal(problem: Problem, source: str) -> UserError:
    return UserError(str(problem.within(source)))


def _word(typed: str, line: int) -> Word:
    word = typed.lower()
    if word in _WORDS:
        return Word(*_WORDS[word], line)
    action, _, seconds = word.partition(":")
    if action == "pick":
        if not (label := typed.partition(":")[2].replace("_", " ").strip()):
            raise Problem(line, "'pick:' needs the start of a row", "such as pick:new_game")
        return Word("pick", None, line, label)
    if action == "wait":
        if not _SECONDS.fullmatch(seconds) or float(seconds) > LONGEST_WAIT:
            cause = f"{quoted(typed)} needs seconds from 0 to {LONGEST_WAIT}"
            raise Problem(line, cause, "such as wait:1.5")
        return Word("wait", float(seconds), line)
    if re.fullmatch(r"p[0-9]+", word):
        hint = f"the buttons are p1 to p{MOST_PLAYERS}"
    elif "," in word or ";" in word:
        hint = "only white space separates words"
    else:
        guess = nearest(word, _WORDS)
        hint = f"did you mean '{guess}'?" if guess else _ALL_WORDS
    raise Problem(line, f"unknown word {quoted(typed)}", hint)
