"""Places and routes the carrier board with KiCad's own library."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pcbnew

from hardware.design import circuit, router
from hardware.design.circuit import PARTS, Part, Point
from hardware.design.kicad import point, position, rounded_rectangle
from hardware.design.paths import BOARD
from hardware.design.silkscreen import add_silkscreen

_LIBRARY = Path(os.environ.get("KICAD6_FOOTPRINT_DIR", "/usr/share/kicad/footprints"))
_LAYERS = (pcbnew.F_Cu, pcbnew.B_Cu)
_SCREW_HEAD = 6.6  # no copper here: a spacer would wear through the solder mask


def _place(board: Any, part: Part) -> None:
    library, name = part.footprint.split(":")
    footprint = pcbnew.FootprintLoad(str(_LIBRARY / f"{library}.pretty"), name)
    board.Add(footprint)
    footprint.SetFPID(pcbnew.LIB_ID(library, name))
    footprint.SetReference(part.ref)
    footprint.SetValue(part.value)
    footprint.Reference().SetVisible(False)
    if part.symbol:
        footprint.SetPath(pcbnew.KIID_PATH(f"/{circuit.stable_id(part.ref)}"))
    else:
        footprint.SetAttributes(footprint.GetAttributes() | pcbnew.FP_BOARD_ONLY)
    if part.underneath:
        footprint.Flip(footprint.GetPosition(), True)
    pads = list(footprint.Pads())
    # A knob's shaft is between its two mounting tabs.
    marks = [pad.GetPosition() for pad in [p for p in pads if p.GetNumber() == "MP"] or pads]
    middle = pcbnew.wxPoint(*(sum(mark[n] for mark in marks) // len(marks) for n in (0, 1)))
    footprint.Move(position(part.at) - middle)
    for pad in pads:
        if net := part.nets.get(pad.GetNumber()):
            pad.SetNet(board.FindNet(net))


def _obstacles(board: Any) -> Iterator[router.Obstacle]:
    at, (width, height) = circuit.CABLE_SLOT
    yield router.Obstacle(at, (width + 2, height + 2))
    # No track between the 5 V pins, where a slip of the iron would put 5 V on a GPIO.
    x, y = circuit.SOCKET
    yield router.Obstacle((x + 1.27, y + 22.86), (2.4, 4.6))
    for part in PARTS:
        if part.symbol is None:
            yield router.Obstacle(part.at, (_SCREW_HEAD, _SCREW_HEAD), _SCREW_HEAD / 2)
            continue
        if part.symbol == "Knob":
            yield router.Obstacle(part.at, (10, 10))  # its metal body rests on the board
        for pad in board.FindFootprintByReference(part.ref).Pads():
            size = (pcbnew.ToMM(pad.GetSize().x), pcbnew.ToMM(pad.GetSize().y))
            radius = 0 if pad.GetShape() == pcbnew.PAD_SHAPE_RECT else min(size) / 2
            yield router.Obstacle(point(pad.GetPosition()), size, radius, pad.GetNetname())


def _via(board: Any, net: str, at: Point) -> None:
    via = pcbnew.PCB_VIA(board)
    via.SetPosition(position(at))
    via.SetWidth(pcbnew.FromMM(router.VIA))
    via.SetDrill(pcbnew.FromMM(router.VIA_DRILL))
    via.SetNet(board.FindNet(net))
    board.Add(via)


def _route(board: Any) -> None:
    obstacles = list(_obstacles(board))
    maze = router.Router(obstacles)
    buses = ("3V3", "MOSI", "SCLK", "CE0", "DC", "RESET", "SDA", "SCL")
    for net in (*buses, *(net for net in circuit.GPIOS if net not in buses), "GND"):
        pads = [obstacle.at for obstacle in obstacles if obstacle.net == net]
        if net == "GND":
            # The planes reach every ground pad but those that tracks fence in on the socket.
            pads = [at for at in pads if abs(at[0] - circuit.SOCKET[0]) < 2]
        tracks, vias = maze.route(net, pads)
        for each in tracks:
            track = pcbnew.PCB_TRACK(board)
            track.SetStart(position(each.start))
            track.SetEnd(position(each.end))
            track.SetLayer(_LAYERS[each.layer])
            track.SetWidth(pcbnew.FromMM(router.TRACK))
            track.SetNet(board.FindNet(net))
            board.Add(track)
        for at in vias:
            _via(board, net, at)
    labels = [item for item in board.GetDrawings() if isinstance(item, pcbnew.PCB_TEXT)]
    printed = [item.GetBoundingBox() for item in labels]
    printed += [footprint.GetBoundingBox(False, False) for footprint in board.GetFootprints()]
    for at in maze.stitches():
        if not any(box.Contains(position(at)) for box in printed):
            _via(board, "GND", at)


def _pour_ground(board: Any) -> None:
    for part in PARTS:
        if part.symbol is None:
            for pad in board.FindFootprintByReference(part.ref).Pads():
                room = (pcbnew.FromMM(_SCREW_HEAD - 0.4) - pad.GetSize().x) // 2
                pad.SetLocalClearance(room)
    width, height = circuit.BOARD_SIZE
    for layer in _LAYERS:
        zone = pcbnew.ZONE(board)
        zone.SetLayer(layer)
        zone.SetNet(board.FindNet("GND"))
        zone.SetLocalClearance(pcbnew.FromMM(0.35))
        zone.SetMinThickness(pcbnew.FromMM(0.3))
        # Thin spokes let a small iron heat a ground pad.
        zone.SetThermalReliefGap(pcbnew.FromMM(0.4))
        zone.SetThermalReliefSpokeWidth(pcbnew.FromMM(0.4))
        zone.Outline().NewOutline()
        for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1)):
            corner = position((x * width / 2, y * height / 2))
            zone.Outline().Append(corner.x, corner.y)
        board.Add(zone)
    board.BuildConnectivity()
    pcbnew.ZONE_FILLER(board).Fill(board.Zones())


def write_board() -> None:
    pcbnew.KIID.SeedGenerator(1)  # the same file from the same sources
    # Loaded from its place, so that the rules in the project file apply.
    pcbnew.SaveBoard(str(BOARD), pcbnew.BOARD(), True)
    board = pcbnew.LoadBoard(str(BOARD))
    board.GetTitleBlock().SetTitle("Scorekeeper carrier board")
    board.GetTitleBlock().SetRevision("1")
    board.GetDesignSettings().SetAuxOrigin(position((0, 0)))
    for net in ("GND", "3V3", *circuit.GPIOS):
        board.Add(pcbnew.NETINFO_ITEM(board, net))
    rounded_rectangle(board, pcbnew.Edge_Cuts, (0, 0), circuit.BOARD_SIZE, circuit.BOARD_RADIUS)
    rounded_rectangle(board, pcbnew.Edge_Cuts, *circuit.CABLE_SLOT, 2)
    for part in PARTS:
        _place(board, part)
    add_silkscreen(board)
    _route(board)
    _pour_ground(board)
    pcbnew.SaveBoard(str(BOARD), board, True)
