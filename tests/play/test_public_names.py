"""What the architecture page promises to other programs."""

import re
import subprocess
import sys
from importlib import import_module

from tests.support.paths import PROJECT

PAGE = (PROJECT / "docs/architecture.md").read_text()
SECTION = PAGE.partition("## For other programs")[2].partition("\n## ")[0]


def test_each_name_is_where_the_table_shows_it():
    rows = [re.findall(r"`([\w.]+)`", line) for line in SECTION.splitlines() if line[:3] == "| `"]
    promised = [(f"dixit_scorekeeper.{module}", name) for module, *names in rows for name in names]
    assert len(promised) >= 22
    assert [(home, name) for home, name in promised if not hasattr(import_module(home), name)] == []


def test_the_example_prints_what_its_comment_says(tmp_path):
    example = re.search(r"```python\n(.*?)```", SECTION, re.S)[1]
    printed = subprocess.check_output([sys.executable, "-c", example], cwd=tmp_path, text=True)
    assert printed == example.rpartition("# ")[2]
