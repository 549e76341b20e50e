import copy
import shutil
from collections.abc import Callable
from pathlib import Path

import pytest

from hardware.checks.circuit import Circuit
from tests.support.paths import PROJECT


@pytest.fixture(scope="session")
def circuit() -> Circuit:
    """The committed board, read once because the file is large."""
    return Circuit.read(PROJECT)


@pytest.fixture
def rewired(circuit) -> Callable[..., Circuit]:
    """Makes a copy of the board with one part's value changed, or one pad on another's net."""

    def rewire(what: str, to: str) -> Circuit:
        changed = copy.copy(circuit)
        if "." in what:
            changed.nets = circuit.nets | {tuple(what.split(".")): circuit.net(*to.split("."))}
        else:
            changed.values = circuit.values | {what: to}
        return changed

    return rewire


@pytest.fixture
def planted(tmp_path: Path) -> Callable[[str, str, str], Path]:
    """Makes a copy of the design with one piece of text replaced in one file."""

    def plant(name: str, old: str, new: str) -> Path:
        skipped = shutil.ignore_patterns(".venv", "build", "stl", "images", "*.g??", "*.py*")
        for folder in ("config", "hardware"):
            shutil.copytree(PROJECT / folder, tmp_path / folder, ignore=skipped)
        text = (tmp_path / name).read_text(encoding="utf-8")
        assert old in text
        (tmp_path / name).write_text(text.replace(old, new, 1), encoding="utf-8")
        return tmp_path

    return plant
