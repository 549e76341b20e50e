"""Plants one mistake at a time, to show that each check that needs a CAD tool can fail.

Those that need none get the same treatment in tests/hardware.
"""

import shutil
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

import pcbnew
import trimesh

from hardware.checks.drc import drc_problems
from hardware.checks.fit import Solids, fit_problems, solids
from hardware.checks.meshes import load, mesh_problems
from hardware.design.paths import BOARD, CASE
from hardware.design.placement import placement

# The mistake, words that its report must contain, and what was reported.
Trial = tuple[str, str, Iterable[str]]


def _board_trials() -> Iterator[Trial]:
    board = pcbnew.LoadBoard(str(BOARD))
    track = next(each for each in board.GetTracks() if each.GetNetname() == "BTN1")
    track.SetWidth(pcbnew.FromMM(3))
    yield "a track too wide for its gap", "[clearance]", drc_problems(board)
    board = pcbnew.LoadBoard(str(BOARD))
    board.FindFootprintByReference("J3").Move(pcbnew.wxPointMM(-3, 0))
    board.BuildConnectivity()
    yield "a header off its tracks", "[unconnected_items]", drc_problems(board)


def _mesh_trials() -> Iterator[Trial]:
    mesh = load(CASE / "stl/lid-8.stl")
    holed = trimesh.Trimesh(mesh.vertices, mesh.faces[1:])
    yield "a missing triangle", "open mesh", mesh_problems("lid", holed)
    mesh.apply_scale((1, -1, -1))
    yield "a lid under the bed", "not on the bed", mesh_problems("lid", mesh)
    mesh.apply_translation((0, 0, -mesh.bounds[0][2]))
    yield "a lid printed face up", "needs support", mesh_problems("lid", mesh)


def _moved(ref: str, distance: float, *names: str) -> Solids:
    """Those solids, after moving one part on the board."""
    board = pcbnew.LoadBoard(str(BOARD))
    board.FindFootprintByReference(ref).Move(pcbnew.wxPointMM(distance, 0))
    with tempfile.TemporaryDirectory() as folder:
        case = shutil.copytree(CASE, Path(folder) / "case")
        pcbnew.SaveBoard(str(case / BOARD.name), board, True)
        (case / "placement.scad").write_text(placement((case / BOARD.name).read_text()))
        return solids(case, names)


def _fit_trials(sound: Solids) -> Iterator[Trial]:
    def changed(*names: str, **values: object) -> Solids:
        return solids(CASE, names, **values)

    def shifted(name: str, x: float = 0, z: float = 0) -> Solids:
        return {name: sound[name].translate((x, 0, z))}

    mistakes = [
        ("a button 0.5 mm from its hole", "lid and caps", _moved("SW3", 0.5, "caps")),
        ("a knob 1 mm from its hole", "lid and carrier", _moved("SW13", 1, "carrier")),
        ("a screw hole 1 mm out", "base and screws", _moved("H1", 1, "screws")),
        ("a screw far from its post", "misses its post", _moved("H1", -12, "threads")),
        ("twelve buttons under the lid for eight", "lid and caps", changed("caps", buttons=12)),
        ("a thicker panel", "carrier and panel", changed("panel", panel_depth=[6, 5])),
        ("a longer SD card", "cannot slide on", changed("Pi", card_reach=4)),
        ("a wider cell", "base and battery", changed("battery", cell=[34, 40, 8])),
        ("a loose cell", "battery can move", changed("battery", cell=[18, 40, 8])),
        ("a cell near the pins", "of the Pi's pins", shifted("battery", z=0.8)),
        ("a cell into the Pi", "Pi and battery", shifted("battery", z=4)),
        ("a guard out of place", "pins bare", shifted("guard", x=-5)),
        ("a hidden socket", "blocks the charging", changed("charging plug", charge_x=3)),
        ("a card behind the wall", "SD card", shifted("way to the SD card", x=6)),
        ("a switch behind the wall", "to the switch", shifted("way to the switch", z=6)),
        ("a screen under the lid", "blocks the view", changed("view of the screen", lit_offset=5)),
        ("a taller case", "over the limit", shifted("lid", z=2)),
    ]
    for mistake, words, wrong in mistakes:
        yield mistake, words, fit_problems(sound | wrong)


def uncaught_mistakes(sound: Solids) -> Iterator[str]:
    for trials in (_board_trials(), _mesh_trials(), _fit_trials(sound)):
        for mistake, words, problems in trials:
            if report := next((problem for problem in problems if words in problem), None):
                print(f"  {mistake}: {report.splitlines()[0]}", flush=True)
            else:
                yield f"no check noticed {mistake}"
