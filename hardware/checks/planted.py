"""Plants one mistake at a time, to show that each check that needs a CAD tool can fail.

Those that need none get the same treatment in tests/unit/hardware.
"""

import copy
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

import pcbnew
import trimesh

from hardware.checks.circuit import Circuit
from hardware.checks.drc import drc_problems
from hardware.checks.fit import Solids, fit_problems, solids
from hardware.checks.measures import Measure, effect_problems
from hardware.checks.meshes import load, mesh_problems
from hardware.checks.power import power_problems
from hardware.design.paths import BOARD, CASE
from hardware.design.placement import Layout, placement

# The mistake, words that its report must contain, and what was reported.
Trial = tuple[str, str, Iterable[str]]


def _board_trials() -> Iterator[Trial]:
    board = pcbnew.LoadBoard(str(BOARD))
    for track in board.GetTracks():
        if track.GetNetname() == "RED":
            track.SetWidth(pcbnew.FromMM(3))
    yield "a track too wide for its gap", "[clearance]", drc_problems(board)
    board = pcbnew.LoadBoard(str(BOARD))
    board.FindFootprintByReference("J2").Move(pcbnew.wxPointMM(0, 8))
    board.BuildConnectivity()
    yield "a header off its tracks", "[unconnected_items]", drc_problems(board)


def _power_trials(sound: Circuit, off_gpio: int) -> Iterator[Trial]:
    def valued(ref: str, value: str) -> Iterable[str]:
        circuit = copy.copy(sound)
        circuit.values = sound.values | {ref: value}
        return power_problems(circuit, off_gpio)

    def moved(ref: str, **pads: str) -> Iterable[str]:
        """With these pads, named as p1, on the nets of other pads, named as U1.7."""
        circuit = copy.copy(sound)
        moves = {(ref, pad[1:]): sound.net(*to.split(".")) for pad, to in pads.items()}
        circuit.nets = sound.nets | moves
        return power_problems(circuit, off_gpio)

    yield "a weak pull-down on EN", "stays off", valued("R17", "100k")
    yield "a weak pull-down on the off pin", "pull-up in the Pi", valued("R19", "100k")
    yield "a latch that cannot hold", "a press turns it on", valued("R16", "10M")
    yield "an off transistor starved of current", "off pin turns", valued("R18", "1M")
    yield "a PNP transistor for an NPN", "stays off", valued("Q2", "2N3906")
    yield "the output diode backwards", "a press", moved("D15", p1="U1.7", p2="J1.2")
    yield "no output diode", "reach the charger", moved("U1", p7="J1.2")
    yield "no supply to the latch from USB", "no cell", moved("D14", p2="U1.6")
    yield "the force-off button on the wrong net", "force-off", moved("SW15", p2="J1.37")
    yield "the wrong off pin", "off pin turns", power_problems(sound, 25)


def _mesh_trials() -> Iterator[Trial]:
    mesh = load(CASE / "stl/lid-8.stl")
    holed = trimesh.Trimesh(mesh.vertices, mesh.faces[1:])
    yield "a missing triangle", "open mesh", mesh_problems("lid", holed)
    mesh.apply_scale((1, -1, -1))
    yield "a lid under the bed", "not on the bed", mesh_problems("lid", mesh)
    mesh.apply_translation((0, 0, -mesh.bounds[0][2]))
    yield "a lid printed face up", "needs support", mesh_problems("lid", mesh)
    idle = Measure("card_reach", [2.5], "0.1", "none")
    yield "a size to measure that does nothing", "changes no part", effect_problems(CASE, idle)
    misplaced = Measure("panel_depth", [3.6], "0.2", "stand and cover")
    yield "a size that names a wrong part", "not change the cover", effect_problems(CASE, misplaced)


def _moved(ref: str, x: float, y: float, *names: str) -> Solids:
    """Those solids, after moving one part on the board."""
    board = pcbnew.LoadBoard(str(BOARD))
    board.FindFootprintByReference(ref).Move(pcbnew.wxPointMM(x, -y))
    with tempfile.TemporaryDirectory() as folder:
        case = shutil.copytree(CASE, Path(folder) / "case")
        pcbnew.SaveBoard(str(case / BOARD.name), board, True)
        layout = Layout((case / BOARD.name).read_text(encoding="utf-8"))
        (case / "placement.scad").write_text(placement(layout))
        return solids(case, names)


def _fit_trials(sound: Solids, twelve: Solids) -> Iterator[Trial]:
    def changed(*names: str, **values: object) -> Solids:
        return solids(CASE, names, **values)

    def shifted(name: str, x: float = 0, z: float = 0) -> Solids:
        return {name: sound[name].translate((x, 0, z))}

    force_off = "way to the force-off button"
    mistakes = [
        ("a button 0.5 mm from its hole", "lid and caps", _moved("SW3", 0, 0.5, "caps")),
        ("a knob 1 mm from its hole", "lid and controls", _moved("SW13", -1, 0, "controls")),
        ("a screw hole 1 mm out", "base and screws", _moved("H1", 1, 0, "screws")),
        ("a screw far from its post", "misses its post", _moved("H3", 12, 0, "threads")),
        ("a force-off button off its hole", "force-off", _moved("SW15", 1, 0, force_off)),
        ("a charger off its opening", "the charging plug", _moved("U1", 2, 0, "charging plug")),
        ("a gauge over the cell", "press on the cell", _moved("U3", 0, -15, "modules")),
        ("a resistor under the stand", "stand and small", _moved("R16", 12, 0, "small parts")),
        ("a button by the screen", "finger hides", _moved("SW1", 0, -16, "fingers")),
        ("two buttons side by side", "no room for fingers", _moved("SW1", 40, 0, "fingers")),
        ("twelve buttons under the lid for eight", "lid and caps", {"caps": twelve["caps"]}),
        ("a thicker panel", "stand and panel", changed("panel", panel_depth=4.2)),
        ("a panel above its posts", "does not rest", changed("panel", panel_depth=3)),
        ("a pane on the glass", "reach the panel", shifted("panel", z=0.2)),
        ("a Pi nearer the wall", "cannot slide on", shifted("Pi", x=1)),
        ("a thicker cell", "of air", changed("cell", cell=[92, 60, 8])),
        ("a loose cell", "cell can move", changed("cell", cell=[60, 50, 6.5])),
        ("a cover out of place", "cell bare", shifted("cover", x=-5)),
        ("a cover in the air", "does not stand", shifted("cover", z=0.5)),
        ("a hidden data port", "the data plug", shifted("data plug", x=-3)),
        ("a card behind the wall", "SD card", shifted("way to the SD card", z=4)),
        ("a low eye", "blocks the view", changed("view of the screen", sight_angle=28)),
        ("a taller knob", "over the limit", shifted("knob", z=1.5)),
    ]
    for mistake, words, wrong in mistakes:
        yield mistake, words, fit_problems(sound | wrong)


def uncaught_mistakes(
    circuit: Circuit, off_gpio: int, eight: Solids, twelve: Solids
) -> Iterator[str]:
    kinds = _board_trials(), _power_trials(circuit, off_gpio), _mesh_trials()
    for trials in (*kinds, _fit_trials(eight, twelve)):
        for mistake, words, problems in trials:
            if report := next((problem for problem in problems if words in problem), None):
                print(f"  {mistake}: {report.splitlines()[0]}", flush=True)
            else:
                yield f"no check noticed {mistake}"
