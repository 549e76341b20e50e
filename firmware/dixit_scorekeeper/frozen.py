"""`@dataclass(frozen=True)` for the classes that every start has to define.

The standard decorator compiles six methods for each class, which came to a sixth of the time to
the first picture. Here `dataclass` only collects the fields, and the methods are shared code.
"""

from collections.abc import Callable
from dataclasses import MISSING, FrozenInstanceError, dataclass, field, fields
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Generic, NoReturn, TypeVar, dataclass_transform

T = TypeVar("T")

if TYPE_CHECKING:  # mypy checks the fields' names only for the standard one
    from dataclasses import replace as replace
else:

    def replace(original, /, **changes):
        """As `dataclasses.replace` in a fraction of the time, for what every press does."""
        names = original.__match_args__
        values = list(map(changes.pop, names, map(original.__dict__.__getitem__, names)))
        return type(original)(*values, **changes)  # what is left names no field, and is refused


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: type[T]) -> type[T]:
    cls.__doc__ = cls.__doc__ or cls.__name__  # or `dataclass` works one out, slowly
    declared: Any = dataclass(init=False, repr=False, eq=False)(cls)
    every = fields(declared)
    names = tuple(each.name for each in every)
    defaults = {each.name: each.default for each in every if each.default is not MISSING}
    makers = {e.name: e.default_factory for e in every if e.default_factory is not MISSING}
    wanted = frozenset(names)
    key = attrgetter("__class__", *(each.name for each in every if each.compare))

    def initialise(self: object, /, *in_order: object, **by_name: object) -> None:
        values = self.__dict__
        # The two usual calls need no further checks: every field in order, or every one by name.
        if len(in_order) == len(names) and not by_name:
            values.update(zip(names, in_order, strict=False))
            return
        if not in_order and by_name.keys() == wanted:
            values.update(by_name)
            return
        given = dict(zip(names, in_order, strict=False), **by_name)
        values.update(defaults, **given)
        for name, make in makers.items():
            if name not in values:
                values[name] = make()
        if len(given) != len(in_order) + len(by_name) or values.keys() != wanted:
            raise TypeError(f"{cls.__name__} takes {', '.join(names) or 'nothing'}, each once")

    def equals(self: object, other: object) -> Any:
        return key(self) == key(other) if type(other) is type(self) else NotImplemented

    def shown(self: object) -> str:
        values = ", ".join(f"{name}={getattr(self, name)!r}" for name in names)
        return f"{cls.__qualname__}({values})"

    def initialise_and_check(self: Any, /, *in_order: object, **by_name: object) -> None:
        initialise(self, *in_order, **by_name)
        self.__post_init__()

    declared.__init__ = initialise_and_check if hasattr(cls, "__post_init__") else initialise
    declared.__eq__, declared.__repr__ = equals, shown
    declared.__hash__ = lambda self: hash(key(self))
    declared.__setattr__ = declared.__delattr__ = _refuse
    return cls


def _refuse(_self: object, name: str, *_value: object) -> NoReturn:
    raise FrozenInstanceError(f"cannot change the field {name!r}")


class derived(Generic[T]):
    """A `cached_property` without the lock that Python 3.11 takes, which every press would feel."""

    def __init__(self, work_out: Callable[[Any], T]) -> None:
        self._work_out, self.__doc__ = work_out, work_out.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> T:
        if instance is None:
            return self  # type: ignore[return-value]
        value = instance.__dict__[self._work_out.__name__] = self._work_out(instance)
        return value
