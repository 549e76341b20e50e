"""KiCad's design rule check, where a warning fails too."""

import re
import tempfile
from pathlib import Path
from typing import Any

import pcbnew


def drc_problems(board: Any) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "drc.txt"
        # Its result says only that the file was written.
        pcbnew.WriteDRCReport(board, str(path), pcbnew.EDA_UNITS_MILLIMETRES, True)
        report = path.read_text()
    if not re.search(r"Found \d+ DRC violations.*Found \d+ unconnected", report, re.DOTALL):
        return [f"DRC wrote a report that is not understood:\n{report}"]
    return [f"DRC: {item}" for item in re.findall(r"^\[.*(?:\n +.*)*", report, re.MULTILINE)]
