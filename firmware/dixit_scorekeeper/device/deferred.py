"""Speeds up the start: what gpiozero and luma import for other jobs loads only if it is used."""

import sys
from functools import partial
from importlib.util import find_spec, module_from_spec
from typing import Any

# Each module, with the functions that they import from it by name.
_UNUSED = {
    # luma draws with Pillow, which brings in a library for each kind of picture file.
    **dict.fromkeys(("PIL.Image", "PIL.ImageChops", "PIL.ImageDraw", "cbor2"), ()),
    # The package itself gathers every kind of device. We need only `gpiozero.pins`.
    "gpiozero": (),
    "importlib.metadata": ("entry_points",),
    "statistics": ("median", "mean"),
}


def defer_unused_imports() -> None:
    for name, functions in _UNUSED.items():
        _defer(name, functions)


def _defer(name: str, functions: tuple[str, ...]) -> None:
    """Unlike importlib's LazyLoader, this lets a submodule or a function be imported for free."""
    if name in sys.modules or not (spec := find_spec(name)) or not (loader := spec.loader):
        return
    module = sys.modules[name] = module_from_spec(spec)
    names = vars(module)

    def load(attribute: str) -> Any:
        if attribute == "__path__":  # every `from` asks, to learn whether it is a package
            raise AttributeError(attribute)
        if names.get("__getattr__") is load:
            del names["__getattr__"]
            loader.exec_module(module)
        return getattr(module, attribute)

    def call(function: str, /, *in_order: Any, **by_name: Any) -> Any:
        return load(function)(*in_order, **by_name)

    names.update({function: partial(call, function) for function in functions}, __getattr__=load)
    if "." in name:
        package, _, short_name = name.rpartition(".")
        setattr(sys.modules[package], short_name, module)
