"""Speeds up the start by loading Pillow, which luma imports, only if it is ever used."""

import sys
from importlib.util import LazyLoader, find_spec, module_from_spec, spec_from_file_location

# luma imports these to draw with, and the screens draw by themselves. They bring in a library
# for each kind of picture file, which is megabytes to read from the card.
_PILLOW = ("PIL.Image", "PIL.ImageChops", "PIL.ImageDraw", "PIL.ImageFont")


def defer_pillow() -> None:
    for name in _PILLOW:
        _defer(name)


def _defer(name: str) -> None:
    """`from package import module` then gives a module that loads at its first use."""
    if name in sys.modules or not (found := find_spec(name)) or not found.loader:
        return
    loader = LazyLoader(found.loader)
    spec = spec_from_file_location(name, found.origin, loader=loader)
    assert spec is not None, "it was given a loader"
    module = sys.modules[name] = module_from_spec(spec)
    loader.exec_module(module)
    package, _, short_name = name.rpartition(".")
    setattr(sys.modules[package], short_name, module)
