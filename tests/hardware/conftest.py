import shutil
from collections.abc import Callable
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture
def planted(tmp_path: Path) -> Callable[[str, str, str], Path]:
    """Makes a copy of the design with one piece of text replaced in one file."""

    def plant(name: str, old: str, new: str) -> Path:
        skipped = shutil.ignore_patterns(".venv", "build", "case", "gerbers", "images", "*.py*")
        for folder in ("config", "hardware"):
            shutil.copytree(ROOT / folder, tmp_path / folder, ignore=skipped)
        text = (tmp_path / name).read_text(encoding="utf-8")
        assert old in text
        (tmp_path / name).write_text(text.replace(old, new, 1), encoding="utf-8")
        return tmp_path

    return plant
