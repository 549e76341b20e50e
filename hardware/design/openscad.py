"""Runs OpenSCAD."""

import json
import os
import subprocess
import sys
from pathlib import Path


def export(source: Path, target: Path, *options: str, **values: object) -> None:
    """Export a mesh or a picture, with some of the source's variables overridden."""
    command = ["openscad", "--hardwarnings", "-o", str(target), *options, str(source)]
    command += [f"-D{name}={json.dumps(value)}" for name, value in values.items()]
    if target.suffix == ".stl":
        command.append("--export-format=binstl")
    elif sys.platform == "linux" and "DISPLAY" not in os.environ:
        command = ["xvfb-run", "--auto-servernum", *command]
    result = subprocess.run(command, capture_output=True, text=True)
    # A picture is written, with status 0, even after a failed assertion.
    if result.returncode or "ERROR" in result.stderr:
        raise RuntimeError(f"OpenSCAD could not make {target.name}:\n{result.stderr}")
