"""Frozen dataclasses to JSON values and back, guided by their annotations."""

import math
import re
from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints, overload

from dixit_scorekeeper.frozen import frozen
from dixit_scorekeeper.game.game import Game
from dixit_scorekeeper.store.format.bounds import check_game

T = TypeVar("T")

# "class" is a Python keyword, so no field can have this name.
TAG = "class"

_WHOLE_KEY = re.compile(r"0|-?[1-9][0-9]{0,17}")
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")
_WANTED = {bool: "true or false", int: "a whole number", str: "text", NoneType: "null"}


class BadData(ValueError):
    """`where` is a path such as `events[3].votes.2`, and empty for the value as a whole."""

    def __init__(self, cause: str, where: str = "") -> None:
        super().__init__(f"{where}: {cause}" if where else cause)
        self.cause = cause
        self.where = where

    def inside(self, step: str) -> "BadData":
        dot = "." if self.where and not self.where.startswith("[") else ""
        return BadData(self.cause, step + dot + self.where)


def game_to_json(game: Game) -> dict[str, Any]:
    data: dict[str, Any] = to_json(game)
    return data


def game_from_json(data: object) -> Game:
    """A game from anywhere, which is safe to show, play on, undo and redo."""
    game = from_json(Game, data)
    try:
        check_game(game)
    except ValueError as error:
        raise BadData(str(error)) from None
    return game


def to_json(value: object) -> Any:
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, tuple | list):
        return [to_json(item) for item in value]
    if is_dataclass(value):
        named = {f.name: to_json(getattr(value, f.name)) for f in fields(value) if f.init}
        return {TAG: type(value).__name__, **named}
    if isinstance(value, Mapping):
        return {str(key): to_json(item) for key, item in value.items()}
    if isinstance(value, frozenset):
        return [to_json(item) for item in sorted(value)]
    raise TypeError(f"{type(value).__name__} has no JSON form")


@overload
def from_json(kind: type[T], data: object) -> T: ...
@overload
def from_json(kind: object, data: object) -> Any: ...
def from_json(kind: Any, data: object) -> Any:
    if kind in _WANTED:
        return _plain(kind, data)
    if kind is float:
        return _number(data)
    if is_dataclass(kind):
        return _instance(kind, data)
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return _one_of(parts, data)
    if origin is Literal:
        if not any(type(data) is type(part) and data == part for part in parts):
            raise _unfit(f"one of {', '.join(map(repr, parts))}", data)
        return data
    if origin in (Mapping, dict):
        return _mapping(parts[0], parts[1], data)
    if origin is tuple:
        return _items(parts, data)
    if origin is frozenset:
        return frozenset(_items((parts[0], ...), data))
    raise TypeError(f"{kind} has no JSON form")


def _within(step: str, kind: object, data: object) -> Any:
    try:
        return from_json(kind, data)
    except BadData as error:
        raise error.inside(step) from None


def _plain(kind: type, data: object) -> object:
    # Not isinstance: true would pass for 1.
    if type(data) is not kind:
        raise _unfit(_WANTED[kind], data)
    if isinstance(data, str) and _NOT_TEXT.search(data):
        raise _unfit("valid text", data)
    return data


def _number(data: object) -> float:
    if isinstance(data, float) and math.isfinite(data):
        return data
    if type(data) is int and abs(data) < 2**63:
        return float(data)
    raise _unfit("a number", data)


def _items(kinds: tuple[Any, ...], data: object) -> tuple[Any, ...]:
    if not isinstance(data, list):
        raise _unfit("a list", data)
    if kinds[-1] is ...:
        kinds = kinds[:1] * len(data)
    elif len(kinds) != len(data):
        raise BadData(f"expected {len(kinds)} items, not {len(data)}")
    return tuple(_within(f"[{at}]", kinds[at], item) for at, item in enumerate(data))


def _mapping(key_kind: object, kind: object, data: object) -> dict[Any, Any]:
    if not isinstance(data, dict):
        raise _unfit("an object", data)
    return {_key(key_kind, key): _within(_shown(key)[1:-1], kind, data[key]) for key in data}


def _key(kind: object, key: object) -> object:
    if kind is not int:
        return from_json(kind, key)
    if not isinstance(key, str) or not _WHOLE_KEY.fullmatch(key):
        raise _unfit("a whole number as a key", key)
    return int(key)


def _one_of(kinds: tuple[Any, ...], data: object) -> Any:
    if data is None and NoneType in kinds:
        return None
    classes = {kind.__name__: kind for kind in kinds if _is_class(kind)}
    if classes and isinstance(data, dict):
        tag = data.get(TAG, next(iter(classes)) if len(classes) == 1 else None)
        if not isinstance(tag, str) or tag not in classes:
            raise BadData(f"no such class: {_shown(tag)}")
        return _instance(classes[tag], data)
    refusal = _unfit("an object", data)
    for kind in kinds:
        if kind is not NoneType and not _is_class(kind):
            try:
                return from_json(kind, data)
            except BadData as error:
                refusal = error
    raise refusal


def _is_class(kind: object) -> bool:
    return is_dataclass(kind)


@frozen
class _Shape:
    kinds: dict[str, object]
    required: tuple[str, ...]


@cache
def _shape(kind: Any) -> _Shape:
    hints = get_type_hints(kind)
    given = [field for field in fields(kind) if field.init]
    required = (f.name for f in given if f.default is MISSING and f.default_factory is MISSING)
    return _Shape({field.name: hints[field.name] for field in given}, tuple(required))


def _instance(kind: Any, data: object) -> Any:
    if not isinstance(data, dict):
        raise _unfit("an object", data)
    if data.get(TAG, kind.__name__) != kind.__name__:
        raise _unfit(f"the class {kind.__name__}", data[TAG])
    shape = _shape(kind)
    for name in data:
        if name != TAG and name not in shape.kinds:
            raise BadData(f"unknown field {_shown(name)}")
    for name in shape.required:
        if name not in data:
            raise BadData(f"'{name}' is missing")
    return kind(
        **{name: _within(name, shape.kinds[name], data[name]) for name in data if name != TAG}
    )


def _unfit(wanted: str, data: object) -> BadData:
    return BadData(f"expected {wanted}, not {_shown(data)}")


def _shown(data: object) -> str:
    """Short, and safe for a terminal, whatever the file holds."""
    if isinstance(data, str):
        return repr(data if len(data) <= 24 else data[:21] + "...")
    if data is None or isinstance(data, bool):
        return {None: "null", True: "true", False: "false"}[data]
    if isinstance(data, int | float):
        return repr(data) if abs(data) < 1e18 else "such a number"
    return "a list" if isinstance(data, list) else "an object"
