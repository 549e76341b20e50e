"""The JSON export, written and read back one game at a time."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from dixit_scorekeeper.config.problems import Problem, quoted
from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.sheets.plain_data import result
from dixit_scorekeeper.store.format.codec import TAG, BadData, game_from_json, game_to_json
from dixit_scorekeeper.store.format.rows import Packed, as_text, pack

FORMAT = "dixit-scorekeeper"
# Goes up whenever an older release could not read the games, like FORMAT in store/format/rows.py.
VERSION = 4
OPENING, CLOSING = f'{{"format":"{FORMAT}","version":{VERSION},"games":[', "\n]}\n"
_MAKE_ONE = "make one with `dixit-scorekeeper export games.json`"
# How every release begins its export.
_ANY_OPENING = rf'\s*{{\s*"format"\s*:\s*"{FORMAT}"\s*,\s*"version"\s*:\s*([1-9][0-9]{{0,19}})\s*,'


class _Unchecked(NamedTuple):
    """A game as text. Checking it means playing it through, which is slow, so that comes last."""

    text: str


def write(games: Iterable[Game]) -> Iterator[str]:
    """A game a line, and all ASCII, so that no editor or terminal can mistake a name."""
    return around(map(line_of, games))


def around(lines: Iterable[str]) -> Iterator[str]:
    """The backup of games that are text already."""
    yield OPENING
    for index, line in enumerate(lines):
        yield "," * bool(index) + line
    yield CLOSING


def line_of(game: Game) -> str:
    return "\n" + as_text({**game_to_json(game), "result": result(game)})


def read(text: str, left_out: Callable[[Problem], None] | None = None) -> list[Packed]:
    """Every game, checked and ready to store. Raises Problem.

    With `left_out`, an impossible game is reported to that, and the others are still read.
    """
    if opening := re.match(_ANY_OPENING, text):
        _refuse_if_newer(int(opening[1]))
    games: dict[str, Packed] = {}
    waiting = _listed(_parsed(text))[::-1]
    for number in range(1, len(waiting) + 1):
        try:
            game = _packed(waiting.pop())
        except BadData as error:
            problem = Problem(None, f"game {number}: {error}")
            if left_out is None:
                raise problem from None
            left_out(problem)
            continue
        if games.setdefault(game.id, game) != game:
            raise Problem(None, f"game {number}: another game has the id {quoted(game.id)}")
    return list(games.values())


def _parsed(text: str) -> Any:
    start = text[:1000].lstrip()
    if not start and not text.strip():
        raise Problem(None, "the file is empty")
    if start and not start.startswith(("{", "[")):
        raise Problem(None, "this is not JSON", f"only the JSON export can be read: {_MAKE_ONE}")
    try:
        return json.loads(text, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        if error.msg.startswith("Unterminated") or not text[error.pos :].strip(" \n\t-.truefalsn"):
            raise Problem(error.lineno, "the file is cut short") from None
        cause = error.msg[0].lower() + error.msg[1:].removesuffix(" at")
        raise Problem(error.lineno, f"not valid JSON at column {error.colno}: {cause}") from None
    except RecursionError:
        raise Problem(None, "it is nested too deeply to be an export") from None
    except ValueError:
        raise Problem(None, "it holds a number that is thousands of digits long") from None


def _object(pairs: list[tuple[str, Any]]) -> object:
    """Turns each parsed game back into text, since 10,000 parsed games would not fit a Pi."""
    found = dict(pairs)
    if len(found) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise Problem(None, f"the key {quoted(key)} is given twice in one object")
    return _Unchecked(as_text(found)) if found.get(TAG) == Game.__name__ else found


def _packed(item: object) -> Packed:
    data = json.loads(item.text) if isinstance(item, _Unchecked) else item
    if isinstance(data, dict):
        data.pop("result", None)  # for other readers; scores always come from the rounds
    return pack(game_from_json(data))


def _refuse_if_newer(version: int) -> None:
    if version > VERSION:
        cause = f"it is from a newer release (export version {str(version)[:20]})"
        raise Problem(None, cause, "upgrade dixit-scorekeeper")


def _listed(document: object) -> list[object]:
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Problem(None, "this JSON is not an export of games", _MAKE_ONE)
    version, games = document.get("version"), document.get("games")
    if type(version) is not int or version < 1:
        raise Problem(None, "'version' must be a whole number from 1")
    _refuse_if_newer(version)
    if not isinstance(games, list):
        raise Problem(None, "'games' must be a list")
    return games
