"""Measures the scorekeeper beside the usual way to build one. See docs/performance.md."""

import argparse
import os
import platform
import re
import sys
import tempfile
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from tests.benchmarks.parts import make_pwm
from tests.benchmarks.report import markdown
from tests.support.paths import PROJECT

PARTS = (
    "inputs",
    "no_buttons",
    "seating",
    "bus_bytes",
    "play",
    "spi",
    "hop",
    "knob",
    "rest",
    "start",
    "memory",
    "many_games",
    "drive",
)
PAGE = PROJECT / "docs/performance.md"
_RESULTS = re.compile(r"(?<=<!-- results -->\n).*(?=<!-- end of results -->)", re.DOTALL)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    parser.add_argument("--short", action="store_true", help="fewer rounds, detents and games")
    parser.add_argument("--update", action="store_true", help=f"put the table in {PAGE.name}")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    if arguments.update and (arguments.parts or arguments.short):
        parser.error("--update needs the whole benchmark")
    rows, loads = _measure(arguments.parts or PARTS, arguments.short)
    results = f"{markdown(rows)}\n\n{_machine(loads)}\n"
    print(results, end="")
    if arguments.update:
        PAGE.write_text(_RESULTS.sub(lambda _: results, PAGE.read_text()))
    return int(any(row.met is False for row in rows))


def _measure(parts, short):
    rows, loads = [], [os.getloadavg()[0]]
    # Not /tmp, which may be in memory, where a sync costs nothing.
    with (
        tempfile.TemporaryDirectory(prefix="dixit-bench-", dir="/var/tmp") as scratch,
        tempfile.TemporaryDirectory(prefix="dixit-bench-", dir="/dev/shm") as in_memory,
    ):
        make_pwm(Path(in_memory))
        # Everything runs from compiled bytecode, as it does once installed.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = f"{scratch}/bytecode"
        os.environ["XDG_CONFIG_HOME"] = scratch
        for part in parts:
            print(f"Measuring {part}", file=sys.stderr)
            rows += import_module(f"{__package__}.{part}").measure(Path(scratch, part), short)
            loads.append(os.getloadavg()[0])
    return rows, loads


def _machine(loads):
    models = re.findall(r"^(?:model name|Model)\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.M)
    libraries = ", ".join(f"{name} {version(name)}" for name in ("gpiozero", "luma.oled", "Pillow"))
    return (
        f"Machine: {models[-1] if models else 'unknown'}, {platform.machine()}, "
        f"{os.cpu_count()} cores, load average {min(loads):.1f} to {max(loads):.1f}.\n"
        f"Python {platform.python_version()}, {libraries}."
    )


if __name__ == "__main__":
    sys.exit(main())
